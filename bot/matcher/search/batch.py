"""Hundreds of positions at a time, in NumPy, by the same test of reach as position.py.

The last axis of every array runs over the positions, so each operation is a long run of plain memory.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, zip_longest
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from bot.matcher.search.layout import FIRST_TILE, FREE, Layout

Array: TypeAlias = NDArray[Any]


@dataclass(frozen=True)
class Survey:
    """Facts about a batch of positions. A pair is any two tiles of one family, whether they link or not."""

    present: Array  # by tile
    cover: Array  # by tile: 0 beside a free place, 1 a step further in, else 2
    legal: Array  # by pair
    rows_apart: Array  # by pair
    cols_apart: Array  # by pair


class Batches:
    """The moves of one layout. A batch is an array that says what each place holds in each position."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.pairs = [pair for family in layout.families for pair in combinations(family, 2)]
        self.first, self.second = np.array(self.pairs, np.intp).reshape(-1, 2).T.copy()
        self.pair_bits = [1 << a | 1 << b for a, b in self.pairs]
        self._tiles = FIRST_TILE + layout.tile_count
        self.start = np.array(layout.start, np.min_scalar_type(self._tiles))[:, None]
        self._word = np.min_scalar_type(1 << (layout.height + layout.width))
        self._stages = _stages(layout)
        # With one stage, a position is fixed by which tiles have gone, in whatever order they went.
        self.order_matters = len(self._stages) > 1

    def after(self, batch: Array, pairs: Array) -> Array:
        """Each position once its own pair has gone and the tiles have settled."""
        first, second = self.first[pairs].astype(batch.dtype), self.second[pairs].astype(batch.dtype)
        batch = batch.copy()
        batch *= (batch != first) & (batch != second)
        for places, is_real in self._stages:
            batch[places[is_real]] = _settled(batch[places] * is_real[..., None])[is_real]
        return batch

    def survey(self, batch: Array) -> Survey:
        height, width, size = self.layout.height, self.layout.width, batch.shape[1]
        grid = batch.reshape(height, width, size)
        taken = grid != FREE
        # One word holds a tile's reach across, and above that its reach down.
        row_lines, across = _reach(taken.swapaxes(0, 1), 0, self._word)
        col_lines, down = _reach(taken, width, self._word)
        slots = grid[1:-1, 1:-1].astype(np.intp) * size + np.arange(size)
        reach = self._by_tile(slots, across.swapaxes(0, 1) | down)
        rows, cols = np.ogrid[1 : height - 1, 1 : width - 1]
        packed = self._by_tile(slots, (rows << 8 | cols << 2).astype(np.uint16)[..., None] | _cover(taken))
        row, col = (packed >> 8).astype(np.uint8), packed.astype(np.uint8) >> 2
        top, rows_apart = _span(row[self.first], row[self.second])
        left, cols_apart = _span(col[self.first], col[self.second])

        shared = reach[self.first] & reach[self.second]
        hopeful = np.flatnonzero(shared != 0)
        position = hopeful - hopeful // size * size
        blocked = _between(row_lines, top.take(hopeful), rows_apart.take(hopeful), position)
        blocked |= _between(col_lines, left.take(hopeful), cols_apart.take(hopeful), position)
        legal = np.zeros(shared.shape, bool)
        legal.ravel()[hopeful] = shared.take(hopeful) & ~blocked != 0
        return Survey(row != 0, packed.astype(np.uint8) & 3, legal, rows_apart, cols_apart)

    def _by_tile(self, slots: Array, by_place: Array) -> Array:
        """The values of the places, rearranged by the tiles that stand there. Tiles that have gone get 0."""
        values = np.zeros((self._tiles, slots.shape[-1]), by_place.dtype)
        values.ravel()[slots.ravel()] = by_place.ravel()
        values[:FIRST_TILE] = 0
        return values


def _stages(layout: Layout) -> list[tuple[Array, Array]]:
    """Lanes that share no place settle together, as the columns of a table. Short ones are padded."""
    stages: list[list[tuple[int, ...]]] = []
    used: set[int] = set()
    for lane in layout.lanes:
        if not stages or not used.isdisjoint(lane):
            stages.append([])
            used.clear()
        stages[-1].append(lane)
        used.update(lane)
    tables = [padded(lanes) for lanes in stages]
    return [(table, table != 0) for table in tables]


def padded(columns: Iterable[tuple[int, ...]]) -> Array:
    return np.array(list(zip_longest(*columns, fillvalue=0)), np.intp)


def _settled(lanes: Array) -> Array:
    """Each round closes the first gap of every lane."""
    while True:
        sliding = lanes == FREE
        if not (sliding[:-1] > sliding[1:]).any():
            return lanes
        for at in range(1, len(lanes)):
            sliding[at] |= sliding[at - 1]
        behind = lanes[1:] * sliding[:-1]
        lanes *= ~sliding
        lanes[:-1] |= behind


def _reach(taken: Array, lowest_bit: int, word: np.dtype[Any]) -> tuple[Array, Array]:
    """Along the first axis: the taken places of each line as bits, and the reach of each inner place."""
    bits = word.type(1) << np.arange(lowest_bit, lowest_bit + len(taken) + 1, dtype=word)[:, None, None]
    marks = np.multiply(taken, bits[:-1], order="C")
    lines = np.bitwise_or.reduce(marks)
    above = (lines[1:-1] | bits[-1]) & -bits[2:-1]
    above &= -above
    below = marks[:-2, 1:-1]
    below <<= 1
    np.maximum(below[0], bits[0], out=below[0])
    for at in range(1, len(below)):
        np.maximum(below[at], below[at - 1], out=below[at])
    above -= below
    return lines, above


def _between(lines: Array, first: Array, apart: Array, position: Array) -> Array:
    """The bits that are taken in any line strictly between `first` and `first + apart`."""
    count, size = lines.shape
    table = np.zeros((count, count, size), lines.dtype)
    for span in range(2, count - 2):
        np.bitwise_or(table[span - 1, :-span], lines[span - 1 : -1], out=table[span, :-span])
    taken: Array = table.take((apart.astype(np.int32) * count + first) * size + position)
    return taken


def _span(one: Array, other: Array) -> tuple[Array, Array]:
    low = np.minimum(one, other)
    return low, np.maximum(one, other) - low


def _cover(taken: Array) -> Array:
    def inside(area: Array) -> Array:
        core: Array = area[:-2, 1:-1] & area[2:, 1:-1] & area[1:-1, :-2] & area[1:-1, 2:]
        return core

    buried = taken.copy()
    buried[1:-1, 1:-1] &= inside(taken)
    cover: Array = buried[1:-1, 1:-1].view(np.uint8) + inside(buried)
    return cover
