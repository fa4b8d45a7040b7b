"""What was seen in one picture."""

from __future__ import annotations

from dataclasses import dataclass

from bot.matcher.board import Board, Cell
from bot.vision.grid import Grid


@dataclass(frozen=True)
class Doubt:
    """A reason not to trust a reading. With no cells, it is about the whole board."""

    reason: str
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Reading:
    grid: Grid
    board: Board
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts
