"""The closer look that tells 二萬 from 三萬: not how much two faces differ, but how sharply in one place."""

from __future__ import annotations

import cv2
import numpy as np

from bot.vision.arrays import Floats, Indices
from bot.vision.faces import SIZE, contrasts, halved, slopes

MAX_SLIP = 1.5  # samples by which a tile may be moved or, at its edge, grown: hovering and pulsing do both
SCALE = 40.0  # makes one changed stroke about 0.3, like the other distances
COLOUR_WEIGHT = 1.0
BATCH = 128  # pairs; small enough to stay in the processor's cache


def mark_distances(faces: Floats, window: Floats, first: Indices, second: Indices) -> Floats:
    """For each pair, the strongest local difference that is left when the two are laid on each other.

    Noise is spread all over a face, while a stroke is all in one place.
    """
    across, down = slopes(faces)
    reach = np.linspace(-1, 1, SIZE, dtype=np.float32)
    outward = across * reach[:, None] + down * reach[:, None, None]
    values, *motions = (_samples(layer, window) for layer in (faces, across, down, outward))
    peaks = []
    for start in range(0, len(first), BATCH):
        a, b = first[start : start + BATCH], second[start : start + BATCH]
        left = values[a] - values[b]
        ways = np.stack([motion[a] + motion[b] for motion in motions], axis=1) / 2
        normal = ways @ ways.swapaxes(1, 2) + np.eye(3, dtype=np.float32)
        slips = np.clip(np.linalg.solve(normal, ways @ left[..., None]), -MAX_SLIP, MAX_SLIP)
        peaks.append(_peaks(left - (slips.swapaxes(1, 2) @ ways)[:, 0]))
    contrast = contrasts(faces, window)
    return np.asarray(np.sqrt(SCALE * np.concatenate(peaks) / (contrast[first] + contrast[second])))


def _samples(faces: Floats, window: Floats) -> Floats:
    """Brightness, then colour at half the resolution."""
    colours = (
        halved(faces)[..., 1:]
        * (COLOUR_WEIGHT * window[::2, ::2] + COLOUR_WEIGHT * window[1::2, 1::2])[..., None]
        / 2
    )
    return np.concatenate(
        [(faces[..., 0] * window).reshape(len(faces), -1), colours.reshape(len(faces), -1)], axis=1
    )


def _peaks(samples: Floats) -> Floats:
    squares = np.square(samples)
    brightness = cv2.blur(squares[:, : SIZE**2].reshape(-1, SIZE), (2, 2)).reshape(len(samples), -1)
    colour = squares[:, SIZE**2 :: 2] + squares[:, SIZE**2 + 1 :: 2]
    return np.asarray(brightness.max(axis=1) + colour.max(axis=1))
