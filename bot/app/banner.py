"""How a run ended, in plain words, and what can be done about a failure."""

from __future__ import annotations

import time
import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from bot.app import dialogs, theme
from bot.app.editing import ask_new_name, edit_skin
from bot.app.failure import BugReport, open_report
from bot.app.page import Page
from bot.app.report_window import ReportWindow
from bot.app.run import Ending
from bot.app.theme import px
from bot.app.widgets import Paragraph, button, enable
from bot.app.wording import headline, plainly
from bot.language import Text, say
from bot.language.numbers import duration
from bot.language.problem import code_of, for_app
from bot.player.result import Outcome

FAILED = theme.BAD, theme.BAD_TINT, "exclamation-triangle-fill"
LOOKS = {
    Outcome.CLEARED: (theme.GOOD, theme.GOOD_TINT, "trophy-fill"),
    Outcome.STOPPED: (theme.FAINT, theme.PANEL, "stop-circle-fill"),
    Outcome.TIMEOUT: (theme.FAINT, theme.PANEL, "alarm-fill"),
}


class Banner(tk.Frame):
    """`by_person` means that the run was ended from the app, which needs no explaining."""

    def __init__(self, parent: tk.Misc, page: Page, ending: Ending, by_person: bool) -> None:
        result = ending.result
        outcome = result.outcome if result else None
        ink, tint, icon = LOOKS.get(outcome, FAILED) if outcome else FAILED
        super().__init__(parent, background=tint, padx=px(parent, 12), pady=px(parent, 8))
        self.ending, self._page, self._shell = ending, page, page.shell
        self._headline = headline(outcome)
        self.buttons: dict[str, ttk.Button] = {}
        top = tk.Frame(self, background=tint)
        top.pack(fill="x")
        ttk.Label(
            top, text="  " + say(self._headline), image=ttk.Icon(icon, 18, ink), compound="left",
            font=theme.STRONG, foreground=ink, background=tint,
        ).pack(side="left")  # fmt: skip
        close = ttk.Label(top, image=ttk.Icon("x-lg", 14, theme.FAINT), background=tint, cursor="hand2")
        close.bind("<ButtonRelease-1>", lambda _: self.destroy())
        close.pack(side="right")
        if result and result.pairs:
            counts = Text(
                "Levels: {levels}, pairs: {pairs}, time: {time}",
                levels=result.levels, pairs=result.pairs, time=duration(result.seconds),
            )  # fmt: skip
            ttk.Label(top, text=say(counts), background=tint).pack(side="left", padx=px(self, 14))
        self.reason, self.message = Paragraph(self), Paragraph(self, font=theme.SMALL)
        for each in (self.reason, self.message):
            each.configure(background=tint)
        if outcome is not Outcome.CLEARED and not by_person:
            code = code_of(ending.reason)
            self.reason.show(plainly(ending.reason) + f" [{code}]" * bool(code))
            self.reason.pack(fill="x", pady=(px(self, 2), 0))
        if result and result.lost:
            self._say(Text("Levels won: {won}, lost: {lost}.", won=result.levels, lost=result.lost))
        if outcome not in LOOKS:
            self._offer_help(tint)

    def _offer_help(self, tint: str) -> None:
        bar, ending = tk.Frame(self, background=tint), self.ending
        bar.pack(fill="x", pady=(px(self, 8), px(self, 2)))
        actions: dict[str, tuple[Text, str, Callable[[], object], object]] = {
            "report": (Text("See the report"), "film", self._report, ending.recording),
            "fix": (
                Text("Fix the reading"),
                "pencil",
                self._fix,
                ending.result and ending.picture is not None,
            ),
            "checkup": (
                Text("Check-up"),
                "activity",
                lambda: self._shell.turn_to("checkup"),
                not ending.result,
            ),
            "bug": (Text("Save a bug report"), "bug", self._save_bug_report, True),
        }
        for name, (label, icon, action, possible) in actions.items():
            if possible:
                self.buttons[name] = button(bar, label, action, icon)
                self.buttons[name].configure(padding=(px(self, 5), px(self, 4)))
                self.buttons[name].pack(side="left", padx=(0, px(self, 6)))

    def _report(self) -> None:
        if recording := self.ending.recording:
            work = partial(open_report, recording, self._headline, for_app(self.ending.reason))
            self._work("report", Text("Making the report..."), work)

    def _fix(self) -> None:
        def closed(saved: bool) -> None:
            self._page.enter()
            if saved:
                self._say(Text("Saved the skin {name!r}. Press Start to try again.", name=name))

        picture, name = self.ending.picture, self.ending.skin or ask_new_name(self, self.ending.title)
        if name and picture is not None:
            self._page.leave()  # the preview would take the editor for the game
            edit_skin(self._page, self._shell.mailbox, name, lambda: picture, closed)

    def _save_bug_report(self) -> None:
        def show(report: BugReport) -> None:
            self._done("bug", "")
            name = time.strftime("llk-bot-bug-%Y%m%d-%H%M%S")
            if ReportWindow(self, report).run() and (
                path := dialogs.file_to_save(self, dialogs.ZIP_FILES, name)
            ):
                saved = Text("Saved {path}. Nothing has been sent anywhere.", path=path)
                self._shell.mailbox.run(
                    self, partial(report.write, path), lambda _: self._say(saved), self._say
                )

        enable(self.buttons["bug"], False)
        self._say(Text("Checking. Let go of the mouse for a few seconds."))
        gather = partial(BugReport.of, self.ending, self._shell.choices.game())
        self._shell.mailbox.run(self, gather, show, partial(self._done, "bug"))

    def _done(self, name: str, message: str) -> None:
        enable(self.buttons[name], True)
        self._say(message)

    def _say(self, message: str) -> None:
        if self.winfo_exists():
            self.message.show(message)
            self.message.pack(fill="x", pady=(px(self, 4), 0))

    def _work(self, name: str, meanwhile: Text, work: Callable[[], str]) -> None:
        done = partial(self._done, name)
        enable(self.buttons[name], False)
        self._say(meanwhile)
        self._shell.mailbox.run(self, work, done, done)
