"""The doctor's checks, and the page that shows them."""

from __future__ import annotations

import multiprocessing
import tkinter as tk
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.page import Page, Shell
from bot.app.theme import px
from bot.app.widgets import Paragraph, button, enable
from bot.devices.checks import Check
from bot.errors import Unsupported
from bot.language import Text, say
from bot.run.doctor import LABELS, run_checks
from bot.run.source import Source

SIGNS = {
    "ok": ("check-circle-fill", theme.GOOD),
    "warning": ("exclamation-triangle-fill", theme.DOUBT),
    "failed": ("x-circle-fill", theme.BAD),
    "skipped": ("dash-circle", theme.FAINT),
}


def checks_apart(source: Source) -> list[Check]:
    """In a process of their own, as their test window needs a first thread."""
    try:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            return process.submit(run_checks, source).result()
    except BrokenExecutor as error:
        raise Unsupported(Text("The checks were cut short. Try again.")) from error


class CheckupPage(Page):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, shell)
        bar = self.heading(
            Text("Check-up"),
            Text("Tries the screen, the mouse and the keys, or whatever else the game is played with."),
        )
        self.start = button(bar, Text("Run the checks"), self.check, "activity", "primary")
        self.start.pack(side="right")
        self.verdict = Paragraph(self, font=theme.STRONG)
        self.verdict.pack(fill="x", pady=(0, px(self, 10)))
        self.verdict.show(
            Text("A small window will open and be clicked. Let go of the mouse meanwhile."), theme.FAINT
        )
        self._rows = ttk.Frame(self)
        self._rows.pack(fill="both", expand=True)
        self._rows.columnconfigure(1, weight=1)

    def check(self) -> None:
        enable(self.start, False)
        self.verdict.show(Text("Checking. Let go of the mouse for a few seconds."), theme.ACCENT)
        source = self.shell.choices.game()
        self.shell.mailbox.run(self, lambda: checks_apart(source), self._show, self._failed)

    def _failed(self, message: str) -> None:
        enable(self.start, True)
        self.verdict.show(message, theme.BAD)

    def _show(self, checks: list[Check]) -> None:
        enable(self.start, True)
        for old in self._rows.winfo_children():
            old.destroy()
        for row, (name, status, message) in enumerate(checks):
            icon, colour = SIGNS[status]
            sign = ttk.Icon(icon, 18, colour)
            label = ttk.Label(
                self._rows, text="  " + say(LABELS[name]), image=sign, compound="left", font=theme.STRONG
            )
            label.grid(row=row, column=0, sticky="nw", padx=(0, px(self, 18)), pady=px(self, 7))
            Paragraph(self._rows, message).grid(row=row, column=1, sticky="new", pady=px(self, 7))
        if any(check.status == "failed" for check in checks):
            self.verdict.show(Text("Play cannot work until what is marked in red is mended."), theme.BAD)
        else:
            self.verdict.show(Text("All is ready."), theme.GOOD)
