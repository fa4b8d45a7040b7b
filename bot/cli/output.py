"""What a command prints. Standard output is for its result alone; everything else goes to standard error."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Mapping
from contextlib import suppress

from bot.language import say

# A window's title or a file's name may hold escapes that a terminal would obey, or marks that reverse text.
CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def show(message: str = "") -> None:
    """A line of the result, for a person."""
    print(_printable(message), flush=True)


def warn(message: str) -> None:
    with suppress(
        OSError
    ):  # a terminal that has been closed must not stop the game from ending in good order
        print(_printable(message), file=sys.stderr, flush=True)


def _printable(message: str) -> str:
    return CONTROLS.sub(lambda found: ascii(found[0])[1:-1], say(message))


def show_json(result: Mapping[str, object]) -> None:
    """The result, for a program. It is ASCII, so that no console's code page can spoil it."""
    print(json.dumps(result), flush=True)
