"""A screenshot, solved and shown one move at a time."""

from __future__ import annotations

import time
import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import ttkbootstrap as ttk

from bot.app import dialogs, theme
from bot.app.editing import ask_new_name, edit_skin
from bot.app.page import Page, Shell
from bot.app.theme import px
from bot.app.widgets import Menu, Paragraph, PictureView, button, enable
from bot.app.wording import plainly
from bot.errors import BotError
from bot.language import Text, say
from bot.language.shifts import SHIFT_NAMES
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.search import Search
from bot.pixels import Picture, Point
from bot.skins.still import Still, read_still
from bot.skins.store import load_skin
from bot.steps.page import save_page
from bot.steps.solution import Solution
from bot.vision.clipboard import clipboard_picture
from bot.vision.image_io import load_picture

T = TypeVar("T")

BUDGET = 5.0  # seconds, as for llk solve

TAKEN_FOR_WALLS = Text("Tiles that are unlike the rest are taken for walls. If they are not, click one.")
TAKEN_FOR_TILES = Text("Some tiles are unlike the rest. If they are walls, click one.")


class StepsPage(Page):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, shell)
        self.solution: Solution | None = None
        self._shot: Still | None = None
        self._walls = frozenset[int]()  # the kinds that are taken for walls
        self._step = self._turn = 0  # the turn grows whenever an answer from a thread is no longer wanted
        bar = self.heading(
            Text("Solve a screenshot"), Text("For a game on any device: follow the moves yourself.")
        )
        self.save_button = button(bar, Text("Save as a page"), self._save, "download")
        self.paste_button = button(bar, Text("Paste"), self.paste, "clipboard", "primary")
        for each in (
            self.save_button,
            button(bar, Text("Open"), self._open, "folder2-open"),
            self.paste_button,
        ):
            each.pack(side="right", padx=(px(self, 8), 0))
        self._build_rules()
        self._build_stepper()
        self.picture = PictureView(self)
        self.picture.on_click = self._clicked
        self.picture.pack(fill="both", expand=True)
        self._show_none(
            Text("Take a screenshot of the whole board, then press Ctrl+V here, or open its file.")
        )

    def paste(self) -> None:
        self.load(clipboard_picture)

    def load(self, fetch: Callable[[], Picture], skin: str | None = None) -> None:
        def read() -> tuple[Still, frozenset[int]]:
            still = read_still(fetch(), None if skin is None else load_skin(skin))
            return still, still.walls

        def take(found: tuple[Still, frozenset[int]]) -> None:
            self._shot, self._walls = found
            if stated := self._shot.skin and self._shot.skin.rules_for(1):
                if stated.shift:
                    self.shift.choose(stated.shift)
                if stated.border is not None:
                    self._border.set(stated.border)
            self._solve()

        self._shot = None
        self._work(Text("Reading..."), lambda _: read(), take)

    def go(self, by: int) -> None:
        self._show_step(self._step + by)

    def key(self, name: str) -> None:
        if name in ("Left", "Right"):
            self.go(1 if name == "Right" else -1)

    def destroy(self) -> None:
        self._turn += 1
        super().destroy()

    def _build_rules(self) -> None:
        bar = ttk.Frame(self)
        bar.pack(fill="x", pady=(0, px(self, 8)))
        ttk.Label(bar, text=say(Text("After a pair goes"))).pack(side="left")
        self.shift = Menu(bar, SHIFT_NAMES, lambda _: self._solve(), width=24)
        self.shift.pack(side="left", padx=(px(self, 8), px(self, 20)))
        self._border = tk.BooleanVar(self, True)
        ttk.Checkbutton(
            bar, text=say(Text("Paths may leave the board")), variable=self._border, command=self._solve,
            bootstyle="primary round toggle",
        ).pack(side="left")  # fmt: skip
        self.fix_button = button(bar, Text("Fix the reading"), self._fix, "pencil")
        self.fix_button.pack(side="right")

    def _build_stepper(self) -> None:
        self.verdict = Paragraph(self, font=theme.SMALL)
        self.verdict.configure(anchor="center", justify="center")
        self.verdict.pack(side="bottom", fill="x", pady=(px(self, 4), 0))
        bar = ttk.Frame(self)
        bar.pack(side="bottom", fill="x", pady=(px(self, 8), 0))
        self.back = button(bar, Text("Back"), partial(self.go, -1), "chevron-left")
        self.back.pack(side="left")
        self.next = button(bar, Text("Next"), partial(self.go, 1), "chevron-right", "primary")
        self.next.pack(side="right")
        self.caption = ttk.Label(bar, font=theme.STRONG, anchor="center", width=1)
        self.caption.pack(fill="both", expand=True)

    def _clicked(self, point: Point) -> None:
        shot, cell = self._shot, self.solution and self.solution.source_at(self._step, point)
        if shot and cell and (kind := shot.reading.board[cell]) in shot.walls:
            self._walls ^= {kind}
            self._solve()
        else:
            self.go(1)

    def _fix(self) -> None:
        if (shot := self._shot) and (name := shot.skin.name if shot.skin else ask_new_name(self, None)):
            edit_skin(
                self, self.shell.mailbox, name, lambda: shot.picture,
                lambda saved: self.load(lambda: shot.picture, name) if saved else None,
            )  # fmt: skip

    def _open(self) -> None:
        if path := dialogs.file_to_open(self, dialogs.PICTURES):
            self.load(partial(load_picture, path))

    def _save(self) -> None:
        if self.solution and (path := dialogs.file_to_save(self, dialogs.PAGES, "steps")):
            try:
                save_page(path, self.solution)
            except BotError as error:
                dialogs.tell(self, error.message)
            else:
                self.verdict.show(Text("Saved {path}.", path=path), theme.GOOD)

    def _work(
        self, meanwhile: Text, work: Callable[[Callable[[], bool]], T], done: Callable[[T], object]
    ) -> None:
        """The work may ask whether it is outdated. If it is, nothing comes of it."""
        self._turn = turn = self._turn + 1

        def is_outdated() -> bool:
            return turn != self._turn

        def fail(message: str) -> None:
            if not is_outdated():
                self._show_none(plainly(message))

        self._show_none(meanwhile)
        self.shell.mailbox.run(
            self, partial(work, is_outdated), lambda found: is_outdated() or done(found), fail
        )

    def _solve(self) -> None:
        if (shot := self._shot) is None:
            return
        reading, groups = shot.with_walls(self._walls), shot.skin.groups if shot.skin else ()
        rules = Rules(self.shift.value, Border.ALL if self._border.get() else Border.NONE, groups)
        deadline = time.monotonic() + BUDGET

        def solve(is_outdated: Callable[[], bool]) -> Solution:
            search = Search(reading.board, rules, 0)
            plan = search.run(until=lambda: time.monotonic() > deadline or is_outdated())
            return Solution(shot.picture, reading, rules, plan)

        self._work(Text("Looking for a win..."), solve, self._show)

    def _show_none(self, message: str) -> None:
        self.solution = None
        self.picture.show(message)
        self.caption.configure(text="")
        self.verdict.show("")
        for each in (self.back, self.next, self.save_button, self.fix_button):
            enable(each, False)

    def _show(self, solution: Solution) -> None:
        self.solution, doubts = solution, solution.reading.doubts
        notes = [plainly(doubt.reason) for doubt in doubts[:1]]
        if self._shot and self._shot.walls:
            notes.append(say(TAKEN_FOR_WALLS if self._walls else TAKEN_FOR_TILES))
        words = " ".join([say(solution.verdict), *notes])
        self.verdict.show(
            words, theme.GOOD if solution.plan.status == "solved" and not doubts else theme.DOUBT
        )
        enable(self.save_button, True)
        enable(self.fix_button, True)
        self._show_step(0)

    def _show_step(self, step: int) -> None:
        if self.solution and 0 <= step < len(self.solution.steps):
            self._step = step
            self.picture.show(self.solution.drawn(step))
            self.caption.configure(text=say(self.solution.caption(step)))
            enable(self.back, step > 0)
            enable(self.next, step < len(self.solution.plan.moves))
