"""Tiles that no twin gives away: blank faces, flowers drawn once, the selected tile."""

from __future__ import annotations

import numpy as np

from bot.vision.arrays import Floats, Mask
from bot.vision.faces import CORE, RIM, distances, shape_distances
from bot.vision.field import Field, subset
from bot.vision.looks import frame_scores
from bot.vision.twins import BOLD_FIGURE, TWIN

SAME_RIM = 0.75  # holes and scenery are 0.9 or more from every tile's rim
SAME_DRAWING = 0.55  # as a shape distance; scenery is 0.7 or more from everything
CLEAR_FRAME = 0.7  # a hole among tiles borrows their edges, and may score 0.65
SOME_FRAME = 0.35


def find_loners(field: Field, twins: Mask, allowed: Mask) -> tuple[Mask, Mask]:
    """Among the allowed cells: the tiles with a figure but no twin, and the frames with no figure."""
    seen = twins | (allowed & field.visible)
    if not twins.any() or (seen == twins).all():
        return np.zeros_like(twins), np.zeros_like(twins)
    faces, known, inside = field.faces[seen], twins[seen], field.outline(twins)[seen]
    drawn = field.figure[seen] > BOLD_FIGURE * np.quantile(field.figure[twins], 0.75)
    rims = distances(faces, RIM)[:, known].min(axis=1)
    frames = frame_scores(faces, known)
    usual = np.median(frames[known])
    rimmed = (rims < SAME_RIM) & (frames > max(SOME_FRAME, 0.5 * usual))
    tinted = (frames > max(CLEAR_FRAME, 0.75 * usual)) & (usual > 0.5)
    redrawn = subset(
        drawn | known, _redrawn(faces[drawn | known], known[drawn | known], inside[drawn | known])
    )
    return subset(seen, ~known & drawn & (rimmed | tinted | redrawn)), subset(
        seen, ~known & ~drawn & rimmed & (usual > 0.5)
    )


def _redrawn(faces: Floats, known: Mask, inside: Mask) -> Mask:
    """The faces whose drawing is seen elsewhere on the board, on another backing or under a tint."""
    if known.all():
        return known
    same = (shape_distances(faces) < SAME_DRAWING) | (distances(faces, CORE) < TWIN)
    return np.asarray(same[:, known].any(axis=1) | (inside & same[:, inside].any(axis=1)))
