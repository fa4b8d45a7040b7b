"""Messages for users, in English and Simplified Chinese."""

from __future__ import annotations

from typing import Self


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
    """The message as it is shown to the user."""
    return str(message)
