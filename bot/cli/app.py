"""`llk app`: the window."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import Unsupported
from bot.language import Text


def open_app() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8")  # a window shows Chinese, whatever the console can
    with needing_tk():
        from bot.app.window import App

    App().run()


@contextmanager
def needing_tk() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if "tkinter" not in (error.name or ""):
            raise
        raise Unsupported(Text("This Python has no Tk. Install it (python3-tk on Debian).")) from error
