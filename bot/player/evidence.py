"""Weighing a board that the player believes against what a frame shows."""

from __future__ import annotations

from collections import Counter

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.rules import Move
from bot.vision.classify import MIN_MATCH
from bot.vision.tracker import PRESENT, Observation


def contradicts(sight: Observation, board: Board) -> bool:
    """Whether some tile is plainly where the board has another, or none."""
    return any(
        board[cell] not in (kind, WALL) and not sight.matches(cell, board[cell])
        for cell, kind in sight.tiles.items()
    )


def hidden(sight: Observation, board: Board) -> list[Cell]:
    """The board's tiles of which there is no trace."""
    return [cell for cell, kind in board.items() if kind > 0 and not sight.present(cell, kind)]


def veiled(sight: Observation, board: Board) -> bool:
    """Whether most tiles look amiss, as under a dialog that dims the page. A pair may just be selected."""
    amiss = sum(kind > 0 and not sight.matches(cell, kind) for cell, kind in board.items())
    return amiss > max(2, board.tile_count / 2)


def first_in_view(sight: Observation, board: Board, moves: list[Move]) -> Move | None:
    """The first move whose tiles can be clicked. Those that look unusual come last: one may be selected."""
    if veiled(sight, board):
        return None
    plain_first = sorted(
        moves, key=lambda m: not all(sight.matches(cell, board[cell]) for cell in (m.a, m.b))
    )
    return next(
        (m for m in plain_first if all(sight.clickable(cell, board[cell]) for cell in (m.a, m.b))), None
    )


def lone_hidden(sight: Observation, board: Board) -> Cell | None:
    """Tiles go in pairs, so one that alone is out of sight is most likely selected, and past knowing."""
    cells = hidden(sight, board)
    return cells[0] if len(cells) == 1 else None


def half_in_view(sight: Observation, board: Board, moves: list[Move]) -> Move | None:
    """The first move that one click would make, if the tile that is out of sight is selected."""
    lone = None if veiled(sight, board) else lone_hidden(sight, board)
    return next(
        (m for m in moves if {c for c in (m.a, m.b) if not sight.clickable(c, board[c])} == {lone}), None
    )


def faint_pair(sight: Observation, board: Board, earlier: Observation) -> dict[Cell, int]:
    """Two blanks, or a tile and its selected twin, where the board has none. A dialog would show more.

    Bare figures on a new part of the background look unusual too. They count if they are as they were in
    the `earlier` sight, unlike a last pair that is frozen under a dimmed page.
    """

    def has_stood(cell: Cell, kind: int) -> bool:
        unchanged = cell in earlier.cells and not sight.differs(earlier, cell)
        return unchanged and sight.score(cell, kind) >= MIN_MATCH

    for kind in sorted(set(sight.templates.kinds.tolist()) - {EMPTY}):
        cells = [cell for cell, content in board.items() if content == EMPTY and sight.present(cell, kind)]
        if len(cells) == 2 and any(sight.matches(cell, kind) or has_stood(cell, kind) for cell in cells):
            return dict.fromkeys(cells, kind)
    return {}


def with_selected(sight: Observation, board: Board, seen: Board) -> Board:
    """A tint may hide a blank, and a backing a figure. If one is short, it is back, or is where it was."""
    free = [cell for cell, content in seen.items() if content in (EMPTY, UNKNOWN)]
    short = counts(board) - counts(seen)
    for kind in (*sight.templates.blank_kinds, *(short if short.total() == 1 else ())):
        places = [c for c in free if sight.matches(c, kind)] or [c for c in free if board[c] == kind]
        if len(places) == 1 and counts(seen)[kind] % 2:
            return seen.changed({places[0]: kind})
    return seen


def counts(board: Board) -> Counter[int]:
    return Counter(kind for _, kind in board.items() if kind > 0)


def rearranged(sight: Observation, board: Board) -> Board:
    """The tiles that the frame shows, wherever they are; the board says which ones to look for."""
    cells = {cell: WALL if kind == WALL else EMPTY for cell, kind in board.items()}
    for cell, kind in sight.tiles.items():
        cells[cell] = board[cell] if board[cell] == WALL or sight.matches(cell, board[cell]) else kind
    missing = counts(board) - Counter(cells.values())
    traces = [
        (sight.score(cell, kind), board[cell] == kind, cell, kind)
        for cell, content in cells.items()
        if content == EMPTY
        for kind in missing
    ]
    for likeness, _, cell, kind in sorted(traces, reverse=True):
        if likeness >= PRESENT and missing[kind] and cells[cell] == EMPTY:
            cells[cell] = kind
            missing[kind] -= 1
    unknown = {cell: UNKNOWN for cell, kind in board.items() if kind == UNKNOWN and cells[cell] == EMPTY}
    return board.changed(cells | unknown)
