"""Measures of how much a cell looks like a tile."""

from __future__ import annotations

import numpy as np

from bot.pixels import Floats, Mask
from bot.vision.metrics import REACH, halved, slopes

SAME_COLOUR = 16  # summed over the channels
STRAIGHTNESS = 0.03  # share of a straight edge's strength that noise and wobble turn sideways
# A hump over the cell's middle, so that scenery in a corner counts for little.
_CENTRAL = np.sqrt(np.outer(np.hanning(12)[1:-1], np.hanning(12)[1:-1]), dtype=np.float32)[..., None] * 1.7
_CHANNELS = np.ones(3, np.float32)  # a product sums a short last axis several times as fast as `sum`


def icon_strength(faces: Floats) -> Floats:
    """How much is drawn in each cell's middle. Straight edges, gradients and dither count for nothing."""
    middle = halved(faces)[:, 2:-2, 2:-2]
    across, down = ((slope[:, 1:-1, 1:-1] * _CENTRAL).reshape(len(faces), -1) for slope in slopes(middle))
    xx, yy, xy = (np.vecdot(a, b) for a, b in ((across, across), (down, down), (across, down)))
    weakest = (xx + yy) * (0.5 - STRAIGHTNESS) - np.hypot((xx - yy) / 2, xy)
    return np.asarray(np.sqrt(np.maximum(weakest, 0) * 3 / across.shape[1]))


def frame_scores(faces: Floats, known: Mask) -> Floats:
    """How well each cell's outer edges follow those that the known tiles share: -1 to 1, in any colours."""
    edges = np.concatenate([slope[:, REACH > 0.3].reshape(len(faces), -1) for slope in slopes(faces)], axis=1)
    edges /= np.sqrt(np.abs(edges) + 2)  # so that a bold icon does not drown a faint frame
    frame = np.median(edges[known][:: 1 + known.sum() // 32], axis=0)
    weight = np.abs(frame) / (np.abs(frame).sum() + 1e-9)
    strength = frame**2 @ weight + 0.02
    return np.asarray(edges @ (frame * weight) / np.sqrt((edges**2 @ weight + 0.1 * strength) * strength))


def spill(faces: Floats) -> Floats:
    """How much of each cell's drawing crosses its edge, against its middle. A bare sprite's does not."""
    across, down = (np.square(slope) @ _CHANNELS for slope in slopes(faces))
    crossing = np.max([across[:, 0], across[:, -1], down[:, :, 0], down[:, :, -1]], axis=0).mean(axis=1)
    return np.asarray(np.sqrt(crossing / ((across + down)[:, REACH < 0.3].mean(axis=1) + 1)))


def backing_shares(faces: Floats, known: Mask) -> Floats:
    """Where most known tiles have one colour, their blank paper: the share where each cell has it too."""
    small = halved(faces)[:, 1:-1, 1:-1].reshape(len(faces), -1, 3)
    agrees = (
        np.abs(small - np.median(small[known][:: 1 + known.sum() // 32], axis=0)).sum(axis=2) < SAME_COLOUR
    )
    paper = agrees[known].mean(axis=0) > 0.6
    return np.asarray(agrees[:, paper].sum(axis=1) / max(paper.sum(), 0.1 * len(paper)))


def icon_profiles(faces: Floats, apart: Floats) -> Floats:
    """Across the cell and down it, from 0 to 1: how much more tiles differ from others than twins."""
    small = halved(faces)
    twin = np.where(apart < twin_reach(apart)[:, None], apart, -1).argmax(axis=1)
    variety = np.maximum(small.var(axis=0) - np.mean((small - small[twin]) ** 2, axis=0) / 2, 0).sum(axis=2)
    profiles = np.sqrt([variety.mean(axis=0), variety.mean(axis=1)]) + 1e-6
    return np.asarray(profiles / profiles.max(axis=1, keepdims=True))


def twin_reach(apart: Floats) -> Floats:
    """For each face, the distance within which others are about as like it as its nearest is."""
    return np.asarray(2 * apart.min(axis=1) + 0.1)
