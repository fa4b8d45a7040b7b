"""What may be stored of a title or a message: the game's name, and none of the person's details."""

from __future__ import annotations

import re
from pathlib import Path

from bot.files import user_home

LONGEST_NAME = 60

_ADDRESS = re.compile(r"\S+@\S+|\S+://\S+|\S*[/\\]\S+[/\\]\S*")  # of an e-mail, a page or a file
_E_MAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
_BREAK = re.compile(r"\s[-–—|·]\s|[|｜\0]|\d+(?![\dD])")
_COUNTER = re.compile("(level|stage|round|score|time|第|关|關|得分|[ :：])+", re.IGNORECASE)


def game_name(title: str) -> str:
    """A part of the title: "Fruit Link" for "Level 3 - Fruit Link - jane@example.com - Chromium"."""
    parts = [part.strip(" -–—|:·/()[]") for part in _BREAK.split(_ADDRESS.sub("\0", title))]
    names = (part for part in parts if len(part) >= 2 + part.isascii() and not _COUNTER.fullmatch(part))
    return next(names, max(parts, key=len))[:LONGEST_NAME]


def scrubbed(text: str) -> str:
    """Without the person's folders, which hold their name, and without e-mail addresses."""
    for folder, stand_in in ((user_home().absolute(), "<data folder>"), (Path.home(), "~")):
        if folder.name:  # the root of a disk is nobody's name
            text = text.replace(str(folder), stand_in).replace(folder.as_posix(), stand_in)
    return _E_MAIL.sub("<address>", text)
