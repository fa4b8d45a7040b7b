"""Cells of any size and shape, resampled to squares of one size."""

from __future__ import annotations

import math

import cv2
import numpy as np

from bot.pixels import Picture, whole
from bot.vision.grid import Grid
from bot.vision.repeats import shrunk

MIN_BLUR = 0.7  # pixels of the picture; hides dither and the rounding of tiles' places
SAMPLE_BLUR = 0.6  # samples; less would alias


def straighten(picture: Picture, grid: Grid, size: int, interpolation: int = cv2.INTER_CUBIC) -> Picture:
    """The grid's area with `size` pixels to a cell's side. Beyond the picture, its edge goes on."""
    box = grid.box.grown(8, 8).within(whole(picture))
    if not box.width or not box.height:
        return np.zeros((grid.rows * size, grid.cols * size, 3), np.uint8)
    factor = max(1, math.floor(min(grid.pitch) / size / 1.5))
    step = np.array(grid.pitch) / size / factor
    blur = np.maximum(SAMPLE_BLUR * step, MIN_BLUR)
    smooth = cv2.GaussianBlur(shrunk(box.cut(picture), factor), (0, 0), sigmaX=blur[0], sigmaY=blur[1])
    center = (np.array(grid.first_center) - (box.left, box.top) + 0.5) / factor - 0.5
    x, y = center - step * (size - 1) / 2
    return cv2.warpAffine(
        smooth,
        np.array([[step[0], 0, x], [0, step[1], y]]),
        (grid.cols * size, grid.rows * size),
        flags=interpolation | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
