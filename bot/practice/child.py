"""The window in a process of its own, so that a bot can play it as it would any other program.

The two talk through the child's standard streams. It is sent its order and answers with its region, or
with an error. After that it answers each byte with its verdict, and closes when its input does.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from bot.errors import BotError, Unsupported
from bot.language import Text
from bot.pixels import Box, Point
from bot.practice.mouse import Verdict
from bot.practice.settings import Settings
from bot.practice.window import Window

CLOSING_SECONDS = 5  # before a child that does not close is ended


class ChildWindow:
    def __init__(
        self, questions: IO[bytes], answers: IO[bytes], order: tuple[Settings, Point | None, bool]
    ) -> None:
        self._questions, self._answers = questions, answers
        self._verdict: Verdict | None = None
        answer = self._ask(pickle.dumps(order))
        if isinstance(answer, BotError):
            raise answer
        if not isinstance(answer, Box):
            raise Unsupported(Text("The practice game did not open. Run llk practice to see why."))
        self.region = answer  # on the screen, when it opened

    def verdict(self) -> Verdict | None:
        """The game's own account, or its last one if it has closed. None if it was ended without one."""
        if isinstance(answer := self._ask(b"?"), Verdict):
            self._verdict = answer
        return self._verdict

    def _ask(self, question: bytes) -> object:
        with contextlib.suppress(OSError):  # a child that has closed may still have left an answer
            self._questions.write(question)
            self._questions.flush()
        try:
            return pickle.load(self._answers)
        except EOFError:
            return None


@contextlib.contextmanager
def open_window(settings: Settings, at: Point | None = None, on_top: bool = True) -> Iterator[ChildWindow]:
    """The game, ready to play, for the length of a `with` block."""
    child = subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=Path(__file__).parents[2],  # so that it runs this very package
    )
    assert child.stdin and child.stdout
    try:
        yield ChildWindow(child.stdin, child.stdout, (settings, at, on_top))
    finally:
        with contextlib.suppress(OSError):
            child.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            child.wait(CLOSING_SECONDS)
        child.kill()
        child.wait()
        child.stdout.close()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's business
    try:
        settings, at, on_top = pickle.load(sys.stdin.buffer)
        window = Window(settings, on_top, at)
    except BotError as error:
        _answer(error)
        return
    questions: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    _answer(window.region)
    while window.step():
        if not questions.empty():
            if not questions.get():
                break
            window.step()  # for the clicks that were made just before the question
            _answer(window.verdict)
    _answer(window.verdict)


def _listen(questions: queue.SimpleQueue[bytes]) -> None:
    """Windows cannot poll a pipe, so a thread waits on it."""
    while question := os.read(sys.stdin.fileno(), 1):
        questions.put(question)
    questions.put(b"")


def _answer(value: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(value))
    sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
