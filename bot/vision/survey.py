"""What every cell of a grid holds, and the reasons to doubt it."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.language import Text
from bot.matcher.board import UNKNOWN, Board
from bot.vision.arrays import Mask
from bot.vision.covers import find_covered
from bot.vision.field import Field, subset
from bot.vision.grouping import Kinds, group
from bot.vision.kinds import sort_kinds
from bot.vision.loners import find_loners
from bot.vision.reading import Doubt, Reading
from bot.vision.twins import Twins

SPARE_BLANKS = 2  # more than the largest kind has; beyond that they are holes in a ruled board


@dataclass(frozen=True)
class Survey:
    field: Field
    tiles: Mask
    kinds: Kinds  # of the tiles
    covered: Mask

    @classmethod
    def of(cls, field: Field, twins: Twins, allowed: Mask) -> Survey:
        """Complete the twins with the tiles and covers among the allowed cells."""
        loners = find_loners(field, twins, allowed)
        most = group(twins.apart).sizes.max() if twins.cells.any() else 0
        blanks = loners.blank & (loners.blank.sum() <= most + SPARE_BLANKS)
        tiles = twins.cells | loners.framed | loners.papered | loners.redrawn | blanks
        kinds = sort_kinds(field.faces[tiles])
        # Tiles are even in number, so one odd cell needs more proof than several do.
        several = kinds.odd.sum() > 1
        proven = twins.cells | loners.framed | (loners.papered & several)
        near = field.outline(twins.cells, margin=1 if several else 0)
        scenery = subset(tiles, kinds.sizes == 1) & ~(proven & near)
        tiles, kinds = tiles & ~scenery, kinds.only(~scenery[tiles])
        return cls(field, tiles, kinds, find_covered(field, tiles, kinds))

    def reading(self, outline: Mask) -> Reading:
        """The reading of a rectangle of cells that holds all the tiles."""
        numbers: dict[int, int] = {}
        values = np.where(self.covered, UNKNOWN, 0)
        values[self.tiles] = [numbers.setdefault(label, len(numbers) + 1) for label in self.kinds.labels]
        places = self.field.places - self.field.places[outline][0]
        grid = self.field.grid_of(outline)
        doubts = (
            Doubt(reason, tuple((row, col) for row, col in places[cells].tolist()))
            for reason, cells in self._doubts()
            if cells.any()
        )
        board = Board.of(values[outline].reshape(grid.rows, grid.cols))
        return Reading(grid, board, tuple(doubts))

    def _doubts(self) -> list[tuple[Text, Mask]]:
        alone = self.kinds.sizes == 1
        return [
            (Text("Something covers part of the board."), self.covered),
            (Text("Some tiles have no twin."), subset(self.tiles, alone)),
            (Text("Some kinds have an odd number of tiles."), subset(self.tiles, self.kinds.odd & ~alone)),
            (Text("Some tiles are too alike to tell apart."), subset(self.tiles, self.kinds.close)),
        ]
