"""What follows a run that was left alone: word of its end, and perhaps sleep or a shutdown."""

from __future__ import annotations

from contextlib import suppress

from bot.devices.notification import notify_desktop
from bot.errors import BadInput
from bot.history import store
from bot.language import Text, say
from bot.language.problem import for_app
from bot.player.result import Outcome, Result

SECONDS_TO_CANCEL = 60
OTHER_RUN = Text("Another run is still playing, so the computer stays on.")


def announce_end(result: Result | None, reason: str) -> None:
    """Not if the person has ended it."""
    if not result or result.outcome not in (Outcome.STOPPED, Outcome.DRY_RUN):
        won = Text("Levels won: {won}.", won=result.levels if result else 0)
        notify_desktop(say(Text("llk-bot has finished")), f"{say(won)} {say(for_app(reason))}")


def announce_need(request: str) -> None:
    notify_desktop(say(Text("llk-bot needs you")), say(for_app(request)))


def was_left_alone(result: Result | None) -> bool:
    """One that was stopped, or never got to play, has its person at the computer."""
    return result is not None and result.outcome is not Outcome.STOPPED and result.clicks > 0


def is_another_playing() -> bool:
    with suppress(BadInput):
        return any(run.outcome is None for run in store.runs())
    return False


def countdown(how: str, seconds: int) -> Text:
    if how == "sleep":
        return Text("The computer goes to sleep in {seconds} s.", seconds=seconds)
    return Text("The computer shuts down in {seconds} s.", seconds=seconds)
