"""Cutting cells out of a picture, as squares of one size, so that scale no longer matters."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from bot.matcher.board import Cell
from bot.pixels import Box, Floats, Indices, Mask, Picture, whole
from bot.vision.grid import Grid
from bot.vision.metrics import SIZE, halved, icon_strength

MIN_BLUR = 0.7  # pixels of the picture; hides dither and the rounding of tiles' places
SAMPLE_BLUR = 0.6  # samples; less would alias
SHEET_SHARE = 0.2  # from this share of a grid's cells, cutting them all at once is quicker


def shrunk(picture: Picture, factor: int) -> Picture:
    if factor == 1:
        return picture
    height, width = (max(1, side // factor) for side in picture.shape[:2])
    return cv2.resize(
        picture[: height * factor, : width * factor], (width, height), interpolation=cv2.INTER_AREA
    )


def straighten(
    picture: Picture,
    grid: Grid,
    size: tuple[int, int],
    interpolation: int = cv2.INTER_CUBIC,
    soft: bool = True,
) -> Picture:
    """The grid's area with `size` pixels across and down each cell. Beyond the picture, its edge goes on.

    It is `soft` for comparing, and sharp for storing.
    """
    across, down = grid.pitch[0] / size[0], grid.pitch[1] / size[1]
    factor = max(1, math.floor(min(across, down) / 1.5))
    box = grid.box.grown(4 * factor, 4 * factor).within(whole(picture))
    if not box.width or not box.height:
        return np.zeros((grid.rows * size[1], grid.cols * size[0], 3), np.uint8)
    # Starting on a multiple of the factor, a cell comes out the same alone as with its neighbours.
    left, top = box.left - box.left % factor, box.top - box.top % factor
    source = shrunk(Box(left, top, box.right - left, box.bottom - top).cut(picture), factor)
    steps = across / factor, down / factor
    if soft or min(steps) > 1.1:
        blur = [max(SAMPLE_BLUR * step, MIN_BLUR) if soft else SAMPLE_BLUR * (step - 1) for step in steps]
        width, height = (2 * math.ceil(2 * sigma) + 1 for sigma in blur)
        source = cv2.GaussianBlur(source, (width, height), sigmaX=blur[0], sigmaY=blur[1])
    x, y = (
        (center - start + 0.5) / factor - 0.5 - step * (count - 1) / 2
        for center, start, step, count in zip(grid.first_center, (left, top), steps, size, strict=True)
    )
    return cv2.warpAffine(
        source,
        np.array([[steps[0], 0, x], [0, steps[1], y]]),
        (grid.cols * size[0], grid.rows * size[1]),
        flags=interpolation | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )


def cut_cells(picture: Picture, grid: Grid, size: int, cells: Sequence[Cell] | None = None) -> Floats:
    """Cells x size x size x 3: brightness and two colour differences. By default all, in reading order."""
    if cells is not None and len(cells) < SHEET_SHARE * grid.rows * grid.cols:
        return np.concatenate([cut_cells(picture, grid.part(*cell, 1, 1), size) for cell in cells])
    sheet = cv2.cvtColor(straighten(picture, grid, (size, size)), cv2.COLOR_BGR2YCrCb)
    table = sheet.reshape(grid.rows, size, grid.cols, size, 3).swapaxes(1, 2)
    chosen = table if cells is None else table[tuple(np.transpose(cells))]
    return chosen.reshape(-1, size, size, 3).astype(np.float32)


@dataclass(frozen=True)
class CellTable:
    """A grid's cells before anything is known of them. Each array has an entry a cell, in reading order."""

    grid: Grid
    places: Indices  # row, column
    faces: Floats
    icon: Floats  # how much is drawn in the middle
    visible: Mask  # in the picture

    @classmethod
    def cut(cls, picture: Picture, grid: Grid) -> CellTable:
        places, shown = np.indices((grid.rows, grid.cols)).reshape(2, -1).T, grid.within(picture)
        from_first = places - grid.cell_at(shown.first_center)
        visible = ((from_first >= 0) & (from_first < (shown.rows, shown.cols))).all(axis=1)
        faces = cut_cells(picture, grid, SIZE)
        return cls(grid, places, faces, icon_strength(faces), np.asarray(visible))

    def outline(self, cells: Mask, margin: int = 0) -> Mask:
        """The smallest rectangle of cells that holds the given ones, and a margin."""
        if not cells.any():
            return cells
        low, high = self.places[cells].min(axis=0) - margin, self.places[cells].max(axis=0) + margin
        return np.asarray(((self.places >= low) & (self.places <= high)).all(axis=1))

    def with_surroundings(self, cells: Mask) -> Floats:
        """These cells at half the size, each with an eighth of its neighbours."""
        side, margin = SIZE // 2, SIZE // 16
        sheet = halved(self.faces).reshape(self.grid.rows, self.grid.cols, side, side, 3).swapaxes(1, 2)
        sheet = cv2.copyMakeBorder(
            sheet.reshape(self.grid.rows * side, -1, 3), margin, margin, margin, margin, cv2.BORDER_REPLICATE
        )
        size = side + 2 * margin
        return np.array(
            [sheet[top : top + size, left : left + size] for top, left in self.places[cells] * side]
        )

    def grid_of(self, cells: Mask) -> Grid:
        """The part of the grid that is the outline of some cells."""
        (top, left), (bottom, right) = (
            self.places[cells].min(axis=0).tolist(),
            self.places[cells].max(axis=0).tolist(),
        )
        return self.grid.part(top, left, bottom - top + 1, right - left + 1)

    def sides(self, cells: Mask) -> list[Mask]:
        """The given cells that lie in their top row, bottom row, left column and right column."""
        return [cells & (line == end(line[cells])) for line in self.places.T for end in (np.min, np.max)]


def subset(cells: Mask, chosen: Mask) -> Mask:
    """Those of `cells` that are `chosen`, which has an entry for each of them only."""
    result = cells.copy()
    result[cells] = chosen
    return result
