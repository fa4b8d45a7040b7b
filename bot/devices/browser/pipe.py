"""The DevTools protocol over a pipe: messages of JSON that each end in a zero byte."""

from __future__ import annotations

import itertools
import json
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Any, TypeAlias

Message: TypeAlias = dict[str, Any]


class Pipe:
    """Any thread may send. `on_event` is called in the thread that reads, so it must wait for no answer."""

    def __init__(
        self, commands: IO[bytes], answers: IO[bytes], on_event: Callable[[Message], object]
    ) -> None:
        self._commands, self._on_event, self._ids = commands, on_event, itertools.count(1)
        self._waiting: dict[int, Future[Message]] = {}
        self._writing, self.closed = threading.Lock(), threading.Event()
        threading.Thread(target=self._read, args=(answers,), name="llk-browser", daemon=True).start()

    def send(self, method: str, session: str | None = None, **params: object) -> Future[Message]:
        """The answer has a "result" or an "error". None comes once the pipe is closed."""
        with self._writing, suppress(OSError, ValueError):
            answer = self._waiting[number := next(self._ids)] = Future()
            message = {"id": number, "method": method, "params": params} | (
                {"sessionId": session} if session else {}
            )
            self._commands.write(json.dumps(message).encode() + b"\0")
        return answer

    def _read(self, answers: IO[bytes]) -> None:
        unfinished = bytearray()
        try:
            with suppress(OSError, ValueError):
                while part := answers.read(1 << 20):
                    *ends, rest = part.split(b"\0")
                    for end in ends:
                        self._take(json.loads(unfinished + end))
                        unfinished.clear()
                    unfinished += rest
        finally:
            self.closed.set()

    def _take(self, message: Message) -> None:
        if answer := self._waiting.pop(message.get("id", 0), None):
            answer.set_result(message)
        elif "method" in message:
            self._on_event(message)
