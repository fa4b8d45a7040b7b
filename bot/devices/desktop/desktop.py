"""The real desktop: open it, then take a view of a window, a region or all monitors."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import Self

from bot.devices.desktop.capture import Capture
from bot.devices.desktop.clicker import Clicker
from bot.devices.desktop.device import DesktopDevice, Machine, probe_points
from bot.devices.desktop.mouse import Mouse
from bot.devices.desktop.system import System, Window
from bot.devices.desktop.titles import find_window
from bot.devices.desktop.user_input import UserInputMonitor
from bot.errors import BadInput, Unsupported
from bot.language import Text
from bot.pixels import Box

RAISE_SECONDS = 0.6  # covers the animation of a minimised window; one under its own dialog never gets on top
REPAINT_SECONDS = 0.15  # a window that was covered has to draw itself again


class Desktop:
    """A context manager, for one thread. While it is open, Esc stops and F8 pauses every view of it.

    `notify` is told of pausing, resuming and yielding the mouse, from within the views' own calls.
    """

    machine: Machine

    def __init__(self, notify: Callable[[Text], object] | None = None) -> None:
        self._notify = notify or (lambda _: None)

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as parts:
            # The system comes first: on Windows the first to set the DPI awareness decides it.
            system = parts.enter_context(contextlib.closing(open_system()))
            capture = parts.enter_context(contextlib.closing(Capture()))
            clicker = Clicker(system.primary_button())
            user = parts.enter_context(
                contextlib.closing(UserInputMonitor(system, capture.monitors, self._notify))
            )
            self.machine = Machine(system, capture, Mouse(clicker, user, capture.monitors), user)
            self._parts = parts.pop_all()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._parts.close()
        if error and self.machine.system.is_disconnection(error):
            raise Unsupported(Text("The connection to the screen was lost. Start again.")) from error

    def view(self, title: str | None = None, region: Box | None = None) -> DesktopDevice:
        """The client area of the window with `title` in its title, or the region, or all monitors."""
        if title is not None and region is not None:
            raise BadInput(Text("Give --window or --region, not both."))
        if title is not None:
            window = find_window(self.machine.system, title)
            self._bring_to_front(window)
            return DesktopDevice(self.machine, window)
        if region is not None:
            self._check_on_screen(region)
        return DesktopDevice(self.machine, region=region)

    def _check_on_screen(self, region: Box) -> None:
        capture = self.machine.capture
        overlaps = (region.within(monitor) for monitor in capture.monitors)
        if region.within(capture.screen) != region or not any(box.width and box.height for box in overlaps):
            raise BadInput(
                Text(
                    "The region {region} is not all on the screen. Choose one within {screen}.",
                    region=",".join(map(str, region)),
                    screen=",".join(map(str, capture.screen)),
                )
            )

    def _bring_to_front(self, window: Window) -> None:
        system, user = self.machine.system, self.machine.user
        was_in_front = self._is_in_front(window)
        system.bring_to_front(window)
        if was_in_front:
            return
        until = user.time() + RAISE_SECONDS
        while not self._is_in_front(window) and user.time() < until:
            user.wait(0.01)
        user.wait(REPAINT_SECONDS)

    def _is_in_front(self, window: Window) -> bool:
        system = self.machine.system
        place = system.place(window)
        if place is None or not place.shown:
            return False
        visible = place.box.within(self.machine.capture.screen)
        return all(system.is_on_top(window, point) for point in probe_points(visible))


def open_system() -> System:
    """This machine's system. Raises Unsupported if it has no screen that we may use."""
    if sys.platform == "win32":
        from bot.devices.desktop.windows import Windows

        return Windows()
    elif sys.platform == "darwin":  # noqa: RET505 - mypy tells the platforms apart only in this form
        from bot.devices.desktop.macos import MacOS

        return MacOS()
    else:
        from bot.devices.desktop.x11_connection import check_session

        check_session()
        from bot.devices.desktop.x11 import X11

        return X11()
