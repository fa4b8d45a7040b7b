"""Reading a single picture for a person, who may have taken it with a camera."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.errors import NoBoard
from bot.language import Text
from bot.matcher.board import WALL, Cell
from bot.pixels import Box, Floats, Picture
from bot.skins.index import Notify, read_picture
from bot.skins.skin import Skin
from bot.vision.perspective import mapped, straightened, straightening
from bot.vision.reader import area_of
from bot.vision.reading import Detection, Reading
from bot.vision.walls import walls_in

STRAIGHTENED = Text("The picture is tilted, and was straightened.")


@dataclass(frozen=True, eq=False)
class Still:
    picture: Picture  # straightened, if it was tilted
    reading: Reading
    skin: Skin | None
    to_original: Floats | None = None  # the homography back to the pixels of a tilted picture

    @cached_property
    def walls(self) -> frozenset[int]:
        """The kinds that look like walls. A skin knows its own."""
        return frozenset() if self.skin else walls_in(Detection(self.picture, self.reading))

    def with_walls(self, kinds: frozenset[int]) -> Reading:
        return self.reading.renumbered(dict.fromkeys(kinds, WALL))

    def center(self, cell: Cell) -> tuple[float, float]:
        """In the pixels of the picture that was given."""
        grid = self.reading.grid
        point = np.add(grid.first_center, np.multiply(cell[::-1], grid.pitch))
        x, y = (point if self.to_original is None else mapped(point, self.to_original)).tolist()
        return x, y


def read_still(
    picture: Picture, skin: Skin | None, region: Box | None = None, notify: Notify | None = None
) -> Still:
    """A tilt is looked for only if the picture does not read surely as it is. Raises NoBoard."""
    try:
        still = Still(picture, *read_picture(picture, skin, region, notify))
    except NoBoard:
        if straight := _straight(picture, skin, region):
            return straight
        raise
    straight = None if still.reading.sure else _straight(picture, skin, region)
    return max(still, straight or still, key=lambda each: _settled_tiles(each.reading))


def _straight(picture: Picture, skin: Skin | None, region: Box | None) -> Still | None:
    box = area_of(picture, region)
    if (warp := straightening(box.cut(picture))) is not None:
        level, back = (
            straightened(box.cut(picture), warp),
            np.array([[1, 0, box.left], [0, 1, box.top], [0, 0, 1]]),
        )
        with suppress(NoBoard):
            return Still(level, *read_picture(level, skin), back @ np.linalg.inv(warp))
    return None


def _settled_tiles(reading: Reading) -> int:
    return reading.board.tile_count - len({cell for doubt in reading.doubts for cell in doubt.cells})
