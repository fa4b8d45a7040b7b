"""Which tiles are of one kind. No fixed threshold parts kinds, so each board's own distances decide.

The nearest tiles are joined first, until the kinds come out even and the next join would be much longer.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.metrics import (
    CORE,
    DRAWING,
    FACE,
    REACH,
    distances,
    edge_distances,
    local_distances,
)
from bot.vision.variants import find_variants
from bot.vision.walls import look_like_walls

NOISE_FLOOR = 0.09  # less is rounding, a pulse or a neighbour's shadow; the least stroke makes twice this
MAX_DISTANCE = 0.45  # no two tiles further apart are joined on their pixels
UNLIKE = 0.4  # the next join, were there another kind
GAP_WORTH = 4.0  # points for a gap of e times between the last join and the next; an evened pair earns 1
WIDEST_GAP = 2.0  # a wider gap proves nothing more, so the finer grouping wins
EQUAL_WORTH = 1.5  # points for kinds that are all equally many, as most games deal them
CLEAR_GAP = 1.2
CLEAR_LEAD = 0.9  # points by which the best grouping must beat every other

CLEARLY = 0.8  # an odd group must be this much nearer its kind than any other
TINTED = 1.4  # pixels this much further apart than the drawings mean a tint, not another drawing
LAST_RESORT = 0.75  # the furthest apart that the only two odd groups are joined, with a doubt

PLAINLY_SAME = (0.12, 0.2)  # twice the usual distance of twins, within these limits
NEIGHBOURS = 4
ROUGH_SHARE = 0.5  # a difference all over a face, as of colour, still counts for this much
WIDE_GAP = 1.5  # with less, a second view is asked
BACKED = 1.3  # twins that differ this much more as wholes than in their middles stand on a picture
SEE_THROUGH = 0.3  # of the change at the cell's edge; where there is more, the background shows too often
UNEVEN = 0.3  # tiles of one kind that are further apart differ by more than noise
MANY_ODD = 4  # kinds
FEW_ALTERED = 2  # the selected tile and the one under the pointer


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


def components(linked: Mask) -> Indices:
    """A label for each node of a graph, equal where a path connects them."""
    labels = np.arange(len(linked))
    while True:
        lowest = np.minimum(labels, np.where(linked, labels, len(labels)).min(axis=1))
        if (lowest == labels).all():
            return labels
        labels = lowest[lowest]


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
            counts = np.bincount(labels)
            # Of groups that noise has parted, half come out even by chance.
            bonus -= np.sum((counts % 2 == 1) & (counts > 1)) / 2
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


def merge_odd_clusters(kinds: Kinds, drawings: Floats, pixels: Floats, walls: Mask) -> Kinds:
    """Join odd groups to the kinds whose drawing they show. Joins stand only if they make a kind even.

    `drawings` and `pixels` are distances, the first of them blind to whatever altered the odd tiles.
    Tiles that look like `walls` may be odd in number anyway.
    """
    labels, close = kinds.labels.copy(), kinds.close.copy()
    between = np.where(labels[:, None] == labels, 1, drawings)
    lookalikes = between[~kinds.odd][:, ~kinds.odd].min(initial=0.8)
    order = np.lexsort((between.min(axis=1), kinds.sizes))
    odd = list(dict.fromkeys(labels[order][kinds.odd[order]]))
    for label in odd:
        members = labels == label
        if members.sum() % 2 == 0:
            continue
        reach = np.where(members, np.inf, drawings[members].min(axis=0))
        host, distance = labels == labels[reach.argmin()], reach.min()
        rival = reach[~host & (kinds.sizes > 1)].min(initial=0.8)
        tinted = pixels[members][:, host].min() > TINTED * distance
        clear = distance < CLEARLY * (rival if tinted else min(rival, lookalikes))
        only_odd = host.sum() % 2 and walls[kinds.odd & ~members & ~host].all()
        if clear or (only_odd and distance < LAST_RESORT):
            labels[members] = labels[host][0]
            close[members | host] = not clear
    failed = Kinds(labels, close).odd
    return Kinds(np.where(failed, kinds.labels, labels), np.where(failed, kinds.close, close), kinds.gap)


def sort_kinds(faces: Floats) -> Kinds:
    """Take views of the faces until one gives even, clear kinds. Failing that, the least troubled."""
    if len(faces) < 2:
        return Kinds(np.zeros(len(faces), int), np.zeros(len(faces), bool))
    tried: list[Kinds] = []
    for kinds in _views(faces):
        if any(_is_blind(kinds, earlier) for earlier in tried):
            continue
        if kinds.gap >= WIDE_GAP and not kinds.close.any() and _only_walls_odd(faces, kinds):
            return kinds
        tried.append(kinds)
    # Where all views leave many kinds odd, fewer only means that unlike tiles were joined, as by their locks.
    best, *others = sorted(tried, key=lambda kinds: (min(_trouble(kinds), MANY_ODD), -kinds.gap))
    disputed = [other.sizes != best.sizes for other in others if not _trouble(other)]
    return replace(best, close=np.any([best.close, *disputed], axis=0))


def _is_blind(kinds: Kinds, earlier: Kinds) -> bool:
    """Whether a view joins kinds that an earlier one saw to be even: many, or some that were far apart."""
    clear = ~earlier.odd & ~earlier.close
    is_firm = earlier.gap > (WIDEST_GAP if earlier.odd.any() else WIDE_GAP)
    return earlier.count(clear) - kinds.count(clear) > (0 if is_firm else earlier.count() / 3)


def _only_walls_odd(faces: Floats, kinds: Kinds) -> bool:
    return not kinds.odd.any() or bool(look_like_walls(faces, kinds.labels)[kinds.odd].all())


def _trouble(kinds: Kinds) -> int:
    return kinds.count(kinds.odd | kinds.close)


def _views(faces: Floats) -> Iterator[Kinds]:
    """Groupings by the whole face, by its middle, and through a tint, the likeliest first."""
    pixels, cores = distances(faces), distances(faces, CORE)
    drawings = cache(lambda: edge_distances(faces))

    def merged(kinds: Kinds) -> Kinds:
        if not kinds.odd.any():
            return kinds
        walls = look_like_walls(faces, kinds.labels)
        better = merge_odd_clusters(kinds, drawings(), pixels, walls)
        better = merge_odd_clusters(better, cores, pixels, walls)
        # With tiles that truly have no twin, parity cannot justify a merge.
        unpaired = np.sum(better.sizes == 1) > FEW_ALTERED or better.count(better.odd & ~walls) >= MANY_ODD
        return kinds if unpaired else better

    def grouped(apart: Floats) -> Kinds:
        aside = (variants.overlaid[:, None] & variants.overlaid) & (plain[:, None] != plain)
        apart = np.where(aside, np.maximum(apart, MAX_DISTANCE), apart)
        for a, b in variants.links:
            apart[a, b] = apart[b, a] = 0
        kinds = merged(group(apart))
        return replace(
            kinds, close=kinds.close | (variants.doubtful & ((kinds.sizes == 2) | variants.overlaid))
        )

    local = _refined(faces, FACE, pixels)
    noise = np.clip(2 * np.median(local.min(axis=1)), *PLAINLY_SAME)
    variants = find_variants(faces, plain := components(local < noise))
    whole = grouped(local)
    unevenness = whole.spreads(cores)
    # Where tints are common, as with ice, two tiles may share one and so pass for a kind.
    uneven = unevenness > UNEVEN
    if uneven.any() and whole.count(uneven & (unevenness > TINTED * whole.spreads(drawings()))) > FEW_ALTERED:
        yield grouped(drawings())
    # So may two bare sprites that stand before the same thing.
    if np.median(whole.spreads(pixels)) > BACKED * np.median(unevenness) + 0.01:
        body = _body(faces, cores)
        yield grouped(_refined(faces, body, distances(faces, body)))
    yield whole
    yield grouped(_refined(faces, CORE, cores))


def _body(faces: Floats, cores: Floats) -> Floats:
    """A window on the part of the cell where twins agree, which is where sprites hide the background."""
    change = np.abs(faces - faces[cores.argmin(axis=1)]).sum(axis=3).mean(axis=0)
    showing = change / (np.median(change[REACH > 0.35]) + 1e-6)
    return np.asarray(DRAWING * np.clip(1 - showing / SEE_THROUGH, 0, 1) + 0.25 * CORE)


def _refined(faces: Floats, window: Floats, rough: Floats) -> Floats:
    """Local distances are costly, so only near neighbours get one, and enough others to link all."""
    chosen = np.zeros(rough.shape, bool)
    np.put_along_axis(chosen, np.argsort(rough, axis=1)[:, :NEIGHBOURS], True, axis=1)
    chosen &= rough < 1.5 * MAX_DISTANCE
    for _, a, b in spanning_tree(rough):
        chosen[a, b] = True
    first, second = np.nonzero(np.triu(chosen | chosen.T, 1))
    marks = np.maximum(local_distances(faces, window, first, second), ROUGH_SHARE * rough[first, second])
    apart = np.full(rough.shape, np.inf)
    apart[first, second] = apart[second, first] = marks
    return apart
