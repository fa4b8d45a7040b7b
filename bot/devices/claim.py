"""One run to a game: two would take each other's clicks for the game's doing."""

from __future__ import annotations

import hashlib
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import BadInput
from bot.files import cannot_write
from bot.language import Text
from bot.language.problem import Problem


class Taken(BadInput):
    def __init__(self) -> None:
        super().__init__(
            Problem("taken", Text("Another llk-bot is playing this game."), Text("Stop that one first."))
        )


@contextmanager
def claimed(game: str) -> Iterator[None]:
    """Raises Taken. The system ends a claim with its process, however that ends."""
    name = hashlib.sha256(os.fsencode(f"{Path.home()} {game}")).hexdigest()[:20]
    lock = FileLock(path := Path(tempfile.gettempdir(), f"llk-game-{name}.lock"))
    try:
        lock.acquire(0)
    except Timeout:
        raise Taken from None
    except OSError as error:
        raise cannot_write(path, error) from error
    try:
        yield
    finally:
        lock.release()


def window_name(window_id: int) -> str:
    """For a claim. Each X screen numbers its windows by itself."""
    return f"window {os.environ.get('DISPLAY', '')} {window_id}"
