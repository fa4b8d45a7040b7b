"""Weighing the board that the player keeps against what a frame shows. Nothing here has any state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from functools import partial
from statistics import median

import numpy as np

from bot.matcher.board import EMPTY, SIDES, UNKNOWN, WALL, Board, Cell
from bot.pixels import Floats
from bot.vision.classify import EDGES_SHOW, MIN_MATCH, Match
from bot.vision.metrics import thickness
from bot.vision.templates import edge_directions, face
from bot.vision.tracker import Observation

MISCOUNT = 4  # tiles that may go without our seeing it
NEW_DEAL = 6  # so many tiles in cells that were empty are a new deal's
FAINT = 0.6
ALL_EDGES = 0.85  # of edge correlation, which proves even a thin icon
STAYING = 0.3  # of edge correlation: a tile is likelier to be the one that was there
MORE_EDGES = 0.1  # of a cell's samples


def counts(board: Board) -> Counter[int]:
    return Counter(kind for _, kind in board.items() if kind > 0)


def whole_pairs(tiles: Counter[int]) -> bool:
    return not any(count % 2 for count in tiles.values())


def contradicts(seen: Observation, board: Board) -> bool:
    """Whether some tile is plainly where the board has another, or none."""
    return any(
        board[cell] not in (kind, WALL) and not seen.matches(cell, board[cell])
        for cell, kind in seen.tiles.items()
    )


def hidden(seen: Observation, board: Board) -> list[Cell]:
    """The board's tiles that the frame does not show."""
    return [cell for cell, kind in board.items() if kind > 0 and not seen.present(cell, kind)]


def lone_hidden(seen: Observation, board: Board) -> Cell | None:
    """Tiles go in pairs, so a single hidden one is most likely selected. A highlight can defeat matching."""
    cells = hidden(seen, board)
    return cells[0] if len(cells) == 1 else None


def dimmed(seen: Observation, board: Board) -> bool:
    """Whether most tiles are off colour, as under a dimming dialog.

    Two may just be selected. Of the last few, one may be while the thin icons of a pair fit badly.
    """
    altered = sum(kind > 0 and not seen.matches(cell, kind) for cell, kind in board.items())
    return altered > max(3, board.tile_count / 2) or altered == board.tile_count == 3


def scene_changed(seen: Observation, before: Observation, board: Board) -> bool:
    """Whether another page or a new deal has replaced the board, or it lies frozen under a dialog."""
    dealt = sum(board[cell] == EMPTY for cell in seen.tiles)
    # Sparks change many cells too, but they dim no tile.
    if dealt >= NEW_DEAL or any(board[cell] == kind for cell, kind in seen.tiles.items()):
        return dealt >= NEW_DEAL
    changed = sum(
        not seen.resembles(cell, match) for cell, match in before.cells.items() if seen.differs(before, cell)
    )
    return changed > max(NEW_DEAL, len(seen.cells) / 2)


def is_drawn_on(seen: Observation, before: Observation, cell: Cell) -> bool:
    """Whether a cell has many more edges than it had. Neither a tint nor a tile's going adds any."""
    return _edge_share(seen.cells[cell].patch) > _edge_share(before.cells[cell].patch) + MORE_EDGES


def is_fainter_than_tiles(seen: Observation, cell: Cell) -> bool:
    """Whether a cell shows far less than the game's tiles do, as clouds, hills and a line of text do."""
    tiles, patch = seen.templates.patches[seen.templates.kinds > 0], seen.cells[cell].patch
    few_edges = _edge_share(face(patch)) < FAINT * median(map(_edge_share, face(tiles)))
    return few_edges or bool(thickness(patch[None])[0] < FAINT * np.median(thickness(tiles)))


def may_be_tile(seen: Observation, cell: Cell) -> bool:
    """Whether a cell that matches no template shows enough for a tile."""
    return not (seen.looks_empty(cell) or is_fainter_than_tiles(seen, cell))


def has_outline(seen: Observation, cell: Cell) -> bool:
    """Whether a cell has the outline of a blank, which is all that shows of one under a highlight or text."""
    templates = seen.templates
    return bool(templates.outlined(templates.correlations(seen.cells[cell].patch[None])[0]).any())


def _edge_share(patch: Floats) -> float:
    return float(np.square(edge_directions(patch[None])).sum(axis=-1).mean())


def vacated(
    seen: Observation, before: Observation, board: Board, cells: Collection[Cell], holes: Mapping[Cell, Match]
) -> bool:
    """Whether these cells are seen to be empty. `board` is what else should show.

    A cell must look like a hole or, on a background that differs from cell to cell, have neighbours that all
    look as they should. Whatever covered it would reach at least one of them.
    """

    def as_expected(cell: Cell) -> bool:
        if cell not in board or cell in cells:
            return True
        if board[cell] > 0:
            return seen.clickable(cell, board[cell])
        return seen.resembles(cell, holes[cell]) if cell in holes else not is_drawn_on(seen, before, cell)

    return all(
        seen.looks_empty(cell) or all(as_expected((cell[0] + r, cell[1] + c)) for r, c in SIDES)
        for cell in cells
    )


def rearranged(seen: Observation, board: Board) -> Board:
    """The tiles that the frame shows, wherever they are. The board says which ones to look for."""
    cells = {cell: WALL if kind == WALL else EMPTY for cell, kind in board.items()}
    for cell, kind in seen.tiles.items():
        cells[cell] = board[cell] if board[cell] == WALL or seen.matches(cell, board[cell]) else kind
    missing = counts(board) - Counter(cells.values())
    # Edges find a tile under a tint, and colours one before a busy background, which has edges of its own.
    likely = [
        c
        for c, content in cells.items()
        if content == EMPTY and any(seen.score(c, k) >= EDGES_SHOW for k in missing)
    ]
    by_colour = seen.through(likely)
    traces = [
        (by_colour.matches(cell, kind) + seen.score(cell, kind) + STAYING * (board[cell] == kind), cell, kind)
        for cell in likely
        for kind in missing
        if seen.present(cell, kind) or (board[cell] != EMPTY and by_colour.matches(cell, kind))
    ]
    for _, cell, kind in sorted(traces, reverse=True):
        if missing[kind] and cells[cell] == EMPTY:
            cells[cell] = kind
            missing[kind] -= 1
    unknown = {cell: UNKNOWN for cell, kind in board.items() if kind == UNKNOWN and cells[cell] == EMPTY}
    return board.changed(cells | unknown)


def with_selected(seen: Observation, board: Board, shown: Board) -> Board:
    """Put back a tile that its highlight hides, which shows as a kind that is one short.

    A blank is also put back where a cell matches it, since `rearranged` only looks for as many as it expects.
    """
    free = [cell for cell, content in shown.items() if content in (EMPTY, UNKNOWN)]
    short = counts(board) - counts(shown)
    for kind in (*seen.templates.blank_kinds, *(short if short.total() == 1 else ())):
        places = [c for c in free if seen.matches(c, kind)] or [c for c in free if board[c] == kind]
        if len(places) == 1 and counts(shown)[kind] % 2:
            return shown.changed({places[0]: kind})
    return shown


def faint_pair(seen: Observation, board: Board, earlier: Observation) -> dict[Cell, int]:
    """Two blanks, or a tile and its selected twin, where the board has none. A dialog would show more.

    Bare icons on a new part of the background look unusual too. They count if they are as they were in the
    `earlier` frame, unlike a last pair that is frozen under a dimmed page.
    """

    def has_stood(cell: Cell, kind: int) -> bool:
        unchanged = cell in earlier.cells and not seen.differs(earlier, cell)
        return unchanged and seen.score(cell, kind) >= MIN_MATCH

    for kind in sorted(set(seen.templates.kinds.tolist()) - {EMPTY}):
        cells = [cell for cell, content in board.items() if content == EMPTY and seen.present(cell, kind)]
        if len(cells) == 2 and any(seen.matches(cell, kind) or has_stood(cell, kind) for cell in cells):
            return dict.fromkeys(cells, kind)
    return {}


def untracked(seen: Observation, board: Board) -> dict[Cell, int]:
    """The cells with a tile's edges where the board has none. After a resize their colours may not match."""
    kinds = set(seen.templates.kinds.tolist()) - seen.templates.blank_kinds - {EMPTY}
    holes = (cell for cell, content in board.items() if content == EMPTY and kinds)
    likeliest = {cell: max(kinds, key=partial(seen.score, cell)) for cell in holes}
    scores = {cell: seen.score(cell, kind) for cell, kind in likeliest.items()}
    return {
        cell: likeliest[cell]
        for cell, score in scores.items()
        if score >= ALL_EDGES or (score >= MIN_MATCH and may_be_tile(seen, cell))
    }
