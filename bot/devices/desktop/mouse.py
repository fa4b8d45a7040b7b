"""The mouse as we share it with the person: moves that are seen to arrive, and presses that always end."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence

from bot.devices.desktop.clicker import Clicker
from bot.devices.desktop.monitors import off_the_edges
from bot.devices.desktop.user_input import UserInputMonitor, nap
from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point

ARRIVAL_SECONDS = 0.05  # macOS and remote desktops report a move late
ARRIVAL_PIXELS = 1.5  # a scaled screen rounds each coordinate


class Mouse:
    def __init__(self, clicker: Clicker, user: UserInputMonitor, monitors: Sequence[Box]) -> None:
        self._clicker, self._user, self._monitors = clicker, user, monitors

    def rest_at(self, point: Point) -> None:
        """Move to the point or as near as is safe, unless the person has the mouse."""
        if not self._user.has_mouse():
            self.move(off_the_edges(point, self._monitors))

    def move(self, target: Point) -> bool:
        """False if the person or the system took the pointer. Raises Unsupported if it does not obey us."""
        with self._user.our_move(target):
            landed = self._try_move(target)
            if landed == target:
                return True
            # No hand does the same twice.
            if self._try_move(target) == landed and not self._user.is_locked_out():
                raise Unsupported(
                    Problem(
                        "clicks-ignored",
                        Text(
                            "The pointer was sent to {target} but is at {landed}.",
                            target=target,
                            landed=landed,
                        ),
                        Text(
                            "If the game runs as administrator, run llk as administrator too; if it holds "
                            "the mouse, free it. llk doctor checks the rest."
                        ),
                        in_app=Text(
                            "If the game runs as administrator, run llk-bot so too; "
                            "if it holds the mouse, free it."
                        ),
                    )
                )
        self._user.took_mouse()
        return False

    def click(self, point: Point, hold: float) -> None:
        """Press and release where the pointer has just been moved. A stop or a pause cuts the hold short."""
        interruptions = self._user.interruptions
        with self._user.our_press():
            try:
                self._clicker.press(point)
                until = time.monotonic() + hold
                while (left := until - time.monotonic()) > 0 and self._user.interruptions == interruptions:
                    nap(left)
            finally:
                # Releasing moves the pointer too, and must not pull it out of the person's hand.
                self._clicker.release(self._user.pointer() if hold else point)

    def _try_move(self, target: Point) -> Point:
        self._clicker.move(target)
        until = time.monotonic() + ARRIVAL_SECONDS
        while math.dist(landed := self._user.pointer(), target) > ARRIVAL_PIXELS:
            if time.monotonic() > until:
                return landed
            time.sleep(ARRIVAL_SECONDS / 10)
        return target
