"""The cells of a grid as cut from a picture, before anything is known of them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.pixels import Picture
from bot.vision.arrays import Floats, Indices, Mask
from bot.vision.faces import cut_faces
from bot.vision.grid import Grid
from bot.vision.looks import figure_strength

OVERHANG = 0.25  # of a cell: a tight crop may shave this much off its outer tiles


@dataclass(frozen=True)
class Field:
    """Each array has an entry for every cell, in reading order."""

    grid: Grid
    places: Indices  # row, column
    faces: Floats
    figure: Floats  # how much is drawn in the middle
    visible: Mask  # in the picture

    @classmethod
    def cut(cls, picture: Picture, grid: Grid) -> Field:
        places = np.indices((grid.rows, grid.cols)).reshape(2, -1).T
        centers = grid.first_center + places[:, ::-1] * grid.pitch
        room = np.minimum(centers, picture.shape[1::-1] - centers) / grid.pitch
        faces = cut_faces(picture, grid)
        return cls(grid, places, faces, figure_strength(faces), room.min(axis=1) > 0.5 - OVERHANG)

    def outline(self, cells: Mask, margin: int = 0) -> Mask:
        """The smallest rectangle of cells that holds the given ones, and a margin."""
        if not cells.any():
            return cells
        low, high = self.places[cells].min(axis=0) - margin, self.places[cells].max(axis=0) + margin
        return np.asarray(((self.places >= low) & (self.places <= high)).all(axis=1))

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
