"""The app's window: its pages, and the list of them down the side."""

from __future__ import annotations

import os
import random
import sys
import threading
import tkinter as tk
import traceback
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from types import TracebackType

import ttkbootstrap as ttk

from bot import __version__
from bot.app import dialogs, theme
from bot.app.checkup import CheckupPage
from bot.app.choices import Choices
from bot.app.history_page import HistoryPage
from bot.app.mailbox import Mailbox
from bot.app.page import Page
from bot.app.play_page import PlayPage
from bot.app.preview import Preview
from bot.app.skins_page import SkinsPage
from bot.app.steps_page import StepsPage
from bot.app.theme import px
from bot.app.widgets import Notice, button, enable
from bot.app.wording import APP_TITLE, plainly
from bot.errors import BadInput
from bot.files import user_home, write_bytes
from bot.language import Text, say
from bot.language.choice import wants_chinese
from bot.practice.child import ChildWindow, open_window
from bot.run.demo import GAME

SIZE, SMALLEST = (1060, 600), (900, 480)  # at 100% scaling
PAGES = {
    "play": (Text("Play"), "play-circle"),
    "history": (Text("History"), "clock-history"),
    "steps": (Text("Screenshot"), "image"),
    "skins": (Text("Skins"), "palette"),
    "checkup": (Text("Check-up"), "activity"),
}
SEEDS = 100_000
WATCH_MS = 50
THREADS = ("llk-play", "llk-preview", "llk-work")  # that hold widgets. A pool's idle thread never ends


class App:
    def __init__(self) -> None:
        self.preview, warnings = Preview(), list[Text]()
        self.choices = self._saved = Choices.load(warnings.append)
        self._warning = warnings[0] if warnings else None
        self._save_has_failed = False
        if self.choices.language and not os.environ.get("LLK_LANG"):
            os.environ["LLK_LANG"] = self.choices.language
        self.root = root = theme.open_root()
        root.report_callback_exception = self._report_fault
        self.mailbox = Mailbox(root)
        self.practice: ChildWindow | None = None
        self._practice_open, self._practice_lock = ExitStack(), threading.Lock()
        self._page = tk.StringVar(root, "play")
        self._build()
        width, height = theme.fit_on_screen(root, SIZE)
        root.minsize(min(width, px(root, SMALLEST[0])), min(height, px(root, SMALLEST[1])))
        root.protocol("WM_DELETE_WINDOW", self.close)
        root.bind("<<Paste>>", lambda _: self._paste())
        root.bind("<Key>", lambda event: self.pages[self._page.get()].key(event.keysym))

    def run(self, stop: threading.Event) -> None:
        """Until the window is closed, or `stop` is set."""
        self.root.deiconify()
        self.turn_to("play")
        self._watch(stop)
        try:
            self.root.mainloop()
        finally:
            self._wind_down()
            with self._practice_lock:
                self._practice_open.close()

    def close(self) -> None:
        """Not from under a dialog or the editor, whose work would be lost."""
        if self.root.tk.call("grab", "current"):
            self.root.bell()
        else:
            self._wind_down()

    def choose(self, choices: Choices) -> None:
        self.choices = choices
        try:
            choices.save(since=self._saved)
        except BadInput as error:
            self._save_has_failed = True
            self._warn(
                Text(
                    "Your settings were not saved, and last only until you close the app. {cause}",
                    cause=error.message,
                )
            )
        else:
            self._saved = choices
            if self._save_has_failed:
                self._warn(None)
            self._save_has_failed = False

    def turn_to(self, name: str) -> None:
        self._page.set(name)
        for page in self.pages.values():
            page.leave()
            page.pack_forget()
        self.pages[name].pack(fill="both", expand=True)
        self.pages[name].enter()

    def set_busy(self, busy: bool) -> None:
        for control in (*self.tabs.values(), self.practice_button, self.language_button):
            enable(control, not busy)

    def _warn(self, warning: Text | None) -> None:
        """Above the page. None takes it down."""
        self._warning = warning
        if warning:
            self.notice.words.show(warning)
            self.notice.pack(after=self._rule, fill="x")
        else:
            self.notice.pack_forget()

    def _wind_down(self) -> None:
        self.mailbox.is_open = False
        self.play.leave()
        self.play.stop()

    def _watch(self, stop: threading.Event) -> None:
        """Tk must outlive the threads. One that frees a widget waits for Tk, for ever if that has ended."""
        if stop.is_set():
            self._wind_down()
        if not self.mailbox.is_open:
            self.root.withdraw()
            if not any(each.name in THREADS for each in threading.enumerate()):
                self.root.destroy()
                return
        self.root.after(WATCH_MS, self._watch, stop)

    def _build(self) -> None:
        root = self.root
        root.title(say(APP_TITLE))
        self._build_side()
        self._rule = ttk.Separator(root, orient="vertical")
        self._rule.pack(side="left", fill="y")
        self.notice = Notice(root, partial(self._warn, None))
        self._warn(self._warning)
        self.play, self.steps = PlayPage(root, self), StepsPage(root, self)
        self.history = HistoryPage(root, self)
        self.skins, self.checkup = SkinsPage(root, self), CheckupPage(root, self)
        self.pages: dict[str, Page] = dict(
            zip(PAGES, (self.play, self.history, self.steps, self.skins, self.checkup), strict=True)
        )

    def _build_side(self) -> None:
        side = ttk.Frame(self.root, padding=px(self.root, 10))
        side.pack(side="left", fill="y")
        self._logo = theme.icon_photo(side, px(side, 30))
        ttk.Label(side, text=" llk-bot", image=self._logo, compound="left", font=theme.TITLE).pack(
            anchor="w", padx=px(side, 8), pady=(px(side, 6), px(side, 16))
        )
        self.tabs = {
            name: ttk.Radiobutton(
                side, text="  " + say(label), icon=icon, icon_size=18, value=name, variable=self._page,
                command=partial(self.turn_to, name), bootstyle="primary ghost toolbutton",
            )
            for name, (label, icon) in PAGES.items()
        }  # fmt: skip
        padding = px(side, 12), px(side, 8)
        for tab in self.tabs.values():
            ttk.Style().configure(tab.cget("style"), anchor="w", padding=padding)
            tab.pack(fill="x", pady=1)
        version = ttk.Label(side, text=f"v{__version__}", font=theme.SMALL, foreground=theme.FAINT)
        version.pack(side="bottom", pady=(px(side, 4), 0))
        # Each language's name is given in that language, for one who cannot read the other.
        other = "English" if wants_chinese() else "中文"
        self.language_button = ttk.Button(
            side, text=" " + other, icon="translate", command=self._switch_language, bootstyle="ghost"
        )
        self.practice_button = button(
            side, Text("Practice game"), self._open_practice, "joystick", "primary outline"
        )
        for each in (self.language_button, self.practice_button):
            each.pack(side="bottom", fill="x", pady=(px(side, 6), 0))

    def _switch_language(self) -> None:
        language = os.environ["LLK_LANG"] = "en" if wants_chinese() else "zh"
        self.choose(replace(self.choices, language=language))
        self.play.leave()
        for child in self.root.winfo_children():
            child.destroy()
        theme.take_language(self.root)
        self._build()
        self.turn_to(self._page.get())

    def _paste(self) -> None:
        if not self.play.run and not self.root.tk.call("grab", "current"):
            self.turn_to("steps")
            self.steps.paste()

    def _open_practice(self) -> None:
        def deal() -> ChildWindow:
            with self._practice_lock:
                self._practice_open.close()
                game = replace(GAME, seed=random.randrange(SEEDS))
                return self._practice_open.enter_context(open_window(game, on_top=False))

        def opened(practice: ChildWindow) -> None:
            self.practice = practice
            enable(self.practice_button, not self.play.run)
            if not self.play.run:
                self.turn_to("play")
                self.play.clear_banner()
                self.play.game.take_any()
                self.root.lift()
                self.root.focus_force()

        def failed(message: str) -> None:
            enable(self.practice_button, True)
            dialogs.tell(self.root, plainly(message))

        enable(self.practice_button, False)
        self.mailbox.run(self.root, deal, opened, failed)

    def _report_fault(self, _kind: object, error: BaseException, _trace: TracebackType | None) -> None:
        """With no console, a fault would otherwise pass in silence."""
        if isinstance(error, tk.TclError) and not self.mailbox.is_open:
            return  # a dialog has been closed from outside
        details, log = "".join(traceback.format_exception(error)), user_home() / "fault.txt"
        print(details, file=sys.stderr)
        with suppress(BadInput):
            write_bytes(log, f"llk-bot {__version__}\n{details}".encode(errors="replace"))
        with suppress(tk.TclError):  # the window may be what has gone
            if not self.root.tk.call("grab", "current"):
                message = Text("llk-bot has met a fault of its own. The details are in {path}.", path=log)
                dialogs.tell(self.root, message)
