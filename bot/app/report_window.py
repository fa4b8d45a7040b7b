"""What a bug report holds, shown to the person before it is saved."""

from __future__ import annotations

import tkinter as tk
from tkinter.scrolledtext import ScrolledText

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.dialogs import run_modal
from bot.app.failure import BugReport
from bot.app.theme import px
from bot.app.widgets import Paragraph, button
from bot.language import Text, say

PICTURE = 560, 300  # at most, at 100% scaling


class ReportWindow(tk.Toplevel):
    def __init__(self, parent: tk.Misc, report: BugReport) -> None:
        super().__init__(parent, background=theme.PAPER, padx=px(parent, 16), pady=px(parent, 12))
        self.withdraw()
        self.title(say(Text("Save a bug report")))
        self.transient(parent.winfo_toplevel())
        self.bind("<Escape>", lambda _: self.destroy())
        self._report, self._agreed = report, False
        purpose = Text("This is all that the report holds. Look through it before you pass it on.")
        Paragraph(self, purpose).pack(fill="x", pady=(0, px(self, 8)))
        if report.pictures:
            self._picture = ttk.Label(self, anchor="center")
            self._picture.pack(fill="x")
            last = len(report.pictures) - 1
            self.slider = ttk.Scale(
                self, from_=0, to=last, value=last, command=lambda at: self._show(round(float(at)))
            )
            self.slider.pack(fill="x", pady=px(self, 6))
            self._show(last)
        self.words = ScrolledText(self, width=78, height=9, font=theme.SMALL, wrap="word")
        self.words.insert("1.0", "\n".join([*report.files, "", report.about]))
        self.words.configure(state="disabled", background=theme.PANEL, foreground=theme.INK)
        self.words.pack(fill="both", expand=True)
        bar = ttk.Frame(self)
        bar.pack(anchor="e", pady=(px(self, 10), 0))
        self.save_button = button(bar, Text("Save"), self._agree, style="primary")
        for each in (self.save_button, button(bar, Text("Cancel"), self.destroy)):
            each.pack(side="left", padx=(px(self, 8), 0))

    def run(self) -> bool:
        """Whether it is to be saved."""
        run_modal(self, self.save_button)
        return self._agreed

    def _agree(self) -> None:
        self._agreed = True
        self.destroy()

    def _show(self, number: int) -> None:
        picture = self._report.pictures[number]
        zoom = min(px(self, most) / side for most, side in zip(PICTURE, picture.shape[1::-1], strict=True))
        self._photo = theme.photo(self, picture, zoom)
        self._picture.configure(image=self._photo)
