"""Zooming a browser's page out until its board fits, and back in when play ends."""

from __future__ import annotations

import re
import time

from bot.devices.desktop.clicker import Clicker
from bot.devices.desktop.system import System, Window
from bot.devices.desktop.user_input import UserInputMonitor
from bot.privacy import game_name

BROWSER = re.compile(
    "chrom|edge|firefox|safari|opera|brave|vivaldi|browser|360se|sogouexplorer", re.IGNORECASE
)
MOST_STEPS = 5  # to half the size, below which tiles are too small to tell apart
FOCUS_SECONDS = 0.2


class Zoom:
    def __init__(self, system: System, clicker: Clicker, user: UserInputMonitor) -> None:
        self._system, self._clicker, self._user = system, clicker, user
        self._steps: dict[
            int, tuple[str, int]
        ] = {}  # by window: its game's name, and how far it is zoomed out

    def out(self, window: Window) -> bool:
        name, steps = self._steps.get(window.id, (game_name(window.title), 0))
        if steps >= MOST_STEPS or not BROWSER.search(self._system.program(window)):
            return False
        if done := self._type(window.id, name, -1):
            self._steps[window.id] = name, steps + 1
        return done

    def close(self) -> None:
        for window, (name, steps) in self._steps.items():
            if self._type(window, name, steps):
                time.sleep(FOCUS_SECONDS)  # for the keys to arrive before our connection ends

    def _type(self, window_id: int, name: str, steps: int) -> bool:
        """Keys go to the window in front, and a zoom belongs to the page on show. Both must be the game's."""
        window = next((each for each in self._system.windows() if each.id == window_id), None)
        if window is None or name not in window.title:
            return False
        self._system.bring_to_front(window)
        time.sleep(FOCUS_SECONDS)
        if has_keys := self._system.has_focus(window):
            with self._user.our_keys():
                self._clicker.zoom(steps)
        return has_keys
