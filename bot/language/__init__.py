"""Messages for users, in English and Simplified Chinese."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path
from typing import Self

from bot.language.choice import wants_chinese


class Text(str):
    """A message that is its English wording, and remembers how it was made so it can be translated.

    JSON and the Python API carry the English; only what is shown to a person goes through `say`.
    """

    template: str
    values: dict[str, object]

    def __new__(cls, template: str, /, **values: object) -> Self:
        text = super().__new__(cls, template.format(**values))
        text.template, text.values = template, values
        return text

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.template,), self.values


def say(message: str) -> str:
    """The message in the user's language. A sentence that the catalogue lacks stays English."""
    if not isinstance(message, Text) or not wants_chinese():
        return str(message)
    values = {
        name: say(value) if isinstance(value, Text) else value for name, value in message.values.items()
    }
    return _chinese().get(message.template, message.template).format(**values)


@cache
def _chinese() -> dict[str, str]:
    catalogue: dict[str, str] = json.loads(Path(__file__).with_name("zh.json").read_text(encoding="utf-8"))
    return catalogue
