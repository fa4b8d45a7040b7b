"""Finding the grid of known tiles anywhere in a picture, at any scale. Two tiles are enough.

The picture is shrunk until a tile would be a few pixels wide, and correlated with every template. The best
places are then fitted exactly, one by one, and a lattice is laid through those that fit.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.pixels import Floats, Picture, whole
from bot.vision.cells import cut_cells, shrunk, straighten
from bot.vision.grid import Grid
from bot.vision.metrics import slopes
from bot.vision.templates import FACE, SIDE, Stored, face

STEP = 1.14  # between scales: a probe still correlates when it is 7% too large or too small
SCALES = [STEP**step for step in sorted(range(-5, 8), key=abs)]  # from 0.52 to 2.5, the templates' own first
SMALLEST_CELL = 12  # pixels; below this no kinds can be told apart
ICON_SHARE = 0.6  # of a cell's width: what an icon with no tile behind it is sure to cover
PROBE = 7  # samples to the side of a face in the rough search
MIN_CONTRAST = 3.0  # grey levels; flatter places are not searched
MIN_ROUGH, MIN_FITTED = 0.7, 0.88  # correlation of a probe, and of a whole face once fitted
TRIES = 12  # places fitted in vain before a scale is given up
ENOUGH = 24  # fitted tiles, which fix a lattice to a fraction of a pixel
MANY = 6  # tiles on one lattice that are no accident
SCALE_ERROR, PLACE_ERROR = 0.02, 0.03  # of one fitted tile; the second as a share of a cell
ON_LATTICE = 0.1  # of a cell


def find_grids(
    picture: Picture, stored: Stored, pitch: tuple[float, float], scales: list[float], share: float = 1.0
) -> Iterator[Grid]:
    """Grids on which two or more of the tiles stand, the likelier first.

    `pitch` is a cell's size at scale 1. A `share` below 1 compares only so much of each cell's width, which
    finds icons that have no tile behind them on a new background.
    """
    cells = ((each, Grid.over(whole(each))) for _, each in stored)
    middles = ((each, replace(c, pitch=(share * c.pitch[0], share * c.pitch[1]))) for each, c in cells)
    patches = np.concatenate([cut_cells(each, middle, SIDE) for each, middle in middles])
    smaller, weak = cache(lambda factor: shrunk(picture, factor)), []
    for scale in scales:
        if scale * min(pitch) < SMALLEST_CELL:
            continue
        extent = np.multiply(pitch, scale * share)
        factor = 2 ** max(0, int(np.log2(extent.min() / PROBE / 1.5)))
        found: list[Floats] = []
        for tried, (x, y, index) in enumerate(_rough_places(smaller(factor), patches, extent / factor)):
            if len(found) == ENOUGH or tried >= TRIES * (1 + (scale == scales[0]) + len(found) / 2):
                break
            if (
                tile := _fit(picture, patches, int(index), np.array([x * factor, y * factor, 1]), extent)
            ) is not None:
                found.append(tile)
        grid, count = (
            _lattice_through(np.array(found), np.multiply(pitch, scale)) if len(found) > 1 else (None, 0)
        )
        if grid and (count >= max(MANY, len(found) / 2) or np.allclose(grid.pitch, pitch, rtol=0.01)):
            yield grid
        elif grid:  # an endgame, or else dots and strokes that resemble whole tiles
            weak.append((count**2 / len(found) * scale, grid))
    yield from (grid for _, grid in sorted(weak, key=lambda each: -each[0])[:4])


def unit_vectors(patches: Floats) -> Floats:
    """Each patch as a vector that no dimming changes, so that a dot product is a correlation."""
    flat = (patches - patches.mean(axis=(-3, -2), keepdims=True)).reshape(*patches.shape[:-3], -1)
    return np.asarray(flat / np.sqrt(np.vecdot(flat, flat) + flat.shape[-1] / 3)[..., None])


def _rough_places(picture: Picture, patches: Floats, extent: Floats) -> Floats:
    """Rows of x, y and a template's index, the most promising first."""
    step = extent / (PROBE + 2)  # a probe leaves out one sample on each side of the cell
    cols, rows = (picture.shape[1::-1] / step).astype(int).tolist()
    if min(rows, cols) < PROBE:
        return np.zeros((0, 3))
    samples = Grid(tuple(step / 2 - 0.5), tuple(step), rows, cols)
    small = cv2.cvtColor(straighten(picture, samples, (1, 1), cv2.INTER_LINEAR), cv2.COLOR_BGR2YCrCb).astype(
        np.float32
    )
    row = np.hstack(list(patches))
    sheet = straighten(row, Grid.over(whole(row), 1, len(patches)), (PROBE + 2, PROBE + 2), cv2.INTER_LINEAR)
    probes = unit_vectors(np.stack(np.hsplit(sheet, len(patches)))[:, 1:-1, 1:-1])
    windows = sliding_window_view(small, (PROBE, PROBE, 3))[:, :, 0]
    mean, square = (cv2.blur(values, (PROBE, PROBE), anchor=(0, 0)) for values in (small, small * small))
    variance = cv2.transform(square - mean * mean, np.ones((1, 3)))[: len(windows), : windows.shape[1]]
    scores, indices = np.zeros(variance.shape, np.float32), np.zeros(variance.shape, int)
    busy = np.argwhere(variance > MIN_CONTRAST**2)
    for ys, xs in (band.T for band in np.array_split(busy, 1 + len(busy) // 30_000)):  # this bounds memory
        products = windows[ys, xs].reshape(len(ys), probes.shape[1]) @ probes.T  # a probe's mean is 0
        indices[ys, xs] = best = products.argmax(axis=1)
        scores[ys, xs] = products[np.arange(len(ys)), best] / (PROBE * np.sqrt(variance[ys, xs]))
    ys, xs = np.nonzero((scores >= MIN_ROUGH) & (scores == cv2.dilate(scores, np.ones((PROBE, PROBE)))))
    places = np.column_stack([(xs + PROBE / 2) * step[0], (ys + PROBE / 2) * step[1], indices[ys, xs]])
    places = places[np.argsort(-scores[ys, xs], kind="stable")][: 6 * ENOUGH]
    # Each template's best two places come first, so that many copies of one ornament cannot use up the tries.
    earlier = np.tril(places[:, 2, None] == places[:, 2], -1).sum(axis=1)
    return np.asarray(places[np.argsort(earlier // 2, kind="stable")])


def _fit(picture: Picture, patches: Floats, index: int, place: Floats, extent: Floats) -> Floats | None:
    """Adjust x, y and the scale until the cell's face is a template's, by the method of Lucas and Kanade."""
    reach = np.linspace(-1, 1, FACE, dtype=np.float32)
    vectors = unit_vectors(face(patches))
    for step in range(5):
        cell = Grid(tuple(place[:2]), tuple(place[2] * extent), 1, 1)
        seen = unit_vectors(face(cut_cells(picture, cell, SIDE)))[0]
        scores = vectors @ seen
        index = int(scores.argmax()) if step else index
        if step >= 2 and scores[index] < MIN_FITTED - 0.05 * (4 - step):
            return None
        across, down = (face(slope)[0] for slope in slopes(patches[index][None]))
        own = face(patches[index])
        motions = np.stack([across, down, across * reach[:, None] + down * reach[:, None, None]]).reshape(
            3, -1
        )
        motions /= np.linalg.norm(own - own.mean(axis=(0, 1))) + 1
        errors = motions @ (seen - scores[index] * vectors[index])
        moves = np.clip(np.linalg.solve(motions @ motions.T + 1e-4 * np.eye(3), errors), -2, 2)
        place = np.append(
            place[:2] - moves[:2] * place[2] * extent / SIDE, place[2] / (1 + 2 * moves[2] / FACE)
        )
    return place if 1 / STEP**1.5 < place[2] < STEP**1.5 else None


def _lattice_through(tiles: Floats, pitch: Floats) -> tuple[Grid | None, int]:
    """The smallest grid on which most of the tiles stand, if two or more do; and how many do."""
    scale, first, fitted = float(np.sort(tiles[:, 2])[len(tiles) // 2]), np.zeros(2), np.zeros(2)
    tiles = tiles[np.abs(tiles[:, 2] / scale - 1) < 3 * SCALE_ERROR]  # the others are parts of tiles
    # The axis with the longer span measures the scale better, and hands it on to the other.
    for axis in np.argsort(-np.ptp(tiles[:, :2], axis=0)):
        first[axis], fitted[axis] = _fit_spacing(tiles[:, axis], pitch[axis] * scale)
        scale = fitted[axis] / pitch[axis]
    at = (tiles[:, :2] - first) / fitted
    cells = np.unique(at[np.abs(at - at.round()).max(axis=1) < ON_LATTICE].round().astype(int), axis=0)
    if len(cells) < 2:
        return None, 0
    (left, top), (cols, rows) = cells.min(axis=0).tolist(), (np.ptp(cells, axis=0) + 1).tolist()
    (x, y), (dx, dy) = first.tolist(), fitted.tolist()
    return Grid((x, y), (dx, dy), 1, 1).part(top, left, rows, cols), len(cells)


def _fit_spacing(places: Floats, expected: float) -> tuple[float, float]:
    """A start and a pitch near the expected one, such that most places are whole steps from the start."""
    errors = np.linspace(-2.5 * SCALE_ERROR, 2.5 * SCALE_ERROR, 201)
    tried = (places[:, None] - places[None, :8])[None] / (expected * (1 + errors))[:, None, None]
    misses = np.minimum(np.abs(tried - tried.round()), ON_LATTICE) / PLACE_ERROR  # pitch, place, start
    costs = (misses**2).sum(axis=1) + (errors[:, None] / SCALE_ERROR) ** 2
    best, start = np.unravel_index(costs.argmin(), costs.shape)
    steps = tried[best, :, start]
    near = np.abs(steps - steps.round()) < ON_LATTICE
    steps, places = steps[near].round(), places[near]
    spread = steps - steps.mean()
    pitch = float(spread @ places / (spread @ spread)) if spread.any() else expected
    return float((places - pitch * steps).mean()), pitch
