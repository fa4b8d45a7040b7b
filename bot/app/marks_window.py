"""A hint's marks on top of the real game, and `llk hint`, which has no other window."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from bot.app.mailbox import Mailbox
from bot.app.passive import CLEAR, floating_window, hide_emptied, let_clicks_through, reveal, set_shape
from bot.app.theme import open_root
from bot.app.widgets import geometry
from bot.vision.marks import Marks

T = TypeVar("T")


class MarksWindow:
    def __init__(self, root: tk.Misc) -> None:
        self.window = floating_window(root)
        self._canvas = tk.Canvas(self.window, background=CLEAR, highlightthickness=0)
        self._canvas.pack(fill="both", expand=True)
        let_clicks_through(self.window)

    def show(self, marks: Marks | None) -> None:
        """They are in the screen's pixels."""
        self._canvas.delete("all")
        hide_emptied(self.window)
        if marks is None:
            return
        box = marks.box
        marks = marks.moved(-box.left, -box.top)
        for part, (blue, green, red) in marks.layers:
            fill = f"#{red:02x}{green:02x}{blue:02x}"
            self._canvas.create_rectangle(part.left, part.top, part.right, part.bottom, fill=fill, width=0)
        # What shows before the first drawing must be a colour that is erased from captures.
        if self.window.tk.call("tk", "windowingsystem") == "x11":
            for widget in (self.window, self._canvas):
                widget["background"] = "white"
        self.window.geometry(geometry(box))
        set_shape(self.window, marks.outlines)
        reveal(self.window, clicks_through=True)


def with_marks(work: Callable[[Callable[[Marks | None], None]], T]) -> T:
    """Do the work in a thread, giving it a function that draws marks. Tk must have the first thread."""
    root = open_root()
    mailbox, marks = Mailbox(root), MarksWindow(root)
    with ThreadPoolExecutor(1, "llk-hints") as thread:
        job = thread.submit(work, partial(mailbox.post, root, marks.show))
        job.add_done_callback(lambda _: mailbox.post(root, root.quit))
        root.mainloop()
    root.destroy()
    return job.result()
