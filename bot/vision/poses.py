"""Knowing a tile that is out of place: games lift and enlarge the one that is hovered or selected."""

from __future__ import annotations

from itertools import product

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.pixels import Floats
from bot.vision.metrics import SIZE, edge_directions

SAME_EDGES = 0.85  # a correlation
ZOOMS = (1.0, 1.09, 0.91)
STEPS, RIM = 3, 6  # samples: that a face may move each way, and that are left out round it

_POSES = np.array(list(product(ZOOMS, *[range(-STEPS, STEPS + 1)] * 2)), np.float32)  # zoom, down, across
UPRIGHT = _POSES[len(_POSES) // (2 * len(ZOOMS))]


def best_poses(faces: Floats, hosts: Floats) -> tuple[Floats, Floats]:
    """Faces x hosts: how well their edges correlate at best, and the face's pose at which they do."""
    zoomed = np.concatenate([posed(faces, np.tile((zoom, 0, 0), (len(faces), 1))) for zoom in ZOOMS])
    edges = edge_directions(zoomed)[:, RIM - STEPS : STEPS - RIM, RIM - STEPS : STEPS - RIM]
    middles = sliding_window_view(edges, (SIZE - 2 * RIM,) * 2, axis=(1, 2))[..., ::2, ::2]
    by_zoom = (_unit(middles) @ _upright(hosts).T).reshape(len(ZOOMS), len(faces), -1, len(hosts))
    scores = by_zoom.swapaxes(0, 1).reshape(len(faces), len(_POSES), len(hosts))
    return scores.max(axis=1), _POSES[scores.argmax(axis=1)]


def correlations(faces: Floats, hosts: Floats) -> Floats:
    """Faces x hosts: how well their edges correlate as they stand."""
    return np.asarray(_upright(faces) @ _upright(hosts).T)


def posed(faces: Floats, poses: Floats) -> Floats:
    """Each face as it would be, were it not in its pose."""
    result, middle = faces.copy(), (SIZE - 1) / 2
    for n in np.flatnonzero((poses != UPRIGHT).any(axis=1)):
        zoom, down, across = poses[n].tolist()
        x, y = (middle + zoom * (step - middle) for step in (across, down))
        result[n] = cv2.warpAffine(
            faces[n],
            np.array([[zoom, 0, x], [0, zoom, y]]),
            (SIZE, SIZE),
            flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
    return result


def _upright(faces: Floats) -> Floats:
    middle = np.s_[RIM:-RIM:2]
    return _unit(edge_directions(faces)[:, middle, middle].transpose(0, 3, 1, 2))


def _unit(middles: Floats) -> Floats:
    """A flat face correlates with nothing."""
    vectors = middles.reshape(-1, np.prod(middles.shape[-3:]))
    return np.asarray(vectors / np.sqrt(np.vecdot(vectors, vectors) + 1)[:, None])
