"""Beam search: a move at a time from the best positions, and wider each time that it fails."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from bot.matcher.search.batch import Array, Batches
from bot.matcher.search.layout import Layout, Pair
from bot.matcher.search.progress import Progress, Work
from bot.matcher.search.ranking import Ranking, Rarity

FIRST_WIDTH = 300  # moves tried in a layer. Fewer would be no quicker: NumPy's calls would take the time.
WIDENING = 3
# A position has a value for each place and each pair.
BATCH_VALUES = 200_000  # enough to hide the cost of a call, and few enough to stay in the processor's cache
LAYER_VALUES = 30_000_000  # bounds the memory
VALUES_A_MICROSECOND = 80
BATCH_WORK = 600  # microseconds for a batch of any size
GLANCES = 15  # a pass over a batch that is already surveyed takes this many times less


class _Part(NamedTuple):
    """Some positions of a layer, which run along the last axis of each array."""

    batch: Array
    origin: Array  # the parent, by its place among those kept of the layer before, and the pair taken
    score: Array
    gone: Array  # by tile
    moves: Array  # by pair
    move_count: Array

    def only(self, positions: Array) -> _Part:
        return _Part(*(array.take(positions, -1) for array in self))


class Beams:
    def __init__(self, layout: Layout, progress: Progress, seed: int) -> None:
        self._batches = Batches(layout)
        self._ranking = Ranking(self._batches)
        self._progress = progress
        self._random = Random(seed)
        self._values = len(layout.start) + len(self._batches.pairs)

    def work(self) -> Work:
        """Ends when a beam has kept every position, and says whether that proves the best line the best."""
        width = FIRST_WIDTH
        while not (yield from self.beam(width)):
            width = min(width * WIDENING, LAYER_VALUES // self._values)
        return not self._batches.order_matters

    def beam(self, width: int) -> Work:
        """Whether no position was dropped for lack of room."""
        layer = [self._part(self._batches.start, np.zeros((2, 1), np.intp))]
        whims = np.array([self._random.random() for _ in layer[0].gone])
        origins: list[Array] = []
        whole = True
        while True:
            if len(origins) > len(self._progress.line):
                self._progress.line = self._line(origins, layer[0])
            moves = sum(int(part.move_count.sum()) for part in layer)
            if not moves:
                return whole
            whole &= moves <= width
            kept = yield from self._best(layer, width, whims)
            origins.append(np.hstack([part.origin for part in kept]))
            layer = yield from self._children(kept)

    def _best(self, layer: list[_Part], width: int, whims: Array) -> Generator[int, None, list[_Part]]:
        """The positions that rank highest, and have `width` moves between them."""
        rarity, scores = Rarity(whims), []
        for part in layer:
            rarity.count(part.gone, part.moves)
            yield self._work(part) // GLANCES
        for part in layer:
            scores.append(part.score + rarity.points(part.gone, part.moves))
            yield self._work(part) // GLANCES
        counts = np.concatenate([part.move_count for part in layer])
        order = np.argsort(-np.concatenate(scores), kind="stable")
        keep = np.zeros(len(order), bool)
        keep[order] = np.cumsum(counts[order]) - counts[order] < width
        keep &= counts > 0
        kept, at = [], 0
        for part in layer:
            kept.append(part.only(np.flatnonzero(keep[at : at + len(part.score)])))
            at += len(part.score)
            yield self._work(part) // GLANCES
        return kept

    def _children(self, kept: list[_Part]) -> Generator[int, None, list[_Part]]:
        parents = np.vstack([part.batch.T for part in kept])
        origins = self._distinct_moves(kept)
        layer = []
        while chunk := list(islice(origins, 2 * max(1, BATCH_VALUES // self._values))):
            origin = np.array(chunk, np.int32).reshape(-1, 2).T
            layer.append(self._part(self._batches.after(parents[origin[0]].T.copy(), origin[1]), origin))
            yield self._work(layer[-1])
        return layer

    def _distinct_moves(self, kept: list[_Part]) -> Iterator[int]:
        """Parent, pair, parent, pair... Of moves that leave the same tiles, only the first is given."""
        pair_bits = self._batches.pair_bits
        seen: set[int] = set()
        before = 0
        for part in kept:
            packed = np.packbits(part.gone, axis=0, bitorder="little").T
            gone = [int.from_bytes(bits.tobytes(), "little") for bits in packed]
            pairs, parents = np.divmod(np.flatnonzero(part.moves), max(1, len(gone)))
            for parent, pair in zip(parents.tolist(), pairs.tolist(), strict=True):
                if (key := gone[parent] | pair_bits[pair]) not in seen:
                    seen.add(key)
                    yield before + parent
                    yield pair
            before += len(gone)

    def _part(self, batch: Array, origin: Array) -> _Part:
        self._progress.positions += batch.shape[1]
        survey = self._batches.survey(batch)
        score, moves = self._ranking.judge(survey)
        return _Part(batch, origin, score, ~survey.present, moves, moves.sum(0, dtype=np.uint16))

    def _work(self, part: _Part) -> int:
        return BATCH_WORK + len(part.score) * self._values // VALUES_A_MICROSECOND

    def _line(self, origins: list[Array], part: _Part) -> tuple[Pair, ...]:
        """The moves that led to the part's first position."""
        line = []
        parent, pair = part.origin[:, 0]
        for origin in reversed(origins):
            line.append(self._batches.pairs[pair])
            parent, pair = origin[:, parent]
        return tuple(reversed(line))
