"""The adb server on this machine, through its socket.

The `adb` program ends a running server of another version, which cuts off whoever was using it. So it is run
only to start a server when none answers.
"""

from __future__ import annotations

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.devices.android.emulators import running_emulators_adb
from bot.errors import BadInput, Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import MAX_PICTURE_PIXELS

HOST, DEFAULT_PORT = "127.0.0.1", 5037
ANSWER_SECONDS = 10.0  # an old phone takes four over a screenshot
SLOWEST_TRANSFER = 250_000  # bytes a second: an answer that is coming in gets this much more time
START_SECONDS = 20.0
POLL_SECONDS = 0.1  # on Windows, Ctrl-C does not interrupt a socket's wait
MOST_BYTES = 4 * MAX_PICTURE_PIXELS


class NoServer(Unsupported):
    """Nothing listens on the server's port."""


class NoAnswer(Unsupported):
    """The server or the phone has fallen silent."""


class HungUp(NoAnswer):
    """The server has closed the connection in mid-answer."""


class Refused(Unsupported):
    """The server has answered a request with FAIL."""


class AdbServer:
    def __init__(self, poll: Callable[[], object] = lambda: None) -> None:
        """`poll` is called while an answer is waited for, and may raise to end the wait."""
        self.port, self._poll = _port(), poll

    def ask(self, request: str) -> str:
        """The server's own answer to a `host:` request."""
        with self._connection() as link:
            link.request(request)
            return link.read_text()

    def run(self, serial: str, command: str) -> bytes:
        """All that a shell command prints on the phone, errors included. Never give it a user's text."""
        with self._connection() as link:
            link.request(f"host:transport:{serial}")
            link.request(f"exec:{command}")
            return link.read_to_end()

    def start(self) -> bool:
        """Start a server if none is listening. True if one was started."""
        with suppress(NoServer), self._connection():
            return False
        command = [_find_adb(), "start-server"]
        no_console = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        # The server inherits the streams, so a pipe would never close.
        with suppress(OSError, subprocess.TimeoutExpired):
            subprocess.run(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                timeout=START_SECONDS, creationflags=no_console, check=False,
            )  # fmt: skip
        with self._connection():
            return True

    @contextmanager
    def _connection(self) -> Iterator[_Connection]:
        try:
            link = socket.create_connection((HOST, self.port), ANSWER_SECONDS)
        except TimeoutError as error:
            raise _silence() from error
        except OSError as error:
            raise NoServer(
                Problem(
                    "no-adb",
                    Text("No adb server is running on port {port}.", port=self.port),
                    Text("Run adb start-server to see why."),
                )
            ) from error
        with link:
            try:
                yield _Connection(link, self.port, self._poll)
            except OSError as error:
                raise _hung_up() from error


class _Connection:
    """A request is its length in four hex digits, then its text. The answer begins with OKAY or FAIL."""

    def __init__(self, link: socket.socket, port: int, poll: Callable[[], object]) -> None:
        link.settimeout(POLL_SECONDS)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._link, self._port, self._poll = link, port, poll
        self._deadline = time.monotonic() + ANSWER_SECONDS

    def request(self, text: str) -> None:
        data = text.encode()
        self._link.sendall(b"%04x" % len(data) + data)
        status = self._read(4)
        if status == b"FAIL":
            raise Refused(Text("The adb server says: {reason!r}.", reason=self.read_text()))
        if status != b"OKAY":
            raise self._not_adb()

    def read_text(self) -> str:
        try:
            size = int(self._read(4), 16)
        except ValueError:
            raise self._not_adb() from None
        return self._read(size).decode(errors="replace")

    def read_to_end(self) -> bytes:
        parts, size = [], 0
        while size <= MOST_BYTES and (part := self._receive(2**20)):
            parts.append(part)
            size += len(part)
        return b"".join(parts)

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (part := self._receive(size - len(data))):
                raise _hung_up()
            data += part
        return data

    def _receive(self, most: int) -> bytes:
        while True:
            self._poll()
            try:
                part = self._link.recv(most)
            except TimeoutError:
                part = None
            now = time.monotonic()
            if part is not None:
                self._deadline = min(self._deadline + len(part) / SLOWEST_TRANSFER, now + ANSWER_SECONDS)
                return part
            if now > self._deadline:
                raise _silence()

    def _not_adb(self) -> Unsupported:
        return Unsupported(
            Problem(
                "no-adb",
                Text("The program on port {port} is not an adb server.", port=self._port),
                Text("Close it, or set ANDROID_ADB_SERVER_PORT to a free port."),
            )
        )


def _silence() -> NoAnswer:
    return NoAnswer(
        Text(
            "The adb server or the phone has not answered for {seconds:g} s. Plug the phone in again; "
            "if that does not help, run adb kill-server and start again.",
            seconds=ANSWER_SECONDS,
        )
    )


def _hung_up() -> HungUp:
    return HungUp(
        Text(
            "The adb server has hung up. An emulator or a phone assistant with its own adb may have "
            "restarted it. Start again."
        )
    )


def _port() -> int:
    text = os.environ.get("ANDROID_ADB_SERVER_PORT", "").strip() or str(DEFAULT_PORT)
    if not (text.isdecimal() and len(text) <= 5 and 0 < int(text) < 2**16):
        raise BadInput(
            Text("ANDROID_ADB_SERVER_PORT is {value!r}. Set it to a port from 1 to 65535.", value=text)
        )
    return int(text)


def _find_adb() -> str:
    """An emulator's own comes first, as the emulator would end a server of any other version."""
    if own := running_emulators_adb():
        return str(own)
    kits = filter(None, map(os.environ.get, ("ANDROID_HOME", "ANDROID_SDK_ROOT")))
    for path in (None, *(Path(kit, "platform-tools") for kit in kits)):
        if program := shutil.which("adb", path=path):
            return program
    raise Unsupported(
        Problem(
            "no-adb",
            Text("No adb server is running, and adb was not found."),
            Text(
                "For an emulator, start it first. For a phone, get the platform tools from "
                "https://developer.android.com/tools/releases/platform-tools and add their folder to "
                "PATH."
            ),
        )
    )
