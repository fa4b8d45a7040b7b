"""Which kinds look unlike the board's tiles. It is a hint: only play shows that they never match."""

from __future__ import annotations

import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.cells import CellTable
from bot.vision.metrics import CORE, REACH, SAME_COLOUR, body_shares, halved, mean_colour
from bot.vision.reading import Detection

UNLIKE = 0.6  # from here a kind is more likely a wall, a crate or a tile's back than a tile
GREY = 0.4  # the most that having no colour counts for: some tiles are grey too
COLOURFUL = 12.0  # grey levels away from grey
MIN_BACKING = 0.4  # of the band beside the icon, on which two tiles usually agree
SQUARE = 0.6  # of a cell, which few bare sprites fill

_BESIDE_ICON = (REACH[::2, ::2] > 0.3) & (REACH[::2, ::2] < 0.44)


def unlike_tiles(found: Detection) -> dict[int, float]:
    """For each kind, how unlike the other tiles it looks, from 0 to 1. The least like a tile comes first."""
    board = found.reading.board
    values = np.ravel(board.cells)
    if not (tiles := values > 0).any():
        return {}
    scores = strangeness(CellTable.cut(found.picture, found.reading.grid), tiles, values[tiles])
    by_kind = {kind: float(np.median(scores[values[tiles] == kind])) for kind in board.kinds()}
    return dict(sorted(by_kind.items(), key=lambda item: -item[1]))


def strangeness(table: CellTable, tiles: Mask, labels: Indices) -> Floats:
    """For each tile: it lacks the background that most kinds share, or fills a cell where they are bare."""
    faces, usual = table.faces[tiles], np.unique(labels, return_index=True)[1]
    small = halved(faces)
    rims, sample = small[:, _BESIDE_ICON], usual[:: 1 + len(usual) // 24]
    shared = (np.abs(rims[:, None] - rims[sample]).sum(axis=3) < 2 * SAME_COLOUR).mean(axis=(1, 2))
    backing, bodies = np.median(shared[usual]), body_shares(small)
    if backing > MIN_BACKING:
        signs = [np.clip(1.2 - 1.6 * shared / backing, 0, 1)]
    else:
        signs = [np.clip((bodies - max(SQUARE, 1.25 * np.median(bodies[usual]))) / 0.1, 0, 1)]
    colour = mean_colour(np.abs(faces - 128), CORE)[:, 0, 0, 1:].sum(axis=1)
    if np.median(colour[usual]) > COLOURFUL:
        signs.append(GREY * np.clip(1.5 - 2 * colour / np.median(colour[usual]), 0, 1))
    return np.asarray(1 - np.prod(1 - np.array(signs), axis=0))
