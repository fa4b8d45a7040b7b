"""What a command prints. Standard output is for its result alone; everything else goes to standard error."""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping
from contextlib import suppress

from bot.language import say


def show(message: str = "") -> None:
    """A line of the result, for a person."""
    print(say(message), flush=True)


def warn(message: str) -> None:
    with suppress(
        OSError
    ):  # a terminal that has been closed must not stop the game from ending in good order
        print(say(message), file=sys.stderr, flush=True)


def show_json(result: Mapping[str, object]) -> None:
    """The result, for a program. It is ASCII, so that no console's code page can spoil it."""
    print(json.dumps(result), flush=True)
