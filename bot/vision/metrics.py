"""Measures of cells: how unlike two are, by aligned colours or by edges; and how much one looks like a tile.

A first reading compares every two cells with these. `templates.py` compares cells with known kinds.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from bot.pixels import Floats, Indices, Mask

SIZE = 32  # samples to a cell's side
MAX_SLIP = 1.0  # samples by which twins may be out of register
FAINTEST = 6.0  # grey levels of contrast; keeps flat cells from magnifying their noise
COLOUR_WEIGHT = 1.5
FAINT_EDGE = 3.5  # grey levels; an edge this weak counts for half, since noise has a direction too

_AXIS = np.abs(np.arange(SIZE, dtype=np.float32) - (SIZE - 1) / 2) / SIZE
REACH = np.maximum.outer(_AXIS, _AXIS)  # of each sample from the middle: 0.5 is the cell's edge

MAX_LOCAL_SLIP = (
    1.5  # samples by which a tile may be moved or, at its edge, grown: hovering and pulsing do both
)
LOCAL_SCALE = 40.0  # makes one changed stroke about 0.3, like the other distances
BATCH = 128  # pairs; small enough to stay in the processor's cache

SAME_COLOUR = 16  # summed over the channels
CLEAR_EDGE = 30  # likewise
STRAIGHTNESS = 0.03  # share of a straight edge's strength that noise and wobble turn sideways
# A hump over the cell's middle, so that scenery in a corner counts for little.
_CENTRAL = np.sqrt(np.outer(np.hanning(12)[1:-1], np.hanning(12)[1:-1]), dtype=np.float32)[..., None] * 1.7
_WHOLE = np.ones((SIZE // 2, SIZE // 2), bool)
_CHANNELS = np.ones(3, np.float32)  # a product sums a short last axis several times as fast as `sum`


def _window(full: float, none: float) -> Floats:
    taper = np.clip((none - _AXIS) / (none - full), 0, 1)
    return np.outer(taper, taper)


# The cell's rim shows neighbours, shadows and selection frames, so it counts for less.
FACE = _window(0.28, 0.44)
DRAWING = _window(0.22, 0.38)
CORE = np.clip((0.3 - np.hypot.outer(_AXIS, _AXIS)) / 0.14, 0, 1)
RIM = np.clip((REACH - 0.32) / 0.08, 0, 1)


def slopes(faces: Floats) -> tuple[Floats, Floats]:
    """The change from one sample to the next: across, and down."""
    if not len(faces):
        return faces, faces
    sheet = faces.reshape(-1, *faces.shape[2:])
    across, down = (
        cv2.Sobel(sheet, -1, dx, 1 - dx, ksize=1, scale=0.5).reshape(faces.shape) for dx in (1, 0)
    )
    down[:, [0, -1]] = 0  # as it is at the sides, where the sheet is mirrored
    return across, down


def edge_directions(patches: Floats) -> Floats:
    """The slope at each sample, six channels, as a vector whose length nears 1 on any clear edge."""
    slope = cv2.merge([each.reshape(-1, *patches.shape[2:]) for each in slopes(patches)])
    lengths = cv2.sqrt(cv2.transform(slope * slope, np.ones((1, 6)))) + FAINT_EDGE
    return np.asarray(slope / lengths[..., None]).reshape(*patches.shape[:3], 6)


def norms(colours: Floats) -> Floats:
    """The length of each colour, or difference of colours."""
    return np.asarray(np.sqrt(np.square(colours) @ _CHANNELS))


def halved(faces: Floats) -> Floats:
    small = cv2.resize(faces.reshape(-1, SIZE, 3), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return small.reshape(len(faces), SIZE // 2, SIZE // 2, 3)


def distances(faces: Floats, window: Floats = FACE) -> Floats:
    """Between every two faces: 0 for the same pixels, about 1 for unrelated ones."""
    return _compare(faces - faces.mean(axis=0), faces, window, contrasts(faces, window))


def contrasts(faces: Floats, window: Floats) -> Floats:
    """The squared departure of each face from its mean colour, against which differences are measured."""
    means = mean_colour(faces, window)[:, 0, 0]
    parts = (part - means[:, [n]] * weights for n, (part, weights) in enumerate(_channels(faces, window)))
    return np.asarray(sum(map(_squares, parts)) + FAINTEST**2 * np.sum(window**2))


def edge_distances(faces: Floats) -> Floats:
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
    return np.hstack([samples for samples, _ in _channels(faces, window)])


def _channels(faces: Floats, window: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Each channel's weighted samples, and their weights."""
    coarse = 2 * COLOUR_WEIGHT * cv2.resize(window, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    small = halved(faces)
    for channel, (source, weights) in enumerate(((faces, window), (small, coarse), (small, coarse))):
        inside = np.flatnonzero(weights)
        samples = source.reshape(len(faces), -1).take(3 * inside + channel, axis=1, mode="clip")
        samples *= weights.ravel()[inside]
        yield samples, weights.ravel()[inside]


def _squares(vectors: Floats) -> Floats:
    return np.asarray(np.vecdot(vectors, vectors))


def local_distances(faces: Floats, window: Floats, first: Indices, second: Indices) -> Floats:
    """For each pair, the strongest local difference that is left when the two are laid on each other.

    Noise is spread all over a face, while a stroke is all in one place.
    """
    values, *moves = (_samples(layer, window) for layer in (faces, *motions(faces)))
    peaks = []
    for start in range(0, len(first), BATCH):
        a, b = first[start : start + BATCH], second[start : start + BATCH]
        left = values[a] - values[b]
        ways = np.stack([move[a] + move[b] for move in moves], axis=1) / 2
        normal = ways @ ways.swapaxes(1, 2) + np.eye(3, dtype=np.float32)
        slips = np.clip(np.linalg.solve(normal, ways @ left[..., None]), -MAX_LOCAL_SLIP, MAX_LOCAL_SLIP)
        peaks.append(_peaks(left - (slips.swapaxes(1, 2) @ ways)[:, 0]))
    contrast = contrasts(faces, window)
    return np.asarray(np.sqrt(LOCAL_SCALE * np.concatenate(peaks) / (contrast[first] + contrast[second])))


def motions(faces: Floats) -> tuple[Floats, Floats, Floats]:
    """How each sample changes as its face moves across, moves down, and grows."""
    across, down = slopes(faces)
    reach = np.linspace(-1, 1, SIZE, dtype=np.float32)
    return across, down, across * reach[:, None] + down * reach[:, None, None]


def _samples(faces: Floats, window: Floats) -> Floats:
    """Brightness, then colour at half the resolution."""
    colours = halved(faces)[..., 1:] * (window[::2, ::2] + window[1::2, 1::2])[..., None] / 2
    return np.concatenate(
        [(faces[..., 0] * window).reshape(len(faces), -1), colours.reshape(len(faces), -1)], axis=1
    )


def _peaks(samples: Floats) -> Floats:
    squares = np.square(samples)
    brightness = cv2.blur(squares[:, : SIZE**2].reshape(-1, SIZE), (2, 2)).reshape(len(samples), -1)
    colour = squares[:, SIZE**2 :: 2] + squares[:, SIZE**2 + 1 :: 2]
    return np.asarray(brightness.max(axis=1) + colour.max(axis=1))


def icon_strength(faces: Floats) -> Floats:
    """How much is drawn in each cell's middle. Straight edges, gradients and dither count for nothing."""
    middle = halved(faces)[:, 2:-2, 2:-2]
    across, down = ((slope[:, 1:-1, 1:-1] * _CENTRAL).reshape(len(faces), -1) for slope in slopes(middle))
    xx, yy, xy = (np.vecdot(a, b) for a, b in ((across, across), (down, down), (across, down)))
    weakest = (xx + yy) * (0.5 - STRAIGHTNESS) - np.hypot((xx - yy) / 2, xy)
    return np.asarray(np.sqrt(np.maximum(weakest, 0) * 3 / across.shape[1]))


def frame_scores(faces: Floats, known: Mask) -> Floats:
    """How well each cell's outer edges follow those that the known tiles share: -1 to 1, in any colours."""
    edges = np.concatenate([slope[:, REACH > 0.3].reshape(len(faces), -1) for slope in slopes(faces)], axis=1)
    edges /= np.sqrt(np.abs(edges) + 2)  # so that a bold icon does not drown a faint frame
    frame = np.median(edges[known][:: 1 + known.sum() // 32], axis=0)
    weight = np.abs(frame) / (np.abs(frame).sum() + 1e-9)
    strength = frame**2 @ weight + 0.02
    return np.asarray(edges @ (frame * weight) / np.sqrt((edges**2 @ weight + 0.1 * strength) * strength))


def spill(faces: Floats) -> Floats:
    """How much of each cell's drawing crosses its edge, against its middle. A bare sprite's does not."""
    across, down = (np.square(slope) @ _CHANNELS for slope in slopes(faces))
    crossing = np.max([across[:, 0], across[:, -1], down[:, :, 0], down[:, :, -1]], axis=0).mean(axis=1)
    return np.asarray(np.sqrt(crossing / ((across + down)[:, REACH < 0.3].mean(axis=1) + 1)))


def thickness(faces: Floats) -> Floats:
    """The share of each cell's height or width, whichever is less, over which much is drawn."""
    energy = sum(np.square(slope) @ _CHANNELS for slope in slopes(faces))
    profiles = np.sqrt([np.mean(energy, axis=1), np.mean(energy, axis=2)])
    return np.asarray((profiles > profiles.max(axis=2, keepdims=True) / 4).mean(axis=2).min(axis=0))


def body_shares(small: Floats, part: Mask = _WHOLE) -> Floats:
    """How much of each cell, or of a part, is taken by something with an edge all round it."""
    planes = np.ascontiguousarray(small.transpose(3, 1, 2, 0))
    walls = np.full(planes.shape[1:], np.inf, np.float32)
    for turn in range(4):
        inward, least = np.rot90(planes, turn, (1, 2)), np.rot90(walls, turn)
        low = high = inward[:, 0]
        for step in range(len(least)):
            low, high = np.minimum(low, inward[:, step]), np.maximum(high, inward[:, step])
            np.minimum(least[step], (high - low).sum(axis=0), out=least[step])
    return np.asarray(np.minimum(walls[part] / CLEAR_EDGE, 1).mean(axis=0))


def box_edges(patches: Floats) -> tuple[Floats, Floats]:
    """The weakest of the straight edges on each cell's four sides; and of those within the cell itself."""
    sides = np.stack([np.rot90(patches, turn, (1, 2))[:, :7, 6:-6] for turn in range(4)])
    steps = np.linalg.norm(np.median(sides[:, :, 2:] - sides[:, :, :-2], axis=3), axis=3)
    return steps.max(axis=2).min(axis=0), steps[:, :, 2:].max(axis=2).min(axis=0)


def backing_shares(faces: Floats, known: Mask) -> Floats:
    """Where most known tiles have one colour, their background: the share where each cell has it too."""
    small = halved(faces)[:, 1:-1, 1:-1].reshape(len(faces), -1, 3)
    agrees = (
        np.abs(small - np.median(small[known][:: 1 + known.sum() // 32], axis=0)).sum(axis=2) < SAME_COLOUR
    )
    backing = agrees[known].mean(axis=0) > 0.6
    return np.asarray(agrees[:, backing].sum(axis=1) / max(backing.sum(), 0.1 * len(backing)))


def icon_profiles(faces: Floats, apart: Floats) -> Floats:
    """Across the cell and down it, from 0 to 1: how much more tiles differ from others than twins."""
    small = halved(faces)
    twin = np.where(apart < twin_reach(apart)[:, None], apart, -1).argmax(axis=1)
    variety = np.maximum(small.var(axis=0) - np.mean((small - small[twin]) ** 2, axis=0) / 2, 0).sum(axis=2)
    profiles = np.sqrt([variety.mean(axis=0), variety.mean(axis=1)]) + 1e-6
    return np.asarray(profiles / profiles.max(axis=1, keepdims=True))


def twin_reach(apart: Floats) -> Floats:
    """For each face, the distance within which others are about as like it as its nearest is."""
    return np.asarray(2 * apart.min(axis=1) + 0.1)
