"""Telling whether a picture shows a stored skin, at little cost to games that have none."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.errors import BadInput
from bot.pixels import Picture
from bot.skins.cells import FACE, Array, cells_of, part_of, shapes
from bot.skins.fit import Fit, best_fit, fit_skin
from bot.skins.quarry import Quarry
from bot.skins.skin import Skin
from bot.skins.store import list_skins
from bot.vision.reading import Reading

FEW_TILES = 24  # below this, a skinless reading in doubt may have the wrong pitch too
SAMPLED = 9  # tiles that are compared with each skin's
SMALLEST_SHIPPED = 0.85  # everyone pays for a search for the shipped skins, and small scales cost most
GLIMPSE = 0.85  # their usual correlation with a look, at which a skin gets a closer look


class Shelf:
    """The stored skins that can be loaded. `llk skins` tells of the others."""

    def __init__(self) -> None:
        self._skins: list[Skin] = []
        self._own: list[Quarry] = []
        self._shipped: list[Quarry] = []
        for stored in list_skins():
            with contextlib.suppress(BadInput):
                self._skins.append(skin := stored.load())
                if skin.art.kinds and stored.shipped:
                    self._shipped.append(Quarry(skin, smallest=SMALLEST_SHIPPED))
                elif skin.art.kinds:
                    self._own.append(Quarry(skin))
        self._quarries = self._own + self._shipped

    def by_title(self, title: str | None) -> Skin | None:
        """Only a skin without art goes by its title, as a game may have many tile sets."""
        named = (
            skin for skin in self._skins if skin.window and skin.window.casefold() in (title or "").casefold()
        )
        return next((skin for skin in named if not skin.art.kinds), None)

    def search(self, picture: Picture) -> Fit | None:
        """A skin that finds a board beyond doubt, where the skinless reader found none."""
        fit = best_fit(picture, self._quarries)
        return fit if fit and fit.drawn and fit.mostly_known and fit.reading.sure else None

    def match(self, picture: Picture, plain: Reading) -> Fit | None:
        """The skin that the picture shows, given a skinless reading that may be wrong."""
        for fit in self._attempts(picture, plain):
            # A few of a skin's tiles beside another game's board are no reason to give that board up.
            if fit and fit.mostly_known and (fit.explains(plain.board) or fit.overrules(plain)):
                return fit
        return None

    def _attempts(self, picture: Picture, plain: Reading) -> Iterator[Fit | None]:
        """The cheapest first. A user's skins get more, as they may exist because the reader errs."""
        glimpsed = _glimpsed(picture, self._quarries, plain)
        for quarry in sorted(glimpsed, key=lambda quarry: quarry in self._shipped):
            yield fit_skin(picture, quarry.skin, min(plain.grid.pitch))
        if plain.sure:
            yield from (best_fit(picture, [quarry], min(quarry.pitch)) for quarry in self._own)
        else:
            yield best_fit(picture, self._quarries if plain.board.tile_count < FEW_TILES else self._own)


def _glimpsed(picture: Picture, quarries: Sequence[Quarry], reading: Reading) -> list[Quarry]:
    """The skins whose looks are like some of the reading's tiles, the likest first."""
    shaped = [quarry for quarry in quarries if quarry.has_shape(reading.grid)]
    if not shaped or not reading.board.tile_count:
        return []
    seen = _sample(picture, reading)
    scores = {quarry: float(np.median((seen @ quarry.shapes.T).max(axis=(1, 2, 3)))) for quarry in shaped}
    return sorted((quarry for quarry in shaped if scores[quarry] > GLIMPSE), key=lambda q: -scores[q])


def _sample(picture: Picture, reading: Reading) -> Array:
    """The shapes of a few tiles, each in 5 x 5 places, since two grids may frame a tile differently."""
    tiles = [cells[0] for cells in reading.board.kinds().values()][:SAMPLED]
    cells = np.stack([cells_of(picture, part_of(reading.grid, tile, 1, 1))[0, 0] for tile in tiles])
    return shapes(sliding_window_view(cells, (FACE, FACE, 3), axis=(1, 2, 3))[:, :, :, 0])
