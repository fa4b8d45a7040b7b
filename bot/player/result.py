"""How a game ended."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from bot.devices.protocol import GameClosed, Stopped
from bot.errors import NoBoard
from bot.language import Text
from bot.language.problem import Problem, code_of


class Outcome(StrEnum):
    CLEARED = "cleared"
    STUCK = "stuck"
    LOST_GAME = "lost-game"
    NO_BOARD = "no-board"
    TIMEOUT = "timeout"
    STOPPED = "stopped"
    DRY_RUN = "dry-run"

    @property
    def exit_status(self) -> int:
        return {Outcome.CLEARED: 0, Outcome.DRY_RUN: 0, Outcome.NO_BOARD: 3, Outcome.STOPPED: 130}.get(
            self, 1
        )


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    reason: str
    levels: int = 0  # cleared
    pairs: int = 0
    clicks: int = 0
    tiles_left: int = 0
    shift: str | None = None  # None if it was not learnt, or if no rule fits
    seconds: float = 0.0
    lost: int = 0  # levels

    @property
    def code(self) -> str:
        """Of the reason. It is empty after a win or a dry run."""
        return code_of(self.reason)


class Ended(Exception):
    """Ends the game from any depth of the loop."""

    def __init__(self, outcome: Outcome, reason: str) -> None:
        super().__init__(reason)
        self.outcome = outcome
        self.reason = reason


class Defeat(Ended):
    """The game says that the level is lost."""

    def __init__(self, reason: str) -> None:
        super().__init__(Outcome.LOST_GAME, reason)


ENDINGS = Ended, NoBoard, GameClosed, Stopped, KeyboardInterrupt


def explain_ending(ending: Ended | NoBoard | GameClosed | Stopped | KeyboardInterrupt) -> tuple[Outcome, str]:
    match ending:
        case Ended():
            return ending.outcome, ending.reason
        case NoBoard():
            return Outcome.NO_BOARD, ending.message
        case GameClosed():
            return Outcome.LOST_GAME, ending.message
        case Stopped():
            return Outcome.STOPPED, ending.message
    return Outcome.STOPPED, Problem("stopped", Text("Stopped by Ctrl-C."))
