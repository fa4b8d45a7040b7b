"""The page that tells what was played: totals, a chart, each run's log, and a failure's report."""

from __future__ import annotations

import time
import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from bot.app import dialogs, theme
from bot.app.chart import Chart
from bot.app.failure import open_report
from bot.app.log_view import MOST_LINES, LogView
from bot.app.page import Page, Shell
from bot.app.theme import px
from bot.app.widgets import Paragraph, Table, button, enable
from bot.app.wording import headline
from bot.history import store
from bot.history.store import Line, Run
from bot.language import Text, say
from bot.language.numbers import duration

COLUMNS = {Text("Started"): 95, Text("Game"): 115, Text("Won"): 80, Text("Time"): 100, Text("End"): 180}


class HistoryPage(Page):
    def __init__(self, parent: tk.Misc, shell: Shell) -> None:
        super().__init__(parent, shell)
        self._runs: list[Run] = []
        top = self.heading(Text("History"), Text("What the bot has played, and how each run ended."))
        self.clear_button = button(top, Text("Clear"), self._clear, "trash")
        self.clear_button.pack(side="right")
        self.totals = Paragraph(self, font=theme.STRONG)
        self.totals.pack(fill="x")
        self.chart = Chart(self)
        self.chart.pack(fill="x", pady=px(self, 8))
        bar = ttk.Frame(self)
        bar.pack(side="bottom", fill="x", pady=(px(self, 8), 0))
        self.report_button = button(bar, Text("See the report"), self._report, "film")
        self.report_button.pack(side="right", anchor="n", padx=(px(self, 8), 0))
        self.message = Paragraph(bar)
        self.message.pack(fill="x")
        self.log = LogView(self, width=250)
        self.log.pack(side="right", fill="y", padx=(px(self, 10), 0))
        self.list = Table(self, COLUMNS, self._show_chosen)

    def enter(self) -> None:
        self.shell.mailbox.run(self, store.runs, self._show, self._complain)

    @property
    def chosen(self) -> Run | None:
        return next((self._runs[int(row)] for row in self.list.selection()), None)

    def _show(self, runs: list[Run]) -> None:
        self.list.delete(*self.list.get_children())
        self._runs, levels = runs, [level for run in runs for level in run.levels]
        for row, run in enumerate(runs):
            values = (
                time.strftime("%m-%d %H:%M", time.localtime(run.started)), run.game,
                f"{run.won} / {len(run.levels)}", say(duration(run.ended - run.started)),
                say(_end(run)),
            )  # fmt: skip
            self.list.insert("", "end", str(row), values=values)
        totals = Text(
            "Levels won: {won} of {levels}. Pairs: {pairs}. Time: {time}.",
            won=sum(run.won for run in runs), levels=len(levels), pairs=sum(each.pairs for each in levels),
            time=duration(sum(run.ended - run.started for run in runs)),
        )  # fmt: skip
        self.totals.show(totals if runs else Text("The history is empty."))
        self.chart.show(levels)
        self.list.selection_set(["0"] if runs else [])
        self._show_chosen()

    def _show_chosen(self) -> None:
        def show(lines: list[Line]) -> None:
            if self.chosen is run:
                self.log.add(lines[-MOST_LINES:], afresh=True)

        run = self.chosen
        enable(self.report_button, run and run.recording)
        self.message.show(say(run.app_reason) + f" [{run.code}]" * bool(run.code) if run else "")
        show([])
        if run:
            self.shell.mailbox.run(self, partial(store.log_of, run), show, self._complain)

    def _report(self) -> None:
        if (run := self.chosen) and run.recording:
            self.message.show(Text("Making the report..."))
            work = partial(open_report, run.recording, headline(run.outcome), run.app_reason)
            self.shell.mailbox.run(self, work, self.message.show, self._complain)

    def _clear(self) -> None:
        if dialogs.ask(
            self, Text("Delete the whole history? Skins and settings stay."), {True: Text("Delete")}
        ):
            self.shell.mailbox.run(self, store.clear, lambda _: self.enter(), self._complain)

    def _complain(self, message: str) -> None:
        self.message.show(message, theme.BAD)


def _end(run: Run) -> Text:
    if run.code == "killed":
        return Text("It was cut off")
    return headline(run.outcome) if run.outcome else Text("Playing")
