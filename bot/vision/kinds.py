"""Which tiles are of one kind."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import numpy as np

from bot.vision.arrays import Floats
from bot.vision.faces import CORE, DRAWING, FACE, REACH, distances, shape_distances, washed_distances
from bot.vision.grouping import MAX_DISTANCE, Kinds, group, spanning_tree
from bot.vision.marks import mark_distances
from bot.vision.mending import TINTED, mend

NEIGHBOURS = 4
ROUGH_SHARE = 0.5  # a difference all over a face, as of colour, still counts for this much
WIDE_GAP = 1.5  # with less, a second view is asked
BACKED = 1.3  # twins that differ this much more as wholes than in their middles stand on a picture
SEE_THROUGH = 0.3  # of the change at the cell's edge; where there is more, the background shows too often
UNEVEN = 0.3  # tiles of one kind that are further apart differ by more than noise
FEW_STRAYS = 2  # the selected tile and the one under the pointer


def sort_kinds(faces: Floats) -> Kinds:
    """Take views of the faces until one gives even, clear kinds. Failing that, the least troubled."""
    if len(faces) < 2:
        return Kinds(np.zeros(len(faces), int), np.zeros(len(faces), bool))
    tried = []
    for kinds in _views(faces):
        if not _trouble(kinds) and kinds.gap >= WIDE_GAP:
            return kinds
        tried.append(kinds)
    best, *others = sorted(tried, key=lambda kinds: (_trouble(kinds), -kinds.gap))
    disputed = [other.sizes != best.sizes for other in others if not _trouble(other)]
    return replace(best, close=np.any([best.close, *disputed], axis=0))


def _trouble(kinds: Kinds) -> int:
    return kinds.count(kinds.odd | kinds.close)


def _views(faces: Floats) -> Iterator[Kinds]:
    """Groupings by the whole face, by its middle, and through a tint, the likeliest first."""
    pixels, cores = distances(faces), distances(faces, CORE)
    drawings = cache(lambda: shape_distances(faces))

    def mended(kinds: Kinds) -> Kinds:
        if not kinds.odd.any():
            return kinds
        better = mend(mend(kinds, drawings(), pixels), cores, pixels)
        # On a board with tiles that truly have no twin, evenness vouches for no join.
        return kinds if np.sum(better.sizes == 1) > FEW_STRAYS else better

    whole = mended(group(_looked_at_closely(faces, FACE, pixels)))
    unevenness = whole.spreads(cores)
    if whole.count(unevenness > UNEVEN) > FEW_STRAYS:
        # Where tints are common, two tiles may share one and so pass for a kind.
        washed = washed_distances(faces)
        if whole.count(unevenness > np.maximum(UNEVEN, TINTED * whole.spreads(washed))) > FEW_STRAYS:
            yield mended(group(washed))
    # So may two bare sprites that stand before the same thing.
    if np.median(whole.spreads(pixels)) > BACKED * np.median(unevenness) + 0.01:
        body = _body(faces, cores)
        yield mended(group(_looked_at_closely(faces, body, distances(faces, body))))
    yield whole
    yield mended(group(_looked_at_closely(faces, CORE, cores)))


def _body(faces: Floats, cores: Floats) -> Floats:
    """A window on the part of the cell where twins agree, which is where sprites hide the background."""
    change = np.abs(faces - faces[cores.argmin(axis=1)]).sum(axis=3).mean(axis=0)
    showing = change / (np.median(change[REACH > 0.35]) + 1e-6)
    return np.asarray(DRAWING * np.clip(1 - showing / SEE_THROUGH, 0, 1) + 0.25 * CORE)


def _looked_at_closely(faces: Floats, window: Floats, rough: Floats) -> Floats:
    """Distances by marks. They are dear, so only near neighbours get one, and enough others to link all."""
    chosen = np.zeros(rough.shape, bool)
    np.put_along_axis(chosen, np.argsort(rough, axis=1)[:, :NEIGHBOURS], True, axis=1)
    chosen &= rough < 1.5 * MAX_DISTANCE
    for _, a, b in spanning_tree(rough):
        chosen[a, b] = True
    first, second = np.nonzero(np.triu(chosen | chosen.T, 1))
    marks = np.maximum(mark_distances(faces, window, first, second), ROUGH_SHARE * rough[first, second])
    apart = np.full(rough.shape, np.inf)
    apart[first, second] = apart[second, first] = marks
    return apart
