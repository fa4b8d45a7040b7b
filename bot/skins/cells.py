"""Cutting cells out of a picture at a standard size, so that scale no longer matters."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from bot.matcher.board import Cell
from bot.pixels import Box, Picture, whole
from bot.vision.grid import Grid

Array: TypeAlias = NDArray[Any]

SIDE = 24  # of a cell, in samples: enough to tell mahjong's characters apart
RIM = 2  # samples left out on each side, where neighbours and their shadows show
FACE = SIDE - 2 * RIM
BLANK = 10.0  # grey levels of contrast in the middle of a face with no drawing
# Blur hides the difference between two ways of scaling. JPEG keeps colour at half the resolution.
LIGHT_BLUR, COLOUR_BLUR = 0.7, 1.2
# Blue, green and red to brightness and two colour differences.
_OPPONENTS = np.array([[0.2, 0.5, 0.3], [0.0, -0.5, 0.5], [0.5, -0.25, -0.25]], np.float32)


def part_of(grid: Grid, first: Cell, rows: int, cols: int) -> Grid:
    """Other cells of the same lattice, starting from `first`."""
    moved = grid.moved(first[1] * grid.pitch[0], first[0] * grid.pitch[1])
    return replace(moved, rows=rows, cols=cols)


def cell_at(grid: Grid, point: tuple[float, float]) -> Cell:
    """The cell of the lattice in which a point lies, be it outside the grid."""
    (x, y), (dx, dy) = grid.first_center, grid.pitch
    return round((point[1] - y) / dy), round((point[0] - x) / dx)


def resampled(picture: Picture, grid: Grid, size: tuple[int, int]) -> Picture:
    """All the grid's cells, side by side, each `size` pixels across and down."""
    (x, y), (dx, dy) = grid.first_center, grid.pitch
    box = grid.box.grown(3, 3).within(whole(picture))
    out_size = (grid.cols * size[0], grid.rows * size[1])
    if not box.width or not box.height:
        return np.zeros((out_size[1], out_size[0], 3), np.uint8)
    source = box.cut(picture)
    if dx > 1.1 * size[0] and dy > 1.1 * size[1]:  # averaging must come first, or thin lines would alias
        shrunk = math.ceil(box.width * size[0] / dx), math.ceil(box.height * size[1] / dy)
        source = cv2.resize(source, shrunk, interpolation=cv2.INTER_AREA)
    across, down = source.shape[1] / box.width, source.shape[0] / box.height
    step_x, step_y = dx * across / size[0], dy * down / size[1]
    to_source = [
        [step_x, 0, (x - dx / 2 - box.left) * across + (step_x - 1) / 2],
        [0, step_y, (y - dy / 2 - box.top) * down + (step_y - 1) / 2],
    ]
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(source, np.array(to_source), out_size, flags=flags, borderMode=cv2.BORDER_REPLICATE)


def cut_look(picture: Picture, grid: Grid, cell: Cell, pitch: tuple[float, float]) -> Picture:
    """One cell, as a skin of this pitch stores it."""
    return resampled(picture, part_of(grid, cell, 1, 1), (round(pitch[0]), round(pitch[1])))


def cut_box(picture: Picture, box: Box, scale: float) -> Picture:
    """A part of a picture that is `scale` times a skin's size, as that skin stores it."""
    grid = Grid((box.left + box.width / 2, box.top + box.height / 2), (box.width, box.height), 1, 1)
    return resampled(picture, grid, (max(1, round(box.width / scale)), max(1, round(box.height / scale))))


def softened(picture: Picture) -> Array:
    """The picture in the form in which it is compared."""
    opponents = cv2.transform(picture.astype(np.float32), _OPPONENTS)
    soft = cv2.GaussianBlur(opponents, (7, 7), COLOUR_BLUR)
    soft[..., 0] = cv2.GaussianBlur(opponents[..., 0], (5, 5), LIGHT_BLUR)
    return soft


def cells_of(picture: Picture, grid: Grid, trim: int = 0) -> Array:
    """rows x cols x SIDE x SIDE x 3. Each is `trim` samples larger all round at first, and is cut down."""
    side = SIDE + 2 * trim
    sheet = softened(resampled(picture, grid, (side, side))).reshape(grid.rows, side, grid.cols, side, 3)
    return sheet.swapaxes(1, 2)[:, :, trim : trim + SIDE, trim : trim + SIDE]


def standard(looks: Sequence[Picture], trim: int = 0) -> Array:
    """looks x SIDE x SIDE x 3, still as pictures."""
    side = SIDE + 2 * trim
    sized = np.stack([cv2.resize(look, (side, side), interpolation=cv2.INTER_AREA) for look in looks])
    return sized[:, trim : trim + SIDE, trim : trim + SIDE]


def soft_cells(looks: Array) -> Array:
    """Standard looks in the form that `cells_of` gives."""
    padded = np.pad(looks, ((0, 0), (RIM, RIM), (0, 0), (0, 0)), mode="edge")
    return softened(padded.reshape(-1, SIDE, 3)).reshape(padded.shape)[:, RIM:-RIM]


def faces(cells: Array) -> Array:
    return cells[..., RIM:-RIM, RIM:-RIM, :]


def nudged_faces(cells: Array) -> Array:
    """cells x 9 x FACE x FACE x 3: each face, moved by up to one sample either way."""
    inner = cells[:, RIM - 1 : 1 - RIM, RIM - 1 : 1 - RIM]
    windows = sliding_window_view(inner, (FACE, FACE, 3), axis=(1, 2, 3))
    return windows.reshape(len(cells), 9, FACE, FACE, 3)


def shapes(patches: Array, floor: float = 1.0) -> Array:
    """Each patch as a unit vector that no tint or dimming changes, so that a dot product is a correlation.

    A patch with less contrast than `floor` comes out shorter, and so correlates with nothing.
    """
    *lead, height, width, _ = patches.shape
    pixels = patches.reshape(-1, height * width, 3)
    means = np.full(height * width, 1 / (height * width), np.float32) @ pixels
    flat = pixels.reshape(len(pixels), height * width * 3) - np.tile(means, height * width)
    flat /= np.sqrt(np.einsum("ij,ij->i", flat, flat) + floor**2 * height * width)[:, None]
    return np.reshape(flat, (*lead, height * width * 3))


def contrasts(patches: Array) -> Array:
    """How far each patch strays from its own mean colour, in grey levels."""
    pixels = patches.reshape(len(patches), patches.shape[1] * patches.shape[2], 3).swapaxes(1, 2).copy()
    return np.asarray(np.sqrt(pixels.var(axis=2).sum(axis=1)))


def are_blank(cells: Array) -> Array:
    return np.asarray(contrasts(faces(faces(cells))) <= BLANK)


def outlines(patches: Array) -> Array:
    """As `shapes`, but of fine detail alone, which shows through a tint and over a photograph."""
    sides = patches[..., :-2, 1:-1, :] + patches[..., 2:, 1:-1, :]
    sides += patches[..., 1:-1, :-2, :] + patches[..., 1:-1, 2:, :]
    return shapes(4 * patches[..., 1:-1, 1:-1, :] - sides)
