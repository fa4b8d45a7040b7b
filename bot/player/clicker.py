"""The loop's only way to the mouse. It clicks only a tile that was just seen, or a skin's button."""

from __future__ import annotations

from bot.devices.protocol import Device, Frame, Withheld
from bot.language import Text
from bot.matcher.board import Cell
from bot.pixels import Box, Picture
from bot.player.evidence import dimmed
from bot.player.pace import LONG_HOLD
from bot.skins.skin import Skin
from bot.vision.buttons import find_button
from bot.vision.grid import Grid
from bot.vision.reading import Reading
from bot.vision.tracker import Observation

BUTTON_REST = 1.5  # a button that is still there just after a press has not had time to act
MOST_PRESSES = 8  # with no tile clicked in between; after that the buttons are getting nowhere


class SafeClicker:
    def __init__(self, device: Device) -> None:
        self.clicks = 0
        self._device = device
        self._presses: list[float] = []

    def click_tile(self, seen: Observation, reading: Reading, cell: Cell, hold: float) -> None:
        if not seen.clickable(cell, reading.board[cell]) or dimmed(seen, reading.board):
            raise Withheld(Text("The tile can no longer be seen."))
        self._device.click(reading.grid.center(cell), hold)
        self.clicks += 1
        self._presses.clear()

    def press_button(self, frame: Frame, skin: Skin | None, *moments: str) -> bool:
        """Press a button for one of these moments, if the frame shows it. True if one was just pressed."""
        if skin is None or len(self._presses) >= MOST_PRESSES:
            return False
        if self._presses and frame.time < self._presses[-1] + BUTTON_REST:
            return True
        if not (box := button_in(frame.picture, skin, *moments)):
            return False
        self._presses.append(frame.time)
        try:
            self._device.click(box.center, LONG_HOLD)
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


def button_in(picture: Picture, skin: Skin, *moments: str) -> Box | None:
    """Where the picture shows one of the skin's buttons for these moments."""
    boxes = (find_button(picture, button) for moment in moments for button in skin.buttons_for(moment))
    return next(filter(None, boxes), None)
