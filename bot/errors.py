"""Failures that a user can act on. Each message names the cause and the next step."""

import math

from bot.language import Text
from bot.language.problem import code_of


class BotError(Exception):
    """The base of every error that llk-bot raises on purpose."""

    exit_status, _code = 1, "failed"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message, self.code = message, code_of(message) or self._code


class BadInput(BotError):
    """A file, flag or value cannot be used."""

    exit_status, _code = 2, "bad-input"


class NoBoard(BotError):
    """The picture holds no board, or there is no such window."""

    exit_status, _code = 3, "no-board"


class Unsupported(BotError):
    """This machine cannot do it: no screen, Wayland, a missing permission."""

    exit_status, _code = 4, "unsupported"


def check_seconds(flag: str, seconds: float | None) -> None:
    if seconds is not None and not (math.isfinite(seconds) and seconds >= 0):
        raise BadInput(Text("{flag} takes a number of seconds, 0 or more.", flag=flag))
