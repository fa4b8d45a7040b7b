"""Clicks that are sent to a window as messages. The pointer stays where it is, and so does the focus."""

from __future__ import annotations

import sys
import time
from typing import Literal, TypeAlias

from bot.devices.desktop.system import Window
from bot.pixels import Point

Action: TypeAlias = Literal["move", "press", "release"]

if sys.platform == "win32":
    import ctypes
    from ctypes import wintypes

    MESSAGES = {"move": (0x200, 0), "press": (0x201, 1), "release": (0x202, 0)}  # with the button's state
    WM_ACTIVATE, WA_ACTIVE = 0x6, 1
    SKIP_HIDDEN_DISABLED_AND_CLEAR = 0x7

    class Messenger:
        def __init__(self) -> None:
            self._user32 = user32 = ctypes.WinDLL("user32")
            user32.ChildWindowFromPointEx.argtypes = wintypes.HWND, wintypes.POINT, wintypes.UINT
            user32.ChildWindowFromPointEx.restype = wintypes.HWND
            user32.PostMessageW.argtypes = wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM

        def send(self, window: Window, action: Action, point: Point) -> None:
            """`point` is on the screen. The innermost part of the window that lies there gets the message."""
            user32, receiver, child = self._user32, 0, window.id
            while child and child != receiver:
                receiver, inside = child, wintypes.POINT(*point)
                user32.ScreenToClient(wintypes.HWND(receiver), ctypes.byref(inside))
                child = user32.ChildWindowFromPointEx(receiver, inside, SKIP_HIDDEN_DISABLED_AND_CLEAR)
            if action == "press":  # many games take no clicks while they believe themselves inactive
                user32.PostMessageW(receiver, WM_ACTIVATE, WA_ACTIVE, 0)
            user32.PostMessageW(receiver, *MESSAGES[action], (inside.y & 0xFFFF) << 16 | inside.x & 0xFFFF)

        def close(self) -> None:
            """Nothing is held."""

else:
    from bot.devices.desktop.x11_connection import connect

    class Messenger:
        def __init__(self) -> None:
            self._display = connect()

        def send(self, window: Window, action: Action, point: Point) -> None:
            """`point` is on the screen. The innermost part of the window that lies there gets the event."""
            from Xlib import X, error
            from Xlib.protocol import event

            root, child = (
                self._display.screen().root,
                self._display.create_resource_object("window", window.id),
            )
            try:
                while child:
                    receiver, inside = child, child.translate_coords(root, *point)
                    child = inside.child
            except (error.BadWindow, error.BadDrawable):  # the next frame will tell
                return
            kind, button, held = {
                "move": (event.MotionNotify, 0, 0),
                "press": (event.ButtonPress, 1, 0),
                "release": (event.ButtonRelease, 1, X.Button1Mask),
            }[action]
            message = kind(
                time=int(time.monotonic() * 1000) % 2**32, root=root, window=receiver,
                root_x=point[0], root_y=point[1], event_x=inside.x, event_y=inside.y,
                state=held, detail=button, same_screen=1, child=X.NONE,
            )  # fmt: skip
            if action == "press":  # Chromium asks to be raised at a press, unless it believes itself active
                top = self._display.create_resource_object("window", window.id)
                top.send_event(event.FocusIn(window=top, mode=X.NotifyNormal, detail=X.NotifyNonlinear))
            # With no mask it goes to the window's own program, and never on to the window manager's frame.
            receiver.send_event(message)
            self._display.flush()

        def close(self) -> None:
            self._display.close()
