"""Cells as templates, and how unlike each other they are."""

from __future__ import annotations

import cv2
import numpy as np

from bot.pixels import Picture
from bot.vision.arrays import Floats
from bot.vision.grid import Grid
from bot.vision.sampling import straighten

SIZE = 32  # samples to a cell's side
MAX_SLIP = 1.0  # samples by which twins may be out of register
FAINTEST = 6.0  # grey levels of contrast; keeps flat cells from magnifying their noise
COLOUR_WEIGHT = 1.5

_AXIS = np.abs(np.arange(SIZE, dtype=np.float32) - (SIZE - 1) / 2) / SIZE
REACH = np.maximum.outer(_AXIS, _AXIS)  # of each sample from the middle: 0.5 is the cell's edge


def _window(full: float, none: float) -> Floats:
    taper = np.clip((none - _AXIS) / (none - full), 0, 1)
    return np.outer(taper, taper)


# The cell's rim shows neighbours, shadows and selection frames, so it counts for less.
FACE = _window(0.28, 0.44)
DRAWING = _window(0.22, 0.38)
CORE = np.clip((0.3 - np.hypot.outer(_AXIS, _AXIS)) / 0.14, 0, 1)
RIM = np.clip((REACH - 0.32) / 0.08, 0, 1)


def cut_faces(picture: Picture, grid: Grid) -> Floats:
    """Every cell in reading order, as SIZE x SIZE samples of brightness and two colour differences."""
    sheet = cv2.cvtColor(straighten(picture, grid, SIZE), cv2.COLOR_BGR2YCrCb)
    cells = sheet.reshape(grid.rows, SIZE, grid.cols, SIZE, 3).swapaxes(1, 2)
    return cells.reshape(-1, SIZE, SIZE, 3).astype(np.float32)


def slopes(faces: Floats) -> tuple[Floats, Floats]:
    """The change from one sample to the next: across, and down."""
    half, across, down = faces / 2, np.empty_like(faces), np.empty_like(faces)
    np.subtract(half[:, :, 2:], half[:, :, :-2], out=across[:, :, 1:-1])
    np.subtract(half[:, 2:], half[:, :-2], out=down[:, 1:-1])
    across[:, :, [0, -1]] = down[:, [0, -1]] = 0
    return across, down


def halved(faces: Floats) -> Floats:
    small = cv2.resize(faces.reshape(-1, SIZE, 3), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return small.reshape(len(faces), SIZE // 2, SIZE // 2, 3)


def distances(faces: Floats, window: Floats = FACE) -> Floats:
    """Between every two faces: 0 for the same pixels, about 1 for unrelated ones."""
    return _compare(faces - faces.mean(axis=0), faces, window, contrasts(faces, window))


def contrasts(faces: Floats, window: Floats) -> Floats:
    """The squared departure of each face from its mean colour, against which differences are measured."""
    return np.asarray(
        _squares(_vectors(faces - mean_colour(faces, window), window)) + FAINTEST**2 * np.sum(window**2)
    )


def washed_distances(faces: Floats) -> Floats:
    """As `distances`, but blind to a wash over a whole face, such as ice. Its own colours still count."""
    plain = faces - mean_colour(faces, DRAWING)
    plain /= np.sqrt(contrasts(faces, DRAWING))[:, None, None, None]
    return _compare(plain, plain, DRAWING, np.ones(len(faces), np.float32))


def shape_distances(faces: Floats) -> Floats:
    """As `distances`, but blind to a tint, a fade or another backing: only the drawing counts."""
    detail = faces - np.stack([cv2.GaussianBlur(face, (13, 13), 3) for face in faces])
    detail /= np.sqrt(np.abs(detail) + 2)  # so that a pointer's stark outline does not outweigh the drawing
    detail[..., 1:] *= 0.5
    strength = np.sqrt(_squares(_vectors(detail, DRAWING)) + 0.3 * np.sum(DRAWING**2))
    detail /= strength[:, None, None, None]
    return _compare(detail, detail, DRAWING, np.ones(len(faces), np.float32))


def _compare(values: Floats, faces: Floats, window: Floats, contrast: Floats) -> Floats:
    """Squared differences of all pairs by matrix products, less what a slight slip of one face explains."""
    vectors = _vectors(values, window)
    lengths = _squares(vectors)
    squared = lengths[:, None] + lengths - 2 * vectors @ vectors.T
    across, down = (_vectors(slope, window) for slope in slopes(faces))
    down -= across * (np.vecdot(across, down) / (_squares(across) + 1e-9))[:, None]
    for slope in (across, down):
        steepness = _squares(slope)[:, None] + 1e-9
        pull = slope @ vectors.T - np.vecdot(slope, vectors)[:, None]
        slip = np.clip(pull / steepness, -MAX_SLIP, MAX_SLIP)
        squared -= slip * (2 * pull - slip * steepness)
    squared = np.maximum(np.maximum(squared, squared.T), 0)
    result: Floats = np.sqrt(squared / (contrast[:, None] + contrast))
    np.fill_diagonal(result, np.inf)
    return result


def mean_colour(faces: Floats, window: Floats) -> Floats:
    weights = (window**2 / np.sum(window**2)).ravel()
    return np.asarray(weights @ faces.reshape(len(faces), -1, 3))[:, None, None]


def _vectors(faces: Floats, window: Floats) -> Floats:
    """Weighted samples in a row. Colour is taken at half the resolution, which is all that JPEG keeps."""
    weights = 2 * COLOUR_WEIGHT * cv2.resize(window, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = halved(faces)
    return np.hstack(
        [_weighted(faces, 0, window), _weighted(small, 1, weights), _weighted(small, 2, weights)]
    )


def _weighted(faces: Floats, channel: int, window: Floats) -> Floats:
    inside = np.flatnonzero(window)
    samples: Floats = faces.reshape(len(faces), -1).take(3 * inside + channel, axis=1)
    samples *= window.ravel()[inside]
    return samples


def _squares(vectors: Floats) -> Floats:
    return np.asarray(np.vecdot(vectors, vectors))
