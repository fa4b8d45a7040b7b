"""Finding a known board again, after it has moved, been resized, spread beyond its grid, or been tinted."""

from __future__ import annotations

import math
from dataclasses import replace
from functools import partial

import numpy as np

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Picture
from bot.vision.classify import MIN_MATCH, has_tile_colours
from bot.vision.detect.by_repeats import widened
from bot.vision.detect.by_templates import ICON_SHARE, SCALES, find_grids
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Reading, best_offset
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Tracker

MOVED = 0.1  # of a cell; less is an error of measurement
AROUND = 3  # cells beyond the grid in which tiles that it missed are looked for
UNSEEN = 4  # tiles that may have gone, or be hidden, as the board moves


def relocate(picture: Picture, last: Reading, templates: TemplateSet) -> Reading | None:
    """Where the board stands now. None if its tiles are not in sight, or are still on their old grid."""
    kinds = last.board.kinds().keys() & set(templates.kinds.tolist()) - templates.blank_kinds
    count = sum(kind in kinds for _, kind in last.board.items())
    for share in (1.0, ICON_SHARE) if kinds else ():
        for grid in find_grids(picture, templates.only_kinds(kinds).stored(), last.grid.pitch, SCALES, share):
            if np.allclose(grid.pitch, last.grid.pitch, rtol=0.015):  # a few tiles measure it less well
                grid = replace(grid, pitch=last.grid.pitch)
            grid = widened(grid, picture)
            seen = Tracker(grid, templates).observe(picture)
            # Edges tell a tile in another light, under a coat, or before another part of the ground.
            likeliest = {cell: max(kinds, key=partial(seen.score, cell)) for cell in seen.cells}
            tiles = {cell: kind for cell, kind in likeliest.items() if seen.score(cell, kind) >= MIN_MATCH}
            tiles |= seen.tiles
            (rows, cols), agreeing = best_offset(last.board, tiles)
            if len(tiles) > count + UNSEEN:
                return None  # a new deal
            if agreeing >= max(2, min(0.75 * count, count - 2)):
                moved = grid.part(-rows, -cols, last.grid.rows, last.grid.cols)
                return Reading(moved, last.board) if _has_moved(last, moved) else None
            beside = grid.part(*grid.cell_at(last.grid.first_center), last.grid.rows, last.grid.cols)
            if len(tiles) >= 2 and not _has_moved(last, beside):
                return None  # they are covered or rearranged
            # At another size, two of them may be the stars of a dialog.
            if len(tiles) >= max(2 if grid.has_pitch(last.grid.pitch) else 4, count - UNSEEN):
                blanks = {
                    c: k
                    for k in templates.blank_kinds & last.board.kinds().keys()
                    for c in seen.cells
                    if seen.matches(c, k)
                }
                tiles = blanks | tiles
                return Reading(grid, Board.of([[EMPTY] * grid.cols] * grid.rows).changed(tiles)).reframed(
                    tiles
                )
    return None


def tiles_around(picture: Picture, grid: Grid, templates: TemplateSet) -> list[Cell]:
    """Cells just outside the grid that show a known tile."""
    wide = grid.grown(AROUND, AROUND).within(picture)
    seen = Tracker(wide, templates).observe(picture)
    cells = (grid.cell_at(wide.center(cell)) for cell, match in seen.cells.items() if match.kinds)
    return [(r, c) for r, c in cells if not (0 <= r < grid.rows and 0 <= c < grid.cols)]


def renewed(old: TemplateSet, found: Detection) -> TemplateSet:
    """At another size or in another light, the tiles that are in sight make better templates."""
    grid, board = found.reading.grid, found.reading.board
    seen = Tracker(grid, old).observe(found.picture)
    sure = {cell: kind for cell, kind in board.items() if kind > 0 and seen.clickable(cell, kind)}
    # A blank has no icon to outlast the change, and would later be taken for a hole.
    for kind in old.blank_kinds & board.kinds().keys() - set(sure.values()):
        blank = old.retinted(seen.patches).only_kinds([kind])
        sure |= {c: kind for c in board.kinds()[kind] if has_tile_colours(seen.cells[c].patch, blank)}
    if not sure:
        return old
    shown = Reading(grid, board.without(*dict(board.items())).changed(sure))
    return TemplateSet.cut(Detection(found.picture, shown)) + old.only(~np.isin(old.kinds, [*sure.values()]))


def _has_moved(last: Reading, grid: Grid) -> bool:
    cells = (cell for cell, kind in last.board.items() if kind > 0)
    return max(math.dist(grid.center(c), last.grid.center(c)) for c in cells) > MOVED * min(grid.pitch)
