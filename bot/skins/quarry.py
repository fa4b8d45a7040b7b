"""A skin's looks, made ready for searching and comparing."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from bot.matcher.board import EMPTY
from bot.pixels import Picture
from bot.skins.cells import SIDE, Array, faces, shapes, soft_cells, standard
from bot.skins.skin import Skin
from bot.vision.grid import Grid

SAME_SHAPE = 0.04  # by which two cells' proportions may differ
PROBE = 7  # the side of a look's middle square, in pixels of a shrunken picture
PROBE_SHARE = 0.9  # of the cell's shorter side


@dataclass(frozen=True, eq=False)
class Quarry:
    """The skin must have at least one kind. Each array has a row for each look of a tile."""

    skin: Skin
    smallest: float = 0.5  # scale that is searched; the cost goes with its inverse square
    trim: int = 0  # see `cells_of`

    @cached_property
    def looks(self) -> list[Picture]:
        return [look for looks in self.skin.art.kinds.values() for look in looks]

    @cached_property
    def pitch(self) -> tuple[float, float]:
        return self.skin.pitch or (self.looks[0].shape[1], self.looks[0].shape[0])

    @property
    def extent(self) -> tuple[float, float]:
        """The size of the part of a cell that is compared."""
        share = SIDE / (SIDE + 2 * self.trim)
        return self.pitch[0] * share, self.pitch[1] * share

    @cached_property
    def cells(self) -> Array:
        return soft_cells(standard(self.looks, self.trim))

    @cached_property
    def shapes(self) -> Array:
        return shapes(faces(self.cells))

    @cached_property
    def probes(self) -> Array:
        return shapes(np.stack([_probe(look, self.pitch) for look in standard(self.looks, self.trim)]))

    def has_shape(self, grid: Grid) -> bool:
        return abs(grid.pitch[0] / grid.pitch[1] * self.pitch[1] / self.pitch[0] - 1) < SAME_SHAPE

    def with_empties(self) -> tuple[Array, Array]:
        """Every look, those of empty cells last, at the standard size; and the kind of each."""
        art = self.skin.art
        kinds = [kind for kind, looks in art.kinds.items() for _ in looks] + [EMPTY] * len(art.empties)
        return standard([*self.looks, *art.empties], self.trim), np.array(kinds)


def rough(picture: Picture, size: tuple[int, int]) -> Array:
    small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA).astype(np.float32)
    return cv2.GaussianBlur(small, (3, 3), 0.65)


def _probe(look: Picture, pitch: tuple[float, float]) -> Array:
    """It is shrunk and blurred with its rim on, as it will be in a picture."""
    finer = 4
    width, height = (round(finer * PROBE * size / (PROBE_SHARE * min(pitch)) / 2) * 2 for size in pitch)
    sized = cv2.resize(look, (width, height), interpolation=cv2.INTER_LINEAR)
    padded = cv2.copyMakeBorder(sized, finer, finer, finer, finer, cv2.BORDER_REPLICATE)
    left, top, side = (width - finer * PROBE) // 2, (height - finer * PROBE) // 2, finer * (PROBE + 2)
    return rough(padded[top : top + side, left : left + side], (PROBE + 2, PROBE + 2))[1:-1, 1:-1]
