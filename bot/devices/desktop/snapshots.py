"""Windows' own pixels, even of those that lie under others."""

from __future__ import annotations

import ctypes
import struct
import sys
import time
from contextlib import ExitStack, closing
from typing import Any, Self

import cv2
import numpy as np

from bot.devices.desktop.capture import Capture
from bot.devices.desktop.desktop import open_system
from bot.devices.desktop.device import REPAINT_SECONDS
from bot.devices.desktop.system import Window
from bot.devices.desktop.titles import is_our_terminal
from bot.devices.desktop.x11_connection import connect
from bot.pixels import Box, Picture

SMALLEST_WINDOW = 120  # pixels on each side: less holds no board
PW_CLIENTONLY, PW_RENDERFULLCONTENT = 1, 2  # without the second, browsers come out black
REDIRECT_AUTOMATIC, ALL_PLANES = 0, 0xFFFFFFFF


class Snapshots:
    """A context manager, for one thread. Unlike a Desktop, it leaves the keys and the mouse alone."""

    def __enter__(self) -> Self:
        with ExitStack() as parts:
            self.system = parts.enter_context(closing(open_system()))
            self.capture = parts.enter_context(closing(Capture()))
            on_x11 = sys.platform not in ("win32", "darwin")
            self._x11 = parts.enter_context(closing(_X11Contents())) if on_x11 else None
            self._parts = parts.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._parts.close()

    def windows(self) -> dict[Window, Box | None]:
        """Those that may be a game, front first, each with its place unless it is minimised."""
        titled = (w for w in self.system.windows() if w.title and not is_our_terminal(self.system, w))
        places = {window: place for window in titled if (place := self.system.place(window))}
        return {
            window: place.box if place.shown else None
            for window, place in places.items()
            if not place.shown or min(place.box.width, place.box.height) >= SMALLEST_WINDOW
        }

    def picture(self, window: Window, box: Box, part: Box | None = None) -> Picture | None:
        """The window's own content, or None where the system gives none. Both boxes are on the screen."""
        part = (part or box).moved(-box.left, -box.top)
        pixels, given = (
            (self._x11.pixels(window, part), part)
            if self._x11
            else (_printed(window, box), box._replace(left=0, top=0))
        )
        if pixels is None or len(pixels) != 4 * given.width * given.height:
            return None
        shown = part.moved(-given.left, -given.top).cut(
            np.frombuffer(pixels, np.uint8).reshape(given.height, given.width, 4)
        )
        picture = cv2.cvtColor(shown, cv2.COLOR_BGRA2BGR)
        return picture if picture.any() else None


class _X11Contents:
    """The server keeps a covered window's pixels only while someone asks it to."""

    def __init__(self) -> None:
        from mss.linux import xcb  # Xlib takes seconds over a picture

        self._xcb: Any = xcb
        self._display, self._connection = connect(), xcb.connect()[0]
        self._kept: set[int] = set()

    def pixels(self, window: Window, box: Box) -> bytes | None:
        from mss.exception import ScreenShotError

        xcb = self._xcb
        if not self._display.has_extension("Composite"):
            return None
        if window.id not in self._kept:
            self._kept.add(window.id)
            self._display.create_resource_object("window", window.id).composite_redirect_window(
                REDIRECT_AUTOMATIC
            )
            self._display.sync()
            time.sleep(REPAINT_SECONDS)
        try:
            reply = xcb.get_image(
                self._connection, xcb.ImageFormat.ZPixmap, xcb.Drawable(window.id), *box, ALL_PLANES
            )
        except ScreenShotError:  # it has just been closed or resized
            return None
        return bytes(xcb.get_image_data(reply))

    def close(self) -> None:
        self._display.close()
        self._xcb.disconnect(self._connection)


def _printed(window: Window, box: Box) -> bytes | None:
    """Windows has a window draw itself into a bitmap."""
    if sys.platform != "win32":
        return None
    else:  # noqa: RET505 - mypy tells the platforms apart only in this form
        user32, gdi32, handle = ctypes.WinDLL("user32"), ctypes.WinDLL("gdi32"), ctypes.c_void_p
        gdi32.CreateCompatibleDC.restype = gdi32.CreateDIBSection.restype = handle
        if user32.IsHungAppWindow(handle(window.id)):  # it would never answer
            return None
        header, bits = struct.pack("=IiiHH28x", 40, box.width, -box.height, 1, 32), handle()
        context = handle(gdi32.CreateCompatibleDC(None))
        bitmap = handle(gdi32.CreateDIBSection(context, header, 0, ctypes.byref(bits), None, 0))
        try:
            gdi32.SelectObject(context, bitmap)
            drawn = bits and user32.PrintWindow(
                handle(window.id), context, PW_CLIENTONLY | PW_RENDERFULLCONTENT
            )
            return ctypes.string_at(bits, 4 * box.width * box.height) if drawn else None
        finally:
            gdi32.DeleteDC(context)
            gdi32.DeleteObject(bitmap)
