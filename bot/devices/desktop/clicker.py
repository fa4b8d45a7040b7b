"""Moving the pointer and pressing its button, through pyautogui."""

from __future__ import annotations

import os
import sys
from typing import Any

from bot.devices.desktop.system import Button
from bot.devices.desktop.x11_connection import quiet_authority
from bot.devices.protocol import Stopped
from bot.errors import BadInput
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Point

# pyautogui does without these if they fail to import. They are slow to load, and mouseinfo ends the
# process where tkinter is missing.
UNUSED_EXTRAS = ("mouseinfo", "pymsgbox", "pyscreeze")


class Clicker:
    """Make it only once the system is open: importing pyautogui connects to X and sets the DPI awareness."""

    def __init__(self, primary: Button) -> None:
        self.button = os.environ.get("LLK_BUTTON") or primary
        if self.button not in ("left", "middle", "right"):
            raise BadInput(Text("LLK_BUTTON is {value!r}. Set it to left or right.", value=self.button))
        self._gui = _import_pyautogui()

    def move(self, point: Point) -> None:
        try:
            self._gui.moveTo(*point, _pause=False)
        except self._gui.FailSafeException:
            raise stopped_in_corner() from None

    # mouseDown and mouseUp ask five times where the pointer is, and the fail-safe in mouseUp would
    # leave the button down. So these two go straight to pyautogui's part for the system.

    def press(self, point: Point) -> None:
        self._gui.platformModule._mouseDown(*point, self.button)

    def release(self, point: Point) -> None:
        self._gui.platformModule._mouseUp(*point, self.button)

    def zoom(self, steps: int) -> None:
        """Type a browser's keys for zooming in, or with a negative number out."""
        # The keypad's keys are the same in every layout. pyautogui lacks them on macOS.
        modifier, plus, minus = (
            ("command", "=", "-") if sys.platform == "darwin" else ("ctrl", "add", "subtract")
        )
        keyboard = self._gui.platformModule
        keyboard._keyDown(modifier)
        try:
            for key in [plus if steps > 0 else minus] * abs(steps):
                keyboard._keyDown(key)
                keyboard._keyUp(key)
        finally:
            keyboard._keyUp(modifier)


def stopped_in_corner() -> Stopped:
    return Stopped(
        Problem(
            "stopped",
            Text("Stopped, as the pointer is in a corner of the screen."),
            Text("Move it out before you start again."),
        )
    )


def _import_pyautogui() -> Any:
    blocked: dict[str, Any] = {name: None for name in UNUSED_EXTRAS if name not in sys.modules}
    sys.modules.update(blocked)
    try:
        with quiet_authority():
            import pyautogui
    finally:
        for name in blocked:
            del sys.modules[name]
    return pyautogui
