"""What a recording is made of: the loop's calls to its device and its reports, in order."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Protocol, TypeAlias

from bot.matcher.rules import Move
from bot.pixels import Box, Picture, Point
from bot.player.events import (
    BoardChanged,
    Event,
    Finished,
    LevelCleared,
    LevelFound,
    MoveChosen,
    Noticed,
    PairGone,
    Planned,
    Retried,
)
from bot.vision.reading import Reading


class Patch(Protocol):
    """A rectangle of the game's area that has changed."""

    @property
    def box(self) -> Box: ...

    @property
    def change(self) -> Picture:
        """The old pixels XOR the new: zero where nothing changed, which compresses to next to nothing."""


@dataclass(frozen=True, slots=True)
class Grab:
    time: float
    box: Box
    area: Box
    patches: tuple[Patch, ...] = ()
    clicked: Point | None = None  # by the person


@dataclass(frozen=True, slots=True)
class Wait:
    seconds: float
    work: int  # steps of the search that were made meanwhile
    time: float | None = None  # when it ended; release 0.1 did not record that


@dataclass(frozen=True)
class Visible:
    """The device's answer on whether another program's window lay over the game."""

    answer: bool


@dataclass(frozen=True)
class Zoom:
    done: bool


@dataclass(frozen=True)
class Click:
    point: Point
    hold: float
    withheld: str | None = None  # the reason, if the device would not click


@dataclass(frozen=True)
class Hover:
    point: Point


@dataclass(frozen=True)
class Halt:
    """In place of a call that failed: the game was closed, or else the user stopped it."""

    closed: bool
    message: str


@dataclass(frozen=True)
class Dealt:
    level: int
    reading: Reading


@dataclass(frozen=True)
class Cleared:
    level: int
    shift: str | None


@dataclass(frozen=True)
class Standing:
    """How the game stands, as the loop believes. As a first step, it replaces a lost beginning."""

    level: int = 1
    pairs: int = 0
    reading: Reading | None = None
    move: Move | None = None  # the one under way

    def after(self, step: Step) -> Standing:
        match step:
            case Standing():
                return step
            case Dealt(level, reading):
                return Standing(level, self.pairs, reading)
            case BoardChanged(reading):
                return Standing(self.level, self.pairs, reading)
            case MoveChosen(move):
                return replace(self, move=move)
            case PairGone(_, board):
                return Standing(
                    self.level, self.pairs + 1, self.reading and Reading(self.reading.grid, board)
                )
        return self


Call: TypeAlias = Grab | Wait | Click | Hover | Visible | Zoom | Halt
Remark: TypeAlias = (
    Standing | Dealt | BoardChanged | Planned | MoveChosen | Retried | PairGone | Noticed | Cleared | Finished
)
Step: TypeAlias = Call | Remark


def remark_for(event: Event) -> Remark | None:
    """The part of an event that is kept."""
    match event:
        case LevelFound():
            return Dealt(event.level, event.reading)
        case LevelCleared():
            return Cleared(event.level, event.rules.shift)
    return event if isinstance(event, Remark) else None
