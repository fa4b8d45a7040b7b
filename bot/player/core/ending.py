"""The one place that decides that a level is won. Tiles that cannot be seen are no evidence of it.

Either the game says so, by a message or its next level; or the last tiles were seen to go, or to be linked,
while the rest of the board was in sight, and no tile is found afterwards.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from bot.matcher.board import EMPTY
from bot.matcher.link import cells_crossed
from bot.matcher.rules import Move
from bot.player.core.causes import MISCOUNT, NEW_DEAL
from bot.player.core.follower import Follower
from bot.player.core.timing import LINK_SHOWS, LONGEST_HIDDEN
from bot.player.rules import Status
from bot.player.views import LASTING
from bot.vision.evidence import CLEAR, SURE, TOAST, around, as_array, cells_of, mask_of

TAKEN_AT_ONE_GO = 8  # that a game may take by itself at one go
ENCORE = 0.4  # seconds for the last pair to show again, had it only been hidden
PROMPTLY = 4.0  # a scene that ends later than this after the last tiles may have ended for another reason


class Ending:
    def __init__(self, follower: Follower, is_announced: Callable[[bool], bool]) -> None:
        """`is_announced` asks whether the game shows a win. It is told if the last tiles were seen to go."""
        self._follower, self._is_announced, self._doubted_at = follower, is_announced, math.inf
        self._start_again()

    def _start_again(self) -> None:
        """Tiles are left and in sight, so this is the frame to compare later ones with."""
        follower = self._follower
        self._view, self._before, self._board = follower.view, follower.seen, follower.board
        self._last = mask_of(follower.live[:TAKEN_AT_ONE_GO], follower.seen)
        self.is_near = self.is_written_on = self._is_ours = False
        self.went_at = self._ended_at = math.inf

    @property
    def has_ended(self) -> bool:
        """Whether another page or a new deal has replaced the board, or it lies dimmed under a dialog."""
        return self._ended_at < math.inf

    @property
    def needs_whole(self) -> bool:
        """Whether the next frame must show the whole window, to be read or searched."""
        return self.is_written_on or self._follower.seen.time > self.went_at + ENCORE / 2

    def is_won(self, clicked: Move | None, is_linked: bool) -> bool:
        """Call with each frame. `is_linked`: the game shows the `clicked` pair linked."""
        follower, seen, live = self._follower, self._follower.seen, self._follower.live
        is_other = follower.view is not self._view or (live and follower.board != self._board)
        if is_other or len(live) > TAKEN_AT_ONE_GO or not follower.made:
            self._start_again()
            return False
        is_last, missing = (
            clicked is not None and {*live} == {clicked.a, clicked.b},
            seen.missing(follower.board),
        )
        if not is_last and len(live) == 2 and follower.rules.takes_tiles:  # it may be taking these
            is_last, is_linked = (
                all(seen.differs(self._before, c) for c in live),
                seen.time > self._before.time + LINK_SHOWS,
            )
        if live and not (is_last or follower.belief.is_dimmed or sum(missing[cell] for cell in live) > 1):
            self._start_again()
            return False
        is_gone, self._is_ours = all(missing[cell] for cell in live), self._is_ours or is_last
        self.is_near = is_gone or is_last
        self._note_scene(clicked, are_going=is_gone or (is_last and is_linked))
        if not (follower.is_whole and (self.is_near or len(live) <= MISCOUNT)):
            return False
        is_early = self.went_at < seen.time < self.went_at + ENCORE  # reading takes time
        if self.is_written_on and not is_early and self._is_announced(self.went_at < math.inf):
            return True
        if self.has_ended:
            is_prompt = self.went_at < self._ended_at < max(self.went_at, follower.made[-1].time) + PROMPTLY
            is_won = (is_prompt or (self._is_ours and self._is_new_deal)) and follower.is_visible(
                cells_of(self._last)
            )
        else:
            is_won = not (live or follower.belief.leads) and self._is_empty()
        return is_won and not self._finds_tiles()

    @property
    def _is_new_deal(self) -> bool:
        return bool(np.sum((self._follower.seen.tiles > 0) & (as_array(self._board) == EMPTY)) >= NEW_DEAL)

    def _note_scene(self, clicked: Move | None, are_going: bool) -> None:
        """How much else has changed. Links come and go, and what was changing before tells nothing."""
        follower, seen, board, before = (
            self._follower,
            self._follower.seen,
            self._follower.board,
            self._before,
        )
        moves = [*(made.move for made in follower.made[-MISCOUNT:]), *filter(None, [clicked])]
        links = [
            cell for move in moves for cell in (move.a, move.b, *cells_crossed(move.path)) if cell in board
        ]
        rest = (before.changed_at < before.time - ENCORE) & ~mask_of(links, seen) & ~around(self._last, 2)
        is_amiss = seen.of(board) < np.where(as_array(board) > 0, SURE, CLEAR)
        changed = np.sum(rest & is_amiss & (seen.changed_at > before.time))
        has_ended = follower.belief.is_dimmed or self._is_new_deal or changed > max(2, rest.sum() / 2)
        self._ended_at = min(self._ended_at, seen.time) if has_ended else math.inf
        self.is_written_on = bool(has_ended or changed > 2)
        # The tiles of a pair go together, so a message may hide one of them.
        is_plain = (
            not self.is_written_on or 2 * np.sum(seen.support[self._last, EMPTY] >= CLEAR) >= self._last.sum()
        )
        if not (has_ended or are_going):
            self.went_at = math.inf
        elif (
            not has_ended
            and is_plain
            and self.went_at == math.inf
            and follower.is_visible(cells_of(self._last))
        ):
            self.went_at = seen.time

    def _is_empty(self) -> bool:
        """The game shows nothing new, so the board itself must be seen to be clear."""
        follower, seen, board, rules = (
            self._follower,
            self._follower.seen,
            self._follower.board,
            self._follower.rules,
        )
        is_tile = any(
            rules.status(kind) is Status.MATCHED and seen.tiles[cell] for cell, kind in board.items()
        )
        if is_tile or rules.tiles_left(board) > 1:  # a single one may be a misreading
            return False
        # A tile that has moved with its window lies across the cells around it. So does a link that stays.
        is_clean = not (seen.amiss(board) & around(self._last, 2)).any()
        wait = ENCORE if (seen.support[self._last, EMPTY] >= CLEAR).all() else LONGEST_HIDDEN
        has_lasted = seen.time - self.went_at >= (wait if is_clean else TOAST if self._is_ours else math.inf)
        return has_lasted and (self._is_ours or follower.view.is_same_page(follower.frame.picture))

    def _finds_tiles(self) -> bool:
        """The board may have moved, or be larger than it was read."""
        follower, now, search = self._follower, self._follower.seen.time, self._follower.search()
        if self._doubted_at <= now < self._doubted_at + LASTING:
            return True
        view = replace(search, board=self._board).moved()
        if view and view.board == self._board and view.seen.missing(view.board)[self._last].all():
            view = None  # only its walls have
        view = view or search.widened(follower.dealt // 2)
        if not view and not self.has_ended and (view := search.unread()) and self._doubted_at == math.inf:
            self._doubted_at = now  # the last pairs' sparks are twins too
        elif view:
            follower.adopt(view)
        return view is not None
