"""From a pitch to a grid: where the cells' edges fall, and how far the twins reach."""

from __future__ import annotations

import cv2
import numpy as np

from bot.pixels import Floats, Indices, Picture
from bot.vision.cells import straighten
from bot.vision.detect.pitch import Repeats
from bot.vision.grid import Grid
from bot.vision.metrics import icon_profiles, norms

SIZE = 20  # samples to a cell's side, and so the number of phases tried along each axis
MAX_TRIALS = 240  # pairs of places compared
MAX_SPAN = 90  # cells; a wider lattice is text or texture
MIN_AGREEMENT = 0.15  # of a pair's best cell: 1 is identical, 0 is as much difference as detail
MIN_PULL = 0.1  # with less, the icons fill their cells and have no middle to go by
PLATEAU = 0.75  # phases that score this share of the best all put the cell's edge in the gutter


def place_grid(picture: Picture, pitch: Floats, repeats: Repeats) -> Grid | None:
    """The cells that hold twins, centred on their tiles. None if no repeat is as large as a cell."""
    trials = _sample(repeats)
    places = np.concatenate([trials.first, trials.second])
    origin = places.min(axis=0) - 1.5 * pitch
    cols, rows = np.ceil((places.max(axis=0) - origin) / pitch + 1.5).astype(int)
    if rows * cols > MAX_SPAN**2:
        return None
    sheet = straighten(picture, _grid(origin + pitch / 2, pitch, rows, cols), (SIZE, SIZE), cv2.INTER_LINEAR)
    first = np.rint((trials.first - origin) / pitch * SIZE).astype(int)
    second = first + SIZE * np.rint(trials.offsets / pitch).astype(int)
    scores, agreement = _try_phases(sheet, first, second)
    twins = agreement > max(MIN_AGREEMENT, 0.6 * np.quantile(agreement, 0.9))
    if twins.sum() < 2:
        return None
    total = scores[twins].sum(axis=0)
    phase = np.array([_plateau_middle(total.max(axis=0)), _plateau_middle(total.max(axis=1))])
    cells = _main_cluster(*(((ends[twins] - phase) // SIZE).astype(int) for ends in (first, second)))
    low, high = cells.min(axis=0), cells.max(axis=0)
    cols, rows = high - low + 1
    return _grid(origin + (phase / SIZE + low + 0.5) * pitch, pitch, rows, cols)


def off_center(faces: Floats, apart: Floats) -> Floats:
    """How far across and down, in cells, the icons lie from the middle of the cells cut for them."""
    if len(faces) < 4:
        return np.zeros(2)
    # Clipped, so that the icons' whole extent counts and not where they differ most.
    profiles = np.clip(icon_profiles(faces, apart) - 0.1, 0, 0.4)
    samples = profiles.shape[1]
    pull = profiles @ _turns(samples) / profiles.sum(axis=1)
    # Lines that run along the whole of every tile are its frame, and lie half a cell from its middle.
    some = faces[:: 1 + len(faces) // 24]
    steps = (norms(np.roll(some, -1, axis) - np.roll(some, 1, axis)) for axis in (2, 1))
    lines = np.array(
        [np.quantile(np.quantile(each, 0.2, axis=0), 0.35, axis=n) for n, each in enumerate(steps)]
    )
    frame = lines @ _turns(some.shape[1]) / (lines.sum(axis=1) + 100)
    pull -= frame * (np.abs(frame) > 3 * MIN_PULL) * (np.real(pull * frame.conj()) < 0)
    return np.where(np.abs(pull) > MIN_PULL, np.angle(pull) / (2 * np.pi), 0)


def _turns(samples: int) -> Floats:
    """Each sample's place on a circle, on which the cell's middle has the angle 0."""
    return np.asarray(np.exp(2j * np.pi * ((np.arange(samples) + 0.5) / samples - 0.5)))


def _main_cluster(first: Indices, second: Indices) -> Indices:
    """The cells of the pairs that touch the most crowded cluster. The rest are far-off letters."""
    cells = np.concatenate([first, second])
    x, y = (cells - cells.min(axis=0)).T
    taken = np.zeros((y.max() + 1, x.max() + 1), np.uint8)
    taken[y, x] = 1
    clusters = cv2.connectedComponents(cv2.dilate(taken, np.ones((5, 5), np.uint8)))[1][y, x]
    touching = (clusters == np.bincount(clusters).argmax()).reshape(2, -1).any(axis=0)
    return np.concatenate([first[touching], second[touching]])


def _grid(first_center: Floats, pitch: Floats, rows: int, cols: int) -> Grid:
    (x, y), (dx, dy) = first_center.tolist(), pitch.tolist()
    return Grid((x, y), (dx, dy), int(rows), int(cols))


def _sample(repeats: Repeats) -> Repeats:
    """A sample of the repeats, drawn by weight."""
    luck = np.random.default_rng(0).exponential(size=len(repeats.weight))
    return repeats.only(np.argsort(luck / repeats.weight)[:MAX_TRIALS])


def _try_phases(sheet: Picture, first: Indices, second: Indices) -> tuple[Floats, Floats]:
    """For each pair of places, how well the cells around them agree at every phase, and at the best.

    A true cell takes in all of the detail that twins share, and none of their unlike neighbours.
    """
    grey = cv2.cvtColor(sheet, cv2.COLOR_BGR2GRAY)
    detail = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    shared, apart = np.zeros((2, len(first), 2 * SIZE, 2 * SIZE), np.int32)
    for n, ((x, y), (u, v)) in enumerate(zip(first.tolist(), second.tolist(), strict=True)):
        a, b = (np.s_[j - SIZE + 1 : j + SIZE, i - SIZE + 1 : i + SIZE] for i, j in ((x, y), (u, v)))
        cv2.integral(cv2.min(detail[a], detail[b]), shared[n])
        cv2.integral(cv2.cvtColor(cv2.absdiff(sheet[a], sheet[b]), cv2.COLOR_BGR2GRAY), apart[n])
    gains = _cell_sums(shared) + 2 * SIZE**2
    scores = (gains - 2 * _cell_sums(apart)) / gains.max(axis=(1, 2), keepdims=True)
    # From places around each pair's own spot to phases of the sheet.
    across, down = (np.arange(SIZE) - first.T[..., None] - 1) % SIZE
    phased = scores[np.arange(len(first))[:, None, None], down[:, :, None], across[:, None]]
    return phased, scores.max(axis=(1, 2))


def _cell_sums(integrals: Indices) -> Floats:
    rows = integrals[:, SIZE:] - integrals[:, :SIZE]
    return np.asarray(rows[:, :, SIZE:] - rows[:, :, :SIZE])


def _plateau_middle(scores: Floats) -> float:
    """The middle of the high part of a circle of scores."""
    level = scores.min() + PLATEAU * np.ptp(scores)
    height = np.clip(scores - level, 0, 0.1 * np.ptp(scores))
    return float(np.angle(height @ np.exp(2j * np.pi * np.arange(SIZE) / SIZE)) / (2 * np.pi) * SIZE)
