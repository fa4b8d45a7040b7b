"""From distances to groups. No fixed threshold parts kinds, so each board's own distances decide."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from bot.vision.arrays import Floats, Indices, Mask

NOISE_FLOOR = 0.09  # less is rounding, a pulse or a neighbour's shadow; the least stroke makes twice this
MAX_DISTANCE = 0.45  # no two tiles further apart are joined on their pixels
UNLIKE = 0.4  # the next join, were there another kind
GAP_WORTH = 4.0  # points for a gap of e times between the last join and the next; an evened pair earns 1
WIDEST_GAP = 2.0  # a wider gap proves nothing more, so the finer grouping wins
EQUAL_WORTH = 1.5  # points for kinds that are all equally many, as most games deal them
CLEAR_GAP = 1.2
CLEAR_LEAD = 0.9  # points by which the best grouping must beat every other


@dataclass(frozen=True)
class Kinds:
    labels: Indices  # equal for tiles of one kind
    close: Mask  # tiles whose kind was a close call
    gap: float = 1.0  # how many times longer than the last join the next would have been

    @property
    def sizes(self) -> Indices:
        """For each tile, how many its kind has."""
        return _sizes(self.labels)

    @property
    def mates(self) -> Mask:
        """For every two tiles, whether they are of one kind. No tile is its own mate."""
        return np.asarray((self.labels[:, None] == self.labels) & ~np.eye(len(self.labels), dtype=bool))

    @property
    def odd(self) -> Mask:
        """The tiles of kinds that cannot all be paired."""
        return np.asarray(self.sizes % 2 == 1)

    def count(self, tiles: Mask | None = None) -> int:
        """How many kinds there are, or how many these tiles have."""
        return len(np.unique(self.labels if tiles is None else self.labels[tiles]))

    def spreads(self, apart: Floats) -> Floats:
        """For each tile, the distance to the furthest of its kind."""
        return np.asarray(np.where(self.mates, apart, 0).max(axis=1))

    def only(self, chosen: Mask) -> Kinds:
        return Kinds(self.labels[chosen], self.close[chosen], self.gap)


@dataclass(frozen=True)
class _Cut:
    labels: Indices
    points: float
    odd: int  # groups
    gap: float
    narrow: Mask  # the tiles of the last join and the next, if there is hardly a gap between the two


def group(apart: Floats) -> Kinds:
    best, *others = sorted(_cuts(apart), key=lambda cut: -cut.points)
    close = best.narrow.copy()
    for other in others:
        if other.points > best.points - CLEAR_LEAD and other.odd <= best.odd:
            close |= _sizes(other.labels) != _sizes(best.labels)
    return Kinds(best.labels, close, best.gap)


def spanning_tree(apart: Floats) -> list[tuple[float, int, int]]:
    """The shortest links that connect all tiles (Prim's algorithm), shortest first."""
    reach, source = apart[0].copy(), np.zeros(len(apart), int)
    outside = np.arange(len(apart)) > 0
    links = []
    for _ in range(len(apart) - 1):
        tile = int(reach.argmin())
        links.append((float(reach[tile]), int(source[tile]), tile))
        outside[tile], reach[tile] = False, np.inf
        nearer = outside & (apart[tile] < reach)
        reach[nearer], source[nearer] = apart[tile, nearer], tile
    return sorted(links)


def _cuts(apart: Floats) -> list[_Cut]:
    """Join the nearest tiles first, and score every place to stop: kinds come even, and end at a gap."""
    labels, odd = np.arange(len(apart)), len(apart)
    points, last, risked = 0.0, NOISE_FLOOR, labels < 0
    cuts = []
    for distance, a, b in [*spanning_tree(apart), (UNLIKE, 0, 0)]:
        sizes, joined = _sizes(labels), (labels == labels[a]) | (labels == labels[b])
        gap = max(distance, NOISE_FLOOR) / last
        if distance > NOISE_FLOOR:
            bonus = GAP_WORTH * math.log(min(gap, WIDEST_GAP)) + EQUAL_WORTH * (
                1 < sizes.min() == sizes.max()
            )
            narrow = gap < CLEAR_GAP and (risked.any() or last > UNLIKE)
            cuts.append(_Cut(labels, points + bonus, odd, gap, (risked | joined) & narrow))
        if distance >= MAX_DISTANCE:
            break
        evened = bool(sizes[a] % 2 and sizes[b] % 2)
        risked = joined & (min(sizes[a], sizes[b]) > 1)  # a single tile has to belong somewhere
        points, odd = points + (1 if evened else -int(risked.any())), odd - 2 * evened
        labels, last = np.where(joined, labels[a], labels), last * gap
    return cuts


def _sizes(labels: Indices) -> Indices:
    return np.asarray(np.bincount(labels)[labels])
