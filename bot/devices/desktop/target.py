"""A small window of our own with a mark in it, which tells where it was clicked."""

from __future__ import annotations

import sys
from typing import NamedTuple, Protocol

from bot.devices.desktop.x11_connection import connect
from bot.pixels import Box, Point

PLACE = Box(120, 120, 320, 200)
MARK = Box(230, 140, 30, 30)  # far from the corner that places count from, where a wrong scale shows most
PAPER, INK = 0x203040, 0xFFD040  # dark and light, so that no colour profile can confuse them


class Click(NamedTuple):
    point: Point
    button: int


class Target(Protocol):
    def clicks(self) -> list[Click]:
        """All so far. The window draws itself only during this call."""

    def close(self) -> None: ...


def open_target(title: str) -> Target:
    """Raises ImportError where it takes tkinter and there is none."""
    return _TkTarget(title) if sys.platform in ("win32", "darwin") else _X11Target(title)


class _TkTarget:
    def __init__(self, title: str) -> None:
        import tkinter

        self._clicks: list[Click] = []
        self._root = tkinter.Tk()
        self._root.title(title)
        self._root.geometry(f"{PLACE.width}x{PLACE.height}+{PLACE.left}+{PLACE.top}")
        self._root.protocol("WM_DELETE_WINDOW", lambda: None)  # it closes by itself in a moment
        canvas = tkinter.Canvas(self._root, background=f"#{PAPER:06x}", highlightthickness=0)
        canvas.pack(fill="both", expand=True)
        canvas.create_rectangle(MARK.left, MARK.top, MARK.right, MARK.bottom, fill=f"#{INK:06x}", width=0)
        canvas.bind("<ButtonPress>", lambda event: self._clicks.append(Click((event.x, event.y), event.num)))

    def clicks(self) -> list[Click]:
        self._root.update()
        return self._clicks

    def close(self) -> None:
        self._root.destroy()


class _X11Target:
    """Made with Xlib, as Linux distributions leave tkinter out."""

    def __init__(self, title: str) -> None:
        from Xlib import X

        self._clicks: list[Click] = []
        self._display = connect()
        window = self._display.screen().root.create_window(
            *PLACE, 0, X.CopyFromParent, background_pixel=PAPER, event_mask=X.ButtonPressMask
        )
        window.set_wm_name(title)
        window.set_wm_protocols([self._display.get_atom("WM_DELETE_WINDOW")])  # or closing it cuts us off
        window.create_window(*MARK, 0, X.CopyFromParent, background_pixel=INK).map()
        window.map()

    def clicks(self) -> list[Click]:
        from Xlib import X

        self._display.sync()
        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        self._clicks += [Click((e.event_x, e.event_y), e.detail) for e in events if e.type == X.ButtonPress]
        return self._clicks

    def close(self) -> None:
        self._display.close()
