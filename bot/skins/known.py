"""Which cells of a grid show a look that the skin has."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.matcher.board import UNKNOWN
from bot.pixels import Picture
from bot.skins.cells import SIDE, Array, cells_of, contrasts, faces, shapes
from bot.skins.likeness import nearest
from bot.skins.quarry import Quarry
from bot.skins.tone import toned
from bot.vision.grid import Grid

ALIKE = 0.85  # correlation from which a cell helps to set the tone and the tolerance
CLEAR = 0.6  # a cell is clearly of one kind if it is this much nearer to it than to the next
MIN_TOLERANCE = 7.0  # grey levels; resampling alone gives up to 6, and the closest kinds seen lie 14 apart
HEADROOM = 1.6  # over the usual distance of a kind's worst tile
UNRIVALLED, LENIENCE = 0.25, 1.5  # fine art scales worst, so a look with no rival near gets more room
MAX_TOLERANCE = 0.5  # of the skin's contrast
FAINT = 4.0  # grey levels; a mere gradient correlates with nothing
MIN_CORRELATION = 0.55  # a blank page is near to a pale tile in colour, but lacks its strokes and edges


@dataclass(frozen=True, eq=False)
class Matches:
    """Each array has a row for each cell of the grid, in reading order."""

    grid: Grid
    cells: Array
    kinds: Array  # UNKNOWN where no look is near enough
    distances: Array  # to the nearest look
    rivals: Array  # the distance to the nearest look of another kind
    tolerance: float  # the greatest distance between two cells of one kind, in this picture
    looks: Array  # the skin's looks of tiles, in this picture's tone
    look_kinds: Array


def match_cells(picture: Picture, quarry: Quarry, grid: Grid) -> Matches:
    cells = cells_of(picture, grid, quarry.trim).reshape(-1, SIDE, SIDE, 3)
    correlations = shapes(faces(cells)) @ quarry.shapes.T
    alike = correlations.max(axis=1) > ALIKE
    pictures, look_kinds = quarry.with_empties()
    looks = toned(pictures, cells[alike], correlations[alike].argmax(axis=1))
    near = nearest(cells, looks)
    kinds, distances = look_kinds[near.looks[:, 0]], near.distances[:, 0]
    rivals = np.where(look_kinds[near.looks] != kinds[:, None], near.distances, np.inf).min(axis=1)
    tiles = look_kinds > 0
    ceiling = MAX_TOLERANCE * float(np.median(contrasts(faces(looks[tiles]))))
    clear = (kinds > 0) & (distances < CLEAR * rivals) & (distances < ceiling)
    tolerance = max(MIN_TOLERANCE, min(ceiling, HEADROOM * _usual_worst(kinds[clear], distances[clear])))
    own = looks[near.looks[:, 0]]
    drawn_alike = (
        np.maximum(_correlations(faces(cells), faces(own)), _correlations(cells, own)) >= MIN_CORRELATION
    )
    near_enough = distances <= np.clip(UNRIVALLED * rivals, tolerance, LENIENCE * tolerance)
    kinds = np.where(near_enough & (drawn_alike | (kinds <= 0)), kinds, UNKNOWN)
    return Matches(grid, cells, kinds, distances, rivals, tolerance, looks[tiles], look_kinds[tiles])


def _correlations(patches: Array, others: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", shapes(patches, FAINT), shapes(others, FAINT)))


def _usual_worst(kinds: Array, distances: Array) -> float:
    """Noise and backgrounds touch every kind, while a look-alike that the skin lacks touches only one."""
    worst = [distances[kinds == kind].max() for kind in np.unique(kinds)]
    if len(worst) < 3:
        return 1.3 * float(distances.min(initial=np.inf))
    return float(np.median(worst))
