"""What one frame says of each cell, as numbers. The player's core sees this, and no pixels."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Floats, Indices, Mask
from bot.vision.classify import is_bare, is_fainter_than_tiles
from bot.vision.tracker import CHANGED, Observation

# Support is a log-likelihood against "something else lies there", so 0 tells nothing.
SURE = 6.0  # the cell looks just as its content usually does
AS_DEALT = 5.5  # it looks just as it did when it was read as that tile
CLEAR = 4.0  # all of a tile's edges show, in any colours; or most of a known hole
FAINT = 1.5  # half of a tile's edges show; or nothing known does, which is how a new hole looks

MOST_OVERLAID = 6  # cells under a clock or a line of figures; more lie under a dialog
TOAST = 4.5  # seconds; what hides tiles for longer is no passing message


@dataclass(frozen=True, eq=False)
class Evidence:
    """Each array has the board's shape. Frames in which no cell has changed share their arrays."""

    time: float  # that the frame shows
    support: Floats  # for each content, by its number on a board: [row, col, EMPTY], [row, col, kind]
    tiles: Indices  # the kinds that show beyond doubt, and else EMPTY
    drawn_on: Mask  # the cell has been seen empty, and looks otherwise now
    changed_at: Floats
    usual_at: Floats  # when the cell last had a known look; infinite while it has one
    cells: Observation
    version: int = 0  # goes up when the arrays change

    def of(self, board: Board) -> Floats:
        """The support for what this board has in each cell."""
        content = as_array(board)
        return np.asarray(self.support[(*_places(content.shape), content)])

    def missing(self, board: Board) -> Mask:
        """The board's tiles that do not show."""
        return np.asarray((as_array(board) > 0) & (self.of(board) < FAINT))

    def unusual(self, board: Board) -> Mask:
        """The board's tiles that do not look as usual, whether they show or not."""
        return np.asarray((as_array(board) > 0) & (self.of(board) < SURE))

    def contradictions(self, board: Board) -> Mask:
        """The cells that plainly show another tile than the board has."""
        return np.asarray((self.tiles > 0) & (as_array(board) >= EMPTY) & (self.of(board) < SURE))

    def amiss(self, board: Board) -> Mask:
        """The cells that something may lie over, if the board is right."""
        return np.asarray(self.missing(board) | (self.drawn_on & (as_array(board) == EMPTY)))

    def is_dimmed(self, board: Board) -> bool:
        """Whether most of the board has changed its look. Of a few tiles, the holes must have too."""
        content, unusual, plain = as_array(board), self.unusual(board).sum(), np.count_nonzero(self.tiles)
        count, usual = np.sum(content > 0), np.sum((content >= EMPTY) & (self.of(board) >= SURE))
        if 2 * plain > count or (plain and count <= 4):  # in whatever places they stand
            return False
        return bool(
            2 * unusual >= count and unusual + np.sum(self.drawn_on[content == EMPTY]) > max(usual, 4)
        )

    def is_clickable(self, board: Board, cell: Cell) -> bool:
        """Whether a tile shows whole, or lies under something small that stays, as a clock does."""
        if self.support[cell][board[cell]] >= AS_DEALT or self.cells.clickable(cell, board[cell]):
            return True
        lasting, missing = self.usual_at < self.time - TOAST, self.missing(board)
        is_there = not missing[cell] or (missing.sum() == 1 and self.support[cell][EMPTY] < CLEAR)
        is_small = np.sum(lasting & (as_array(board) > 0) & (self.of(board) < CLEAR)) <= MOST_OVERLAID
        return bool(lasting[cell] and is_there and is_small and not around(missing & ~lasting)[cell])

    def differs(self, earlier: Evidence, cell: Cell) -> bool:
        return self.cells.differs(earlier.cells, cell)

    def is_marked(self, earlier: Evidence, cell: Cell) -> bool:
        """Whether a cell has changed from side to side. A neighbour's highlight changes only a strip."""
        if not self.differs(earlier, cell):
            return False
        change = np.abs(self.cells.cells[cell].patch - earlier.cells.cells[cell].patch).max(axis=2) > CHANGED
        return bool(np.ptp(np.argwhere(change), axis=0).min() > len(change) / 2)

    def is_plainer(self, earlier: Evidence, cell: Cell, kind: int) -> bool:
        """Whether a tile is nearer its template than it was, as when it loses a mark."""
        if not self.is_marked(earlier, cell):
            return False
        usual = self.cells.templates.patches[self.cells.templates.kinds == kind]
        now, then = (
            np.abs(usual - each.cells.cells[cell].patch).sum(axis=(1, 2, 3)).min() for each in (self, earlier)
        )
        return bool(now < then)

    def is_bare(self, earlier: Evidence, cell: Cell) -> bool:
        """Whether a cell shows only the ground on which its tile stood."""
        return is_bare(self.cells.cells[cell].patch, earlier.cells.cells[cell].patch)

    def shows_faces(self, a: Cell, b: Cell) -> bool:
        """Whether two cells show one and the same picture, as rich as a tile's, though of no known kind."""
        match = self.cells.cells[a]
        is_new = not match.kinds and self.cells.resembles(b, match, 0.9)
        return is_new and not is_fainter_than_tiles(match.patch, self.cells.templates)


@lru_cache(maxsize=256)
def as_array(board: Board) -> Indices:
    return np.array(board.cells)


@cache
def _places(shape: tuple[int, ...]) -> tuple[Indices, ...]:
    return tuple(np.indices(shape))


def cells_of(mask: Mask) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]


def mask_of(cells: list[Cell], seen: Evidence) -> Mask:
    mask = np.zeros(seen.tiles.shape, bool)
    mask[tuple(np.reshape(cells, (-1, 2)).astype(int).T)] = True
    return mask


def around(mask: Mask, steps: int = 1) -> Mask:
    """These cells, and those within so many steps of them."""
    return (
        cv2.dilate(mask.view(np.uint8), cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)), iterations=steps)
        > 0
    )
