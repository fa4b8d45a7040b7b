"""The link rule in its three classic steps: a straight line, one corner, two corners."""

from __future__ import annotations

from enum import Flag, auto
from itertools import pairwise
from typing import TypeAlias

from bot.matcher.board import EMPTY, Board, Cell

Path: TypeAlias = tuple[Cell, ...]  # both ends, and the corners between them


class Border(Flag):
    """The sides on which a path may run outside the board.

    Games allow all or none, but tiles that stop short of a closed field's edge leave some sides open.
    """

    NONE = 0
    TOP = auto()
    BOTTOM = auto()
    LEFT = auto()
    RIGHT = auto()
    ALL = TOP | BOTTOM | LEFT | RIGHT


def find_path(board: Board, a: Cell, b: Cell, border: Border = Border.ALL) -> Path | None:
    """The path with fewest turns from a to b through empty cells, whatever a and b hold."""
    if a == b or a not in board or b not in board:
        return None
    return _straight(board, a, b) or _one_corner(board, a, b) or _two_corners(board, a, b, border)


def sides_used(board: Board, path: Path) -> Border:
    """The sides on which the path leaves the board."""
    rows, cols = {r for r, _ in path}, {c for _, c in path}
    outside = {
        Border.TOP: -1 in rows,
        Border.BOTTOM: board.rows in rows,
        Border.LEFT: -1 in cols,
        Border.RIGHT: board.cols in cols,
    }
    return Border(sum(side.value for side, used in outside.items() if used))


def cells_crossed(path: Path) -> list[Cell]:
    """The cells that the path runs through, corners included and ends left out."""
    return [cell for start, end in pairwise(path) for cell in (*_between(start, end), end)][:-1]


def _straight(board: Board, a: Cell, b: Cell) -> Path | None:
    in_line = a[0] == b[0] or a[1] == b[1]
    return (a, b) if in_line and _is_open(board, (a, b)) else None


def _one_corner(board: Board, a: Cell, b: Cell) -> Path | None:
    corners = {(a[0], b[1]), (b[0], a[1])} - {a, b}
    return next(((a, corner, b) for corner in sorted(corners) if _is_open(board, (a, corner, b))), None)


def _two_corners(board: Board, a: Cell, b: Cell, border: Border) -> Path | None:
    """The middle line runs along some row or some column. The shortest path is taken."""
    rows = range(-(Border.TOP in border), board.rows + (Border.BOTTOM in border))
    cols = range(-(Border.LEFT in border), board.cols + (Border.RIGHT in border))
    paths = [(a, (r, a[1]), (r, b[1]), b) for r in rows if r not in (a[0], b[0]) and a[1] != b[1]]
    paths += [(a, (a[0], c), (b[0], c), b) for c in cols if c not in (a[1], b[1]) and a[0] != b[0]]
    return min((path for path in paths if _is_open(board, path)), key=_length, default=None)


def _is_open(board: Board, path: Path) -> bool:
    def empty(cell: Cell) -> bool:
        return cell not in board or board[cell] == EMPTY

    return all(map(empty, path[1:-1])) and all(
        empty(cell) for start, end in pairwise(path) for cell in _between(start, end)
    )


def _between(a: Cell, b: Cell) -> list[Cell]:
    """The cells strictly between two that are in line, from a's end."""
    down, across = (b[0] > a[0]) - (b[0] < a[0]), (b[1] > a[1]) - (b[1] < a[1])
    return [(a[0] + i * down, a[1] + i * across) for i in range(1, _length((a, b)))]


def _length(path: Path) -> int:
    return sum(abs(a[0] - b[0]) + abs(a[1] - b[1]) for a, b in pairwise(path))
