"""The loop's only way to the mouse. It clicks only a tile that was just seen, or a button."""

from __future__ import annotations

from bot.devices.protocol import Device, Withheld
from bot.language import Text
from bot.matcher.board import Cell
from bot.pixels import Box, Point
from bot.player.core.timing import LONG_HOLD
from bot.vision.evidence import Evidence
from bot.vision.grid import Grid
from bot.vision.reading import Reading


class SafeClicker:
    def __init__(self, device: Device) -> None:
        self.clicks = self.tile_clicks = 0
        self._device = device

    def click_tile(self, seen: Evidence, reading: Reading, cell: Cell, hold: float) -> None:
        if not seen.is_clickable(reading.board, cell):
            raise Withheld(Text("The tile can no longer be seen."))
        self._device.click(reading.grid.center(cell), hold)
        self.clicks += 1
        self.tile_clicks += 1

    def press(self, point: Point) -> bool:
        """False if the device held the click back."""
        try:
            self._device.press(point, LONG_HOLD)
        except Withheld:
            return False
        self.clicks += 1
        return True

    def withdraw(self, grid: Grid, area: Box) -> None:
        """Take the pointer off the tiles, so that none looks hovered or has a tooltip over it."""
        row, col = grid.rows // 2, grid.cols // 2
        beside = [(row, grid.cols), (grid.rows, col), (row, -1), (-1, col)]
        if point := next((p for p in map(grid.center, beside) if area.contains(p)), None):
            self._device.hover(point)
