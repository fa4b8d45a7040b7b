"""What stays the same throughout a search: the numbering of cells and tiles, and the lanes."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import groupby
from typing import TypeAlias

from bot.matcher.board import EMPTY, WALL, Board, Cell, check_size
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.shift import lanes

Pair: TypeAlias = tuple[int, int]  # two tiles, by number; the lower comes first

# What a place can hold besides a tile that may be chosen. Those are numbered from FIRST_TILE.
FREE = 0
BLOCKED = 1
FIRST_TILE = 2

WORD_BITS = 64  # a beam holds a row and a column in one word
MOST_PAIRS = 20_000  # a beam tests every pair of like tiles, and with more of them it is slower than a dive


@dataclass(frozen=True)
class Layout:
    """The board with the ring around it. A place is a cell of that frame, numbered in reading order."""

    height: int
    width: int
    start: tuple[int, ...]  # what each place holds before the first move
    families: tuple[tuple[int, ...], ...]  # the tiles that match each other
    lanes: tuple[tuple[int, ...], ...]  # as places, and cut at the walls

    @classmethod
    def of(cls, board: Board, rules: Rules) -> Layout:
        check_size(board.rows, board.cols)
        height, width = board.rows + 2, board.cols + 2

        def place(cell: Cell) -> int:
            return (cell[0] + 1) * width + cell[1] + 1

        start = _frame(height, width, rules.border)
        for cell, value in board.items():
            start[place(cell)] = FREE if value == EMPTY else BLOCKED
        families, tile = [], FIRST_TILE
        for cells in rules.families(board):
            families.append(tuple(range(tile, tile + len(cells))))
            for cell in cells:
                start[place(cell)] = tile
                tile += 1
        runs = [
            tuple(map(place, run))
            for lane in lanes(rules.shift, board.rows, board.cols)
            for is_wall, run in groupby(lane, lambda cell: board[cell] == WALL)
            if not is_wall
        ]
        return cls(height, width, tuple(start), tuple(families), tuple(run for run in runs if len(run) > 1))

    @property
    def tile_count(self) -> int:
        return sum(map(len, self.families))

    @property
    def most_moves(self) -> int:
        """The length of a line that takes every tile but the odd ones."""
        return sum(len(family) // 2 for family in self.families)

    @property
    def suits_beams(self) -> bool:
        pairs = sum(len(family) * (len(family) - 1) // 2 for family in self.families)
        return self.height + self.width < WORD_BITS and pairs <= MOST_PAIRS


def _frame(height: int, width: int, border: Border) -> list[int]:
    """Free places, except on the sides where paths may not run."""
    places = [FREE] * (height * width)
    sides = {
        Border.TOP: range(width),
        Border.BOTTOM: range(len(places) - width, len(places)),
        Border.LEFT: range(0, len(places), width),
        Border.RIGHT: range(width - 1, len(places), width),
    }
    for side, ring in sides.items():
        if side not in border:
            for place in ring:
                places[place] = BLOCKED
    return places
