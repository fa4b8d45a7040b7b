"""Asking at the terminal before the first click in a game that is new."""

from __future__ import annotations

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from queue import Empty, SimpleQueue

from bot.cli.output import warn
from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box

YES = ("y", "yes", "ｙ", "是", "好")


def has_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stderr))


def ask(name: str, board: Box | None, check_for_stop: Callable[[], None]) -> bool:
    """`board` is its place on the screen, if it has one."""
    answers: SimpleQueue[str] = SimpleQueue()
    with _framed(board) as redraw:
        warn(Text("A board was found in {name!r}. It has not been played before.", name=name))
        warn(
            Text("Click on it? Type y and Enter to play, or just Enter to stop. --yes spares this question.")
        )
        # In a thread, so that the frame is drawn and Esc is heard meanwhile.
        threading.Thread(target=lambda: answers.put(_line()), name="llk-answer", daemon=True).start()
        while True:
            redraw()
            check_for_stop()
            with suppress(Empty):
                return answers.get(timeout=0.05).strip().casefold() in YES


def _line() -> str:
    """Not through sys.stdin, whose lock would keep the program from ending while this waits."""
    with open(sys.stdin.fileno(), "rb", buffering=0, closefd=False) as terminal, suppress(OSError):
        return terminal.readline().decode(errors="replace")
    return ""


@contextmanager
def _framed(board: Box | None) -> Iterator[Callable[[], None]]:
    """Without Tk there is no frame, and the window's name must do."""
    with ExitStack() as windows:
        redraw: Callable[[], None] = lambda: None  # noqa: E731
        if board:
            with suppress(ImportError, Unsupported):
                from bot.app.marks_window import MarksWindow
                from bot.app.theme import open_root
                from bot.vision.marks import Marks

                root = open_root()
                windows.callback(root.destroy)
                MarksWindow(root).show(Marks.around(board))
                redraw = root.update
        yield redraw
