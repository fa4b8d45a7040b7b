"""What Tk cannot ask of X11. Through the C library, as python3-xlib knows no input shapes."""

from __future__ import annotations

import ctypes
import tkinter as tk
from collections.abc import Sequence
from functools import cache

from bot.pixels import Box

SHAPE_BOUNDING, SHAPE_INPUT = 0, 2
PLAIN_DPI, MOST_DPI = 96.0, 480.0


def desktop_dpi() -> float:
    """Desktops state their scaling to the font system alone."""
    x11, _, display = _x11()
    x11.XGetDefault.restype = ctypes.c_char_p
    try:
        dpi = float(x11.XGetDefault(display, b"Xft", b"dpi")) if display else PLAIN_DPI
    except (TypeError, ValueError):
        return PLAIN_DPI
    return dpi if 0 < dpi <= MOST_DPI else PLAIN_DPI


def shape(window: tk.Toplevel, kind: int, boxes: Sequence[Box]) -> None:
    x11, extensions, display = _x11()
    window.update_idletasks()
    window.winfo_pointerxy()  # a round trip, after which the server knows the window
    root, outer, children, count = ctypes.c_ulong(), ctypes.c_ulong(), ctypes.c_void_p(), ctypes.c_uint()
    x11.XQueryTree(
        display, ctypes.c_ulong(window.winfo_id()), *map(ctypes.byref, (root, outer, children, count))
    )
    x11.XFree(children)
    rectangles = (ctypes.c_short * (4 * len(boxes)))(*(value for box in boxes for value in box))
    extensions.XShapeCombineRectangles(display, outer, kind, 0, 0, rectangles, len(boxes), 0, 0)
    x11.XSync(display, False)


@cache
def _x11() -> tuple[ctypes.CDLL, ctypes.CDLL, ctypes.c_void_p]:
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    return x11, ctypes.CDLL("libXext.so.6"), ctypes.c_void_p(x11.XOpenDisplay(None))
