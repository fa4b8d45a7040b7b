"""Slow work goes to threads, so that no window freezes. Only the first thread may touch Tk."""

from __future__ import annotations

import threading
import tkinter as tk
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from bot.errors import BotError

T = TypeVar("T")

POLL_MS = 10  # a hint's delay includes it


class Mailbox:
    def __init__(self, root: tk.Misc) -> None:
        self._root = root
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self.is_open = True  # once it is not, nothing more is delivered
        self._deliver()

    def post(self, owner: tk.Misc, call: Callable[..., object], *arguments: object) -> None:
        """From any thread: make the call in Tk's, unless its widget has gone by then."""
        self._calls.put(lambda: owner.winfo_exists() and call(*arguments))

    def run(
        self,
        owner: tk.Misc,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Callable[[str], object],
    ) -> None:
        """Do the work in a thread. `failed` gets the message of a BotError."""

        def attempt() -> None:
            try:
                self.post(owner, done, work())
            except BotError as error:
                self.post(owner, failed, error.message)
            except Exception as error:
                self.post(owner, failed, repr(error))
                self.post(self._root, partial(_raise, error))

        threading.Thread(target=attempt, name="llk-work").start()

    def _deliver(self) -> None:
        self._root.after(POLL_MS, self._deliver)  # first, as a call may open a dialog and wait
        while self.is_open and not self._calls.empty():
            self._calls.get()()


def _raise(error: Exception) -> None:
    raise error
