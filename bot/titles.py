"""The part of a window's title that names its game. The rest may be a score or a person's account."""

from __future__ import annotations

import re

LONGEST_NAME = 60

_ADDRESS = re.compile(r"\S+@\S+|\S+://\S+|\S*[/\\]\S+[/\\]\S*")  # of an e-mail, a page or a file
_BREAK = re.compile(r"\s[-–—|·]\s|[|｜\0]|\d+(?![\dD])")
_COUNTER = re.compile("(level|stage|round|score|time|第|关|關|得分|[ :：])+", re.IGNORECASE)


def game_name(title: str) -> str:
    """A part of the title: "Fruit Link" for "Level 3 - Fruit Link - jane@example.com - Chromium"."""
    parts = [part.strip(" -–—|:·/()[]") for part in _BREAK.split(_ADDRESS.sub("\0", title))]
    names = (part for part in parts if len(part) >= 2 + part.isascii() and not _COUNTER.fullmatch(part))
    return next(names, max(parts, key=len))[:LONGEST_NAME]
