"""Where a board's cells lie in a picture."""

from __future__ import annotations

from dataclasses import dataclass, replace

from bot.matcher.board import Cell
from bot.pixels import Box, Point


@dataclass(frozen=True)
class Grid:
    first_center: tuple[float, float]  # x, y of cell (0, 0)
    pitch: tuple[float, float]  # from one cell to the next: across, down
    rows: int
    cols: int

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
