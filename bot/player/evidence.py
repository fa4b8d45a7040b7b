"""Weighing a board that the player believes against what a frame shows."""

from __future__ import annotations

from collections import Counter

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.rules import Move
from bot.vision.tracking.sight import STILL_THERE, Sight
from bot.vision.tracking.tracker import PLAIN_LIKENESS


def contradicts(sight: Sight, board: Board) -> bool:
    """Whether some tile is plainly where the board has another, or none."""
    return any(
        board[cell] not in (kind, WALL) and not sight.shows(cell, board[cell])
        for cell, kind in sight.tiles.items()
    )


def hidden(sight: Sight, board: Board) -> list[Cell]:
    """The board's tiles of which there is no trace."""
    return [cell for cell, kind in board.items() if kind > 0 and not sight.holds(cell, kind)]


def veiled(sight: Sight, board: Board) -> bool:
    """Whether most tiles look amiss, as under a dialog that dims the page. A pair may just be selected."""
    amiss = sum(kind > 0 and not sight.shows(cell, kind) for cell, kind in board.items())
    return amiss > max(2, board.tile_count / 2)


def first_in_view(sight: Sight, board: Board, moves: list[Move]) -> Move | None:
    """The first move whose tiles can be clicked. Those that look unusual come last: one may be selected."""
    if veiled(sight, board):
        return None
    plain_first = sorted(moves, key=lambda m: not all(sight.shows(cell, board[cell]) for cell in (m.a, m.b)))
    return next(
        (m for m in plain_first if all(sight.exposes(cell, board[cell]) for cell in (m.a, m.b))), None
    )


def lone_hidden(sight: Sight, board: Board) -> Cell | None:
    """Tiles go in pairs, so one that alone is out of sight is most likely selected, and past knowing."""
    cells = hidden(sight, board)
    return cells[0] if len(cells) == 1 else None


def half_in_view(sight: Sight, board: Board, moves: list[Move]) -> Move | None:
    """The first move that one click would make, if the tile that is out of sight is selected."""
    lone = None if veiled(sight, board) else lone_hidden(sight, board)
    return next(
        (m for m in moves if {c for c in (m.a, m.b) if not sight.exposes(c, board[c])} == {lone}), None
    )


def faint_pair(sight: Sight, board: Board, earlier: Sight) -> dict[Cell, int]:
    """Two blanks, or a tile and its selected twin, where the board has none. A dialog would show more.

    Bare figures on a new part of the background look unusual too. They count if they are as they were in
    the `earlier` sight, unlike a last pair that is frozen under a dimmed page.
    """

    def has_stood(cell: Cell, kind: int) -> bool:
        unchanged = cell in earlier.cells and not sight.differs(earlier, cell)
        return unchanged and sight.likeness(cell, kind) >= PLAIN_LIKENESS

    for kind in sight.templates.kinds:
        cells = [cell for cell, content in board.items() if content == EMPTY and sight.holds(cell, kind)]
        if len(cells) == 2 and any(sight.shows(cell, kind) or has_stood(cell, kind) for cell in cells):
            return dict.fromkeys(cells, kind)
    return {}


def with_selected(sight: Sight, board: Board, seen: Board) -> Board:
    """A tint may hide a blank, and a backing a figure. If one is short, it is back, or is where it was."""
    free = [cell for cell, content in seen.items() if content in (EMPTY, UNKNOWN)]
    short = counts(board) - counts(seen)
    for kind in (*sight.templates.blank, *(short if short.total() == 1 else ())):
        places = [c for c in free if sight.shows(c, kind)] or [c for c in free if board[c] == kind]
        if len(places) == 1 and counts(seen)[kind] % 2:
            return seen.changed({places[0]: kind})
    return seen


def counts(board: Board) -> Counter[int]:
    return Counter(kind for _, kind in board.items() if kind > 0)


def rearranged(sight: Sight, board: Board) -> Board:
    """The tiles that the frame shows, wherever they are; the board says which ones to look for."""
    cells = {cell: WALL if kind == WALL else EMPTY for cell, kind in board.items()}
    for cell, kind in sight.tiles.items():
        cells[cell] = board[cell] if board[cell] == WALL or sight.shows(cell, board[cell]) else kind
    missing = counts(board) - Counter(cells.values())
    traces = [
        (sight.likeness(cell, kind), board[cell] == kind, cell, kind)
        for cell, content in cells.items()
        if content == EMPTY
        for kind in missing
    ]
    for likeness, _, cell, kind in sorted(traces, reverse=True):
        if likeness >= STILL_THERE and missing[kind] and cells[cell] == EMPTY:
            cells[cell] = kind
            missing[kind] -= 1
    unknown = {cell: UNKNOWN for cell, kind in board.items() if kind == UNKNOWN and cells[cell] == EMPTY}
    return board.changed(cells | unknown)
