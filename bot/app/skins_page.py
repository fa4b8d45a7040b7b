"""The skins: list, make, edit, rename, delete, import and export."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from bot.app import dialogs, theme
from bot.app.editing import ask_new_name, edit_skin
from bot.app.page import Page, Shell
from bot.app.route_window import RouteWindow
from bot.app.theme import px
from bot.app.widgets import Paragraph, Table, button, enable
from bot.app.wording import plainly
from bot.errors import BadInput
from bot.language import Text, say
from bot.pixels import Picture
from bot.skins.manage import remove_skin, rename_skin, restore_skin
from bot.skins.sharing import add_skin, export_skin
from bot.skins.skin import Skin
from bot.skins.store import StoredSkin, list_skins
from bot.vision.clipboard import clipboard_picture
from bot.vision.image_io import load_picture

COLUMNS = {Text("Name"): 220, Text("Kinds"): 80, Text("Board"): 90, Text("Buttons"): 80, Text("From"): 100}
TILE, TILES_SHOWN = 36, 30

Listed = dict[StoredSkin, Skin | str]  # each skin, or why it cannot be loaded


class SkinsPage(Page):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, shell)
        self._skins: Listed = {}
        self._deleted = ""
        purpose = Text(
            "A skin is what the bot has been taught of one game: tiles, walls, buttons. Most games need none."
        )
        top = self.heading(Text("Skins"), purpose)
        status = ttk.Frame(self)
        status.pack(side="bottom", fill="x", pady=(px(self, 8), 0))
        bar = ttk.Frame(self)
        bar.pack(side="bottom", fill="x")
        self.buttons = {
            "import": button(top, Text("Import"), self._import, "box-arrow-in-down"),
            "new": button(top, Text("New"), self._new, "plus-lg", "primary"),
            "edit": button(bar, Text("Edit"), self._edit, "pencil"),
            "steps": button(bar, Text("Steps"), self._show_steps, "signpost"),
            "rename": button(bar, Text("Rename"), self._rename, "input-cursor-text"),
            "export": button(bar, Text("Export"), self._export, "box-arrow-up"),
            "delete": button(bar, Text("Delete"), self._delete, "trash"),
        }
        for each in self.buttons.values():
            gap = px(self, 8)
            each.pack(side="right", padx=(gap, 0)) if each.master is top else each.pack(
                side="left", padx=(0, gap)
            )
        self.undo = button(bar, Text("Undo"), self._restore, "arrow-counterclockwise", "primary outline")
        self.message = Paragraph(status)
        self.message.pack(fill="x")
        self._tiles = tk.Canvas(self, height=px(self, TILE), background=theme.PAPER, highlightthickness=0)
        self._tiles.pack(side="bottom", fill="x", pady=px(self, 10))
        self.list = Table(self, COLUMNS, self._show_chosen)
        self._show_chosen()

    def enter(self) -> None:
        self._reload()

    @property
    def chosen(self) -> StoredSkin | None:
        return next((list(self._skins)[int(row)] for row in self.list.selection()), None)

    def _reload(self, name: str | None = None) -> None:
        wanted = name or (self.chosen.name if self.chosen else None)

        def show(skins: Listed) -> None:
            self.list.delete(*self.list.get_children())
            self._skins, names = skins, [stored.name for stored in skins]
            for row, (stored, skin) in enumerate(skins.items()):
                self.list.insert("", "end", iid=str(row), values=[say(each) for each in _row(stored, skin)])
            if skins:
                self.list.selection_set(at := str(names.index(wanted) if wanted in names else 0))
                self.list.see(at)

        self.shell.mailbox.run(self, _load_all, show, self._complain)

    def _show_chosen(self) -> None:
        stored = self.chosen
        skin = self._skins[stored] if stored else None
        for name in ("edit", "export"):
            enable(self.buttons[name], isinstance(skin, Skin))
        for name in ("rename", "delete"):
            enable(self.buttons[name], stored and not stored.shipped)
        enable(self.buttons["steps"], isinstance(skin, Skin) and skin.steps)
        self._tiles.delete("all")
        if not isinstance(skin, Skin) or not (skin.art.kinds or skin.art.buttons or skin.steps):
            words = (
                say(skin if isinstance(skin, str) else Text("This skin has rules, but no pictures."))
                if skin
                else ""
            )
            self._tiles.create_text(
                0,
                0,
                text=words,
                anchor="nw",
                fill=theme.FAINT,
                font=theme.SMALL,
                width=self._tiles.winfo_width(),
            )
            return
        art = skin.art
        pictures = [*(own[0] for own in art.kinds.values()), *art.buttons.values(), *art.screens.values()][
            :TILES_SHOWN
        ]
        self._photos, left = [theme.photo(self, each, px(self, TILE) / len(each)) for each in pictures], 0
        for photo in self._photos:
            if left + photo.width() <= self._tiles.winfo_width():
                self._tiles.create_image(left, 0, image=photo, anchor="nw")
                left += photo.width() + px(self, 3)

    def _complain(self, message: str) -> None:
        self.message.show(plainly(message), theme.BAD)

    def _changed(self, message: Text, name: str | None = None) -> None:
        self.message.show(message, theme.GOOD)
        self.undo.pack_forget()
        self._reload(name)

    def _new(self) -> None:
        if (picture := self._ask_picture()) and (name := ask_new_name(self, self.shell.preview.name)):
            self._open_editor(name, picture)

    def _edit(self) -> None:
        if (stored := self.chosen) and (picture := self._ask_picture()):
            self._open_editor(stored.name, picture)

    def _ask_picture(self) -> Callable[[], Picture] | None:
        seen = self.shell.preview.picture
        answers = {"game": Text("The game in the preview")} if seen is not None else {}
        answers |= {"file": Text("A file"), "clipboard": Text("The clipboard")}
        answer = dialogs.ask(
            self, Text("The editor works on a screenshot of the game. Which shall it use?"), answers
        )
        if answer == "game" and seen is not None:
            return lambda: seen
        if answer == "file" and (path := dialogs.file_to_open(self, dialogs.PICTURES)):
            return partial(load_picture, path)
        return clipboard_picture if answer == "clipboard" else None

    def _open_editor(self, name: str, picture: Callable[[], Picture]) -> None:
        saved = partial(self._changed, Text("Saved the skin {name!r}.", name=name), name)
        edit_skin(self, self.shell.mailbox, name, picture, lambda was_saved: was_saved and saved())

    def _show_steps(self) -> None:
        if self.chosen and isinstance(skin := self._skins[self.chosen], Skin):
            RouteWindow(self, skin).run()
            self._reload()

    def _rename(self) -> None:
        if stored := self.chosen:
            rename = partial(rename_skin, stored.name)
            if name := dialogs.ask_name(self, Text("What shall the skin be called?"), stored.name, rename):
                self._changed(Text("Saved the skin {name!r}.", name=name), name)

    def _delete(self) -> None:
        def deleted(removed: StoredSkin) -> None:
            self._deleted = removed.name
            self._changed(Text("Deleted the skin {name!r}.", name=removed.name))
            self.undo.pack(side="right")

        if stored := self.chosen:
            self.shell.mailbox.run(self, partial(remove_skin, stored.name), deleted, self._complain)

    def _restore(self) -> None:
        self.shell.mailbox.run(self, partial(restore_skin, self._deleted), self._added, self._complain)

    def _import(self) -> None:
        if path := dialogs.file_to_open(self, dialogs.ZIP_FILES):
            self.shell.mailbox.run(self, partial(add_skin, str(path)), self._added, self._complain)

    def _added(self, stored: StoredSkin) -> None:
        self._changed(Text("Saved the skin {name!r}.", name=stored.name), stored.name)

    def _export(self) -> None:
        if (stored := self.chosen) and (path := dialogs.file_to_save(self, dialogs.ZIP_FILES, stored.name)):
            saved = Text("Saved {path}.", path=path)
            self.shell.mailbox.run(
                self, partial(export_skin, stored, path), lambda _: self._changed(saved), self._complain
            )


def _load_all() -> Listed:
    skins: Listed = {}
    for stored in list_skins():
        try:
            skins[stored] = stored.load()
        except BadInput as error:
            skins[stored] = error.message
    return skins


def _row(stored: StoredSkin, skin: Skin | str) -> list[str]:
    origin = Text("Built in") if stored.shipped else Text("Mine")
    if isinstance(skin, str):
        return [stored.name, Text("Damaged"), "", "", origin]
    board = f"{skin.cols} x {skin.rows}" if skin.rows and skin.cols else "-"
    return [
        stored.name,
        str(len(skin.tile_kinds) or "-"),
        board,
        str(len(skin.buttons) + len(skin.steps) or "-"),
        origin,
    ]
