"""Where a board's cells lie in a picture. A grid is a rectangle of cells; its lattice goes on for ever."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from bot.matcher.board import Cell
from bot.pixels import Box, Picture, Point

OVERHANG = 0.25  # of a cell: a tight crop may shave this much off the outer tiles
SAME_PITCH = 0.04  # as a ratio
SAME_PLACE = 0.3  # of a cell: a click this near its middle still lands on the tile


@dataclass(frozen=True)
class Grid:
    first_center: tuple[float, float]  # x, y of cell (0, 0)
    pitch: tuple[float, float]  # from one cell to the next: across, down
    rows: int
    cols: int

    @classmethod
    def over(cls, box: Box, rows: int = 1, cols: int = 1) -> Grid:
        dx, dy = box.width / cols, box.height / rows
        return cls((box.left + (dx - 1) / 2, box.top + (dy - 1) / 2), (dx, dy), rows, cols)

    def center(self, cell: Cell) -> Point:
        """The middle of a cell, which may lie outside the board."""
        (x, y), (dx, dy) = self.first_center, self.pitch
        return round(x + cell[1] * dx), round(y + cell[0] * dy)

    @property
    def box(self) -> Box:
        """The outline of all the cells."""
        (x, y), (dx, dy) = self.first_center, self.pitch
        return Box(round(x - dx / 2), round(y - dy / 2), round(self.cols * dx), round(self.rows * dy))

    def moved(self, dx: float, dy: float) -> Grid:
        return replace(self, first_center=(self.first_center[0] + dx, self.first_center[1] + dy))

    def part(self, top: int, left: int, rows: int, cols: int) -> Grid:
        """Another rectangle of the same lattice, starting at cell (top, left). It may reach outside."""
        return replace(self.moved(left * self.pitch[0], top * self.pitch[1]), rows=rows, cols=cols)

    def grown(self, rows: int, cols: int) -> Grid:
        """The grid with this many more cells on each side."""
        return self.part(-rows, -cols, self.rows + 2 * rows, self.cols + 2 * cols)

    def cell_at(self, point: tuple[float, float]) -> Cell:
        """The cell of the lattice that holds a point, which may be outside the grid."""
        (x, y), (dx, dy) = self.first_center, self.pitch
        return round((point[1] - y) / dy), round((point[0] - x) / dx)

    def has_pitch(self, pitch: tuple[float, float]) -> bool:
        return all(abs(own / other - 1) <= SAME_PITCH for own, other in zip(self.pitch, pitch, strict=True))

    def offset_of(self, other: Grid) -> Cell | None:
        """Which cell of this lattice is the other grid's first. None if it lies on another lattice."""
        row, col = other.rows // 2, other.cols // 2  # a small error in pitch matters least in the middle
        cell = self.cell_at(point := other.center((row, col)))
        errors = (abs(a - b) / size for a, b, size in zip(point, self.center(cell), self.pitch, strict=True))
        return (
            (cell[0] - row, cell[1] - col)
            if self.has_pitch(other.pitch) and max(errors) < SAME_PLACE
            else None
        )

    def within(self, picture: Picture) -> Grid:
        """The part of the grid that the picture shows. It has no rows or no columns if there is none."""
        spans = []
        for axis, count in enumerate((self.cols, self.rows)):
            start, end = (at / self.pitch[axis] for at in (self.first_center[axis], picture.shape[1 - axis]))
            first = max(0, math.ceil(0.5 - OVERHANG - start))
            spans.append((first, max(0, min(count, math.floor(end - start + 0.5 + OVERHANG)) - first)))
        (left, cols), (top, rows) = spans
        return self.part(top, left, rows, cols)
