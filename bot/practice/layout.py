"""Where the cells, the buttons and the dialog lie in the game's area."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from bot.matcher.board import Cell
from bot.pixels import Box, Point
from bot.practice.screens.forms import BAR_HEIGHT
from bot.practice.settings import MIN_PITCH, Settings

MARGIN = 0.9  # cells on each side, so that paths round the board show
SMALLEST_AREA = (420, 260)  # room for the status bar and a dialog
SMALLEST_WITH_SCREENS = (900, 640)
SIDE_WIDTH = 180


@dataclass(frozen=True)
class Layout:
    area: Box
    rows: int
    cols: int
    corner: tuple[float, float]  # the top left of the first cell
    pitch: tuple[float, float]
    side: int = 0  # the width of the adverts at the right

    @classmethod
    def of(cls, settings: Settings) -> Layout:
        (rows, cols), (dx, dy) = settings.size, settings.pitch
        bar = BAR_HEIGHT * settings.status_bar
        least = SMALLEST_WITH_SCREENS if settings.screens else SMALLEST_AREA
        width = max(least[0], round((cols + 2 * MARGIN) * dx))
        height = max(least[1], round((rows + 2 * MARGIN) * dy) + bar)
        corner = (width - cols * dx) / 2, (height + bar - rows * dy) / 2
        side = SIDE_WIDTH if settings.screens and settings.screens.side_adverts else 0
        return cls(Box(0, 0, width + side, height), rows, cols, corner, (dx, dy), side)

    @property
    def stage(self) -> Box:
        """The area without the adverts beside the game."""
        return self.area._replace(width=self.area.width - self.side)

    @property
    def side_strip(self) -> Box:
        return self.area._replace(left=self.stage.right, width=self.side)

    def center(self, row: float, col: float) -> tuple[float, float]:
        return self.corner[0] + (col + 0.5) * self.pitch[0], self.corner[1] + (row + 0.5) * self.pitch[1]

    def point(self, cell: Cell) -> Point:
        """The pixel in the middle of a cell."""
        x, y = self.center(*cell)
        return int(x), int(y)

    def cell_at(self, point: Point) -> Cell | None:
        row = math.floor((point[1] + 0.5 - self.corner[1]) / self.pitch[1])
        col = math.floor((point[0] + 0.5 - self.corner[0]) / self.pitch[0])
        return (row, col) if 0 <= row < self.rows and 0 <= col < self.cols else None

    def moved(self, across: float, down: float) -> Layout:
        """The board this many cells from where it is."""
        return replace(self, corner=self.center(down - 0.5, across - 0.5))

    def cut_off(self, rows: float) -> Layout:
        """In a window too short to show this many of the board's rows."""
        height = round(self.center(self.rows - rows - 0.5, 0)[1]) if rows else self.area.height
        return replace(self, area=self.area._replace(height=height))

    def shrunk(self, factor: float) -> Layout:
        """The board drawn smaller about its middle."""
        factor = max(factor, MIN_PITCH / min(self.pitch))
        inset = self.moved(self.cols * (1 - factor) / 2, self.rows * (1 - factor) / 2)
        return replace(inset, pitch=(self.pitch[0] * factor, self.pitch[1] * factor))

    @property
    def shuffle_button(self) -> Box:
        return Box(self.stage.width - 88, 10, 72, 36)

    @property
    def dialog(self) -> Box:
        return Box(*self.stage.center, 0, 0).grown(140, 90)

    @property
    def dialog_button(self) -> Box:
        return Box(self.dialog.left + 80, self.dialog.bottom - 66, 120, 44)

    @property
    def toast(self) -> Box:
        return Box(*self.stage.center, 0, 0).grown(130, 36)

    @property
    def figures(self) -> Box:
        """A strip across the middles of three cells."""
        x, y = self.center(self.rows // 2 - 0.1, self.cols // 2 - 0.4)
        return Box(
            round(x), round(y - 0.15 * self.pitch[1]), round(2.8 * self.pitch[0]), round(0.3 * self.pitch[1])
        )

    @property
    def other_window(self) -> Box:
        return Box(0, 0, self.area.width * 3 // 4, self.area.height)
