"""Windows that lie over a game without getting in its way. Tk lacks this, so each system has its calls."""

from __future__ import annotations

import ctypes
import sys
import tkinter as tk
from collections.abc import Sequence

from bot.app import x11
from bot.pixels import Box

GWL_EXSTYLE, WS_EX_TRANSPARENT, WS_EX_TOOLWINDOW, WS_EX_NOACTIVATE = -20, 0x20, 0x80, 0x08000000
STATUS_LEVEL = 25  # of macOS: above programs' windows, and not taken for one that covers the game
CLEAR = "systemTransparent" if sys.platform == "darwin" else "#010203"


def floating_window(root: tk.Misc) -> tk.Toplevel:
    """With no frame, on top of all others, and still hidden."""
    window = tk.Toplevel(root)
    window.withdraw()
    window.overrideredirect(True)
    window.attributes("-topmost", True)
    return window


def reveal(window: tk.Toplevel, *, clicks_through: bool = False) -> None:
    """Show a floating window. `clicks_through` is for one that was given to `let_clicks_through`.

    On macOS, each `deiconify` activates our program, and undoes both top-most and click-through. So there it
    is not called on a window that shows, and those two are set afterwards.
    """
    if sys.platform != "darwin":
        window.deiconify()
        window.lift()
    elif window.state() == "withdrawn":
        import AppKit

        window.deiconify()
        window.title(title := f"llk-bot {window}")
        window.update_idletasks()
        for native in AppKit.NSApp.windows():
            if native.title() == title:
                native.setLevel_(STATUS_LEVEL)
                native.setIgnoresMouseEvents_(clicks_through)
                native.setHasShadow_(False)


def hide_emptied(window: tk.Toplevel) -> None:
    """For a see-through window with nothing drawn in it. On macOS it stays, to be revealed only once."""
    if sys.platform != "darwin":
        window.withdraw()


def refuse_focus(window: tk.Toplevel) -> None:
    """On X11 a window with no frame never gets it."""
    _add_styles(window, WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW)


def let_clicks_through(window: tk.Toplevel) -> None:
    """Whatever is drawn in the colour CLEAR, or lies outside `set_shape`, does not show."""
    if sys.platform == "win32":
        window.attributes("-transparentcolor", CLEAR)
        _add_styles(window, WS_EX_NOACTIVATE | WS_EX_TOOLWINDOW | WS_EX_TRANSPARENT)
    elif sys.platform == "darwin":
        window.attributes("-transparent", True)
        window.configure(background=CLEAR)
    else:
        x11.shape(window, x11.SHAPE_INPUT, ())


def set_shape(window: tk.Toplevel, boxes: Sequence[Box]) -> None:
    """X11 has no clear colour without a compositor, so there the window is cut to these boxes."""
    if sys.platform not in ("win32", "darwin"):
        x11.shape(window, x11.SHAPE_BOUNDING, boxes)


def _add_styles(window: tk.Toplevel, styles: int) -> None:
    if sys.platform == "win32":
        window.update_idletasks()  # Tk makes the native window late
        user32, handle = ctypes.windll.user32, ctypes.c_void_p(int(window.wm_frame(), 16))
        user32.SetWindowLongW(handle, GWL_EXSTYLE, user32.GetWindowLongW(handle, GWL_EXSTYLE) | styles)
