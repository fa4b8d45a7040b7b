"""Questions for the person. Tk's own message boxes have buttons in the system's language, or in English."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import TypeVar

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.theme import px
from bot.app.widgets import Paragraph, box_of, button, flowing
from bot.errors import BotError
from bot.language import Text, say
from bot.replay.screenshots.files import SUFFIXES

T = TypeVar("T")

PICTURES = Text("Pictures"), " ".join(f"*{suffix}" for suffix in SUFFIXES)
ZIP_FILES = Text("Zip files"), "*.zip"
PAGES = Text("Web pages"), "*.html"


def ask(parent: tk.Misc, question: str, answers: Mapping[T, Text]) -> T | None:
    """The first answer is the default. None if it is cancelled."""
    dialog, chosen = _Dialog(parent, question), list[T]()

    def answer(value: T) -> None:
        chosen.append(value)
        dialog.destroy()

    dialog.run({label: partial(answer, value) for value, label in answers.items()})
    return chosen[0] if chosen else None


def ask_name(parent: tk.Misc, question: str, name: str, accept: Callable[[str], object]) -> str | None:
    """`accept` may raise a BotError, which is shown, and the question stays open."""
    dialog, accepted = _Dialog(parent, question), list[str]()
    entry, trouble = ttk.Entry(dialog.body), Paragraph(dialog.body, font=theme.SMALL)
    entry.insert(0, name)
    entry.selection_range(0, "end")
    entry.pack(fill="x", pady=px(dialog, 6))
    trouble.pack(fill="x")

    def confirm() -> None:
        try:
            accept(typed := entry.get().strip())
        except BotError as error:
            trouble.show(error.message, theme.BAD)
        else:
            accepted.append(typed)
            dialog.destroy()

    entry.bind("<Return>", lambda _: confirm())
    dialog.run({Text("OK"): confirm}, focus=entry)
    return accepted[0] if accepted else None


def tell(parent: tk.Misc, message: str) -> None:
    dialog = _Dialog(parent, message)
    dialog.run({Text("OK"): dialog.destroy}, can_cancel=False)


def file_to_open(parent: tk.Misc, kind: tuple[Text, str]) -> Path | None:
    kinds = [(say(kind[0]), kind[1]), (say(Text("All files")), "*")]
    name = filedialog.askopenfilename(parent=parent.winfo_toplevel(), filetypes=kinds)
    return Path(name) if name else None


def file_to_save(parent: tk.Misc, kind: tuple[Text, str], name: str) -> Path | None:
    """A name that needs mending is offered again, so that the dialog can ask before a file is replaced."""
    suffix, folder = kind[1].removeprefix("*"), None
    while typed := filedialog.asksaveasfilename(
        parent=parent.winfo_toplevel(), filetypes=[(say(kind[0]), kind[1])], defaultextension=suffix,
        initialdir=folder, initialfile=name + suffix,
    ):  # fmt: skip
        path = Path(typed)
        stem = path.name[: -len(suffix)] if path.name.lower().endswith(suffix) else None
        if stem and stem.strip():
            return path
        folder, name = path.parent, path.name if stem is None else name
    return None


class _Dialog(tk.Toplevel):
    def __init__(self, parent: tk.Misc, message: str) -> None:
        self._owner = parent.winfo_toplevel()
        super().__init__(self._owner, background=theme.PAPER, padx=px(parent, 20), pady=px(parent, 16))
        self.withdraw()
        self.title("llk-bot")
        self.resizable(False, False)
        self.body = ttk.Frame(self)
        self.body.pack(fill="x")
        ttk.Frame(self.body, width=px(self, 340)).pack()
        width = px(self, 420)
        ttk.Label(self.body, text=flowing(self, message, width), wraplength=width).pack(anchor="w")
        self.bind("<Escape>", lambda _: self.destroy())

    def run(
        self,
        actions: Mapping[Text, Callable[[], object]],
        focus: tk.Misc | None = None,
        can_cancel: bool = True,
    ) -> None:
        bar = ttk.Frame(self)
        bar.pack(anchor="e", pady=(px(self, 14), 0))
        actions = {**actions, Text("Cancel"): self.destroy} if can_cancel else actions
        self.buttons = [
            button(bar, label, action, style="neutral" if number else "primary")
            for number, (label, action) in enumerate(actions.items())
        ]
        for each in self.buttons:
            each.configure(width=-7)
            each.pack(side="left", padx=(px(self, 8), 0))
        self.update_idletasks()
        if self._owner.winfo_viewable():
            x, y = box_of(self._owner).center
            self.transient(self._owner)
            self.geometry(f"+{x - self.winfo_reqwidth() // 2}+{y - self.winfo_reqheight()}")
        run_modal(self, focus or self.buttons[0])


def run_modal(window: tk.Toplevel, focus: tk.Misc) -> None:
    """Show the window, and take no input elsewhere until it is closed."""
    before = window.tk.call("grab", "current")
    window.deiconify()
    window.wait_visibility()
    window.grab_set()
    focus.focus_force()
    window.wait_window()
    if before:
        window.tk.call("catch", ("grab", "set", *window.tk.splitlist(before)))
