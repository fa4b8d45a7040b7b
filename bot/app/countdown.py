"""The minute before the computer sleeps or shuts down, in which that can be cancelled."""

from __future__ import annotations

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from bot.app import dialogs, theme
from bot.app.mailbox import Mailbox
from bot.app.theme import px
from bot.app.widgets import button
from bot.devices import power
from bot.language import Text, say
from bot.run import afterwards

TICK_MS = 1000


class Countdown(tk.Toplevel):
    """Closing it in any way cancels."""

    def __init__(self, root: tk.Misc, mailbox: Mailbox, how: str) -> None:
        super().__init__(root, background=theme.PAPER, padx=px(root, 28), pady=px(root, 20))
        self._owner, self._mailbox, self._how = root, mailbox, how
        self.title("llk-bot")
        self.attributes("-topmost", True)
        self.words = ttk.Label(self, font=theme.TITLE)
        self.words.pack(pady=(0, px(self, 14)))
        self.cancel = button(self, Text("Cancel"), self.destroy, style="primary")
        self.cancel.pack()
        self.cancel.focus_set()
        self.bind("<Escape>", lambda _: self.destroy())
        self._tick(afterwards.SECONDS_TO_CANCEL)
        self.tk.call("tk::PlaceWindow", self)

    def _tick(self, left: int) -> None:
        if not self.winfo_exists() or not self._mailbox.is_open:
            return
        if left:
            self.words.configure(text=say(afterwards.countdown(self._how, left)))
            self._owner.after(TICK_MS, self._tick, left - 1)
            return
        self.destroy()
        tell = partial(dialogs.tell, self._owner)
        if afterwards.is_another_playing():
            tell(afterwards.OTHER_RUN)
        else:
            self._mailbox.run(self._owner, partial(power.power_off, self._how), lambda _: None, tell)
