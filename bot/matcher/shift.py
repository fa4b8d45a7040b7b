"""How tiles slide after a pair has gone.

A shift is a list of lanes, settled one after another. A lane is a run of cells in a row or a column,
whose tiles slide towards its first cell. Walls stay, and stop them.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from bot.matcher.board import EMPTY, WALL, Board, Cell

Lane: TypeAlias = tuple[Cell, ...]
Lines: TypeAlias = list[Lane]


def _flipped(lines: Lines) -> Lines:
    return [line[::-1] for line in lines]


def _gathered(lines: Lines) -> Lines:
    return _flipped(_split(lines))


def _split(lines: Lines) -> Lines:
    half = len(lines[0]) // 2  # of an odd line, the first half is the shorter
    return [line[:half] for line in lines] + _flipped([line[half:] for line in lines])


def _sheared(lines: Lines) -> Lines:
    half = len(lines) // 2
    return lines[:half] + _flipped(lines[half:])


# Each rule makes its lanes from the rows (left to right) and the columns (top to bottom).
SHIFTS: dict[str, Callable[[Lines, Lines], Lines]] = {
    "none": lambda rows, cols: [],
    "down": lambda rows, cols: _flipped(cols),
    "up": lambda rows, cols: cols,
    "left": lambda rows, cols: rows,
    "right": lambda rows, cols: _flipped(rows),
    "split-x": lambda rows, cols: _split(rows),
    "split-y": lambda rows, cols: _split(cols),
    "gather-x": lambda rows, cols: _gathered(rows),
    "gather-y": lambda rows, cols: _gathered(cols),
    "shear-x": lambda rows, cols: _sheared(rows),
    "shear-y": lambda rows, cols: _sheared(_flipped(cols)),
    "split-xy": lambda rows, cols: _split(rows) + _split(cols),
    "gather-xy": lambda rows, cols: _gathered(rows) + _gathered(cols),
}


@lru_cache(maxsize=64)
def lanes(shift: str, rows: int, cols: int) -> tuple[Lane, ...]:
    """The lanes of a shift on a board of this size, in the order in which they settle."""
    across = [tuple((r, c) for c in range(cols)) for r in range(rows)]
    down = [tuple((r, c) for r in range(rows)) for c in range(cols)]
    return tuple(lane for lane in SHIFTS[shift](across, down) if len(lane) > 1)


def origins(board: Board, shift: str) -> dict[Cell, Cell]:
    """For each cell that is not empty once the tiles have settled, where its content stood before."""
    origin = {cell: cell for cell, value in board.items() if value != EMPTY}
    for lane in lanes(shift, board.rows, board.cols):
        free = 0
        for place, cell in enumerate(lane):
            if board[cell] == WALL:
                free = place + 1
            elif cell in origin:
                origin[lane[free]] = origin.pop(cell)
                free += 1
    return origin


def shifted(board: Board, shift: str) -> Board:
    """The board once its tiles have settled."""
    if not lanes(shift, board.rows, board.cols):
        return board
    rows = [[EMPTY] * board.cols for _ in range(board.rows)]
    for (r, c), source in origins(board, shift).items():
        rows[r][c] = board[source]
    return Board(tuple(map(tuple, rows)))
