"""`llk app`: the window."""

from __future__ import annotations

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event

from bot.cli.termination import termination_requests
from bot.errors import Unsupported
from bot.language import Text


def open_app() -> None:
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(encoding="utf-8")  # a window shows Chinese, whatever the console can
    with needing_tk():
        from bot.app.window import App

    with stop_requests() as stop:
        App().run(stop)
    if stop.is_set():
        raise KeyboardInterrupt


@contextmanager
def stop_requests() -> Iterator[Event]:
    """Ctrl-C sets the event too, as Tk would swallow the interrupt."""
    with termination_requests() as stop:
        usual = signal.signal(signal.SIGINT, lambda *_: stop.set())
        try:
            yield stop
        finally:
            signal.signal(signal.SIGINT, usual)


@contextmanager
def needing_tk() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if "tkinter" not in (error.name or ""):
            raise
        raise Unsupported(Text("This Python has no Tk. Install it (python3-tk on Debian).")) from error
