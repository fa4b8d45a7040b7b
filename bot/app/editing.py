"""Opening the editor from the app."""

from __future__ import annotations

import re
import tkinter as tk
from collections.abc import Callable

from bot.app import dialogs
from bot.app.editor.window import Editor
from bot.app.mailbox import Mailbox
from bot.language import Text
from bot.pixels import Picture
from bot.privacy import game_name
from bot.skins.draft import Draft
from bot.skins.manage import check_free
from bot.skins.skin import Skin, check_name, is_name
from bot.skins.store import save_skin, skin_named

SUGGESTED_LENGTH = 24


def ask_new_name(parent: tk.Misc, title: str | None) -> str | None:
    """The window's title gives the suggestion."""

    def accept(name: str) -> None:
        check_name(name)
        check_free(name)

    words = " ".join(re.findall(r"\w+", game_name(title or "")))[:SUGGESTED_LENGTH].strip()
    question = Text("What you teach it is kept as a skin. What shall this game's skin be called?")
    return dialogs.ask_name(parent, question, words if is_name(words) else "", accept)


def edit_skin(
    parent: tk.Misc,
    mailbox: Mailbox,
    name: str,
    picture: Callable[[], Picture],
    closed: Callable[[bool], object],
) -> None:
    """The skin need not exist yet. `closed` is told whether it was saved."""
    window = parent.winfo_toplevel()

    def prepare() -> Draft:
        stored = skin_named(name)
        return Draft.open(picture(), stored.load() if stored else Skin(name))

    def edit(draft: Draft) -> None:
        window.configure(cursor="")
        title = Text("Skin {skin}", skin=name)
        closed(Editor(window, draft, title, lambda done: save_skin(done.finished())).run())

    def fail(message: str) -> None:
        window.configure(cursor="")
        dialogs.tell(parent, message)
        closed(False)

    window.configure(cursor="watch")
    mailbox.run(parent, prepare, edit, fail)
