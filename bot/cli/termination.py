"""Ending in good order when the terminal is closed or the process is told to end."""

from __future__ import annotations

import signal
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from threading import Event

CTRL_CLOSE_EVENT = 2  # the events above it are logging off and shutting down
CLOSING_SECONDS = 4.5  # Windows ends the process five seconds after its console is closed


@contextmanager
def termination_requests() -> Iterator[Event]:
    """An event that is set in place of ending at once, which could leave the mouse button down."""
    requested = Event()
    with ExitStack() as undo:
        for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            # A signal that is ignored, as under nohup, stays so.
            if (number := getattr(signal, name, None)) and signal.getsignal(number) is not signal.SIG_IGN:
                undo.callback(signal.signal, number, signal.signal(number, lambda *_: requested.set()))
        if sys.platform == "win32":
            import ctypes

            def on_console_event(event: int) -> bool:
                if event >= CTRL_CLOSE_EVENT:
                    requested.set()
                    time.sleep(CLOSING_SECONDS)  # the process ends as soon as this returns
                return event >= CTRL_CLOSE_EVENT

            handler = ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(on_console_event)
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
            # Removing a handler waits for it to return, so one that is running is left in place.
            undo.callback(
                lambda: requested.is_set() or ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
            )
        yield requested
