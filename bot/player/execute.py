"""Making one move: two quick clicks, watched until the pair has gone; and slow single ones if it has not."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.player.board_state import SPARKS, TrackedBoard
from bot.player.clicker import SafeClicker
from bot.player.events import Listener, Retried
from bot.player.expectation import LATE_SHIFT, Expectation
from bot.player.lag import Lag
from bot.player.observer import Observer
from bot.player.pace import LONG_HOLD, Pace
from bot.player.probation import Probation, is_settling
from bot.player.relocation import relocate
from bot.player.rules import LearnedRules, Status
from bot.vision.classify import HOLE_SHOWS
from bot.vision.tracker import Observation

SETTLING = 1.5  # the longest that sliding tiles and their effects keep a board unreadable
SURPRISE = 0.8  # a board that fits no prediction for so long is not on its way to one
EARLY, AMPLE = 0.6, 1.25  # of the time that pairs usually take to go
STILL = 0.65  # a cell that has not changed for so long shows no link or highlight
LONGEST_HIDDEN = 1.1  # what hides the holes for longer is sparks, which do not hold a game up
STANDING = 0.22  # a look that lasts so long is no frame of an animation
# On probation, after the first tile has answered. Some games redraw their tiles up to half a second after a
# click, and lose a press that is held across that.
FIRST_TILE_WATCH = 0.55
HOVER_FADE = 0.2
# Whatever was selected, and whatever a game does on a second or a wrong click, three clicks on the two
# tiles in turn take a valid pair. A lost one costs two more, as the next may undo the selection.
SINGLE_CLICKS = 5


class MoveResult(Enum):
    GONE = auto()
    CRACKED = auto()  # the pair stayed, but the game took some ice off it
    REFUSED = auto()  # the game answered the clicks, and kept the pair
    IGNORED = auto()  # the clicks left no mark
    UNCLEAR = auto()  # the frames show neither the pair nor a board without it


@dataclass(frozen=True)
class Turn:
    result: MoveResult
    board: Board  # as seen; if that is unclear, the best guess
    answered: bool = False  # whether a tile was seen to be selected, as far as the game shows that
    link_time: float = 0.0  # from the last click until the pair went
    silent: Cell | None = None  # a tile that ignored clicks while its twin answered


class MoveExecutor:
    """It owns the pace, and what is known of the game's selection."""

    def __init__(
        self,
        observer: Observer,
        clicker: SafeClicker,
        tracked: TrackedBoard,
        probation: Probation,
        pace: Pace,
        tell: Listener,
    ) -> None:
        self.pace, self.lag = pace, Lag(observer)
        self._observer, self._clicker, self._tracked = observer, clicker, tracked
        self._probation, self._tell = probation, tell
        self._nothing_selected = True
        self._work: Callable[[], bool] | None = None

    @property
    def may_hurry(self) -> bool:
        """Whether the next pair's two clicks may go together, with no look between them."""
        return self._nothing_selected and self._is_eager

    @property
    def _is_eager(self) -> bool:
        return not self._probation.watches_first_click and self.lag.skips_look(self.pace)

    def doubt_selection(self) -> None:
        """A tile may be selected, so the next move is made click by click."""
        self._nothing_selected = False

    def doubt_timing(self) -> None:
        """A pair that seemed to go has come back, so the time that pairs take to go is measured again."""
        self.pace, self._nothing_selected = replace(self.pace, hidden_time=None), False

    def take(
        self, seen: Observation, move: Move, rules: LearnedRules, work: Callable[[], bool] | None
    ) -> Turn:
        """`seen` is the last frame. `work` is done while the game is waited for."""
        expected, self._work = Expectation(seen, self._tracked.board, move, rules), work
        status = rules.status(expected.board[move.a])
        # With no answer, walls are told from lost clicks by trying again. A known tile is no wall.
        patience = SINGLE_CLICKS if status is Status.MATCHED else 2
        # A held click suits every game, and probation has none to spare.
        quick = (
            self._nothing_selected
            and not self._probation.is_on
            and status in (Status.UNTRIED, Status.MATCHED)
        )
        self._nothing_selected = False
        turn = self._quickly(expected, patience) if quick else self._singly(expected, move.a, patience)
        self._nothing_selected = turn.result in (MoveResult.GONE, MoveResult.CRACKED)
        if turn.result is MoveResult.GONE:
            self._probation.pair_gone()
        return turn

    def _quickly(self, expected: Expectation, patience: int) -> Turn:
        seen, (a, b) = expected.before, expected.pair
        self._click(seen, a, self.pace.hold)
        unusual = expected.blank or expected.is_last or bool(expected.coated)
        looks = unusual or not self._is_eager
        selection_time = None
        if looks:
            seen, selection_time = self._await_answer(expected, seen, a)
            if selection_time is None and self.pace.shows_selection:
                return self._retry(expected, patience, clicks_made=1)
        elif (
            self.pace.hold and not self._observer.is_slow
        ):  # after an instant click, the last frame is still new
            seen = self._tracked.look()
        self._click(seen, b, self.pace.hold)
        turn = self._await_effect(expected)
        if turn.result is MoveResult.IGNORED:
            answered = selection_time is not None
            if answered and expected.coated and _has_cracked(expected, self._look_without_pointer(), seen, a):
                return Turn(MoveResult.CRACKED, expected.board, answered=True)
            return self._retry(expected, patience, clicks_made=2)
        if turn.result is MoveResult.GONE:
            pace = self.pace.after_link(turn.link_time).after_clean_pair()
            self.pace = pace.after_selection(selection_time) if looks else pace
        return replace(turn, answered=selection_time is not None or not (looks and self.pace.shows_selection))

    def _retry(self, expected: Expectation, patience: int, clicks_made: int) -> Turn:
        a, b = expected.pair
        self._tell(Retried(expected.move))
        seen = self._look_without_pointer()
        marked = {cell for cell in expected.pair if seen.differs(expected.before, cell)}
        patience = patience if marked or clicks_made == 1 else max(1, patience - 1)
        turn = self._singly(expected, b if marked == {a} else a, patience, answered=bool(marked))
        if turn.result is MoveResult.GONE and not marked and not self.pace.takes_instant_clicks:
            self.pace = self.pace.holding()  # nothing was hurried, so the clicks were too short
        elif turn.result is MoveResult.GONE:
            self.pace = self.pace.slower()
        return turn

    def _singly(self, expected: Expectation, cell: Cell, patience: int, answered: bool = False) -> Turn:
        """Click the two tiles in turn. Any of these clicks may take the pair, so each is given time to.

        It gives up after `patience` clicks if none has been answered.
        """
        refusals, repeated = 0, False
        unanswered: list[Cell] = []
        before = self._tracked.look()
        for clicks in range(1, SINGLE_CLICKS + 1):
            if not expected.stays(before):  # a slow game has acted on the last click after all
                return replace(self._await_effect(expected), answered=answered)
            if not before.clickable(cell, expected.board[cell]):  # its highlight may defeat matching
                cell = _other(expected, cell)
            twin = _other(expected, cell)
            self._click(before, cell, max(LONG_HOLD, self.pace.hold))
            if clicks == 1 and self._probation.is_on and self._only_selects(expected, before, cell):
                after = self._tracked.latest
            elif (turn := self._await_effect(expected)).result is MoveResult.IGNORED:
                if clicks > 1 and self._probation.is_on and self._has_moved(expected):
                    return Turn(MoveResult.UNCLEAR, expected.board)
                self._probation.check_click(before, self._tracked.latest, expected.board, cell)
                after = self._look_without_pointer()
            else:
                if turn.result is MoveResult.GONE:
                    self.pace = self.pace.after_link(turn.link_time)
                return replace(turn, answered=answered or not self.pace.shows_selection)
            changed = {each for each in expected.pair if after.differs(before, each)}
            twin_was_selected = before.differs(expected.before, twin)
            if cell in changed:
                expected.note_selected(after.cells[cell])
            if answered := answered or bool(changed):
                self._probation.note_answer()
            if clicks > 1 and twin_was_selected and _has_cracked(expected, after, before, twin):
                return Turn(MoveResult.CRACKED, expected.board, answered)
            unanswered = [each for each in unanswered if each != cell] if changed else [*unanswered, cell]
            if answered and unanswered.count(cell) >= (2 if cell in expected.coated else 3):
                return Turn(MoveResult.REFUSED, expected.board, answered, silent=cell)
            # The twin was selected and is so no longer, so the game has seen this very pair.
            refusals += twin_was_selected and not after.differs(expected.before, twin)
            unheard = not answered and clicks >= patience and self.pace.shows_selection is not False
            # Ice takes a pair twice. But a kind that has never matched is not worth so many clicks.
            if unheard or refusals >= (2 if patience == SINGLE_CLICKS else 1):
                break
            # If the twin is still selected and nothing has changed, the click was lost, and is made again.
            unchanged = cell not in changed or not after.differs(expected.before, cell)
            repeated = not repeated and unchanged and after.differs(expected.before, twin)
            cell, before = cell if repeated else twin, after
        answered |= self.pace.shows_selection is False
        return Turn(MoveResult.REFUSED if answered else MoveResult.IGNORED, expected.board, answered)

    def _has_moved(self, expected: Expectation) -> bool:
        """A game that is moved or resized has not changed its page."""
        tracked = self._tracked
        if not is_settling(tracked.latest, expected.board):
            return False
        return relocate(self._observer.grab().picture, tracked.reading, tracked.templates) is not None

    def _only_selects(self, expected: Expectation, before: Observation, cell: Cell) -> bool:
        """Whether the very first click has left the pair in place. That shows sooner than a pair goes."""
        after, seconds = self._await_answer(expected, before, cell)
        if (
            selects := expected.stays(after) and not is_settling(after, expected.board)
        ) and seconds is not None:
            self.pace = self.pace.after_selection(seconds)
        return selects

    def _click(self, seen: Observation, cell: Cell, hold: float) -> None:
        self._probation.count_click()
        self._clicker.click_tile(seen, self._tracked.reading, cell, hold)

    def _look_without_pointer(self) -> Observation:
        """A tile under the pointer may look selected when it is not."""
        self._clicker.withdraw(self._tracked.reading.grid, self._observer.area)
        self._observer.wait(HOVER_FADE)
        return self._tracked.look()

    def _await_answer(
        self, expected: Expectation, before: Observation, cell: Cell
    ) -> tuple[Observation, float | None]:
        """The last frame, and how long the click took to show, if it did.

        Waiting also keeps the pointer in place, for games that ask where it is a frame later.
        """
        observer, seconds = self._observer, None
        observer.wait(0)
        start = observer.now
        for seen in self._tracked.watch(self.pace.selection_wait):
            if seen.differs(before, cell):
                seconds = observer.now - start
                break
        if self._probation.watches_first_click:
            *_, seen = self._tracked.watch(FIRST_TILE_WATCH) if self._probation.is_on else (seen,)
            if is_settling(seen, expected.board) and self._probation.is_on:
                *_, seen = self._tracked.watch(STILL)
            self._probation.check_click(before, seen, expected.board, cell)
        if seconds is not None:
            expected.note_selected(seen.cells[cell])
            self._probation.note_answer()
        return seen, seconds

    def _await_effect(self, expected: Expectation) -> Turn:
        """Watch until the pair has gone and the tiles have settled. IGNORED here means that it stayed."""
        observer, pace = self._observer, self.pace
        observer.wait(delay := self.lag.delay, self._work if delay else None)
        start, shown_at, stayed_until = observer.now - delay, observer.now, observer.now
        judged: Observation | None = None
        shown: Board | None = None
        stays, surprising, empty_at = True, False, math.inf
        for seen in self._tracked.watch(pace.link_wait + SETTLING + LATE_SHIFT, self._work):
            if seen is not judged:
                judged, stays = seen, expected.stays(seen)
                board = None if stays else expected.board_shown(seen)
                odd = not (stays or board) and expected.is_surprise(seen)
                if board and all(map(seen.looks_empty, expected.pair)):
                    empty_at = min(empty_at, observer.now)
                if (board, odd) != (shown, surprising):
                    shown, surprising, shown_at = board, odd, observer.now
            self.lag.note_look(start, expected, seen, gone=shown is not None)
            if not (stays or shown) and observer.now >= shown_at + STILL and expected.has_cracked(seen):
                return Turn(MoveResult.CRACKED, expected.board, answered=True)
            if surprising and observer.now >= shown_at + SURPRISE:
                break
            if shown and pace.hidden_time is None and self._can_time_hiding(expected, shown):
                if self._time_hiding(expected):
                    return Turn(MoveResult.GONE, shown, link_time=stayed_until - start)
            elif shown and observer.now < (due := self._due(expected, shown, seen, start, shown_at)):
                self.lag.save_look(due, self._work)
            elif shown:
                # A pair that only went out of sight early tells nothing of how long pairs take.
                least = min(empty_at - start, pace.usual_link_time) if shown == expected.unshifted else 0.0
                return Turn(MoveResult.GONE, shown, link_time=max(stayed_until - start, least))
            if stays:
                stayed_until = observer.now
                if observer.now >= start + observer.limit(pace.link_wait):
                    return Turn(
                        MoveResult.IGNORED if expected.both_stay(seen) else MoveResult.UNCLEAR, expected.board
                    )
        return Turn(MoveResult.UNCLEAR, expected.outcomes[0])

    def _due(
        self, expected: Expectation, shown: Board, seen: Observation, start: float, shown_at: float
    ) -> float:
        """When a board that has shown since `shown_at` can be believed."""
        due = shown_at + expected.steady_time(shown)
        if shown == expected.unshifted and not all(map(seen.looks_empty, expected.pair)):
            due = max(due, shown_at + (self.pace.hidden_time or 0.0))
        # A pair that seems to go early may be a blank under a tint, or a thin icon under the line.
        usual = self.pace.usual_link_time
        return max(due, start + AMPLE * usual) if expected.blank or shown_at - start < EARLY * usual else due

    def _can_time_hiding(self, expected: Expectation, shown: Board) -> bool:
        """Tiles that slide prove that the pair has gone. Only where none do must the holes be waited for."""
        return shown == expected.unshifted == expected.outcomes[0] and not (
            expected.blank or expected.is_last
        )

    def _time_hiding(self, expected: Expectation) -> bool:
        """Watch a pair's cells until they are still, to learn how holes look and how soon they show.

        In some games a pair that is out of sight is still there, under its line or its highlight.
        False if the pair came back, or tiles slid after all.
        """
        observer, tracked = self._observer, self._tracked
        start = observer.now
        history = {cell: [(start, tracked.latest)] for cell in expected.pair}  # each look, and since when
        for seen in tracked.watch(SPARKS, self._work):
            for cell, looks in history.items():
                if seen.differs(looks[-1][1], cell):
                    looks.append((observer.now, seen))
            if all(observer.now >= looks[-1][0] + STILL for looks in history.values()):
                break
        if expected.stays(seen) or expected.board_shown(seen) != expected.unshifted:
            return False
        # Sparks and fades keep changing, and a line leaves most of the hole in sight. A tile does neither.
        seconds = max(
            (
                until - start
                for cell, looks in history.items()
                for (since, then), (until, _) in pairwise(looks)
                if until - since >= STANDING and not then.resembles(cell, seen.cells[cell], share=HOLE_SHOWS)
            ),
            default=0.0,
        )
        # Where all holes look alike they can be seen as soon as they show, so a longer limit costs nothing.
        margin = 2.0 if seen.resembles(expected.move.a, seen.cells[expected.move.b]) else AMPLE
        self.pace = replace(self.pace, hidden_time=margin * seconds if seconds <= LONGEST_HIDDEN else 0.0)
        tracked.learn_holes(seen, expected.pair)
        return True


def _other(expected: Expectation, cell: Cell) -> Cell:
    return expected.move.b if cell == expected.move.a else expected.move.a


def _has_cracked(expected: Expectation, seen: Observation, selected: Observation, first: Cell) -> bool:
    """Whether the game has let go of the tile that was clicked first, and a coat has changed."""
    return seen.differs(selected, first) and any(seen.differs(expected.before, c) for c in expected.coated)
