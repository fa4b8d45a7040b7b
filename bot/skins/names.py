"""Names of skins and buttons. Each becomes a file's name, so it must be safe as one on every system."""

from __future__ import annotations

import re

from bot.errors import BadInput
from bot.language import Text

MAX_NAME = 50  # at four bytes a letter, a draft's name still fits in 255

_NAME = re.compile(r"\w([\w .+()（）·-]*[\w+)）])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.IGNORECASE)


def is_name(name: str) -> bool:
    return len(name) <= MAX_NAME and bool(_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)


def check_name(name: str) -> None:
    if not is_name(name):
        raise BadInput(
            Text(
                "{name!r} cannot be a name. Use up to {limit} letters, Chinese characters, "
                "digits, spaces, - and _.",
                name=name[: 2 * MAX_NAME],
                limit=MAX_NAME,
            )
        )
