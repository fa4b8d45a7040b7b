"""What was seen in one picture, and how to put two readings on the same cells and numbers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import count

from bot.language import Text
from bot.language.numbers import cell_names
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.pixels import Picture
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
        names = cell_names(*self.cells[:MAX_CELLS_NAMED])
        if len(self.cells) > MAX_CELLS_NAMED:
            names += " ..."
        return Text("{reason} Cells, as (row, column) from 1: {names}", reason=self.reason, names=names)


@dataclass(frozen=True)
class Reading:
    grid: Grid
    board: Board
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts

    def at(self, point: tuple[float, float]) -> int:
        """What the reading has at this place in the picture. Beyond its board all is empty."""
        cell = self.grid.cell_at(point)
        return self.board[cell] if cell in self.board else EMPTY

    def moved(self, dx: float, dy: float) -> Reading:
        return replace(self, grid=self.grid.moved(dx, dy))

    def reframed(self, cells: Iterable[Cell]) -> Reading:
        """The reading on the smallest rectangle that holds these cells. Those outside it now are empty."""
        rows, cols = (range(min(line), max(line) + 1) for line in zip(*cells, strict=True))
        values, top, left = dict(self.board.items()), rows[0], cols[0]
        return Reading(
            self.grid.part(top, left, len(rows), len(cols)),
            Board.of([values.get((r, c), EMPTY) for c in cols] for r in rows),
            tuple(replace(d, cells=tuple((r - top, c - left) for r, c in d.cells)) for d in self.doubts),
        )

    def spanning(self, field: Grid) -> Reading:
        """The reading grown to hold another grid too, if that lies on the same lattice."""
        if (first := self.grid.offset_of(field)) is None:
            return self
        last = first[0] + field.rows - 1, first[1] + field.cols - 1
        return self.reframed([(0, 0), (self.grid.rows - 1, self.grid.cols - 1), first, last])

    def renumbered(self, numbers: Mapping[int, int]) -> Reading:
        return replace(self, board=Board.of([numbers.get(v, v) for v in row] for row in self.board.cells))


@dataclass(frozen=True, eq=False)
class Detection:
    """A picture and what it shows."""

    picture: Picture
    reading: Reading


def match_numbers(votes: Iterable[tuple[int, int]], first_free: int) -> dict[int, int]:
    """For each kind of one reading, its number in another. Each cell votes with (this value, that value).

    No two kinds get one number, unless both are walls. Kinds with no match count up from `first_free`.
    For example, [(1, 7), (1, 7), (2, 7), (2, 0)] with 10 free gives {1: 7, 2: 10}.
    """
    counted = Counter(vote for vote in votes if vote[0] > 0)
    numbers: dict[int, int] = {}
    for (kind, other), _ in counted.most_common():
        if kind not in numbers and (
            other == WALL or (0 < other < first_free and other not in numbers.values())
        ):
            numbers[kind] = other
    return numbers | dict(zip(sorted({kind for kind, _ in counted} - numbers.keys()), count(first_free)))


def misread_cells(expected: Reading, found: Reading) -> dict[Cell, int]:
    """The cells of the expected lattice where the other reading differs, and what it has there instead.

    Numbers do not count. An unknown cell may be found to hold anything, and walls to be a kind of their own.
    """
    grid = expected.grid
    cells = {cell for cell, _ in expected.board.items()}
    cells |= {grid.cell_at(found.grid.center(cell)) for cell, value in found.board.items() if value != EMPTY}
    values = {cell: (found.at(grid.center(cell)), expected.at(grid.center(cell))) for cell in sorted(cells)}
    values = {cell: both for cell, both in values.items() if both[1] != UNKNOWN}
    numbers = match_numbers(values.values(), max(expected.board.kinds(), default=0) + 1)
    return {
        cell: numbers.get(new, new) for cell, (new, old) in values.items() if numbers.get(new, new) != old
    }


def best_offset(board: Board, tiles: Mapping[Cell, int]) -> tuple[Cell, int]:
    """The rows and columns to add to the tiles' cells so that most agree with the board, and how many do."""
    places = board.kinds()
    votes = Counter((r - row, c - col) for (row, col), kind in tiles.items() for r, c in places.get(kind, ()))
    return max(votes.items(), key=lambda vote: (vote[1], vote[0] == (0, 0)), default=((0, 0), 0))
