"""The board: an immutable table of kinds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, product
from typing import TypeAlias

from bot.errors import BadInput
from bot.language import Text

Cell: TypeAlias = tuple[int, int]  # row, column; from 0 at the top left

EMPTY = 0
WALL = -1  # blocks paths and never moves
UNKNOWN = -2  # blocks paths and is never chosen, but slides like a tile

SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))  # the steps from a cell to its neighbours

# The largest games have some 500 cells. A search holds a position for each move, so its memory grows
# with the square of these.
MAX_CELLS = 10_000
MAX_SIDE = 500


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS or max(rows, cols) > MAX_SIDE:
        raise BadInput(
            Text(
                "A board of {rows} rows and {cols} columns is over the limit of {cells} cells, "
                "{side} to a side. Give a smaller one.",
                rows=rows,
                cols=cols,
                cells=MAX_CELLS,
                side=MAX_SIDE,
            )
        )


@dataclass(frozen=True)
class Board:
    """Rows of cells. A cell holds EMPTY, WALL, UNKNOWN or a tile's kind, which is positive."""

    cells: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, rows: Iterable[Iterable[int]]) -> Board:
        cells = tuple(tuple(int(value) for value in row) for row in rows)
        if not cells or not cells[0] or any(len(row) != len(cells[0]) for row in cells):
            raise BadInput(Text("A board needs at least one cell, and rows of equal length."))
        if min(map(min, cells)) < UNKNOWN:
            raise BadInput(Text("A cell is 0 (empty), -1 (wall), -2 (unknown) or a positive kind."))
        return cls(cells)

    @property
    def rows(self) -> int:
        return len(self.cells)

    @property
    def cols(self) -> int:
        return len(self.cells[0])

    @property
    def tile_count(self) -> int:
        return sum(value > 0 for row in self.cells for value in row)

    def __getitem__(self, cell: Cell) -> int:
        return self.cells[cell[0]][cell[1]]

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def items(self) -> Iterator[tuple[Cell, int]]:
        """Every cell with what it holds, in reading order."""
        return zip(_all_cells(self.rows, self.cols), chain.from_iterable(self.cells), strict=True)

    def kinds(self) -> dict[int, list[Cell]]:
        """Where the tiles of each kind stand."""
        places: dict[int, list[Cell]] = {}
        for cell, value in self.items():
            if value > 0:
                places.setdefault(value, []).append(cell)
        return places

    def changed(self, values: Mapping[Cell, int]) -> Board:
        if not values:
            return self
        rows = self.to_lists()
        for (r, c), value in values.items():
            rows[r][c] = value
        return Board(tuple(map(tuple, rows)))

    def without(self, *cells: Cell) -> Board:
        return self.changed(dict.fromkeys(cells, EMPTY))

    def to_lists(self) -> list[list[int]]:
        return [list(row) for row in self.cells]


@lru_cache(maxsize=16)
def _all_cells(rows: int, cols: int) -> tuple[Cell, ...]:
    return tuple(product(range(rows), range(cols)))
