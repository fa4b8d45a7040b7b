"""Failures that a user can act on. Each message names the cause and the next step."""

import math

from bot.language import Text


class BotError(Exception):
    """The base of every error that llk-bot raises on purpose."""

    exit_status = 1

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


class BadInput(BotError):
    """A file, flag or value cannot be used."""

    exit_status = 2


class NoBoard(BotError):
    """The picture holds no board, or there is no such window."""

    exit_status = 3


class Unsupported(BotError):
    """This machine cannot do it: no screen, Wayland, a missing permission."""

    exit_status = 4


def check_seconds(flag: str, seconds: float | None) -> None:
    if seconds is not None and not (math.isfinite(seconds) and seconds >= 0):
        raise BadInput(Text("{flag} takes a number of seconds, 0 or more.", flag=flag))
