"""Several pairs for one look, on a device whose frames are slow.

Every pair of a burst can be linked on the frame as it is, and no tile slides. So each tap lands on a tile
that was seen there, whatever became of the taps before it. And no burst runs into a dead end or the level's
end, which are what bring up dialogs.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

from bot.devices.protocol import Withheld
from bot.matcher.link import find_path
from bot.matcher.rules import Move
from bot.player.board_state import TrackedBoard
from bot.player.clicker import SafeClicker
from bot.player.completion import LAST_TILES
from bot.player.effect import MoveResult, Turn
from bot.player.events import Listener, MoveChosen
from bot.player.evidence import contradicts, dimmed
from bot.player.execute import MoveExecutor
from bot.player.expectation import Expectation
from bot.player.observer import Observer
from bot.player.rules import LearnedRules, Status
from bot.vision.tracker import Observation

FIRST_SIZE, MOST_PAIRS = 2, 6
BLIND_FRAMES = 4  # a burst lasts no longer than so many frames, as something may pop up meanwhile
MOST_FAILURES = 3  # in a level


class Bursts:
    """It owns what a level has shown of how closely pairs may follow each other."""

    def __init__(
        self,
        observer: Observer,
        clicker: SafeClicker,
        tracked: TrackedBoard,
        executor: MoveExecutor,
        tell: Listener,
    ) -> None:
        self._observer, self._clicker, self._tracked = observer, clicker, tracked
        self._executor, self._lag, self._tell = executor, executor.lag, tell
        self._size = FIRST_SIZE
        self._failures = 0
        self._tap_time = 0.0

    def are_allowed(self, rules: LearnedRules) -> bool:
        """Whether the game has shown that a pair changes nothing but its own two cells, and how soon."""
        return (
            self._lag.time_to_go is not None
            and rules.shifts == ["none"]
            and rules.trusted
            and not (self._tracked.game_takes_tiles or rules.rockets or rules.kinds(Status.FACE_DOWN))
            and self._executor.may_hurry
            and self._executor.pace.hidden_time is not None
            and self._failures < MOST_FAILURES
            and self._gap < self._lag.delay + self._observer.frame_time  # or a look would cost nothing
        )

    def choose(self, seen: Observation, first: Move, plan: Sequence[Move], rules: LearnedRules) -> list[Move]:
        """`first`, and more of the plan's moves to make on the same frame. Empty if there are no more."""
        board, frame = self._tracked.board, self._observer.frame_time
        in_time = 1 + int(BLIND_FRAMES * frame / (2 * self._tap_time + self._gap + 1e-3))
        # The last pairs go one at a time, as the game may take them itself, or have walls among them.
        most = min(self._size, in_time, (len(rules.live_tiles(board)) - LAST_TILES) // 2)
        # Once a kind has been refused, any untried one may be.
        refused = set(rules.statuses.values()) - {Status.MATCHED, Status.UNTRIED, Status.UNLIKE}
        usable = (Status.MATCHED,) if refused else (Status.MATCHED, Status.UNTRIED)

        def is_safe(move: Move) -> bool:
            return (
                seen.tiles.get(move.a) == seen.tiles.get(move.b) == board[move.a] == board[move.b]
                and rules.status(board[move.a]) in usable
                and rules.coated.isdisjoint((move.a, move.b))
                and find_path(board, move.a, move.b, rules.open_sides) is not None
            )

        if first not in plan or not is_safe(first):
            return []
        # After a lost tap, two pairs of one kind could make a pair that was not planned.
        by_kind = {board[first.a]: first}
        for move in plan:
            if len(by_kind) < most and board[move.a] not in by_kind and is_safe(move):
                by_kind[board[move.a]] = move
        return list(by_kind.values()) if len(by_kind) > 1 else []

    def take(
        self, seen: Observation, moves: list[Move], rules: LearnedRules, work: Callable[[], bool] | None
    ) -> list[tuple[Move, Turn]]:
        """The pairs that went, each with the board that it left. Any other is left to be tried by itself."""
        board, tapped = self._tracked.board, list[Expectation]()
        # The plan's own paths may run through tiles that it takes earlier.
        moves = [replace(m, path=find_path(board, m.a, m.b, rules.open_sides) or m.path) for m in moves]
        with suppress(Withheld):
            for move in moves:
                self._observer.wait(self._gap if tapped else 0.0, work if tapped else None)
                self._tap(seen, move)
                tapped.append(Expectation(seen, board, move, rules))
        seen, gone = self._await_effect(tapped, work)
        boards = list(accumulate(gone, lambda rest, move: rest.without(move.a, move.b), initial=board))
        clear = not contradicts(seen, boards[-1]) and not dimmed(seen, boards[-1])
        if clear and len(gone) == len(moves):
            self._size = min(2 * self._size, MOST_PAIRS)
        else:
            self._size, self._failures = FIRST_SIZE, self._failures + 1
            self._executor.doubt_selection()
        result = MoveResult.GONE if clear else MoveResult.UNCLEAR
        return [
            (move, Turn(result, left, answered=True)) for move, left in zip(gone, boards[1:], strict=True)
        ]

    @property
    def _gap(self) -> float:
        """From one pair to the next. Some games go wrong if they are tapped while a pair is still there."""
        pace, delay, frame = self._executor.pace, self._lag.time_to_go or 0.0, self._observer.frame_time
        # A frame may be taken a little after it is asked for, and a tap lands late in the time that it takes.
        until_gone = delay + min(delay / 2, frame / 3) + (pace.hidden_time or 0.0) - 0.8 * self._tap_time
        # A game may also drop taps for a while with nothing to show for it.
        return max(until_gone, 0.0) + self._failures * frame / MOST_FAILURES

    def _tap(self, seen: Observation, move: Move) -> None:
        observer, start = self._observer, self._observer.now
        self._tell(MoveChosen(move))
        for cell in (move.a, move.b):
            self._clicker.click_tile(seen, self._tracked.reading, cell, self._executor.pace.hold)
        observer.wait(0)
        self._tap_time = (observer.now - start) / 2

    def _await_effect(
        self, tapped: list[Expectation], work: Callable[[], bool] | None
    ) -> tuple[Observation, list[Move]]:
        """The last frame, and the pairs that it no longer shows."""
        pace, start = self._executor.pace, self._observer.now
        self._observer.wait(self._lag.delay + (pace.hidden_time or 0.0), work)
        for seen in self._tracked.watch(pace.link_wait, work):
            gone = [expected.move for expected in tapped if not expected.stays(seen)]
            if tapped:
                self._lag.note_look(start, tapped[-1], seen, gone=tapped[-1].move in gone)
            if len(gone) == len(tapped):
                break
        return seen, gone
