"""The editor's window: it lays out the views, and turns what is done in them into drafts."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Collection
from functools import partial

import ttkbootstrap as ttk

from bot.app import dialogs, theme
from bot.app.editor import advice
from bot.app.editor.board_view import BoardView
from bot.app.editor.buttons_view import ButtonsView
from bot.app.editor.piles_view import PilesView
from bot.app.theme import px
from bot.app.widgets import Paragraph, button, enable
from bot.errors import BotError
from bot.language import Text, say
from bot.matcher.board import EMPTY, Cell
from bot.pixels import Box, whole
from bot.skins.draft import Draft, History
from bot.skins.skin import MAX_SIDE

SIZE = 1240, 740  # at 100% scaling


class Editor:
    """`save` may raise a BotError, which is shown, and the work stays open."""

    def __init__(self, parent: tk.Misc, draft: Draft, title: str, save: Callable[[Draft], object]) -> None:
        self.root = tk.Toplevel(parent, background=theme.PAPER)
        self.root.withdraw()
        self.history, self.saved = History(draft), False
        self.controls: dict[str, tk.Widget] = {}
        self._store = save
        self._chosen: set[Cell] = set()
        self._boxing = False
        self._rows, self._cols = tk.StringVar(self.root, "8"), tk.StringVar(self.root, "12")
        self._zoomed = tk.BooleanVar(self.root, draft.grid is not None)
        self._no_board = tk.BooleanVar(self.root, draft.grid is None)
        self._build(title)
        self._bind_keys()
        self._refresh()
        self._zoom()

    @property
    def draft(self) -> Draft:
        return self.history.draft

    def run(self) -> bool:
        """Whether the work was saved."""
        dialogs.run_modal(self.root, self.root)
        return self.saved

    def _build(self, title: str) -> None:
        root = self.root
        root.title(say(title))
        theme.fit_on_screen(root, SIZE)
        root.protocol("WM_DELETE_WINDOW", self._close)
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
        bar = ttk.Frame(self.root, padding=(px(self.root, 10), px(self.root, 5)))
        bar.pack({"side": side, "fill": "x"})
        return bar

    def _add(self, name: str, widget: tk.Widget, side: str = "left") -> None:
        widget.pack({"side": side, "padx": px(widget, 3)})
        self.controls[name] = widget

    def _button(
        self, bar: ttk.Frame, name: str, label: Text, command: Callable[[], object], side: str = "left"
    ) -> None:
        self._add(name, button(bar, label, command), side)

    def _build_grid_bar(self, bar: ttk.Frame) -> None:
        _heading(bar, Text("Grid"))
        for name, label, count in (("rows", Text("Rows"), self._rows), ("cols", Text("Columns"), self._cols)):
            ttk.Label(bar, text=say(label)).pack(side="left", padx=px(bar, 3))
            spinner = ttk.Spinbox(
                bar, from_=1, to=MAX_SIDE, width=4, textvariable=count, command=self._recount
            )
            for event in ("<Return>", "<FocusOut>"):
                spinner.bind(event, lambda _: self._recount())
            self._add(name, spinner)
        for name, label, variable, command in (
            ("zoom", Text("Zoom to the grid"), self._zoomed, self._zoom),
            ("no-grid", Text("No board here"), self._no_board, self._toggle_board),
        ):
            box = ttk.Checkbutton(
                bar, text=say(label), variable=variable, command=command, bootstyle="primary"
            )
            self._add(name, box)
            box.pack(padx=(px(bar, 14), 0))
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
        self._hint = Paragraph(bar)
        self._hint.pack(side="left", fill="x", expand=True, padx=px(bar, 10))

    def _build_button_bar(self, bar: ttk.Frame) -> None:
        _heading(bar, Text("Buttons"))
        self._button(bar, "box", Text("Box a button"), lambda: self._set_boxing(not self._boxing))
        self.buttons = ButtonsView(
            bar,
            lambda name, when: self._change(partial(self.draft.with_moment, name, when)),
            lambda name: self._change(partial(self.draft.without_button, name)),
        )
        self.buttons.pack(side="left", fill="x", expand=True, padx=px(bar, 7))

    def _build_status_bar(self, bar: ttk.Frame) -> None:
        self._add("save", button(bar, Text("Save"), self._save, "check-lg", "primary"), "right")
        self.controls["save"]["padding"] = px(bar, 24), px(bar, 6)
        self.status = Paragraph(bar, font=theme.STRONG, margin=10)
        self.status.pack(fill="x", padx=(0, px(bar, 8)))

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
            self._boxing = False
            # Beside a board it is most likely Shuffle, and without one, Next.
            self._change(partial(self.draft.with_button, box, "dead-end" if self.draft.grid else "level-end"))
        else:
            self._change(partial(self.draft.regridded, box, *self.board.shape))

    def _toggle_board(self) -> None:
        if self.draft.grid:
            self._change(self.draft.without_grid)
        else:
            self._refresh()

    def _recount(self) -> None:
        rows, cols = (
            int(text) if text.isdecimal() else 0 for text in (self._rows.get()[:4], self._cols.get()[:4])
        )
        if self.draft.grid is None:
            self.board.shape = min(rows, MAX_SIDE), min(cols, MAX_SIDE)
        elif (rows, cols) != self.board.shape:
            self._change(partial(self.draft.regridded, self.draft.grid.box, rows, cols))

    def _set_boxing(self, boxing: bool) -> None:
        self._boxing = boxing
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
        self.status.show(Text("Saving..."))
        self.root.update_idletasks()
        try:
            self._store(self.draft)
        except BotError as error:
            self._refresh(error.message)
            return
        self.saved = True
        self.root.destroy()

    def _close(self) -> None:
        question = Text("Save your corrections before closing?")
        answers = {True: Text("Save"), False: Text("Don't save")}
        answer = self.history.can_undo and dialogs.ask(self.root, question, answers)
        if answer:
            self._save()
        elif answer is not None:
            self.root.destroy()

    def _refresh(self, trouble: str | None = None) -> None:
        draft, chosen = self.draft, self._chosen
        no_board = self._no_board.get() and draft.grid is None
        self._no_board.set(no_board)
        self.board.boxing = self._boxing or no_board
        if draft.grid:
            self.board.shape = draft.grid.rows, draft.grid.cols
            self._rows.set(str(draft.grid.rows))
            self._cols.set(str(draft.grid.cols))
        self.board.show(draft, chosen)
        self.piles.show(draft, chosen)
        self.buttons.show(draft.skin)
        possible = dict.fromkeys(("split", "empty", "wall"), bool(chosen)) | {
            "merge": len({draft.board[cell] for cell in chosen}) > 1,
            "group": len(draft.kinds_at(chosen)) > 1,
            "undo": self.history.can_undo,
            "redo": self.history.can_redo,
            "rows": not no_board,
            "cols": not no_board,
            "zoom": draft.grid is not None,
        }
        for name, enabled in possible.items():
            enable(self.controls[name], enabled)
        self._hint.show(advice.hint(draft, len(chosen), self._boxing, no_board), theme.FAINT)
        message, ink, tint = (
            (trouble, theme.BAD, theme.BAD_TINT) if trouble else advice.verdict(draft, no_board)
        )
        self.status.show(message, ink)
        self.status.configure(background=tint)


def _heading(bar: ttk.Frame, label: Text) -> None:
    ttk.Label(bar, text=say(label), font=theme.STRONG, width=7).pack(side="left")
