"""Finding a board again by its own tiles, after it has moved, been resized or spread beyond its grid."""

from __future__ import annotations

import math
from dataclasses import replace
from heapq import nlargest

import numpy as np

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Picture
from bot.player.evidence import MISCOUNT
from bot.vision.detect.by_repeats import widened
from bot.vision.detect.by_templates import ICON_SHARE, SCALES, find_grids
from bot.vision.grid import Grid
from bot.vision.reading import Reading, best_offset
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Observation, Tracker

MOVED = 0.1  # of a cell; less is an error of measurement
AROUND = 3  # cells beyond the grid in which tiles that it missed are looked for


def relocate(picture: Picture, last: Reading, templates: TemplateSet) -> Reading | None:
    """Where the board's tiles stand now. None if they are not in sight, or are still on their old grid.

    The game may have taken a pair meanwhile, or reshuffled.
    """
    kinds = last.board.kinds().keys() & set(templates.kinds.tolist()) - templates.blank_kinds
    if not kinds:
        return None
    count = sum(kind in kinds for _, kind in last.board.items())
    stored = templates.only_kinds(kinds).stored()
    for share in (1.0, ICON_SHARE):
        for grid in find_grids(picture, stored, last.grid.pitch, SCALES, share):
            if np.allclose(grid.pitch, last.grid.pitch, rtol=0.015):  # a few tiles measure it less well
                grid = replace(grid, pitch=last.grid.pitch)
            grid = widened(grid, picture)
            seen = Tracker(grid, templates).observe(picture)
            if not seen.tiles and count > MISCOUNT:  # the light may have changed as well
                seen = Tracker(grid, templates.retinted(seen.patches)).observe(picture)
            tiles = dict(seen.tiles)
            (rows, cols), agreeing = best_offset(last.board, tiles)
            moved = grid.part(-rows, -cols, last.grid.rows, last.grid.cols)
            if len(tiles) > count + MISCOUNT:
                return None  # a new deal
            if agreeing >= max(2, min(0.75 * count, count - 2)):
                return Reading(moved, last.board) if _has_moved(last, moved) else None
            if len(tiles) >= 2 and not _has_moved(last, _beside(grid, last.grid)):
                return None  # they are covered or rearranged, which the tracker can follow
            # At another size, two of them may be the stars of a dialog.
            if len(tiles) >= max(2 if grid.has_pitch(last.grid.pitch) else 4, count - MISCOUNT):
                tiles |= _blanks_in(seen, last.board)
                board = Board.of([[EMPTY] * grid.cols] * grid.rows).changed(tiles)
                return Reading(grid, board).reframed(tiles)
    return None


def tiles_around(picture: Picture, grid: Grid, templates: TemplateSet) -> list[Cell]:
    """Cells just outside the grid that show a known tile."""
    wide = grid.grown(AROUND, AROUND).within(picture)
    cells = (grid.cell_at(wide.center(cell)) for cell in Tracker(wide, templates).observe(picture).tiles)
    return [(r, c) for r, c in cells if not (0 <= r < grid.rows and 0 <= c < grid.cols)]


def _blanks_in(seen: Observation, board: Board) -> dict[Cell, int]:
    """The likeliest cells for the board's blanks. A pale hole can look like one, so they are counted."""
    blanks: dict[Cell, int] = {}
    for kind in seen.templates.blank_kinds & board.kinds().keys():
        scores = {cell: seen.score(cell, kind) for cell in seen.cells if seen.present(cell, kind)}
        blanks |= dict.fromkeys(nlargest(len(board.kinds()[kind]), scores, key=scores.__getitem__), kind)
    return blanks


def _beside(lattice: Grid, other: Grid) -> Grid:
    """The cells of the lattice that lie nearest to the other grid's."""
    return lattice.part(*lattice.cell_at(other.first_center), other.rows, other.cols)


def _has_moved(last: Reading, grid: Grid) -> bool:
    cells = (cell for cell, kind in last.board.items() if kind > 0)
    return max(math.dist(grid.center(c), last.grid.center(c)) for c in cells) > MOVED * min(grid.pitch)
