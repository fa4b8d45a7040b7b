"""Finding a skin's tiles anywhere in a picture, at any scale.

The picture is shrunk until a tile would be a few pixels wide, and correlated with every look. The best
places are then fitted exactly, one by one, and a lattice is laid through those that hold up.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.pixels import Picture
from bot.skins.cells import FACE, RIM, SIDE, Array, faces, shapes, softened
from bot.skins.lattice import Sighting, lattice_through
from bot.skins.pyramid import Pyramid
from bot.skins.quarry import PROBE, PROBE_SHARE, Quarry, rough
from bot.vision.grid import Grid

STEP = 1.14  # between scales: a probe still correlates when it is 7% too large or too small
LARGEST = 2.6  # scale
SMALLEST_CELL = 12  # pixels; below this no kinds can be told apart
MIN_CONTRAST = 2.0  # grey levels; flatter places are not searched
MIN_ROUGH, MIN_FITTED = 0.7, 0.88  # correlation of a probe, and of a whole face once fitted
MAX_PLACES = 150  # kept from each scale
TRIES, LIKELY_TRIES = 8, 30  # places fitted in vain before a scale is given up; more for the first
ENOUGH = 40  # sightings that fix a lattice to a fraction of a pixel
MANY = 6  # tiles on one lattice that are no accident
WEAK_TRIES = 4  # lattices with fewer that are read, at most
BAND = 30_000  # places correlated at once, which bounds memory


def lattices(
    picture: Picture, quarries: Sequence[Quarry], cell_size: float | None = None
) -> Iterator[tuple[Quarry, Grid]]:
    """Grids on which two or more of a skin's tiles stand, the likelier first.

    `cell_size`, the shorter side of a cell, restricts the search to that size. All quarries have one trim.
    """
    pyramid, weak = Pyramid(picture), []
    for index, size in enumerate(_cell_sizes(quarries, cell_size)):
        sought = [q for q in quarries if cell_size or _may_be(q, size)]
        for quarry, places in zip(sought, _rough_places(pyramid, sought, size), strict=True):
            sightings = _fit_places(pyramid, quarry, places, size, TRIES if index else LIKELY_TRIES)
            if lattice := lattice_through(sightings, quarry.pitch):
                if lattice.tiles >= max(MANY, len(sightings) / 2) or is_own_size(quarry, lattice.grid):
                    yield quarry, lattice.grid
                else:  # an endgame, or else dots and strokes that resemble whole tiles
                    weak.append((lattice.tiles**2 / len(sightings) * size, quarry, lattice.grid))
    for _, quarry, grid in sorted(weak, key=lambda found: -found[0])[:WEAK_TRIES]:
        yield quarry, grid


def is_own_size(quarry: Quarry, grid: Grid) -> bool:
    return bool(np.allclose(grid.pitch, quarry.pitch, rtol=0.01))


def _cell_sizes(quarries: Sequence[Quarry], given: float | None) -> list[float]:
    own = [min(quarry.extent) for quarry in quarries]
    if not own:
        return []
    if given:
        return [given * own[0] / min(quarries[0].pitch)]
    steps = sorted(range(-30, 31), key=abs)
    sizes = [own[0] * STEP**step for step in steps]
    return [size for size in sizes if size >= SMALLEST_CELL and any(_may_be(q, size) for q in quarries)]


def _may_be(quarry: Quarry, size: float) -> bool:
    return quarry.smallest <= size / min(quarry.extent) <= LARGEST


def _rough_places(pyramid: Pyramid, quarries: Sequence[Quarry], size: float) -> list[Array]:
    """For each skin, rows of x, y and a look's index, the most promising first."""
    shrink = PROBE_SHARE * size / PROBE
    source, factor = pyramid.shrunk(shrink / 1.5)
    height, width = (round(side * factor / shrink) for side in source.shape[:2])
    if min(height, width) < PROBE or not quarries:
        return [np.zeros((0, 3)) for _ in quarries]
    scores, looks = _correlate(rough(source, (width, height)), quarries)
    across, down = source.shape[1] * factor / width, source.shape[0] * factor / height
    places = []
    for score, look in zip(scores, looks, strict=True):
        ys, xs = np.nonzero((score >= MIN_ROUGH) & (score == cv2.dilate(score, np.ones((PROBE, PROBE)))))
        found = np.column_stack([(xs + PROBE / 2) * across, (ys + PROBE / 2) * down, look[ys, xs]])
        places.append(_varied(found[np.argsort(-score[ys, xs], kind="stable")][:MAX_PLACES]))
    return places


def _varied(places: Array) -> Array:
    """Each look's best two places come first, so that many copies of one decoy cannot use up the tries."""
    earlier = np.tril(places[:, 2, None] == places[:, 2], -1).sum(axis=1)
    return places[np.argsort(earlier // 2, kind="stable")]


def _correlate(small: Array, quarries: Sequence[Quarry]) -> tuple[Array, Array]:
    """For each skin and place, the best correlation with a probe, and which probe that is."""
    windows = sliding_window_view(small, (PROBE, PROBE, 3))[:, :, 0]
    mean, square = (cv2.blur(values, (PROBE, PROBE), anchor=(0, 0)) for values in (small, small * small))
    variance = cv2.transform(square - mean * mean, np.ones((1, 3)))[: windows.shape[0], : windows.shape[1]]
    scores = np.zeros((len(quarries), *variance.shape), np.float32)
    looks = np.zeros(scores.shape, np.int16)
    all_ys, all_xs = np.nonzero(variance > 3 * MIN_CONTRAST**2)
    for start in range(0, len(all_ys), BAND):
        ys, xs = all_ys[start : start + BAND], all_xs[start : start + BAND]
        patches, norms = windows[ys, xs].reshape(len(ys), -1), PROBE * np.sqrt(variance[ys, xs])
        for index, quarry in enumerate(quarries):
            products = patches @ quarry.probes.T  # a probe sums to nothing, so a patch's mean drops out
            looks[index, ys, xs] = best = products.argmax(axis=1)
            scores[index, ys, xs] = products[np.arange(len(ys)), best] / norms
    return scores, looks


def _fit_places(pyramid: Pyramid, quarry: Quarry, places: Array, size: float, tries: int) -> list[Sighting]:
    sightings: list[Sighting] = []
    for tried, (x, y, look) in enumerate(places):
        if len(sightings) == ENOUGH or tried >= tries + 6 * len(sightings):
            break
        if sighting := _fit(pyramid, quarry, Sighting(x, y, size / min(quarry.extent)), int(look)):
            sightings.append(sighting)
    return sightings


def _fit(pyramid: Pyramid, quarry: Quarry, start: Sighting, look: int) -> Sighting | None:
    """Move and scale the cell until its face is a look's, by the method of Lucas and Kanade."""
    x, y, scale = start
    for step in range(5):
        shape = shapes(faces(_sample(pyramid, Sighting(x, y, scale), quarry.extent)))
        scores = quarry.shapes @ shape
        look = int(scores.argmax()) if step else look
        if step >= 2 and scores[look] < MIN_FITTED - 0.05 * (4 - step):
            return None
        across, down, growth = _misplacement(quarry.cells[look], shape - scores[look] * quarry.shapes[look])
        x -= across * scale * quarry.extent[0] / SIDE
        y -= down * scale * quarry.extent[1] / SIDE
        scale /= 1 + growth / (FACE / 2)
    return Sighting(x, y, scale) if 1 / STEP**1.5 < scale / start.scale < STEP**1.5 else None


_FROM_MIDDLE = np.linspace(-1, 1, FACE, dtype=np.float32)


def _misplacement(cell: Array, difference: Array) -> Array:
    """The move across, the move down and the growth, in samples, that best explain a difference in shape."""
    inner = slice(RIM, -RIM)
    across = (cell[inner, RIM + 1 : 1 - RIM] - cell[inner, RIM - 1 : -1 - RIM]) / 2
    down = (cell[RIM + 1 : 1 - RIM, inner] - cell[RIM - 1 : -1 - RIM, inner]) / 2
    growth = across * _FROM_MIDDLE[:, None] + down * _FROM_MIDDLE[:, None, None]
    face = faces(cell).reshape(-1, 3)
    slopes = np.stack([across, down, growth]).reshape(3, -1) / (np.linalg.norm(face - face.mean(axis=0)) + 1)
    return np.clip(np.linalg.solve(slopes @ slopes.T + 1e-4 * np.eye(3), slopes @ difference), -2, 2)


def _sample(pyramid: Pyramid, at: Sighting, pitch: tuple[float, float]) -> Array:
    """A cell as `cells_of` gives it, but quickly."""
    fine = 2 * SIDE
    source, factor = pyramid.shrunk(1.4 * at.scale * min(pitch) / fine)
    dx, dy = (at.scale * size / fine / factor for size in pitch)
    to_source = [
        [dx, 0, at.x / factor - dx * (fine - 1) / 2 - 0.5],
        [0, dy, at.y / factor - dy * (fine - 1) / 2 - 0.5],
    ]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    cell = cv2.warpAffine(
        source, np.array(to_source), (fine, fine), flags=flags, borderMode=cv2.BORDER_REPLICATE
    )
    return softened(cv2.resize(cell, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
