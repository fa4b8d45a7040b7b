"""What the loop reports as it goes. The terminal, the recorder and the report listen.

An event is about the last frame that was grabbed.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.matcher.search import Plan
from bot.pixels import Picture
from bot.player.core.timing import Pace
from bot.player.result import Result
from bot.player.rules import LearnedRules
from bot.screens.routes import Change
from bot.skins.skin import Skin
from bot.vision.reading import Reading


@dataclass(frozen=True)
class NothingInSight:
    """A look for the first board has found none."""


@dataclass(frozen=True)
class GameFound:
    """Once, just before the first level is."""

    title: str | None
    skin: Skin | None
    was_played: bool = False  # a level of it has been won before, so it is on no probation


@dataclass(frozen=True)
class LevelFound:
    level: int  # from 1
    picture: Picture  # the game's whole area
    reading: Reading


@dataclass(frozen=True)
class BoardChanged:
    """The screen disagreed with the plan, and the board (perhaps the grid too) was taken from it."""

    reading: Reading


@dataclass(frozen=True)
class Planned:
    """Only in a dry run: the line that would have been played."""

    plan: Plan


@dataclass(frozen=True)
class MoveChosen:
    move: Move


@dataclass(frozen=True)
class Retried:
    """The chosen pair did not go, and is being clicked again."""

    move: Move


@dataclass(frozen=True)
class PairGone:
    move: Move
    board: Board  # as it now stands


@dataclass(frozen=True)
class Noticed:
    """Something that the user may want to know, or to act on."""

    message: str


@dataclass(frozen=True)
class ButtonWanted(Noticed):
    """Play waits for the person to press a button in the game. A frame's `clicked` tells which it was."""


@dataclass(frozen=True)
class Pressed(Noticed):
    """The bot has pressed one of the game's buttons."""


@dataclass(frozen=True)
class FramesSaved(Noticed):
    """After a failure."""

    folder: Path


@dataclass(frozen=True)
class WinTakenBack:
    """The level that was reported cleared has been followed by the game's word of a defeat."""


@dataclass(frozen=True)
class LevelLost(Noticed):
    """The game has announced a defeat, or the level cannot be finished."""


@dataclass(frozen=True)
class StepsLearnt:
    """The person's presses have led to a board, or a press has cost something. The skin is not yet saved."""

    change: Change


@dataclass(frozen=True)
class PaceLearnt:
    """Lost clicks have shown what the game needs. The skin has that pace now, and is not yet saved."""

    skin: Skin


@dataclass(frozen=True)
class LevelCleared:
    level: int
    rules: LearnedRules
    pace: Pace
    obstacles: Mapping[Cell, str]  # by where they stood in the deal, as a skin names them


@dataclass(frozen=True)
class Finished:
    result: Result


Event: TypeAlias = (
    NothingInSight
    | GameFound
    | LevelFound
    | BoardChanged
    | Planned
    | MoveChosen
    | Retried
    | PairGone
    | Noticed
    | StepsLearnt
    | PaceLearnt
    | LevelCleared
    | WinTakenBack
    | Finished
)
Listener: TypeAlias = Callable[[Event], None]
