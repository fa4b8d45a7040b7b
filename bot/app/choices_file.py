"""app.json on disk, and the copy of its last good state that stands in when it is damaged."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import BadInput
from bot.files import cannot_write, read_bytes, user_home, write_bytes
from bot.language import Text

VERSION = 1  # a file that states none has this one
MAX_FILE_BYTES = 64 * 1024
LOCK_SECONDS = 1.0  # the window stands still meanwhile


class Unusable(BadInput):
    """The file is there, but nothing can be taken from it."""


class TooNew(Unusable):
    """A later llk-bot wrote the file, and its values may mean something else."""


def main_path() -> Path:
    return user_home() / "app.json"


def copy_path() -> Path:
    return user_home() / "app.last-good.json"


def read(path: Path) -> dict[str, object] | None:
    """None if there is no such file. Raises Unusable."""
    if not os.path.lexists(path):
        return None
    try:
        stored = json.loads(read_bytes(path, MAX_FILE_BYTES))
    except (BadInput, ValueError, RecursionError):
        stored = None
    if not isinstance(stored, dict) or not isinstance(version := stored.get("version", VERSION), int):
        raise Unusable(Text("{path} is damaged or cannot be read.", path=path))
    if version > VERSION:
        raise TooNew(Text("{path} is from a newer llk-bot. Upgrade, or delete that file.", path=path))
    return stored


def write(path: Path, values: Mapping[str, object]) -> None:
    write_bytes(path, json.dumps({"version": VERSION, **values}, indent=2).encode())


@contextmanager
def locked() -> Iterator[None]:
    """Hold this from reading until writing, or a change that another app makes meanwhile is lost."""
    lock = FileLock(user_home() / "app.lock")
    try:
        user_home().mkdir(parents=True, exist_ok=True)
        lock.acquire(LOCK_SECONDS)
    except Timeout:
        raise BadInput(Text("Another llk-bot is saving its settings. Try again.")) from None
    except OSError as error:
        raise cannot_write(main_path(), error) from error
    try:
        yield
    finally:
        lock.release()
