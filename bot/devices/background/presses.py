"""Where the person clicks, so that they can show a button. The keys are left to other programs."""

from __future__ import annotations

import sys

from bot.devices.background.choice import NOT_ON_MACOS
from bot.devices.desktop.desktop import open_system
from bot.devices.desktop.system import System, Window
from bot.errors import Unsupported
from bot.pixels import Box, Point


class PersonsPresses:
    _system: System

    def __init__(self) -> None:
        if sys.platform == "darwin":  # it would ask for the permissions that a browser of our own spares
            raise Unsupported(NOT_ON_MACOS)
        self._system = open_system()

    def take(self) -> tuple[Point, Window, Box] | None:
        """The last press since the last call, with the window that lies there and its client area."""
        self._system.pointer()  # which is when Windows is asked
        point = self._system.take_press()
        window = point and self._system.window_at(point)
        place = window and self._system.place(window)
        return (point, window, place.box) if point and window and place else None

    def close(self) -> None:
        self._system.close()
