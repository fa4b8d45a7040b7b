"""The search of a whole picture: each likely pitch is tried, and the most convincing board wins."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from bot.pixels import Picture
from bot.vision.cells import CellTable
from bot.vision.detect.evidence import STRICT_FILL, weigh_evidence
from bot.vision.detect.phase import off_center, place_grid
from bot.vision.detect.pitch import MIN_PITCH, find_pitches
from bot.vision.detect.repeats import find_repeats
from bot.vision.grid import Grid
from bot.vision.twins import Twins, find_twins

SEARCH_PIXELS = 2_400_000  # a larger picture is shrunk to look for repeats; 1080p is not
CONVINCING = 5.0  # evidence after which only a board of larger tiles is worth a look
MAX_OFF_CENTER = 0.04  # of a cell
MAX_CELLS = 700  # looked at round a board


@dataclass(frozen=True)
class Find:
    table: CellTable
    twins: Twins
    evidence: float

    @property
    def merit(self) -> float:
        """Of two boards, the player's own is the larger. The other is an opponent's, or a preview."""
        return math.sqrt(self.evidence * self.twins.cells.sum()) * min(self.table.grid.pitch)


def find_board(picture: Picture) -> Find | None:
    if min(picture.shape[:2]) < MIN_PITCH:
        return None
    shrink, best = shrink_for(picture), None
    # Tiles too small for the first scale show at a finer one, and large soft ones at a coarser.
    for factor in (shrink, 2 * shrink if shrink == 1 else shrink // 2):
        best = _search(picture, factor, best)
        if best and best.evidence >= CONVINCING:
            break
    return best


def shrink_for(picture: Picture) -> int:
    return math.ceil(math.sqrt(picture.shape[0] * picture.shape[1] / SEARCH_PIXELS))


def _search(picture: Picture, shrink: int, best: Find | None) -> Find | None:
    support = 0.0
    for pitch, repeats in find_pitches(find_repeats(picture, shrink)):
        support = max(support, repeats.weight.sum())
        if best and best.evidence >= CONVINCING:
            larger = min(pitch) > 1.2 * min(best.table.grid.pitch)
            if not larger or repeats.weight.sum() < 0.15 * support:
                break
        if grid := place_grid(picture, pitch, repeats):
            found = _examine(picture, grid)
            if found.merit > (best.merit if best else 0):
                best = found
    return best


def _examine(picture: Picture, grid: Grid) -> Find:
    """Cut the cells and find their twins. Cut again if the twins show that the grid was badly placed."""
    table = CellTable.cut(picture, widened(grid, picture))
    twins = find_twins(table, table.visible)
    if twins.cells.sum() > STRICT_FILL * table.outline(twins.cells).sum():
        offset = off_center(table.faces[twins.cells], twins.apart)
        wanted = widened(table.grid_of(twins.cells).moved(*(offset * grid.pitch).tolist()), picture)
        at_edge = any(twins.cells[side].any() for side in table.sides(np.ones_like(twins.cells)))
        if np.abs(offset).max() > MAX_OFF_CENTER or (
            at_edge and wanted.box.within(table.grid.box.grown(9, 9)) != wanted.box
        ):
            table = CellTable.cut(picture, wanted)
            twins = find_twins(table, table.visible)
    return Find(table, twins, weigh_evidence(table, twins))


def widened(grid: Grid, picture: Picture) -> Grid:
    """The grid and its surroundings, where an island may lie that no repeat was found in."""
    options = (grid.grown(margin, margin).within(picture) for margin in range(10, 1, -1))
    wide = next((each for each in options if each.rows * each.cols <= MAX_CELLS), grid.grown(2, 2))
    return wide if wide.rows and wide.cols else grid
