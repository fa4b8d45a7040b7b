"""Choosing the game: among the windows or the phones, or by dragging a box on the screen."""

from __future__ import annotations

import math
import sys
import tkinter as tk
from collections.abc import Callable, Sequence
from typing import NamedTuple

import cv2
import numpy as np
import ttkbootstrap as ttk

from bot.app import theme
from bot.app.passive import floating_window, reveal
from bot.app.preview import other_windows, picture_of
from bot.app.theme import px
from bot.app.widgets import Paragraph, button, fitted, geometry
from bot.app.wording import shortened
from bot.devices.controls import Controls
from bot.devices.desktop.snapshots import Snapshots
from bot.devices.desktop.system import Window
from bot.language import Text, say
from bot.pixels import Box, Picture, whole

THUMBNAIL = 168, 104  # at 100% scaling
SMALLEST_REGION = 40  # pixels on each side; less is a slip of the hand
DRAG_ADVICE = (
    Text("Drag a box around the whole board. A right click cancels.")
    if sys.platform == "darwin"  # where a window with no frame gets no keys
    else Text("Drag a box around the whole board. Esc or a right click cancels.")
)


class Card(NamedTuple):
    label: str
    picture: Picture | str  # or an icon's name
    choose: Callable[[], object]
    detail: str = ""  # a second line


def window_pictures(controls: Controls) -> dict[Window, Picture | None]:
    with Snapshots() as screen:
        windows = other_windows(screen).items()
        return {window: picture_of(screen, window, box, controls) if box else None for window, box in windows}


def screen_picture() -> tuple[Picture, Box]:
    with Snapshots() as screen:
        return screen.capture.grab(screen.capture.screen), screen.capture.screen


class Cards(ttk.Frame):
    """Things to choose from, each with a picture, and some actions under them."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self.cards: list[ttk.Button] = []
        self._bar = ttk.Frame(self)
        self._bar.pack(side="bottom", fill="x", pady=(px(self, 8), 0))
        self._message = Paragraph(self)
        self._message.pack(fill="x", pady=(0, px(self, 6)))
        self._list = ttk.ScrolledFrame(self, auto_hide=True, width=1, height=1)
        self._list.pack(fill="both", expand=True)
        self.bind("<Configure>", lambda _: self._arrange())

    def show(
        self,
        message: str,
        cards: Sequence[Card] = (),
        actions: Sequence[tuple[Text, Callable[[], object]]] = (),
    ) -> None:
        self._message.show(message)
        for old in (*self.cards, *self._bar.winfo_children()):
            old.destroy()
        self._photos = [self._thumbnail(card.picture) for card in cards]
        self.cards = [
            ttk.Button(
                self._list, text=self._caption(card), image=photo,
                compound="top", command=card.choose, bootstyle="ghost", padding=px(self, 6),
            )
            for card, photo in zip(cards, self._photos, strict=True)
        ]  # fmt: skip
        for label, action in actions:
            button(self._bar, label, action).pack(side="left", padx=(0, px(self, 8)))
        self._arrange()

    def _arrange(self) -> None:
        across = max(1, (self.winfo_width() - px(self, 16)) // px(self, THUMBNAIL[0] + 18))
        for number, card in enumerate(self.cards):
            card.grid(row=number // across, column=number % across)

    def _caption(self, card: Card) -> str:
        lines = filter(None, (card.label, card.detail))
        return "\n".join(fitted(self, shortened(line, 40), px(self, THUMBNAIL[0])) for line in lines)

    def _thumbnail(self, picture: Picture | str) -> tk.PhotoImage:
        width, height = (px(self, side) for side in THUMBNAIL)
        canvas = np.full((height, width, 3), (238, 233, 229), np.uint8)
        if isinstance(picture, str):
            photo, side = theme.photo(self, canvas), px(self, 48)
            corner = (width - side) // 2, (height - side) // 2
            self.tk.call(photo, "copy", ttk.Icon(picture, 48, theme.FAINT), "-to", *corner)
            return photo
        zoom = min(width / picture.shape[1], height / picture.shape[0])
        across, down = (max(1, math.floor(side * zoom)) for side in picture.shape[1::-1])
        place = Box((width - across) // 2, (height - down) // 2, across, down)
        place.cut(canvas)[:] = cv2.resize(picture, (across, down), interpolation=cv2.INTER_AREA)
        return theme.photo(self, canvas)


class RegionPicker:
    """A dimmed picture of the screen, laid over it. `done` gets the box that is dragged, or None."""

    def __init__(
        self, root: tk.Misc, picture: Picture, screen: Box, done: Callable[[Box | None], object]
    ) -> None:
        self._picture, self._screen, self._done = picture, screen, done
        self._start = (0, 0)
        self.window = floating_window(root)
        self.window.geometry(geometry(screen))
        self._canvas = canvas = tk.Canvas(self.window, highlightthickness=0, cursor="crosshair")
        canvas.pack(fill="both", expand=True)
        self._bright, self._dim = theme.photo(root, picture), theme.photo(root, picture // 2)
        self._inside = tk.PhotoImage(master=root)
        canvas.create_image(0, 0, image=self._dim, anchor="nw")
        middle = root.winfo_screenwidth() // 2 - screen.left, px(root, 40) - screen.top
        text = canvas.create_text(middle, text=say(DRAG_ADVICE), fill="white", font=theme.STRONG)
        left, top, right, bottom = canvas.bbox(text)
        pad = px(root, 10)
        canvas.create_rectangle(left - pad, top - pad, right + pad, bottom + pad, fill=theme.ACCENT, width=0)
        canvas.tag_raise(text)
        canvas.bind("<ButtonPress-1>", self._pressed)
        canvas.bind("<B1-Motion>", self._dragged)
        canvas.bind("<ButtonRelease-1>", self._released)
        for cancel in ("<Escape>", "<ButtonRelease-2>", "<ButtonRelease-3>"):
            self.window.bind(cancel, lambda _: self._finish(None))
        reveal(self.window)
        self.window.wait_visibility()
        self.window.focus_force()

    def _box(self, event: tk.Event[tk.Canvas]) -> Box:
        x, y = self._start
        return Box(min(x, event.x), min(y, event.y), abs(x - event.x), abs(y - event.y)).within(
            whole(self._picture)
        )

    def _pressed(self, event: tk.Event[tk.Canvas]) -> None:
        self._start = event.x, event.y

    def _dragged(self, event: tk.Event[tk.Canvas]) -> None:
        box, canvas = self._box(event), self._canvas
        corners = box.left, box.top, box.right, box.bottom
        canvas.delete("box")
        if box.width and box.height:
            canvas.tk.call(self._inside, "copy", self._bright, "-from", *corners, "-shrink")
            canvas.create_image(box.left, box.top, image=self._inside, anchor="nw", tags="box")
            canvas.create_rectangle(corners, outline=theme.ACCENT, width=px(canvas, 2), tags="box")

    def _released(self, event: tk.Event[tk.Canvas]) -> None:
        box = self._box(event)
        self._canvas.delete("box")
        if min(box.width, box.height) >= SMALLEST_REGION:
            self._finish(box.moved(self._screen.left, self._screen.top))

    def _finish(self, region: Box | None) -> None:
        self.window.destroy()
        self._done(region)
