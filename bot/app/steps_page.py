"""A screenshot, solved and shown one move at a time."""

from __future__ import annotations

import time
import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import TypeVar

import ttkbootstrap as ttk

from bot.app import dialogs, theme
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
from bot.pixels import Picture
from bot.skins.index import read_picture
from bot.skins.skin import Skin
from bot.steps.page import save_page
from bot.steps.solution import Solution
from bot.vision.clipboard import clipboard_picture
from bot.vision.image_io import load_picture
from bot.vision.reading import Detection

T = TypeVar("T")

BUDGET = 5.0  # seconds, as for llk solve


class StepsPage(Page):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, shell)
        self.solution: Solution | None = None
        self._shot: Detection | None = None
        self._groups: tuple[frozenset[int], ...] = ()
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
        self.picture.on_click = lambda _: self.go(1)
        self.picture.pack(fill="both", expand=True)
        self._show_none(
            Text("Take a screenshot of the whole board, then press Ctrl+V here, or open its file.")
        )

    def paste(self) -> None:
        self.load(clipboard_picture)

    def load(self, fetch: Callable[[], Picture]) -> None:
        def read() -> tuple[Detection, Skin | None]:
            reading, skin = read_picture(picture := fetch(), None)
            return Detection(picture, reading), skin

        def take(found: tuple[Detection, Skin | None]) -> None:
            self._shot, skin = found
            self._groups, stated = (skin.groups, skin.rules_for(1)) if skin else ((), None)
            if stated and stated.shift:
                self.shift.choose(stated.shift)
            if stated and stated.border is not None:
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
        rules = Rules(self.shift.value, Border.ALL if self._border.get() else Border.NONE, self._groups)
        deadline = time.monotonic() + BUDGET

        def solve(is_outdated: Callable[[], bool]) -> Solution:
            search = Search(shot.reading.board, rules, 0)
            plan = search.run(until=lambda: time.monotonic() > deadline or is_outdated())
            return Solution(shot.picture, shot.reading, rules, plan)

        self._work(Text("Looking for a win..."), solve, self._show)

    def _show_none(self, message: str) -> None:
        self.solution = None
        self.picture.show(message)
        self.caption.configure(text="")
        self.verdict.show("")
        for each in (self.back, self.next, self.save_button):
            enable(each, False)

    def _show(self, solution: Solution) -> None:
        self.solution, doubts = solution, solution.reading.doubts
        words = " ".join([say(solution.verdict), *(plainly(doubt.reason) for doubt in doubts[:1])])
        self.verdict.show(
            words, theme.GOOD if solution.plan.status == "solved" and not doubts else theme.DOUBT
        )
        enable(self.save_button, True)
        self._show_step(0)

    def _show_step(self, step: int) -> None:
        if self.solution and 0 <= step < len(self.solution.steps):
            self._step = step
            self.picture.show(self.solution.drawn(step))
            self.caption.configure(text=say(self.solution.caption(step)))
            enable(self.back, step > 0)
            enable(self.next, step < len(self.solution.plan.moves))
