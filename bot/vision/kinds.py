"""Which tiles are of one kind. No fixed threshold can tell, so each board's own distances decide."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from bot.vision.arrays import Floats, Indices, Mask
from bot.vision.faces import CORE, FACE, distances, shape_distances

NOISE_FLOOR = 0.02  # distances below this differ by rounding alone
MAX_DISTANCE = 0.6  # no two tiles further apart are joined on their pixels
GAP_WORTH = 4.0  # points for a gap of e times between the last join and the next; an evened pair earns 1
WIDEST_GAP = 2.5  # a wider gap proves nothing more, so the finer grouping wins
CLEAR_GAP = 1.2
CLEAR_LEAD = 0.9  # points by which the best grouping must beat every other


@dataclass(frozen=True)
class Kinds:
    labels: Indices  # equal for tiles of one kind
    close: Mask  # tiles whose kind was a close call

    @property
    def odd(self) -> Mask:
        """The tiles of kinds that cannot all be paired."""
        return np.asarray(np.bincount(self.labels)[self.labels] % 2 == 1)

    @property
    def trouble(self) -> int:
        return len(np.unique(self.labels[self.odd | self.close]))


@dataclass(frozen=True)
class _Cut:
    labels: Indices
    points: float
    gap: float
    at_stake: Mask  # the tiles of the next join


def sort_kinds(faces: Floats) -> Kinds:
    """Group by whole faces; failing that by their middles, which hide what lies behind bare sprites."""
    if len(faces) < 2:
        return Kinds(np.zeros(len(faces), int), np.zeros(len(faces), bool))
    tried = []
    for window in (FACE, CORE):
        kinds = _group(distances(faces, window))
        tried.append(_mend(kinds, shape_distances(faces)) if kinds.odd.any() else kinds)
        if not tried[-1].trouble:
            break
    return min(tried, key=lambda kinds: kinds.trouble)


def _group(apart: Floats) -> Kinds:
    best, *others = sorted(_cuts(apart), key=lambda cut: -cut.points)
    close = best.at_stake & (best.gap < CLEAR_GAP)
    for other in others:
        if other.points > best.points - CLEAR_LEAD:
            close |= _sizes(other.labels) != _sizes(best.labels)
    return Kinds(best.labels, close)


def _sizes(labels: Indices) -> Indices:
    return np.asarray(np.bincount(labels)[labels])


def _cuts(apart: Floats) -> list[_Cut]:
    """Join the nearest tiles first, and score every place to stop: kinds come even, and end at a gap."""
    labels, points, last = np.arange(len(apart)), 0.0, 0.0
    cuts = []
    for distance, a, b in _spanning_tree(apart):
        first, second = labels == labels[a], labels == labels[b]
        gap = (distance + NOISE_FLOOR) / (last + NOISE_FLOOR)
        cuts.append(_Cut(labels, points + GAP_WORTH * np.log(min(gap, WIDEST_GAP)), gap, first | second))
        if distance > MAX_DISTANCE:
            return cuts
        points += first.sum() % 2 + second.sum() % 2 - 1
        labels, last = np.where(second, labels[a], labels), distance
    gap = (MAX_DISTANCE + NOISE_FLOOR) / (last + NOISE_FLOOR)
    return [*cuts, _Cut(labels, points + GAP_WORTH * np.log(min(gap, WIDEST_GAP)), gap, labels >= 0)]


def _spanning_tree(apart: Floats) -> list[tuple[float, int, int]]:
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


def _mend(kinds: Kinds, apart: Floats) -> Kinds:
    """Join odd groups that show the same drawing: one of them is selected, shining or under the pointer."""
    labels, close = kinds.labels.copy(), kinds.close.copy()
    between = np.where(labels[:, None] == labels, np.inf, apart)
    usual = np.median(between.min(axis=1))
    odd = [labels == label for label in np.unique(labels[kinds.odd])][:60]
    pairs = sorted((apart[odd[a]][:, odd[b]].min(), a, b) for a, b in combinations(range(len(odd)), 2))
    joined: set[int] = set()
    for distance, a, b in pairs:
        if joined & {a, b}:
            continue
        both, stray = odd[a] | odd[b], min(odd[a], odd[b], key=np.sum)
        rival = apart[stray][:, ~both].min(initial=1.0)
        if distance < rival and (distance < 0.7 * usual or len(odd) == 2):
            labels[both] = labels[both][0]
            close[both] = distance > 0.85 * rival
            joined |= {a, b}
    return Kinds(labels, close)
