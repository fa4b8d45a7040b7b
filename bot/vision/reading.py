"""What was seen in one picture."""

from __future__ import annotations

from dataclasses import dataclass

from bot.language import Text
from bot.matcher.board import Board, Cell
from bot.vision.grid import Grid

MAX_CELLS_NAMED = 16  # a longer list is no use to a person; the overlay marks them all


@dataclass(frozen=True)
class Doubt:
    """A reason not to trust a reading. With no cells, it is about the whole board."""

    reason: str
    cells: tuple[Cell, ...] = ()

    @property
    def message(self) -> str:
        """The reason, with the cells that it is about."""
        if not self.cells:
            return self.reason
        names = " ".join(f"[{row}, {col}]" for row, col in self.cells[:MAX_CELLS_NAMED])
        if len(self.cells) > MAX_CELLS_NAMED:
            names += " ..."
        return Text("{reason} Cells, as [row, column] from 0: {names}", reason=self.reason, names=names)


@dataclass(frozen=True)
class Reading:
    grid: Grid
    board: Board
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts
