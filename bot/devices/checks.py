"""What `llk doctor` finds out about a device."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bot.errors import BotError
from bot.language import Text


class Check(NamedTuple):
    name: str
    status: Literal["ok", "warning", "failed", "skipped"]  # play works with a warning, but not with a failure
    message: str


def in_turn(names: Sequence[str], checks: Iterator[Check]) -> list[Check]:
    """One check for each name. Those that a failure leaves no way to make are skipped."""
    made: list[Check] = []
    try:
        for check in checks:
            made.append(check)
    except BotError as error:
        made.append(Check(names[len(made)], "failed", error.message))
    return made + [Check(name, "skipped", Text("Not tried.")) for name in names[len(made) :]]
