"""Weighing a fresh reading, made in mid-game, against the board that has been tracked."""

from __future__ import annotations

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, WALL
from bot.pixels import Picture
from bot.player.deal import is_readable, without_obstacles
from bot.player.evidence import (
    MISCOUNT,
    NEW_DEAL,
    counts,
    dimmed,
    is_fainter_than_tiles,
    rearranged,
    whole_pairs,
)
from bot.vision.classify import has_tile_colours
from bot.vision.detect.by_repeats import widened
from bot.vision.reader import read_board, read_grid
from bot.vision.reading import Detection, Reading
from bot.vision.tracker import Observation

FULL = 24  # tiles
MOST_SCALE = 3.0  # between a maximised window and a small one


def is_credible(found: Detection, known: Reading, seen: Observation, last_resort: bool) -> bool:
    """With the game partly covered, a reading finds part of the board, or an opponent's miniature."""
    reading = found.reading
    scale = reading.grid.pitch[0] / known.grid.pitch[0]
    fewer = known.board.tile_count - reading.board.tile_count
    if (
        not (is_readable(reading) or is_readable(without_obstacles(found)))
        or not 1 / MOST_SCALE <= scale <= MOST_SCALE
    ):
        return False
    under_dialog = dimmed(seen, rearranged(seen, known.board))
    if last_resort and not under_dialog:
        return fewer <= reading.board.tile_count
    # A dialog over a board that is still full would hide more than a pair.
    miscounted = reading.sure and fewer <= 2 and reading.board.tile_count >= FULL
    if fewer > 0 and known.grid.offset_of(reading.grid) and under_dialog and not miscounted:
        return False
    # A doubtful reading is worse than what has been tracked so far, unless it is of a new deal.
    return fewer <= (MISCOUNT if reading.sure else -NEW_DEAL)


def with_lost_blanks(fresh: Reading, known: Reading, seen: Observation) -> Reading:
    """Put back the blanks that are still in sight. Among a few tiles on a pale ground, they read as holes."""
    if not known.grid.offset_of(fresh.grid):
        return fresh
    board, cells = fresh.board, dict(fresh.board.items())
    for kind in seen.templates.blank_kinds & known.board.kinds().keys():
        blanks = [fresh.grid.cell_at(known.grid.center(c)) for c in seen.cells if seen.matches(c, kind)]
        if len(blanks) == counts(known.board)[kind] and all(cells.get(cell) == EMPTY for cell in blanks):
            board = board.changed(dict.fromkeys(blanks, max(counts(board), default=0) + 1))
    return replace(fresh, board=board)


def unread_tiles(
    picture: Picture, known: Reading, seen: Observation, first_look: Observation
) -> Reading | None:
    """Twins on the lattice of a board that is clear by our count."""
    grid = known.grid
    wide = read_grid(picture, widened(grid, picture))
    inside = wide.reframed(
        [wide.grid.cell_at(grid.center(c)) for c in ((0, 0), (grid.rows - 1, grid.cols - 1))]
    )
    # Beyond the grid, scenery repeats by chance, so what lies there must pass for a board by itself.
    if wide.board.tile_count - inside.board.tile_count >= NEW_DEAL:
        with suppress(NoBoard):
            if is_readable(found := read_board(picture)):
                if grid.has_pitch(found.grid.pitch):
                    return found.spanning(grid)
                # The first rows of a slow deal do not tell how far apart its rows are.
                if any(map(partial(math.isclose, rel_tol=0.03), found.grid.pitch, grid.pitch)):
                    return found
    # A hole that has been seen to open, or shows only scenery, is no tile, however like another it is.
    # But a tile may have slid into a cell that has changed.
    holes = [
        cell
        for cell, before in first_look.cells.items()
        if is_fainter_than_tiles(seen, cell)
        or not (seen.resembles(cell, before) or has_tile_colours(seen.cells[cell].patch, seen.templates))
    ]
    rest = inside.board.without(*holes).changed({c: WALL for c, kind in known.board.items() if kind == WALL})
    left = {cell for cell, kind in known.board.items() if kind > 0}
    is_news = any(kind > 0 and cell not in left for cell, kind in rest.items())
    return Reading(grid, rest) if is_news and whole_pairs(counts(rest)) else None


def new_numbers(known: Reading, fresh: Reading) -> dict[int, int]:
    """For the kinds that stand in the same places in both readings, their numbers in the fresh one."""
    kinds = {tuple(cells): kind for kind, cells in fresh.board.kinds().items()}
    places = {
        kind: tuple(fresh.grid.cell_at(known.grid.center(cell)) for cell in cells)
        for kind, cells in known.board.kinds().items()
    }
    return {kind: kinds[cells] for kind, cells in places.items() if cells in kinds}
