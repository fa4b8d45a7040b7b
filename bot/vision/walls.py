"""Which kinds look unlike the board's tiles. It is a hint: only play shows that they never match."""

from __future__ import annotations

import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.metrics import CORE, REACH, body_shares, halved, mean_colour, norms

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


def backed_otherwise(faces: Floats, labels: Indices) -> Mask:
    """The tiles that lack the backing of most kinds, or fill a cell where most are bare."""
    usual, small = np.unique(labels, return_index=True)[1], halved(faces)
    rims = small[:, _BESIDE_ICON]
    shared = (norms(rims[:, None] - rims[usual[:: 1 + len(usual) // 24]]) < SAME).mean(axis=(1, 2))
    if (backing := np.median(shared[usual])) > MIN_BACKING:
        return np.asarray(shared < backing / 2)
    bodies = body_shares(small) + body_shares(small, _CORNERS) / 4  # a round sprite leaves those bare
    return np.asarray(bodies > max(SQUARE, 1.25 * np.median(bodies[usual])))
