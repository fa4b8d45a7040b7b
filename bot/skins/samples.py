"""A few of a game's tiles, by which it is told from other games with the same title."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from bot.pixels import Picture
from bot.vision.cells import straighten
from bot.vision.reader import resemblances
from bot.vision.reading import Detection

SIDE = 32  # pixels
MOST_SAMPLES = 200
SAME_GAME = 0.2  # the share of a deal's kinds that must be among the samples, as levels bring new ones
SAME_TILE = 0.88  # correlation


def sampled(samples: Picture | None, deals: Sequence[Detection]) -> Picture | None:
    """The row of samples, with a tile of each kind from the deals that bring new ones."""
    for deal in deals:
        if known_share(samples, deal) < 1:
            sheet = straighten(deal.picture, deal.reading.grid, (SIDE, SIDE), soft=False)
            cells = (cells[0] for cells in deal.reading.board.kinds().values())
            tiles = [sheet[row * SIDE :, col * SIDE :][:SIDE, :SIDE] for row, col in cells]
            samples = np.hstack([*([] if samples is None else [samples]), *tiles])[:, -MOST_SAMPLES * SIDE :]
    return samples


def known_share(samples: Picture | None, deal: Detection) -> float:
    """Of a few of the deal's kinds, the share that is among the samples."""
    if (
        samples is None
        or len(samples) != SIDE
        or samples.shape[1] < SIDE
        or not deal.reading.board.tile_count
    ):
        return 0.0
    tiles = [(1, samples[:, left : left + SIDE]) for left in range(0, samples.shape[1] - SIDE + 1, SIDE)]
    return float(np.mean(resemblances(deal, tiles) > SAME_TILE))
