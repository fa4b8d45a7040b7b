"""Messages as the app shows them."""

from __future__ import annotations

import re
from collections.abc import Callable

from bot.language import Text, say
from bot.language.problem import for_app

APP_TITLE = Text("llk-bot: LianLianKan player")

HEADLINES: dict[str | None, Text] = {
    "cleared": Text("Cleared!"),
    "stopped": Text("Stopped"),
    "timeout": Text("Time is up"),
    "stuck": Text("It got stuck"),
    "lost-game": Text("It lost sight of the game"),
    "no-board": Text("It found no board to play"),
    "dry-run": Text("Dry run."),
}

_UNBROKEN = re.compile(r"[“（]*(?:[!-~]+|.)[，。：；？！、”）…]* *")


def plainly(message: str) -> str:
    """In the person's language, and with the app's advice."""
    return say(for_app(message))


def headline(outcome: str | None) -> Text:
    return HEADLINES.get(outcome, Text("It could not play"))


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
