"""What every cell of a grid holds, which cells are covered, and the reasons to doubt it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.language import Text
from bot.matcher.board import UNKNOWN, Board
from bot.pixels import Floats, Indices, Mask
from bot.vision.background import find_occupied
from bot.vision.cells import CellTable, subset
from bot.vision.cluster import Kinds, group, sort_kinds
from bot.vision.metrics import REACH, body_shares, halved
from bot.vision.reading import Doubt, Reading
from bot.vision.redraw import out_of_measure, overlooked, split_off
from bot.vision.tiles import STRONG_ICON, THIN, Twins, find_unpaired
from bot.vision.walls import look_like_walls, stand_apart

FEW_TILES = 8  # with fewer, chance may explain both their spacing and their counts
SPARE_BLANKS = 2  # more than the largest kind has; beyond that they are holes in a ruled board

SHADE = 8  # colours this close are one colour
SPECK = 0.005  # a shade with less of a side is a star or a letter, not the background
FOREIGN_SHARE = 0.3  # of a cell's middle; a pointer or a link line takes less


@dataclass(frozen=True)
class Survey:
    table: CellTable
    tiles: Mask
    kinds: Kinds  # of the tiles
    unsettled: Mask  # cells that may be taken or empty
    coverable: Mask | bool = True  # False where a cell is known to be empty

    @classmethod
    def of(cls, table: CellTable, twins: Twins, allowed: Mask) -> Survey:
        """Complete the twins with the other tiles among the allowed cells."""
        framed, backed, tinted, blank = find_unpaired(table, twins, allowed)
        most = group(twins.apart).sizes.max() if twins.cells.any() else 0
        blanks = blank & (blank.sum() <= most + SPARE_BLANKS)
        occupied = find_occupied(table, twins, allowed)
        evident = twins.cells | framed | backed | tinted | blanks
        tiles = evident | occupied.cells
        kinds = sort_kinds(table.faces[tiles])
        # Tiles are even in number, so one odd cell needs more proof than several do.
        several = kinds.odd.sum() > 1
        proven = twins.cells | framed | occupied.cells | (backed & several)
        near = table.outline(twins.cells | blanks, margin=1 if several else 0)
        scenery = subset(tiles, kinds.sizes == 1) & ~(proven & near)
        tiles, kinds = tiles & ~scenery, kinds.only(~scenery[tiles])
        if tiles.any() and (missed := overlooked(table, tiles, kinds, allowed)).any():
            tiles, kinds = tiles | missed, sort_kinds(table.faces[tiles | missed])
        if tiles.any():
            faces = table.faces[tiles]
            kinds = replace(kinds, close=kinds.close | split_off(faces, kinds) | out_of_measure(faces, kinds))
        return cls(table, tiles, kinds, occupied.unsettled & ~evident & table.outline(tiles))

    @cached_property
    def covered(self) -> Mask:
        return _find_covered(self.table, self.tiles, self.kinds) & self.coverable

    def reading(self, outline: Mask) -> Reading:
        """The reading of a rectangle of cells that holds all the tiles."""
        numbers: dict[int, int] = {}
        values = np.where(self.covered, UNKNOWN, 0)
        values[self.tiles] = [numbers.setdefault(label, len(numbers) + 1) for label in self.kinds.labels]
        places = self.table.places - self.table.places[outline][0]
        grid = self.table.grid_of(outline)
        doubts = (
            Doubt(reason, tuple((row, col) for row, col in places[cells].tolist()))
            for reason, cells in self._doubts()
            if cells.any()
        )
        board = Board.of(values[outline].reshape(grid.rows, grid.cols))
        return Reading(grid, board, tuple(doubts))

    def _doubts(self) -> list[tuple[Text, Mask]]:
        odd = self.kinds.odd & (not self._only_walls_are_odd())
        alone = odd & (self.kinds.sizes == 1)
        return [
            (Text("Something covers part of the board."), self.covered),
            (Text("Some plain or faint cells may be taken or empty."), self.unsettled),
            (Text("Some tiles have no twin."), subset(self.tiles, alone)),
            (Text("Some kinds have an odd number of tiles."), subset(self.tiles, odd & ~alone)),
            (Text("Some tiles are too alike to tell apart."), subset(self.tiles, self.kinds.close)),
        ]

    def _only_walls_are_odd(self) -> bool:
        """Walls come in any number. But before a busy picture, a single one may be a part of that."""
        table, kinds = self.table, self.kinds
        if not kinds.odd.any():
            return True
        faces, ground = table.faces[self.tiles], table.icon[table.outline(self.tiles, margin=1) & ~self.tiles]
        is_busy = np.quantile([0, *ground], 0.9) > STRONG_ICON * np.median(table.icon[self.tiles])
        is_solid = (bodies := body_shares(halved(faces))) > THIN * np.median(bodies)
        walls = stand_apart(faces, kinds.labels) & is_solid & (kinds.sizes > is_busy)
        return bool(walls[kinds.odd].all())


def _find_covered(table: CellTable, tiles: Mask, kinds: Kinds) -> Mask:
    """The gaps in the board that hide tiles.

    A hole may show anything, so looks alone cannot tell. But hidden tiles leave kinds odd, in about the
    number that chance predicts, and what hides them has colours that the board's surroundings lack.
    """
    gaps = table.outline(tiles) & table.visible & ~tiles
    if not kinds.odd.any() or not gaps.any() or tiles.sum() < FEW_TILES:
        return np.zeros_like(tiles)
    odd = kinds.count(kinds.odd & ~look_like_walls(table.faces[tiles], kinds.labels))  # any number may be
    foreign = subset(gaps, _foreign_shares(table, tiles, gaps) > FOREIGN_SHARE)
    beside = np.abs(table.places[tiles] - table.places[foreign][:, None]).sum(axis=2) == 1
    if foreign.sum() == 1 and beside.sum() < 3:  # a cloud, in a corner that the board lacks
        return np.zeros_like(tiles)
    count = kinds.count()
    expected = count / 2 * (1 - math.exp(-2 * foreign.sum() / count))
    return foreign & (odd > 0.3 * expected)


def _foreign_shares(table: CellTable, tiles: Mask, gaps: Mask) -> Floats:
    """The share of each gap whose colour is not the background's. That shows on most sides of the board."""
    sides = [side & table.visible for side in table.sides(table.outline(tiles, margin=1))]
    palettes = [_palette(table.faces[side & ~table.outline(tiles)]) for side in sides]
    background = np.sum(palettes, axis=0) >= 2
    return np.asarray(1 - background[_shades(table.faces[gaps])].mean(axis=1))


def _palette(faces: Floats) -> Mask:
    """Which shades the cells show, or nearly show."""
    counts = np.zeros((256 // SHADE,) * 3, int)
    np.add.at(counts, _shades(faces), 1)
    present = counts > SPECK * counts.sum()
    for axis in range(3):
        present = present | np.roll(present, 1, axis) | np.roll(present, -1, axis)
    return np.asarray(present)


def _shades(faces: Floats) -> tuple[Indices, ...]:
    return tuple(np.moveaxis(faces[:, REACH < 0.3].astype(int) // SHADE, -1, 0))
