"""The practice game in a Tk window."""

from __future__ import annotations

import contextlib
import ctypes
import sys
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import cv2

from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Picture, Point
from bot.practice.game import Game
from bot.practice.layout import Layout
from bot.practice.mouse import Mouse, Verdict
from bot.practice.painter import Painter
from bot.practice.screens.forms import BAR_HEIGHT
from bot.practice.settings import MIN_PITCH, Settings

if TYPE_CHECKING:
    import tkinter

TITLE = "llk-bot practice"
TICK = 0.004  # seconds between looks at the mouse: quick enough not to slow a bot
SCREEN_SHARE = 0.85  # the rest is for the title bar and the taskbar


class Window:
    """Call `step` for as long as it returns True."""

    def __init__(self, settings: Settings, on_top: bool = False, at: Point | None = None) -> None:
        self._root, self._canvas, self._photo = _widgets()
        self._open = True
        screen = self._root.winfo_screenwidth(), self._root.winfo_screenheight()
        try:
            self._deal(_fitted(settings, *screen))
        except BaseException:
            self._root.destroy()
            raise
        _, _, width, height = self._game.layout.area
        self._canvas.configure(width=width, height=height)
        left, top = at or (max(0, screen[0] - width) // 2, max(0, screen[1] - height) // 3)
        self._root.geometry(f"+{left}+{top}")
        self._root.attributes("-topmost", on_top)
        self._root.protocol("WM_DELETE_WINDOW", self.close)
        self._root.bind("<F2>", lambda _: self._deal_again())
        for sequence in ("<Motion>", "<Leave>", "<ButtonPress-1>", "<ButtonRelease-1>"):
            self._canvas.bind(sequence, self._on_mouse)
        self._canvas.wait_visibility()
        self.step()

    @property
    def verdict(self) -> Verdict:
        return self._mouse.verdict

    @property
    def region(self) -> Box:
        """Where the game's area is on the screen."""
        return self._game.layout.area.moved(self._canvas.winfo_rootx(), self._canvas.winfo_rooty())

    def step(self) -> bool:
        """Take the events that have come and draw the result. False once the window has closed."""
        if self._open:
            time.sleep(TICK)
            self._game.advance(time.perf_counter() - self._start)
            self._root.update()
        if self._game.closed:
            self.close()
        if self._open:
            self._draw()
        return self._open

    def close(self) -> None:
        if self._open:
            self._open = False
            self._root.destroy()

    def _deal(self, settings: Settings) -> None:
        self._game = Game(settings)
        self._mouse, self._painter = Mouse(self._game), Painter(self._game)
        self._shown: Picture | None = None
        self._start = time.perf_counter()

    def _deal_again(self) -> None:
        self._deal(replace(self._game.settings, seed=self._game.settings.seed + 1))

    def _on_mouse(self, event: tkinter.Event[Any]) -> None:
        self._game.advance(time.perf_counter() - self._start)
        self._mouse.move((event.x, event.y))
        if event.type.name == "ButtonPress":
            self._mouse.press((event.x, event.y))
        elif event.type.name == "ButtonRelease":
            self._mouse.release()

    def _draw(self) -> None:
        picture = self._painter.picture(self._mouse.pointer)
        box = self._game.layout.area if self._shown is None else self._painter.redrawn
        if picture is not self._shown and box.width and box.height:
            data = cv2.imencode(".ppm", box.cut(picture))[1].tobytes()
            self._root.tk.call(self._photo, "put", data, "-format", "ppm", "-to", box.left, box.top)
            self._root.update_idletasks()
        self._shown = picture


def _widgets() -> tuple[tkinter.Tk, tkinter.Canvas, tkinter.PhotoImage]:
    try:
        import tkinter
    except ImportError as error:
        raise Unsupported(
            Text("This Python has no Tk. Install it (python3-tk on Debian), or try llk demo --headless.")
        ) from error
    if sys.platform == "win32":  # or Windows would stretch the picture and misreport its place
        with contextlib.suppress(OSError):
            ctypes.windll.shcore.SetProcessDpiAwareness(2)
    try:
        root = tkinter.Tk()
    except tkinter.TclError as error:
        raise Unsupported(
            Text("There is no screen for the practice game. Use a desktop, or try llk demo --headless.")
        ) from error
    root.title(TITLE)
    root.resizable(False, False)
    canvas, photo = tkinter.Canvas(root, highlightthickness=0, borderwidth=0), tkinter.PhotoImage(master=root)
    canvas.create_image(0, 0, image=photo, anchor="nw")
    canvas.pack()
    return root, canvas, photo


def _fitted(settings: Settings, width: int, height: int) -> Settings:
    """The settings with tiles small enough for the screen, as far as they can be."""
    area, (dx, dy) = Layout.of(settings).area, settings.pitch
    room = (
        SCREEN_SHARE * width / area.width,
        (SCREEN_SHARE * height - BAR_HEIGHT) / (area.height - BAR_HEIGHT),
    )
    factor = min(1, *room)
    return replace(settings, pitch=(max(MIN_PITCH, dx * factor), max(MIN_PITCH, dy * factor)))
