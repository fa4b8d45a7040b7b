"""Putting two screenshots' boards on the same cells, with the same number for the same kind.

Each is read by itself, so it numbers its own kinds and leaves out its empty edges. And a person's
screenshots are seldom cropped alike.
"""

from __future__ import annotations

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Picture
from bot.player.core.causes import as_shown, counts
from bot.vision.cells import cut_cells
from bot.vision.reading import Detection, Reading, best_offset, match_numbers
from bot.vision.sight import Sight
from bot.vision.templates import SIDE, TemplateSet

SAME_ICON = 0.65  # edge correlation; a copy that is scaled, or cut a pixel or two aside, still scores more
SAME_ART = 0.5  # the share of tiles that must have been in the earlier picture


def followed(earlier: Detection, picture: Picture) -> Reading | None:
    """What is left of the earlier board, on its grid. A few tiles are too few to be read by themselves."""
    if picture.shape != earlier.picture.shape or not earlier.reading.board.tile_count:
        return None
    seen = Sight(earlier.reading.grid, TemplateSet.cut(earlier)).see(picture, (0, 0), 0.0)
    board = as_shown(earlier.reading.board, seen)
    gone = counts(earlier.reading.board) - counts(board)
    credible = not counts(board) - counts(earlier.reading.board) and all(n % 2 == 0 for n in gone.values())
    return Reading(earlier.reading.grid, board) if board.tile_count and credible else None


def aligned(earlier: Detection, later: Detection) -> tuple[Board, Reading] | None:
    """The earlier board and the later reading, both on a grid that holds the two. None if the art differs."""
    if (new := _renumbered(earlier, later)) is None:
        return None
    old, (row, col) = earlier.reading.board, _offset(earlier, later, new.board)
    before = Reading(new.grid.part(-row, -col, old.rows, old.cols), old)
    return before.spanning(new.grid).board, new.spanning(before.grid)


def _renumbered(earlier: Detection, later: Detection) -> Reading | None:
    board, grid = later.reading.board, later.reading.grid
    if not (board.tile_count and earlier.reading.board.tile_count):
        return None
    # Two readings of one lattice may centre it a few pixels apart, so the earlier centres are tried too.
    offset = earlier.reading.grid.offset_of(grid)
    grids = [earlier.reading.grid.part(*offset, grid.rows, grid.cols), grid] if offset else [grid]
    templates, first_free = TemplateSet.cut(earlier), max(earlier.reading.board.kinds()) + 1
    votes = max((_votes(templates, later.picture, Reading(each, board)) for each in grids), key=len)
    unmatched = [(kind, EMPTY) for kind in board.kinds()]
    named = Reading(grid, board).renumbered(match_numbers([*votes, *unmatched], first_free))
    known = sum(0 < kind < first_free for _, kind in named.board.items())
    return named if known >= SAME_ART * board.tile_count else None


def _votes(templates: TemplateSet, picture: Picture, reading: Reading) -> list[tuple[int, int]]:
    """Each kind with the earlier one that it looks like, if any. The nearest come first, and so win a tie."""
    claims = []
    for kind, cells in reading.board.kinds().items():
        patches = cut_cells(picture, reading.grid, SIDE, cells)
        distances = templates.distances(patches).min(axis=0)
        nearest = int(distances.argmin())
        if templates.correlations(patches)[:, nearest].max() >= SAME_ICON:
            claims.append((float(distances[nearest]), kind, int(templates.kinds[nearest])))
    return [(kind, earlier) for _, kind, earlier in sorted(claims)]


def _offset(earlier: Detection, later: Detection, new: Board) -> Cell:
    """Where the later board's first cell lies: by pixels if they can tell, or else where most tiles agree."""
    old = earlier.reading.board
    same_frame = earlier.picture.shape == later.picture.shape
    offset = earlier.reading.grid.offset_of(later.reading.grid) if same_frame else None
    if offset and (new.rows, new.cols) != (old.rows, old.cols):
        return offset
    (row, col), _ = best_offset(old, {cell: kind for cell, kind in new.items() if kind > 0})
    spare_rows, spare_cols = (
        old.rows - new.rows,
        old.cols - new.cols,
    )  # the smaller must lie within the larger
    return sorted((0, row, spare_rows))[1], sorted((0, col, spare_cols))[1]
