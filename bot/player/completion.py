"""The one place that decides that a level is won. Tiles that cannot be seen are no evidence of it.

A win needs one of these, seen in the game's own window:
- the game announces it, with a way on to the next level;
- our last pair went right after the game had answered its clicks, and no tile came back;
- the cells of the last tiles are seen to be empty, with the rest of the window as it was;
- the game ended its scene right after a pair went, when all that was left had been seen to go, was
  taken for walls, or was one pair in a game that is known to take pairs by itself.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from enum import Enum, auto

import cv2
import numpy as np

from bot.matcher.board import UNKNOWN, Board, Cell
from bot.player import reasons
from bot.player.board_state import SPARKS, TrackedBoard
from bot.player.effect import LONGEST_HIDDEN, MoveResult, Turn
from bot.player.events import Listener, Noticed
from bot.player.evidence import (
    MISCOUNT,
    NEW_DEAL,
    faint_pair,
    has_outline,
    hidden,
    is_drawn_on,
    may_be_tile,
    rearranged,
    untracked,
)
from bot.player.explanation import STEADY_SAME_TILES, TOAST, Explanation
from bot.player.observer import Observer
from bot.player.result import Ended, Outcome
from bot.player.rules import LearnedRules, Status
from bot.vision.tracker import CHANGED, Observation

ENCORE = 0.4  # for the last pair to show again, had it only been hidden
PROMPTLY = 4.0  # a scene that ends later than this after a pair may have ended for another reason
LAST_TILES = 8  # that a game may take by itself at one go
SAME_WINDOW = 0.6  # of the pixels around the board; clocks and scores take the rest


class Verdict(Enum):
    WON = auto()
    TILES_LEFT = auto()  # the tracked board has them again
    RENUMBERED = auto()  # likewise, with other numbers for its kinds
    UNPROVEN = auto()  # only likely walls are left, but the game goes on


class Completion:
    def __init__(
        self,
        observer: Observer,
        tracked: TrackedBoard,
        patience: float,
        announces_win: Callable[[bool], bool],
        tell: Listener,
    ) -> None:
        self._announces_win = announces_win
        self._observer, self._tracked = observer, tracked
        self._patience, self._tell = patience, tell
        self._turn: Turn | None = None
        self._before_turn = tracked.board
        self._progress_at = -math.inf  # when tiles were last seen to go
        self._seen_to_go = False  # the tiles that the board still has

    def note_turn(self, before: Board, turn: Turn) -> None:
        self._turn, self._before_turn, self._seen_to_go = turn, before, False
        if turn.result is MoveResult.GONE or (turn.result is MoveResult.UNCLEAR and turn.answered):
            self._progress_at = self._observer.now

    def may_have_ended(self, seen: Observation, rules: LearnedRules) -> bool:
        """Whether the game may have taken the last tiles itself. Call it on each frame of a wait."""
        tracked = self._tracked
        live = rules.live_tiles(tracked.board)
        if not 0 < len(live) <= LAST_TILES or self._progress_at == -math.inf:
            return False
        if len(live) <= MISCOUNT and self._is_announced(tiles_went=False):
            return True
        gone = set(live) <= set(hidden(seen, tracked.board))
        if not tracked.scene_changed(seen):
            was_gone, self._seen_to_go = self._seen_to_go, gone and not seen.tiles.keys() & set(live)
            self._seen_to_go = self._seen_to_go and (
                was_gone or (tracked.vacated(seen, live) and self._is_in_view(live))
            )
            if self._seen_to_go and not was_gone:
                self._progress_at = self._observer.now
            lasted = self._seen_to_go and self._observer.now > self._progress_at + TOAST
            return lasted and not self._may_have_moved(seen, len(live))
        expected = self._seen_to_go or (gone and len(live) == 2 and tracked.game_takes_tiles)
        return expected and self._is_prompt() and tracked.is_visible(live)

    def confirm(self, rules: LearnedRules) -> Verdict:
        """No tile is left to take, or `may_have_ended` has said so. Raises Ended if it cannot be told."""
        tracked, turn = self._tracked, self._turn
        live = rules.live_tiles(tracked.board)
        last = live or rules.live_tiles(self._before_turn) or [cell for cell, _ in tracked.board.items()]
        taken = bool(live) or (turn is not None and turn.result is MoveResult.GONE and turn.answered)
        if live:
            self._before_turn = tracked.board
            tracked.adopt(Explanation(tracked.board.without(*live), 0))
        if not tracked.is_visible(last):
            taken = False
            self._await_window(last)
        start = self._observer.now
        for seen in tracked.watch(self._patience):
            waited, ended = self._observer.now - start, tracked.scene_changed(seen)
            if self._is_announced(taken):
                return Verdict.WON
            if waited >= STEADY_SAME_TILES and self._finds_tiles(seen):
                return Verdict.TILES_LEFT
            if waited < ENCORE:
                continue
            unknown = [c for c, kind in tracked.board.items() if kind == UNKNOWN and may_be_tile(seen, c)]
            left = rules.tiles_left(tracked.board) + len(unknown)
            # These are no proven walls, so only the game can tell.
            if left > 1 or (left and not unknown and self._shows_last_tile(seen, rules)):
                if ended and (taken or self._is_prompt()) and tracked.is_visible(last):
                    return Verdict.WON
                if not ended and waited >= PROMPTLY / 2:
                    return Verdict.UNPROVEN
            elif (taken and (ended or waited >= TOAST)) or (
                not ended and self._are_empty(seen, last, waited)
            ):
                if taken or self._is_in_view(last):
                    return self._look_around(ended, last)
            elif ended and self._is_prompt() and turn and turn.answered and tracked.is_visible(last):
                return self._look_around(ended, last)
        if tracked.find_moved(self._observer.grab().picture, self._before_turn):
            return Verdict.TILES_LEFT
        raise Ended(Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO)

    def _is_announced(self, tiles_went: bool) -> bool:
        return self._tracked.is_written_on and self._announces_win(tiles_went)

    def _are_empty(self, seen: Observation, cells: list[Cell], waited: float) -> bool:
        """Cells that look like no known hole may hold the pair under its highlight, for a moment."""
        if waited < LONGEST_HIDDEN and not all(map(seen.looks_empty, cells)):
            return False
        return self._tracked.vacated(seen, cells) and not any(has_outline(seen, cell) for cell in cells)

    def _look_around(self, ended: bool, last: list[Cell]) -> Verdict:
        """The grid is empty. But the board may have moved, or be larger than it was read."""
        tracked, picture = self._tracked, self._observer.grab().picture
        if tracked.find_moved(picture, self._before_turn) or tracked.widen(
            picture, at_most=tracked.dealt // 2
        ):
            return Verdict.TILES_LEFT
        if not ended and tracked.find_unread(picture):
            return Verdict.RENUMBERED
        return Verdict.TILES_LEFT if not ended and self._finds_untracked(last) else Verdict.WON

    def _finds_untracked(self, last: list[Cell]) -> bool:
        """Tiles that were lost from the count. The last pair may stay drawn, as under an alert."""
        tracked = self._tracked
        for seen in tracked.watch(SPARKS):
            found = untracked(seen, tracked.board)
            if found.keys() <= set(last) or len(found) >= NEW_DEAL or tracked.scene_changed(seen):
                return False
        tracked.adopt(Explanation(tracked.board.changed(found), 0))
        return True

    def _may_have_moved(self, seen: Observation, tiles: int) -> bool:
        """A tile that has moved with its window lies across up to four cells. A message takes more."""
        drawn_on = sum(is_drawn_on(seen, self._tracked.before_last_move, cell) for cell in seen.cells)
        return 0 < drawn_on <= 4 * tiles

    def _shows_last_tile(self, seen: Observation, rules: LearnedRules) -> bool:
        """Its template may hold text that lay over it, and that has outlasted it."""
        board, tiles = self._tracked.board, seen.templates.blank_kinds | rules.kinds(Status.MATCHED)
        return not hidden(seen, board) and all(
            kind in tiles or may_be_tile(seen, cell) for cell, kind in board.items() if kind > 0
        )

    def _finds_tiles(self, seen: Observation) -> bool:
        tracked = self._tracked
        shown = rearranged(seen, tracked.board)
        if not tracked.scene_changed(seen):
            shown = shown.changed(faint_pair(seen, tracked.board, tracked.before_last_move))
        # More tiles than can have been missed are the next level's.
        most = tracked.dealt // 2 if tracked.game_takes_tiles else MISCOUNT
        if found := 2 <= shown.tile_count - tracked.board.tile_count <= most:
            tracked.adopt(Explanation(shown, 0))
        return found

    def _await_window(self, cells: list[Cell]) -> None:
        self._tell(Noticed(reasons.OTHER_WINDOW))
        for _ in self._tracked.watch(self._patience):
            if self._tracked.is_visible(cells):
                return
        raise Ended(Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO)

    def _is_prompt(self) -> bool:
        return self._observer.now <= self._progress_at + self._observer.limit(PROMPTLY)

    def _is_in_view(self, cells: list[Cell]) -> bool:
        """Whether this is still the game's page. A blank one may have the very colour of its holes."""
        picture = self._observer.grab().picture
        if picture.shape != self._tracked.scene.shape:
            return False
        same = (cv2.absdiff(picture, self._tracked.scene).max(axis=2) <= CHANGED).astype(np.float32)
        self._tracked.reading.grid.box.within(self._observer.area).cut(same)[:] = np.nan
        around = same[~np.isnan(same)]
        return (not around.size or around.mean() >= SAME_WINDOW) and self._tracked.is_visible(cells)
