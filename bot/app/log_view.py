"""A run's log, with clock times. It follows the end unless the person has scrolled away from that."""

from __future__ import annotations

import time
import tkinter as tk
from collections.abc import Iterable

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.theme import px
from bot.history.store import Line
from bot.language import say

MOST_LINES = 1000  # the history keeps more
INKS = {"time": theme.FAINT, "press": theme.ACCENT, "won": theme.GOOD, "trouble": theme.BAD}


class LogView(ttk.Frame):
    def __init__(self, parent: tk.Misc, width: int = 1, height: int = 1) -> None:
        super().__init__(parent, width=px(parent, width), height=px(parent, height))
        self.pack_propagate(False)
        self.words = tk.Text(
            self, font=theme.SMALL, wrap="word", state="disabled", takefocus=False, cursor="arrow",
            padx=px(self, 8), pady=px(self, 6), spacing3=px(self, 4),
        )  # fmt: skip
        scrollbar = ttk.Scrollbar(self, command=self.words.yview)
        self.words.configure(
            background=theme.PANEL, foreground=theme.INK, borderwidth=0, highlightthickness=0,
            yscrollcommand=scrollbar.set,
        )  # fmt: skip
        for kind, ink in INKS.items():
            self.words.tag_configure(kind, foreground=ink)
        scrollbar.pack(side="right", fill="y")
        self.words.pack(fill="both", expand=True)

    def add(self, lines: Iterable[Line], afresh: bool = False) -> None:
        follows = afresh or not self.winfo_viewable() or self.words.yview()[1] >= 0.999
        self.words.configure(state="normal")
        if afresh:
            self.words.delete("1.0", "end")
        for line in lines:
            clock = time.strftime("%H:%M:%S\xa0", time.localtime(line.time))
            self.words.insert("end", clock, "time", say(line.message) + "\n", line.kind)
        self.words.delete("1.0", f"end - {MOST_LINES + 1} lines")
        self.words.configure(state="disabled")
        if follows:
            self.words.see("end")
