"""The grid through a few tiles whose places and sizes are known."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from bot.skins.cells import Array
from bot.vision.grid import Grid

PITCH_SLACK = 0.05  # games round a cell's width and height apart, and one tile tells its size only roughly
SCALE_ERROR = 0.02  # of one tile
PLACE_ERROR = 0.03  # of a cell
ON_LATTICE = 0.1  # of a cell


class Sighting(NamedTuple):
    """A tile's middle, and its size as a multiple of the skin's."""

    x: float
    y: float
    scale: float


class Lattice(NamedTuple):
    grid: Grid  # the smallest that holds the tiles
    tiles: int


def lattice_through(sightings: list[Sighting], pitch: tuple[float, float]) -> Lattice | None:
    """The lattice on which most of the tiles stand, if two or more do."""
    if len(sightings) < 2:
        return None
    xs, ys, scales = np.array(sightings).T
    scale = float(np.median(scales))
    # The axis with the longer span measures the scale better, and hands it on to the other.
    axes = sorted(((xs, pitch[0], 0), (ys, pitch[1], 1)), key=lambda axis: -np.ptp(axis[0]))
    fits = {}
    for places, size, axis in axes:
        fits[axis] = _comb(places, size * scale)
        scale = fits[axis][1] / size
    (x, dx), (y, dy) = fits[0], fits[1]
    at = np.column_stack([(ys - y) / dy, (xs - x) / dx])
    cells = np.unique(at[np.abs(at - at.round()).max(axis=1) < ON_LATTICE].round(), axis=0)
    if len(cells) < 2:
        return None
    (top, left), (rows, cols) = cells.min(axis=0), np.ptp(cells, axis=0) + 1
    grid = Grid((float(x + left * dx), float(y + top * dy)), (dx, dy), int(rows), int(cols))
    return Lattice(grid, len(cells))


def _comb(places: Array, expected: float) -> tuple[float, float]:
    """One tooth and the pitch of the comb that fits the places best, with a pitch near the expected."""
    errors = np.linspace(-PITCH_SLACK, PITCH_SLACK, 201)
    pitches = expected * (1 + errors)
    teeth = (places[:, None] - places[None, :8])[None] / pitches[:, None, None]  # pitch, place, first tooth
    misses = np.minimum(np.abs(teeth - teeth.round()), ON_LATTICE) / PLACE_ERROR
    costs = (misses**2).sum(axis=1) + (errors[:, None] / SCALE_ERROR) ** 2
    best, first = np.unravel_index(costs.argmin(), costs.shape)
    steps = teeth[best, :, first]
    near = np.abs(steps - steps.round()) < ON_LATTICE
    steps, places = steps[near].round(), places[near]
    spread = steps - steps.mean()
    pitch = float(spread @ places / (spread @ spread)) if spread.any() else expected
    return float((places - pitch * steps).mean()), pitch
