"""Messages as the app shows them. Many were worded for the terminal."""

from __future__ import annotations

import re
from collections.abc import Callable

from bot.language import Text, say

APP_TITLE = Text("llk-bot: LianLianKan player")

_SENTENCE_END = re.compile(r"(?<=\. )|(?<=。)")
_COMMAND = re.compile(r"(?<![\w-])--[a-z]|(?<![A-Za-z/\\.])llk [a-z]|Ctrl-C")
_UNBROKEN = re.compile(r"[“（]*(?:[!-~]+|.)[，。：；？！、”）…]* *")


def plainly(message: str) -> str:
    """In the person's language, without the later sentences that tell what to type, and without lists."""
    first, *rest = _SENTENCE_END.split(say(message).partition("\n")[0])
    return "".join([first, *(sentence for sentence in rest if not _COMMAND.search(sentence))]).strip()


def broken(chinese: str, fits: Callable[[str], bool]) -> str:
    """Tk would end a line at its last space, however early that comes, or start one with a full stop."""
    lines = []
    for paragraph in chinese.split("\n"):
        lines.append("")
        for piece in _UNBROKEN.findall(paragraph):
            if lines[-1] and not fits(lines[-1] + piece):
                lines.append("")
            lines[-1] += piece
    return "\n".join(lines)


def shortened(text: str, length: int) -> str:
    """Any web page may choose a window's title, so it is also made one printable line."""
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split())
    return line if len(line) <= length else line[: length - 1] + "…"
