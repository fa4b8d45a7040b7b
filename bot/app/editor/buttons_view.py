"""A skin's buttons, each with its picture and the moment at which it is pressed."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.theme import px
from bot.app.widgets import Menu
from bot.language import Text, say
from bot.skins.skin import Skin

MOMENT_NAMES = {
    "start": Text("to start a game"),
    "dead-end": Text("at a dead end"),
    "level-end": Text("after a level"),
    "dialog": Text("to close a dialog"),
}
PICTURE = 100, 28  # at most, at 100% scaling
ENTRY_WIDTH = 310


class ButtonsView(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, on_moment: Callable[[str, str], object], on_remove: Callable[[str], object]
    ) -> None:
        super().__init__(parent)
        self.moments: dict[str, Menu[str]] = {}
        self._on_moment, self._on_remove = on_moment, on_remove
        self._photos: list[tk.PhotoImage] = []
        self._entries: list[ttk.Frame] = []
        self.bind("<Configure>", lambda _: self._arrange())

    def show(self, skin: Skin) -> None:
        for entry in self._entries:
            entry.destroy()
        self.moments, self._photos, self._entries = {}, [], []
        for name, moments in skin.buttons.items():
            entry, picture = ttk.Frame(self), skin.art.buttons[name]
            self._entries.append(entry)
            zoom = min(
                px(self, most) / side for most, side in zip(PICTURE, picture.shape[1::-1], strict=True)
            )
            self._photos.append(theme.photo(self, picture, zoom))
            ttk.Label(entry, image=self._photos[-1]).pack(side="left", padx=px(self, 4))
            menu = self.moments[name] = Menu(entry, MOMENT_NAMES, partial(self._later, name), width=14)
            menu.set(" / ".join(say(MOMENT_NAMES[when]) for when in moments))
            menu.pack(side="left")
            remove = partial(self._on_remove, name)
            ttk.Button(entry, icon="x-lg", icon_only=True, command=remove, bootstyle="ghost").pack(
                side="left"
            )
        self._arrange()

    def _arrange(self) -> None:
        across = max(1, self.winfo_width() // px(self, ENTRY_WIDTH))
        for number, entry in enumerate(self._entries):
            entry.grid(row=number // across, column=number % across, sticky="e", pady=1)

    def _later(self, name: str, when: str) -> None:
        """The change replaces the list that reports it, which must first have closed."""
        self.after_idle(self._on_moment, name, when)
