"""What a replay comes to, whether of a recording or of screenshots. The terminal, page and GIF show this."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from bot.matcher.board import Cell
from bot.matcher.rules import Move
from bot.pixels import Box, Picture
from bot.player.result import Result
from bot.vision.reading import Reading


class Phase(StrEnum):
    READING = "reading"
    PLANNING = "planning"
    CLICKING = "clicking"
    GAME = "game"
    RETRYING = "retrying"
    WAITING = "waiting"


@dataclass(frozen=True)
class Scene:
    """A frame that was acted on."""

    reading: Reading | None
    number: int  # of the move that is made here, or is due
    move: Move | None = None
    name: str | None = None  # a screenshot's file
    time: float | None = None
    view: Box | None = None  # the part that was looked at; the rest of the picture is older
    read_afresh: bool = False  # since the last move, so that its grid and its kinds may be new
    retries: int = 0
    notes: tuple[str, ...] = ()
    spent: Mapping[Phase, float] = field(default_factory=dict)  # seconds
    further_moves: tuple[Move, ...] = ()  # made on this same frame, where frames are slow

    @property
    def moves(self) -> tuple[Move, ...]:
        return (self.move, *self.further_moves) if self.move else ()


@dataclass(frozen=True)
class Difference:
    kind: Literal["reading", "decision", "outcome", "label", "impossible"]
    move: int  # from 1
    frame: int  # from 1
    recorded: str
    now: str
    message: str
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class ReplayReport:
    name: str
    scenes: tuple[Scene, ...]
    pictures: Callable[[], Iterator[Picture]]  # one for each scene, made only when it is asked for
    moves: int  # pairs that went
    differences: tuple[Difference, ...]
    caveats: tuple[str, ...] = ()  # what was not compared, and why
    title: str | None = None  # of the game's window
    skin: str | None = None
    result: Result | None = None
