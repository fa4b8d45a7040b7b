"""Which positions a beam should keep. Scores are whole numbers, so that every machine ranks alike.

The weights were fitted by regression on the outcomes of short searches, and then tuned by play on random
deals under several shifts. Near these values the result hardly changes.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bot.matcher.search.batch import Array, Batches, Survey, padded


class _Worth(NamedTuple):
    """Points for a pair, by whether it is the last of its family. Those of one pair must fit a byte."""

    last: int
    other: int

    def of(self, is_last: Array) -> Array:
        # Bytes wrap round, so the difference may be negative. np.where would take ten times as long.
        return is_last * np.uint8((self.last - self.other) % 256) + np.uint8(self.other)


# A family that is down to two tiles has no choice of partner: a debt, unless they link already.
BROKEN_FAMILY = -135
LAST_PAIR_LINKS = 180
MOVABLE_FAMILY = 30  # of more than two tiles, however many moves it has
# Pairs that do not link yet, but soon may.
BOTH_EXPOSED = _Worth(14, 20)
ONE_EXPOSED = 25  # and the other a step further in
NEAR = _Worth(30, 8)  # in one lane or in neighbouring ones, so that a slide may bring them together
NEAR_ALONG = 3
SAME_LANE = 25
FEW_MOVES = np.array([0, -200, -100, -40, 0])  # by the number of moves: the last few matter most
# Left to itself, a beam fills with variations on one line. These are for each halving of the share of
# a layer that has taken the same tile, or has the same move.
RARE_TILE = 33
RARE_MOVE = 8
WHIM = 4  # the most that chance adds for a tile, so that no two beams are alike


class Ranking:
    def __init__(self, batches: Batches) -> None:
        layout = batches.layout
        self._first, self._second = batches.first, batches.second
        self._members = padded(layout.families)
        sizes = np.array([len(family) for family in layout.families])
        self._family = np.repeat(np.arange(len(sizes)), sizes * (sizes - 1) // 2)  # by pair
        self._slides = bool(layout.lanes)
        self._slides_sideways = self._slides and abs(layout.lanes[-1][0] - layout.lanes[-1][1]) == 1

    def judge(self, survey: Survey) -> tuple[Array, Array]:
        """Each position's score, and by pair the moves that are worth trying."""
        broken = survey.present[self._members].sum(0, dtype=np.uint16) == 2
        is_last = broken[self._family]
        size = broken.shape[1]
        pair, position = np.divmod(np.flatnonzero(survey.legal), size)
        movable = np.zeros_like(broken)
        movable[self._family[pair], position] = True
        score = self._pair_points(survey, is_last).sum(0, dtype=np.int32)
        score += MOVABLE_FAMILY * (movable & ~broken).sum(0, dtype=np.int32)
        score += BROKEN_FAMILY * broken.sum(0, dtype=np.int32)
        score += FEW_MOVES.take(np.bincount(position, minlength=size), mode="clip")
        if self._slides:
            return score, survey.legal
        # Without shifts nothing is lost by taking the last two of a family, so no other move need be tried.
        safe = is_last[pair, position]
        forced, first_safe = np.unique(position[safe], return_index=True)
        moves = survey.legal.copy()
        moves[:, forced] = False
        moves[pair[safe][first_safe], forced] = True
        return score, moves

    def _pair_points(self, survey: Survey, is_last: Array) -> Array:
        cover = survey.cover[self._first] + survey.cover[self._second]
        hope = (cover == 0) * BOTH_EXPOSED.of(is_last) + (cover == 1) * np.uint8(ONE_EXPOSED)
        if self._slides:
            apart = survey.rows_apart, survey.cols_apart
            lanes, along = apart if self._slides_sideways else apart[::-1]
            hope += ((lanes <= 1) & (along <= NEAR_ALONG)) * NEAR.of(is_last)
            hope += (lanes == 0) * np.uint8(SAME_LANE)
        waiting = survey.present[self._first] & survey.present[self._second] & ~survey.legal
        points: Array = waiting * hope + (survey.legal & is_last) * np.uint8(LAST_PAIR_LINKS)
        return points


class Rarity:
    """Points for being unlike the rest of a layer, whose parts are all counted before any is scored."""

    def __init__(self, whims: Array) -> None:
        """`whims` has a number from 0 to 1 for each tile."""
        self._whims = np.rint(WHIM * whims)
        self._positions = 0
        self._gone: Array = np.zeros(1, int)
        self._moves: Array = np.zeros(1, int)

    def count(self, gone: Array, moves: Array) -> None:
        alive = moves.any(0)
        self._positions += int(alive.sum())
        self._gone = self._gone + (gone & alive).sum(1, dtype=np.uint16)
        self._moves = self._moves + moves.sum(1, dtype=np.uint16)

    def points(self, gone: Array, moves: Array) -> Array:
        """The sums are of small whole numbers, and so exact in any order."""
        for_tiles = (self._scaled(self._gone, RARE_TILE) + self._whims).astype(np.float32)
        for_moves = self._scaled(self._moves, RARE_MOVE).astype(np.float32)
        points: Array = for_tiles @ gone.astype(np.float32) + for_moves @ moves.astype(np.float32)
        return points.astype(np.int32)

    def _scaled(self, counts: Array, weight: int) -> Array:
        scaled: Array = np.rint(weight * np.log2((self._positions + 0.5) / (counts + 0.5)))
        return scaled
