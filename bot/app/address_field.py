"""Where a web game, a phone on Wi-Fi or an emulator on an unusual port is given by its address."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from bot.app import theme
from bot.app.theme import px
from bot.app.widgets import Paragraph, button
from bot.errors import BadInput
from bot.language import Text, say


class AddressField(ttk.Frame):
    """`on_address` is given what `check` makes of the text, unless that raises BadInput."""

    def __init__(
        self, parent: tk.Misc, on_address: Callable[[str], object], check: Callable[[str], str], label: Text
    ) -> None:
        super().__init__(parent)
        self._on_address, self._check = on_address, check
        self.columnconfigure(1, weight=1)
        ttk.Label(self, text=say(Text("Address"))).grid(row=0, column=0)
        self.entry = ttk.Entry(self)
        self.entry.grid(row=0, column=1, sticky="ew", padx=px(self, 8))
        self.connect = button(self, label, self.submit)
        self.connect.grid(row=0, column=2)
        self.trouble = Paragraph(self, font=theme.SMALL)
        for key in ("<Return>", "<KP_Enter>"):
            self.entry.bind(key, lambda _: self.submit())

    def submit(self) -> bool:
        try:
            address = self._check(self.entry.get())
        except BadInput as error:
            self.trouble.show(error.message, theme.BAD)
            self.trouble.grid(row=1, column=0, columnspan=3, sticky="ew", pady=(px(self, 4), 0))
            return False
        self.trouble.grid_forget()
        self.master.focus_set()
        self._on_address(address)
        return True
