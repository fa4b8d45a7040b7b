"""What the app's pages have in common."""

from __future__ import annotations

import tkinter as tk
from typing import Protocol

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.choices import Choices
from bot.app.mailbox import Mailbox
from bot.app.preview import Preview
from bot.app.theme import px
from bot.app.widgets import Paragraph
from bot.language import Text, say


class Shell(Protocol):
    """What a page may ask of the window around it."""

    root: ttk.App
    mailbox: Mailbox
    choices: Choices
    preview: Preview  # the latest, of the chosen game

    def choose(self, choices: Choices) -> None:
        """Take these choices, and remember them."""

    def turn_to(self, name: str) -> None: ...

    def set_busy(self, busy: bool) -> None:
        """While a game runs, the other pages are shut."""


class Page(ttk.Frame):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, padding=px(parent, 16))
        self.shell = shell

    def enter(self) -> None:
        """It has come into sight."""

    def leave(self) -> None:
        """It has gone out of sight, or is about to be destroyed. It may not have been entered."""

    def key(self, name: str) -> None:
        """A key was pressed while it was in sight."""

    def heading(self, title: Text, purpose: Text) -> ttk.Frame:
        """Returns the room beside the title, for buttons."""
        bar = ttk.Frame(self)
        bar.pack(fill="x")
        ttk.Label(bar, text=say(title), font=theme.TITLE).pack(side="left")
        Paragraph(self, purpose, theme.FAINT).pack(fill="x", pady=(px(self, 2), px(self, 10)))
        return bar
