"""The real desktop: open it, then take a view of a window, a region or all monitors."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from threading import Event
from typing import Self

from bot.devices.controls import Controls
from bot.devices.desktop.capture import Capture
from bot.devices.desktop.clicker import Clicker
from bot.devices.desktop.device import DesktopDevice, Machine
from bot.devices.desktop.mouse import Mouse
from bot.devices.desktop.system import System, Window
from bot.devices.desktop.titles import find_window
from bot.devices.desktop.user_input import UserInputMonitor
from bot.devices.desktop.zoom import Zoom
from bot.errors import BadInput, Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box


class Desktop:
    """A context manager, for one thread. While it is open, Esc stops and F8 pauses every view of it.

    `notify` is told of pausing, resuming and yielding the mouse, from within the views' own calls.
    Setting `stop`, from any thread or a signal handler, does what Esc does.
    """

    machine: Machine

    def __init__(
        self,
        notify: Callable[[Text], object] | None = None,
        stop: Event | None = None,
        controls: Controls | None = None,
    ) -> None:
        self._stop, self._controls = stop or Event(), controls or Controls()
        self._notify = notify or (lambda _: None)

    def __enter__(self) -> Self:
        with contextlib.ExitStack() as parts:
            # The system comes first: on Windows the first to set the DPI awareness decides it.
            system = parts.enter_context(contextlib.closing(open_system()))
            capture = parts.enter_context(contextlib.closing(Capture()))
            clicker = Clicker(system.primary_button())
            user = parts.enter_context(
                contextlib.closing(
                    UserInputMonitor(system, capture.monitors, self._notify, self._stop, self._controls)
                )
            )
            zoom = parts.enter_context(contextlib.closing(Zoom(system, clicker, user)))
            self.machine = Machine(system, capture, Mouse(clicker, user, capture.monitors), user, zoom)
            self._parts = parts.pop_all()
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._parts.close()
        if error and self.machine.system.is_disconnection(error):
            raise Unsupported(
                Problem("no-screen", Text("The connection to the screen was lost."), Text("Start again."))
            ) from error

    def view(self, title: str | Window | None = None, region: Box | None = None) -> DesktopDevice:
        """The client area of this window or the one with `title` in its title, or the region, or all."""
        if title is not None and region is not None:
            raise BadInput(Text("Give --window or --region, not both."))
        if title is not None:
            window = title if isinstance(title, Window) else find_window(self.machine.system, title)
            device = DesktopDevice(self.machine, window)
            device.bring_to_front()
            return device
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
