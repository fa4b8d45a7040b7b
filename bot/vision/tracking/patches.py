"""Cells as small pictures of one size, whatever the pitch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from bot.matcher.board import Cell
from bot.pixels import Picture
from bot.vision.grid import Grid

Floats: TypeAlias = NDArray[np.float32]

SIDE = 24  # enough for the stroke that tells 二萬 from 三萬
RIM = 3  # left out of a tile's face: frames, shadows and neighbours lie there
FACE = SIDE - 2 * RIM
SOFTNESS = 0.6  # blur that hides the half pixel by which a fractional pitch moves a tile

# A lifted or wobbling tile is found by trying its face a step away in each direction.
NUDGES = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]


def cut_patches(picture: Picture, grid: Grid, cells: Sequence[Cell]) -> Floats:
    """Cells x SIDE x SIDE x 3."""
    (x, y), (dx, dy) = grid.first_center, grid.pitch
    patches = np.empty((len(cells), SIDE, SIDE, 3), np.float32)
    for patch, (r, c) in zip(patches, cells, strict=True):
        cell = cv2.getRectSubPix(picture, (round(dx), round(dy)), (x + c * dx, y + r * dy))
        patch[:] = cv2.GaussianBlur(
            cv2.resize(cell, (SIDE, SIDE), interpolation=cv2.INTER_AREA), (3, 3), SOFTNESS
        )
    return patches


def face(patches: Floats, down: int = 0, across: int = 0) -> Floats:
    return patches[..., RIM + down : RIM + down + FACE, RIM + across : RIM + across + FACE, :]


def slopes(patches: Floats) -> Floats:
    """How fast each colour changes, downwards and then across: six channels."""
    result = np.zeros((*patches.shape[:-1], 6), np.float32)
    result[:, 1:-1, :, :3] = patches[:, 2:] - patches[:, :-2]
    result[:, :, 1:-1, 3:] = patches[:, :, 2:] - patches[:, :, :-2]
    return result


def strength(slope: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", slope, slope))[..., None])
