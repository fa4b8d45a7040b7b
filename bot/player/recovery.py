"""Waiting for the screen to make sense again, after a surprise or at a dead end."""

from __future__ import annotations

from enum import Enum, auto

from bot.language import Text
from bot.matcher.board import UNKNOWN, Cell
from bot.pixels import Picture
from bot.player import reasons
from bot.player.between import Between
from bot.player.board_state import SPARKS, TrackedBoard
from bot.player.clicker import SafeClicker
from bot.player.completion import Completion
from bot.player.events import Listener, Noticed
from bot.player.evidence import hidden
from bot.player.explanation import Explanation
from bot.player.observer import Observer
from bot.player.result import Ended, Outcome, Stuck
from bot.player.rules import LearnedRules

RESHUFFLE_WAIT = 5.0
LONG_SHOT_WAIT = 1.5  # the game may be about to reshuffle, or to say that what is left is no tiles
LONGEST_PAUSE = 600.0  # behind another window
FIRST_SEARCH, LAST_SEARCH = 0.8, 6.0  # between searches of the game's whole area, which are costly
SPEAK_UP = 2.0
BUTTON_LOOK = 0.25


class Finding(Enum):
    IN_PLACE = auto()  # the tracked board is right again, on the same grid
    RESUMED = auto()  # another window had covered the game, and has gone
    MOVED = auto()  # on a new grid
    REREAD = auto()  # with new numbers for its kinds too
    UNCHANGED = auto()  # still at the dead end
    ENDED = auto()  # the game may have taken the last tiles itself


class Recovery:
    def __init__(
        self,
        observer: Observer,
        clicker: SafeClicker,
        tracked: TrackedBoard,
        between: Between,
        patience: float,
        completion: Completion,
        tell: Listener,
    ) -> None:
        self._observer, self._clicker, self._tracked, self._between = observer, clicker, tracked, between
        self._patience, self._completion, self._tell = patience, completion, tell

    def regain(self, rules: LearnedRules) -> Finding:
        return self._wait(rules, None)

    def await_reshuffle(self, rules: LearnedRules, briefly: bool) -> Finding:
        if briefly:
            return self._wait(rules, LONG_SHOT_WAIT)
        covered = any(kind == UNKNOWN for _, kind in self._tracked.board.items())
        return self._wait(rules, self._patience if covered else RESHUFFLE_WAIT, no_move_left=True)

    def _wait(self, rules: LearnedRules, dead_end_wait: float | None, no_move_left: bool = False) -> Finding:
        finding = self._watch(rules, dead_end_wait, no_move_left)
        while no_move_left and finding is Finding.UNCHANGED and self._between.may_yet_shuffle:
            finding = self._watch(rules, 0, no_move_left)
        self._between.board_is_back(self._tracked.board)
        return finding

    def _watch(self, rules: LearnedRules, dead_end_wait: float | None, no_move_left: bool) -> Finding:
        observer, tracked, before = self._observer, self._tracked, self._tracked.board
        self._clicker.withdraw(tracked.reading.grid, observer.area)
        start = since = observer.now
        search_at, interval = start + FIRST_SEARCH, FIRST_SEARCH
        buttons_at, judged, told = start + BUTTON_LOOK, None, False
        explanation: Explanation | None = None
        for seen in tracked.watch(self._patience):
            if self._completion.may_have_ended(seen, rules):
                return Finding.ENDED
            if seen is not judged:
                judged, latest = seen, tracked.explain(seen)
                if latest != explanation:
                    explanation, since = latest, observer.now
            lasted, unseen = observer.now - since, hidden(seen, before)
            steady = explanation is not None and lasted >= explanation.steady
            if unseen and (steady or observer.now >= search_at) and not tracked.is_visible(unseen):
                return self._pause(unseen)
            if explanation and steady:
                if dead_end_wait is None or tracked.would_learn(explanation):
                    tracked.adopt(explanation)
                    return Finding.IN_PLACE
                if lasted >= dead_end_wait and not (no_move_left and self._between.may_yet_shuffle):
                    return Finding.UNCHANGED
            if observer.now >= search_at:
                frame = observer.grab()
                lost = unseen and (explanation is None or (not steady and observer.now > start + SPEAK_UP))
                if lost and (
                    found := self._search(
                        frame.picture, explanation is None and observer.now > start + SPARKS
                    )
                ):
                    return found
                search_at, interval = observer.now + interval, min(interval * 1.6, LAST_SEARCH)
            # A board that has changed is about to be believed, and needs no button.
            covered = explanation is None or explanation.tinted
            if observer.now >= buttons_at and (covered or (explanation and explanation.board == before)):
                if self._between.in_level(observer.grab(), before, no_move_left, lasted if covered else 0):
                    self._clicker.withdraw(tracked.reading.grid, observer.area)
                    since, search_at, interval = observer.now, observer.now + FIRST_SEARCH, FIRST_SEARCH
                buttons_at = observer.now + BUTTON_LOOK
            if explanation is None and lasted >= SPEAK_UP and not told:
                self._tell(
                    Noticed(Text("Something covers the board. Close it or move it away, and play goes on."))
                )
                told = True
        if dead_end_wait is not None:
            return Finding.UNCHANGED
        if self._between.navigator.is_at_an_advert:
            return self._watch(rules, dead_end_wait, no_move_left)
        if len(unseen) < before.tile_count:
            raise Stuck(reasons.COVERED)
        near_end = before.tile_count <= 4 and tracked.scene_changed(seen)
        raise Ended(Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO if near_end else reasons.OUT_OF_SIGHT)

    def _search(self, picture: Picture, may_read: bool) -> Finding | None:
        """The board may have moved, spread, or got new art. No reading is made while sparks may fly."""
        tracked = self._tracked
        if tracked.find_moved(picture) or tracked.widen(picture, tracked.board.tile_count):
            return Finding.MOVED
        return Finding.REREAD if may_read and tracked.read_afresh(picture) else None

    def _pause(self, cells: list[Cell]) -> Finding:
        """The user may be reading the terminal. With one pair left the game may be over, so wait less."""
        self._tell(Noticed(reasons.OTHER_WINDOW))
        last_pair = self._tracked.board.tile_count <= 2
        for _ in self._tracked.watch(self._patience if last_pair else max(self._patience, LONGEST_PAUSE)):
            if self._tracked.is_visible(cells):
                return Finding.RESUMED
        raise Ended(Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO if last_pair else reasons.OUT_OF_SIGHT)
