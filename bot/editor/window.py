"""The editor's window: it lays out the views, and turns what is done in them into drafts."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Collection
from functools import partial
from tkinter import messagebox, ttk

from bot.editor import advice, paint
from bot.editor.board_view import BoardView
from bot.editor.draft import Draft, History
from bot.editor.piles_view import PilesView
from bot.errors import BotError, Unsupported
from bot.language import Text, say
from bot.matcher.board import EMPTY, Cell
from bot.pixels import Box, whole
from bot.skins.skin import MAX_SIDE

MOMENT_NAMES = {
    "start": Text("to start a game"),
    "dead-end": Text("at a dead end"),
    "level-end": Text("after a level"),
    "dialog": Text("to close a dialog"),
}
BUTTON_HEIGHT = 26  # of a button's picture in the list


class Editor:
    """`save` may raise a BotError, which is shown, and the work stays open."""

    def __init__(self, draft: Draft, title: str, save: Callable[[Draft], object]) -> None:
        try:
            self.root = tk.Tk()
        except tk.TclError as error:
            raise Unsupported(
                Text(
                    "The editor needs a screen. Without one, give the grid with --corners, --rows and --cols."
                )
            ) from error
        self.history, self.saved = History(draft), False
        self.controls: dict[str, ttk.Widget] = {}
        self._store = save
        self._chosen: set[Cell] = set()
        self._rows, self._cols = tk.StringVar(self.root, "8"), tk.StringVar(self.root, "12")
        self._zoomed = tk.BooleanVar(self.root, draft.grid is not None)
        self._build(title)
        self._bind_keys()
        self._refresh()
        self._zoom()

    @property
    def draft(self) -> Draft:
        return self.history.draft

    def run(self) -> bool:
        """Whether the work was saved."""
        self.root.mainloop()
        return self.saved

    def _build(self, title: str) -> None:
        root = self.root
        root.title(say(title))
        width, height = root.winfo_screenwidth(), root.winfo_screenheight()
        root.geometry(
            f"{min(width - 20, max(1240, width * 3 // 4))}x{min(height - 80, max(740, height * 3 // 4))}"
        )
        root.protocol("WM_DELETE_WINDOW", self._close)
        paint.set_style(root)
        self._build_grid_bar(self._bar("top"))
        self._build_status_bar(self._bar("bottom"))
        self._build_button_bar(self._bar("bottom"))
        self._build_cell_bar(self._bar("bottom"))
        self.piles = PilesView(root, self._toggle, self._drop)
        scrollbar = ttk.Scrollbar(root, command=self.piles.yview)
        self.piles.configure(yscrollcommand=scrollbar.set)
        self.board = BoardView(root, self.draft, self._pick, self._boxed)
        scrollbar.pack(side="right", fill="y")
        self.piles.pack(side="right", fill="y")
        self.board.pack(fill="both", expand=True)

    def _bar(self, side: str) -> ttk.Frame:
        bar = ttk.Frame(self.root, padding=(10, 5))
        bar.pack({"side": side, "fill": "x"})
        return bar

    def _add(self, name: str, widget: ttk.Widget, side: str = "left") -> None:
        widget.pack({"side": side, "padx": 3})
        self.controls[name] = widget

    def _button(
        self, bar: ttk.Frame, name: str, label: Text, command: Callable[[], object], side: str = "left"
    ) -> None:
        self._add(name, ttk.Button(bar, text=say(label), command=command, takefocus=False), side)

    def _build_grid_bar(self, bar: ttk.Frame) -> None:
        _heading(bar, Text("Grid"))
        for name, label, count in (("rows", Text("Rows"), self._rows), ("cols", Text("Columns"), self._cols)):
            ttk.Label(bar, text=say(label)).pack(side="left", padx=3)
            spinner = ttk.Spinbox(
                bar, from_=1, to=MAX_SIDE, width=4, textvariable=count, command=self._recount
            )
            for event in ("<Return>", "<FocusOut>"):
                spinner.bind(event, lambda _: self._recount())
            self._add(name, spinner)
        self._button(bar, "no-grid", Text("No board here"), lambda: self._change(self.draft.without_grid))
        self._add(
            "zoom",
            ttk.Checkbutton(
                bar, text=say(Text("Zoom to the grid")), variable=self._zoomed, command=self._zoom
            ),
        )
        self._button(bar, "redo", Text("Redo"), lambda: self._step(self.history.redo), "right")
        self._button(bar, "undo", Text("Undo"), lambda: self._step(self.history.undo), "right")

    def _build_cell_bar(self, bar: ttk.Frame) -> None:
        _heading(bar, Text("Tiles"))
        corrections: dict[str, tuple[Text, Callable[[Draft, Collection[Cell]], Draft]]] = {
            "merge": (Text("Merge kinds"), Draft.merged),
            "split": (Text("Split off"), Draft.split),
            "empty": (Text("Empty"), partial(Draft.marked, value=EMPTY)),
            "wall": (Text("Wall"), Draft.walled),
            "group": (Text("Match as a set"), Draft.grouped),
        }
        for name, (label, correction) in corrections.items():
            self._button(bar, name, label, partial(self._correct, correction))
        self._hint = ttk.Label(bar, foreground=paint.FAINT)
        self._hint.pack(side="left", padx=10)

    def _build_button_bar(self, bar: ttk.Frame) -> None:
        _heading(bar, Text("Buttons"))
        self._button(bar, "box", Text("Box a button"), lambda: self._set_boxing(not self.board.boxing))
        self._moment = ttk.Combobox(
            bar, values=list(map(say, MOMENT_NAMES.values())), state="readonly", width=16
        )
        self._moment.current(0)
        self._moment.bind("<<ComboboxSelected>>", lambda _: self._moment.selection_clear())
        self._add("moment", self._moment)
        self._button_list = ttk.Frame(bar)
        self._button_list.pack(side="left", padx=7)

    def _build_status_bar(self, bar: ttk.Frame) -> None:
        self._add(
            "save", ttk.Button(bar, text=say(Text("Save")), command=self._save, style="Save.TButton"), "right"
        )
        self.status = ttk.Label(bar, padding=(10, 7), font="TkHeadingFont")
        self.status.pack(fill="x", padx=(0, 8))

    def _bind_keys(self) -> None:
        modifier = "Command" if self.root.tk.call("tk", "windowingsystem") == "aqua" else "Control"
        for key, name in (("z", "undo"), ("y", "redo"), ("Z", "redo"), ("s", "save")):
            self.root.bind(f"<{modifier}-{key}>", partial(self._invoke, name))
        self.board.bind("<Delete>", partial(self._invoke, "empty"))
        self.piles.bind("<Delete>", partial(self._invoke, "empty"))
        self.root.bind("<Escape>", lambda _: self._set_boxing(False))

    def _invoke(self, name: str, _event: object) -> None:
        self.root.tk.call(self.controls[name], "invoke")

    def _pick(self, cell: Cell | None) -> None:
        self._toggle([cell] if cell else set(self._chosen))
        if cell:
            self.piles.reveal(cell)

    def _toggle(self, cells: Collection[Cell]) -> None:
        self._chosen = self._chosen - set(cells) if self._chosen >= set(cells) else self._chosen | set(cells)
        self._refresh()

    def _drop(self, cell: Cell, kind: int) -> None:
        self._change(partial(self.draft.marked, set(self._chosen) if cell in self._chosen else [cell], kind))

    def _correct(self, correction: Callable[[Draft, Collection[Cell]], Draft]) -> None:
        self._change(partial(correction, self.draft, set(self._chosen)))

    def _boxed(self, box: Box) -> None:
        if self.board.boxing:
            self.board.boxing = False
            self._change(partial(self.draft.with_button, box, list(MOMENT_NAMES)[self._moment.current()]))
        else:
            self._change(partial(self.draft.regridded, box, *self.board.shape))

    def _recount(self) -> None:
        rows, cols = (
            int(text) if text.isdecimal() else 0 for text in (self._rows.get()[:4], self._cols.get()[:4])
        )
        if self.draft.grid is None:
            self.board.shape = min(rows, MAX_SIDE), min(cols, MAX_SIDE)
        elif (rows, cols) != self.board.shape:
            self._change(partial(self.draft.regridded, self.draft.grid.box, rows, cols))

    def _set_boxing(self, boxing: bool) -> None:
        self.board.boxing = boxing
        self._chosen.clear()
        if boxing:
            self._zoomed.set(False)
            self._zoom()
        self._refresh()

    def _zoom(self) -> None:
        grid = self.draft.grid if self._zoomed.get() else None
        self.board.look_at(
            grid.box.grown(*(round(1.3 * size) for size in grid.pitch)) if grid else whole(self.draft.picture)
        )

    def _change(self, change: Callable[[], Draft]) -> None:
        self._step(lambda: self.history.add(change()))

    def _step(self, step: Callable[[], None]) -> None:
        before, trouble = self.draft.grid, None
        try:
            step()
        except BotError as error:
            trouble = error.message
        self._chosen.clear()
        self._refresh(trouble)
        if self.draft.grid != before:
            self._zoom()

    def _save(self) -> None:
        self.status.configure(text=say(Text("Saving...")))
        self.root.update_idletasks()
        try:
            self._store(self.draft)
        except BotError as error:
            self._refresh(error.message)
            return
        self.saved = True
        self.root.destroy()

    def _close(self) -> None:
        question = say(Text("Save your corrections before closing?"))
        answer = self.history.can_undo and messagebox.askyesnocancel("llk-bot", question, parent=self.root)
        if answer:
            self._save()
        elif answer is not None:
            self.root.destroy()

    def _refresh(self, trouble: str | None = None) -> None:
        draft, chosen = self.draft, self._chosen
        if draft.grid:
            self.board.shape = draft.grid.rows, draft.grid.cols
            self._rows.set(str(draft.grid.rows))
            self._cols.set(str(draft.grid.cols))
        self.board.show(draft, chosen)
        self.piles.show(draft, chosen)
        self._list_buttons()
        possible = dict.fromkeys(("split", "empty", "wall"), bool(chosen)) | {
            "merge": len({draft.board[cell] for cell in chosen}) > 1,
            "group": len(draft.kinds_at(chosen)) > 1,
            "undo": self.history.can_undo,
            "redo": self.history.can_redo,
            "no-grid": draft.grid is not None,
        }
        for name, enabled in possible.items():
            self.controls[name].state(["!disabled" if enabled else "disabled"])
        self._hint.configure(text=say(advice.hint(draft, len(chosen), self.board.boxing)))
        message, ink, tint = (trouble, paint.BAD, paint.BAD_TINT) if trouble else advice.verdict(draft)
        self.status.configure(text=say(message), foreground=ink, background=tint)

    def _list_buttons(self) -> None:
        for widget in self._button_list.winfo_children():
            widget.destroy()
        pictures = self.draft.skin.art.buttons
        self._button_photos = {
            name: paint.photo(self.root, look, BUTTON_HEIGHT / len(look)) for name, look in pictures.items()
        }
        for name, moments in self.draft.skin.buttons.items():
            label = " " + " / ".join(say(MOMENT_NAMES[when]) for when in moments)
            ttk.Label(self._button_list, image=self._button_photos[name], text=label, compound="left").pack(
                side="left"
            )
            remove = partial(self._change, partial(self.draft.without_button, name))
            ttk.Button(self._button_list, text="×", command=remove, style="Toolbutton").pack(
                side="left", padx=(0, 8)
            )


def _heading(bar: ttk.Frame, label: Text) -> None:
    ttk.Label(bar, text=say(label), font="TkHeadingFont", width=8).pack(side="left")
