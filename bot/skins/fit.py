"""Laying a skin on a picture: the board that its tiles make, and how much of that board it knows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.language import Text
from bot.matcher.board import WALL, Board
from bot.pixels import Picture
from bot.skins.cells import are_blank, part_of
from bot.skins.field import OVERHANG, reframed
from bot.skins.known import match_cells
from bot.skins.pairing import pairing_doubts
from bot.skins.quarry import Quarry
from bot.skins.search import is_own_size, lattices
from bot.skins.skin import MAX_SIDE, Skin
from bot.skins.strangers import settle_strangers
from bot.vision.grid import Grid
from bot.vision.reading import Doubt, Reading

REACH = 4  # cells beyond the tiles first found, and beyond the field, in which more are looked for
USUAL_FIELD = 16  # cells on a side, for a skin that does not say
CONVINCING = 12  # known tiles, after which no other scale is tried
CLOSE_CALL = 1.25  # a tile is in doubt if another kind is nearly as near as its own
CORE_TRIM = 10  # leaves the middle half of a cell, which a sprite with no frame covers
CORE_GAIN = 1.2  # times as many known tiles, for which middles are preferred
MOSTLY = 0.6  # the share of known tiles at which a skin is taken to be the game's


@dataclass(frozen=True)
class Fit:
    reading: Reading
    skin: Skin
    known: int  # tiles and walls that the skin has
    drawn: int  # those of them that are not blank

    def explains(self, board: Board) -> bool:
        return self.known >= MOSTLY * int(np.count_nonzero(board.cells))

    def overrules(self, plain: Reading) -> bool:
        """Whether this is to be believed, however much a skinless reading differs."""
        all_known = self.known >= max(CONVINCING, self.reading.board.tile_count)
        return self.reading.sure and (all_known or not plain.sure)

    @property
    def mostly_known(self) -> bool:
        return self.explains(self.reading.board)


def fit_skin(picture: Picture, skin: Skin, cell_size: float | None = None) -> Fit | None:
    """As `best_fit`. If whole tiles leave gaps, it tries their middles, which no background changes."""
    if not skin.art.kinds:
        return None
    fit = best_fit(picture, [Quarry(skin)], cell_size)
    if fit and fit.reading.sure and fit.known >= fit.reading.board.tile_count:
        return fit
    convinced = fit and fit.known >= CONVINCING
    cored = best_fit(
        picture,
        [Quarry(skin, trim=CORE_TRIM)],
        min(fit.reading.grid.pitch) if fit and convinced else cell_size,
    )
    # Middles alone may confuse look-alikes, so they must find many that whole tiles did not.
    gains = cored and cored.mostly_known and cored.known >= CORE_GAIN * (fit.known if fit else 0)
    return cored if cored and gains and cored.reading.sure else fit


def best_fit(picture: Picture, quarries: Sequence[Quarry], cell_size: float | None = None) -> Fit | None:
    """The board with most known tiles. `cell_size` is the shorter side of a cell, if that is known."""
    best: Fit | None = None
    for quarry, grid in lattices(picture, quarries, cell_size):
        fit = fit_on(picture, quarry, widened(grid, quarry.skin, picture))
        # Blank tiles alone prove little, as any pale corner is like one at some scale.
        telling, own_size = fit.drawn >= 2, is_own_size(quarry, grid)
        if (telling or own_size) and fit.known > (best.known if best else 1) and fit.reading.board.tile_count:
            best = replace(fit, reading=trimmed(fit.reading))
            certain = fit.known >= CONVINCING or (fit.reading.sure and own_size)
            if certain and telling and fit.mostly_known and not cell_size:
                break
    return best


def find_skin_grid(picture: Picture, skin: Skin, cell_size: float | None = None) -> Grid | None:
    """Where the skin's tiles stand, if any do."""
    fit = fit_skin(picture, skin, cell_size)
    return fit.reading.grid if fit else None


def fit_on(picture: Picture, quarry: Quarry, grid: Grid) -> Fit:
    """What the skin makes of exactly these cells."""
    skin, matches = quarry.skin, match_cells(picture, quarry, grid)
    kinds = settle_strangers(picture, matches, skin)
    kinds[np.isin(kinds, list(skin.walls))] = WALL
    board = Board.of(kinds.reshape(grid.rows, grid.cols).tolist())
    doubts = pairing_doubts(board, skin)
    close = (matches.kinds > 0) & (kinds > 0) & (matches.rivals < CLOSE_CALL * matches.distances)
    if cells := tuple(divmod(int(index), grid.cols) for index in np.flatnonzero(close)):
        doubts.append(Doubt(Text("Some tiles look like two of the skin's kinds."), cells))
    known = matches.cells[matches.kinds > 0]
    return Fit(Reading(grid, board, tuple(doubts)), skin, len(known), int((~are_blank(known)).sum()))


def widened(grid: Grid, skin: Skin, picture: Picture) -> Grid:
    """All the cells of this lattice on which the board may lie."""
    spans = []
    for axis, count, field in ((1, grid.rows, skin.rows), (0, grid.cols, skin.cols)):
        reach = REACH + max(0, (field or USUAL_FIELD) - count)
        start, end = (at / grid.pitch[axis] for at in (grid.first_center[axis], picture.shape[1 - axis]))
        first = max(-reach, math.ceil(0.5 - OVERHANG - start))
        last = min(count - 1 + reach, math.floor(end - start - 0.5 + OVERHANG))
        spans.append((first, min(max(last - first + 1, 1), MAX_SIDE)))
    (top, rows), (left, cols) = spans
    return part_of(grid, (top, left), rows, cols)


def trimmed(reading: Reading) -> Reading:
    """The reading less its empty outer rows and columns."""
    (top, bottom), (left, right) = (
        (int(at.min()), int(at.max())) for at in np.array(reading.board.cells).nonzero()
    )
    return reframed(reading, (top, left), bottom - top + 1, right - left + 1)
