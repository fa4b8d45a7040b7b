"""Which tiles are of one kind. No fixed threshold can tell, so each board's own distances decide."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.vision.arrays import Floats, Indices, Mask
from bot.vision.faces import CORE, FACE, distances, shape_distances

NOISE_FLOOR = 0.02  # distances below this differ by rounding alone
MAX_DISTANCE = 0.6  # no two tiles further apart are joined on their pixels
GAP_WORTH = 4.0  # points for a gap of e times between the last join and the next; an evened pair earns 1
WIDEST_GAP = 2.5  # a wider gap proves nothing more, so the finer grouping wins
CLEARLY = 0.8  # a stray must be this much nearer its kind than any two kinds are to each other
CLEAR_GAP = 1.2
CLEAR_LEAD = 0.9  # points by which the best grouping must beat every other


@dataclass(frozen=True)
class Kinds:
    labels: Indices  # equal for tiles of one kind
    close: Mask  # tiles whose kind was a close call

    @property
    def sizes(self) -> Indices:
        """For each tile, how many its kind has."""
        return _sizes(self.labels)

    @property
    def odd(self) -> Mask:
        """The tiles of kinds that cannot all be paired."""
        return np.asarray(self.sizes % 2 == 1)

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
        kinds = group(distances(faces, window))
        tried.append(_mend(kinds, shape_distances(faces)) if kinds.odd.any() else kinds)
        if not tried[-1].trouble:
            break
    return min(tried, key=lambda kinds: kinds.trouble)


def group(apart: Floats) -> Kinds:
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
    """Join odd groups to the kinds whose drawing they show: they are selected, iced or under the pointer.

    Joins stand only if they make a kind even.
    """
    labels, close = kinds.labels.copy(), kinds.close.copy()
    others = np.where(labels[:, None] == labels, 1, apart).min(axis=1)
    likeliest = np.where((labels[:, None] == labels) | kinds.odd, 1, apart)[~kinds.odd].min(initial=0.8)
    odd = sorted(
        np.unique(labels[kinds.odd]),
        key=lambda label: (np.sum(labels == label), others[labels == label].min()),
    )
    for label in odd:
        stray = labels == label
        if stray.sum() % 2 == 0:
            continue
        reach = np.where(stray, np.inf, apart[stray].min(axis=0))
        host = labels == labels[reach.argmin()]
        distance, rival = reach.min(), reach[~host & (kinds.sizes > 1)].min(initial=1)
        clear = distance < CLEARLY * min(rival, likeliest)
        if clear or (len(odd) == 2 and host.sum() % 2 and distance < MAX_DISTANCE * 1.3):
            labels[stray] = labels[host][0]
            close[stray | host] = not clear
    failed = _sizes(labels) % 2 == 1
    return Kinds(np.where(failed, kinds.labels, labels), np.where(failed, kinds.close, close))
