"""A message about what has gone wrong: a code for programs and the guide, a cause, and a next step."""

from __future__ import annotations

from typing import Self

from bot.language import Text


class Problem(Text):
    """As a string it is the cause and the terminal's advice. The guide's table lists every code."""

    code: str
    cause: str
    advice: Text | None
    app_advice: Text | None  # where `advice` names a flag or a command

    def __new__(cls, code: str, cause: str, advice: Text | None = None, in_app: Text | None = None) -> Self:
        text = _joined(cause, advice)
        problem = super().__new__(cls, text.template, **text.values)
        problem.code, problem.cause, problem.advice, problem.app_advice = code, cause, advice, in_app
        return problem

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, object]]:
        return (self.code,), {"cause": self.cause, "advice": self.advice, "in_app": self.app_advice}


def code_of(message: str | None) -> str:
    """Empty if it is no problem."""
    return message.code if isinstance(message, Problem) else ""


def for_app(message: str) -> str:
    """With the app's advice in place of the terminal's, also in the messages that it quotes."""
    if isinstance(message, Problem):
        return _joined(for_app(message.cause), message.app_advice or message.advice)
    if isinstance(message, Text):
        quoted = {name: for_app(each) for name, each in message.values.items() if isinstance(each, Text)}
        return Text(message.template, **message.values | quoted)
    return message


def _joined(cause: str, advice: Text | None) -> Text:
    if advice:
        return Text("{cause} {advice}", cause=cause, advice=advice)
    return cause if isinstance(cause, Text) else Text("{cause}", cause=cause)
