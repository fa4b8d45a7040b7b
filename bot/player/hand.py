"""The loop's only way to the mouse. It clicks on a tile just seen or on a skin's button, and nowhere else."""

from __future__ import annotations

from bot.devices.protocol import Frame, Withheld
from bot.language import Text
from bot.matcher.board import Board, Cell
from bot.player.evidence import veiled
from bot.player.eyes import Eyes
from bot.player.pace import LONG_HOLD
from bot.skins.skin import Skin
from bot.vision.buttons import find_button
from bot.vision.tracker import Observation

BUTTON_REST = 1.5  # a button that is still there just after a press has not had time to act
MOST_PRESSES = 8  # with no pair gone in between; after that the buttons are getting nowhere


class Hand:
    def __init__(self, eyes: Eyes, skin: Skin | None) -> None:
        self.clicks = 0
        self._eyes = eyes
        self._skin = skin
        self._presses: list[float] = []

    def click_tile(self, sight: Observation, board: Board, cell: Cell, hold: float) -> None:
        if not sight.clickable(cell, board[cell]) or veiled(sight, board):
            raise Withheld(Text("The tile can no longer be seen."))
        self._eyes.device.click(self._eyes.tracker.grid.center(cell), hold)
        self.clicks += 1
        self._presses.clear()

    def press_button(self, frame: Frame, *occasions: str) -> bool:
        """Press a button for one of these occasions, if the frame shows it. True if one was just pressed."""
        if self._skin is None or len(self._presses) >= MOST_PRESSES:
            return False
        if self._presses and self._eyes.now < self._presses[-1] + BUTTON_REST:
            return True
        for button in (each for when in occasions for each in self._skin.buttons_for(when)):
            if box := find_button(frame.picture, button):
                self._presses.append(self._eyes.now)
                try:
                    self._eyes.device.click(box.center, LONG_HOLD)
                except Withheld:
                    return False
                self.clicks += 1
                return True
        return False

    def withdraw(self) -> None:
        """Take the pointer off the tiles, so that none looks hovered."""
        grid, area = self._eyes.tracker.grid, self._eyes.area
        row, col = grid.rows // 2, grid.cols // 2
        beside = [(row, grid.cols), (grid.rows, col), (row, -1), (-1, col)]
        if point := next((p for p in map(grid.center, beside) if area.contains(p)), None):
            self._eyes.device.hover(point)
