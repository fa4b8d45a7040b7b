"""Putting two screenshots' boards on the same cells, with the same number for the same kind.

Each is read by itself, so it numbers its own kinds and leaves out its empty edges. And a person's
screenshots are seldom cropped alike.
"""

from __future__ import annotations

from itertools import count, product

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Picture
from bot.player.evidence import counts, rearranged
from bot.player.seeking import Sighting
from bot.replay.compare import lattice_offset
from bot.vision.grid import Grid
from bot.vision.reading import Reading
from bot.vision.tracking.patches import cut_patches
from bot.vision.tracking.templates import Templates
from bot.vision.tracking.tracker import Tracker

SAME_FIGURE = 0.65  # likeness; a copy that is scaled, or cut a pixel or two aside, still scores more
SAME_ART = 0.5  # the share of tiles that must have been in the earlier picture


def followed(earlier: Sighting, picture: Picture) -> Reading | None:
    """What is left of the earlier board, on its grid. A few tiles are too few to be read by themselves."""
    if picture.shape != earlier.picture.shape or not earlier.reading.board.tile_count:
        return None
    sight = Tracker(earlier.reading.grid, Templates.cut(earlier.picture, earlier.reading)).see(picture)
    board = rearranged(sight, earlier.reading.board)
    gone = counts(earlier.reading.board) - counts(board)
    credible = not counts(board) - counts(earlier.reading.board) and all(n % 2 == 0 for n in gone.values())
    return Reading(earlier.reading.grid, board) if board.tile_count and credible else None


def aligned(earlier: Sighting, later: Sighting) -> tuple[Board, Reading] | None:
    """The earlier board and the later reading, both on a grid that holds the two. None if the art differs."""
    old, new = earlier.reading.board, _renumbered(earlier, later)
    if new is None:
        return None
    row, col = _offset(earlier, later, new)
    top, left = min(0, row), min(0, col)
    rows, cols = max(old.rows, row + new.rows) - top, max(old.cols, col + new.cols) - left
    grid = later.reading.grid.part(top - row, left - col, rows, cols)
    return _placed(old, (-top, -left), grid), Reading(grid, _placed(new, (row - top, col - left), grid))


def _renumbered(earlier: Sighting, later: Sighting) -> Board | None:
    board, grid = later.reading.board, later.reading.grid
    if not (board.tile_count and earlier.reading.board.tile_count):
        return None
    # Two readings of one lattice may centre it a few pixels apart, so the earlier centres are tried too.
    offset = lattice_offset(earlier.reading.grid, grid)
    grids = [earlier.reading.grid.part(*offset, grid.rows, grid.cols), grid] if offset else [grid]
    templates = Templates.cut(earlier.picture, earlier.reading)
    names = max((_namesakes(templates, later.picture, Reading(each, board)) for each in grids), key=len)
    if sum(kind in names for _, kind in board.items()) < SAME_ART * board.tile_count:
        return None
    spare = count(max(templates.kinds) + 1)
    names |= {kind: next(spare) for kind in board.kinds() if kind not in names}
    return board.changed({cell: names[kind] for cell, kind in board.items() if kind > 0})


def _namesakes(templates: Templates, picture: Picture, reading: Reading) -> dict[int, int]:
    """The earlier number of each kind that has one. Where two kinds claim a number, the nearer gets it."""
    claims = []
    for kind, cells in reading.board.kinds().items():
        patches = cut_patches(picture, reading.grid, cells)
        distances = templates.distance(patches).min(axis=0)
        nearest = int(distances.argmin())
        if templates.likeness(patches)[:, nearest].max() >= SAME_FIGURE:
            claims.append((float(distances[nearest]), templates.kinds[nearest], kind))
    winners = {old: new for _, old, new in sorted(claims, reverse=True)}
    return {new: old for old, new in winners.items()}


def _offset(earlier: Sighting, later: Sighting, new: Board) -> Cell:
    """Where the later board's first cell lies: by pixels if they can tell, or else where most tiles agree."""
    old = earlier.reading.board
    same_frame = earlier.picture.shape == later.picture.shape
    offset = lattice_offset(earlier.reading.grid, later.reading.grid) if same_frame else None
    if offset and (new.rows, new.cols) != (old.rows, old.cols):
        return offset

    def agreement(offset: Cell) -> int:
        cells = (((row + offset[0], col + offset[1]), kind) for (row, col), kind in new.items() if kind)
        return sum(cell in old and old[cell] == kind for cell, kind in cells)

    spare = (old.rows - new.rows, old.cols - new.cols)
    rows, cols = (range(min(0, room), max(0, room) + 1) for room in spare)
    return max([*([offset] if offset else []), *product(rows, cols)], key=agreement)


def _placed(board: Board, at: Cell, grid: Grid) -> Board:
    blank = Board.of([[EMPTY] * grid.cols] * grid.rows)
    return blank.changed({(row + at[0], col + at[1]): kind for (row, col), kind in board.items()})
