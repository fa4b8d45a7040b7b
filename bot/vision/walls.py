"""Which kinds look unlike the board's tiles. It is a hint: only play shows that they never match."""

from __future__ import annotations

import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.cells import cut_cells
from bot.vision.metrics import CORE, REACH, SIZE, body_shares, halved, mean_colour, norms
from bot.vision.reading import Detection

SAME = 22.0  # grey levels
GREY = 0.45  # of the colour that tiles usually have
MIN_BACKING = 0.4  # of the band beside the icon, on which two tiles usually agree
SQUARE = 0.6  # of a cell, which few bare sprites fill

_BESIDE_ICON = (REACH[::2, ::2] > 0.3) & (REACH[::2, ::2] < 0.44)
_CORNERS = np.logical_and(*np.isin(np.indices(_BESIDE_ICON.shape), (1, len(_BESIDE_ICON) - 2)))


def look_like_walls(faces: Floats, labels: Indices) -> Mask:
    """The tiles that are not backed as the others are, or alone are grey."""
    usual = np.unique(labels, return_index=True)[1]
    colour = mean_colour(np.abs(faces - 128), CORE)[:, 0, 0, 1:].sum(axis=1)
    return np.asarray(backed_otherwise(faces, labels) | (colour < GREY * np.median(colour[usual])))


def stand_apart(faces: Floats, labels: Indices) -> Mask:
    """The tiles that are unlike all the rest. Being grey counts only if no other kind is."""
    backed, names = backed_otherwise(faces, labels), np.unique(labels, return_inverse=True)[1]
    grey = look_like_walls(faces, labels) & ~backed
    is_unlike = backed | (grey & (len(np.unique(labels[grey])) == 1))
    return np.asarray((2 * np.bincount(names, is_unlike) > np.bincount(names))[names])


def walls_in(found: Detection) -> frozenset[int]:
    """The kinds to take for walls where no click can tell: unlike the rest, and not dealt as they are."""
    values = np.ravel(found.reading.board.cells)
    if not (kinds := values[values > 0]).size:
        return frozenset()
    faces, sizes = cut_cells(found.picture, found.reading.grid, SIZE)[values > 0], np.bincount(kinds)[kinds]
    apart, is_odd = stand_apart(faces, kinds), sizes % 2 == 1
    # A game may give a few tiles a backing of their own, and deal more of those.
    usual = np.sort(np.bincount(kinds))[-2].clip(3)
    is_many = np.where(apart & ~backed_otherwise(faces, kinds), sizes >= 2 * usual, sizes > 2 * usual)
    walls = (is_odd & apart[is_odd].all()) | (is_many & look_like_walls(faces, kinds))
    return frozenset(kinds[walls].tolist())


def backed_otherwise(faces: Floats, labels: Indices) -> Mask:
    """The tiles that lack the backing of most kinds, or fill a cell where most are bare."""
    usual, small = np.unique(labels, return_index=True)[1], halved(faces)
    rims = small[:, _BESIDE_ICON]
    shared = (norms(rims[:, None] - rims[usual[:: 1 + len(usual) // 24]]) < SAME).mean(axis=(1, 2))
    if (backing := np.median(shared[usual])) > MIN_BACKING:
        return np.asarray(shared < backing / 2)
    bodies = body_shares(small) + body_shares(small, _CORNERS) / 4  # a round sprite leaves those bare
    return np.asarray(bodies > max(SQUARE, 1.25 * np.median(bodies[usual])))
