"""Straightening a photo of a screen, which is tilted and seen a little from the side.

Straight edges give the perspective roughly. Twins must lie whole cells apart, which then gives it exactly.
"""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from bot.pixels import Floats, Picture
from bot.vision.detect.by_repeats import shrink_for
from bot.vision.detect.pitch import find_pitches, find_repeats

MOST_TILT, LEAST_TILT = np.radians([16, 0.25])  # of an edge, with the perspective's share; less is upright
SIDE = 800  # pixels, of the picture in which edges are sought


def straightening(picture: Picture) -> Floats | None:
    """The homography that makes rows level and columns upright. None if they are, or if none show."""
    height, width = picture.shape[:2]
    # Places count from the middle, in the picture's longer side, so that all four unknowns are small.
    to_unit = np.array([[1, 0, -width / 2], [0, 1, -height / 2], [0, 0, max(width, height)]])
    if (amounts := _by_edges(picture, to_unit)) is None:
        return None
    warp = _framed(picture, np.linalg.inv(to_unit) @ _homography(amounts) @ to_unit)
    level = straightened(picture, warp)
    repeats = find_repeats(level, shrink_for(level))
    for pitch, _ in find_pitches(repeats):
        ends = np.stack([repeats.first, repeats.second], axis=1)
        steps, pairs = np.rint(repeats.offsets / pitch), mapped(ends, to_unit @ np.linalg.inv(warp))

        def misses(unknown: Floats, steps: Floats = steps, pairs: Floats = pairs) -> Floats:
            offsets = np.diff(mapped(pairs, _homography(unknown[:4])), axis=1)[:, 0]
            return np.asarray(offsets - steps * unknown[4:])

        start = np.append(amounts, pitch / to_unit[2, 2])
        amounts = _fitted(misses, start, repeats.weight, np.array([3, 2, 1, 1]) / to_unit[2, 2])[:4]
        break
    return _framed(picture, np.linalg.inv(to_unit) @ _homography(amounts) @ to_unit)


def straightened(picture: Picture, warp: Floats) -> Picture:
    size = np.ceil(mapped(_corners(picture), warp).max(axis=0)).astype(int).tolist()
    return cv2.warpPerspective(picture, warp, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)


def mapped(points: Floats, warp: Floats) -> Floats:
    moved = points @ warp[:, :2].T + warp[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def _by_edges(picture: Picture, to_unit: Floats) -> Floats | None:
    scale = min(1.0, SIDE / max(picture.shape[:2]))
    if min(picture.shape[:2]) * scale < SIDE / 20:
        return None
    grey = cv2.resize(
        cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
    )
    if (found := cv2.createLineSegmentDetector().detect(grey)[0]) is None:
        return None
    lines = mapped(found.reshape(-1, 2, 2).astype(float) / scale, to_unit)
    spans = np.abs(lines[:, 1] - lines[:, 0])
    is_near = spans.min(axis=1) < np.tan(MOST_TILT) * spans.max(axis=1)
    lines, is_upright, weights = (
        lines[is_near],
        spans[is_near].argmax(axis=1),
        spans[is_near].max(axis=1) ** 1.5,
    )

    def tilts(amounts: Floats) -> Floats:
        across, down = np.diff(mapped(lines, _homography(amounts)), axis=1)[:, 0].T
        return np.asarray(np.where(is_upright, across, down) / np.where(is_upright, -down, across))[:, None]

    def share(amounts: Floats, within: float) -> float:
        return float(weights @ (np.abs(tilts(amounts)[:, 0]) < within) / weights.sum())

    if len(lines) < 8 or share(np.zeros(4), LEAST_TILT) > 0.4:
        return None
    turn = max(
        (np.array([-tilt, tilt, 0, 0]) for tilt in np.linspace(-MOST_TILT, MOST_TILT, 33)),
        key=lambda turn: share(turn, 6 * LEAST_TILT),
    )
    amounts = _fitted(tilts, turn, weights, LEAST_TILT * np.array([12, 8, 4, 2, 2]))
    return amounts if share(amounts, LEAST_TILT) > 1.5 * share(np.zeros(4), LEAST_TILT) else None


def _homography(amounts: Floats) -> Floats:
    """From a shear each way, which together make a turn, and a perspective each way."""
    across, down, left, top = amounts
    return np.array([[1, across, 0], [down, 1, 0], [left, top, 1]])


def _fitted(misses: Callable[[Floats], Floats], start: Floats, weights: Floats, slacks: Floats) -> Floats:
    """Least squares, by Gauss and Newton. In each round, misses beyond its slack count less."""
    for slack in slacks:
        now = misses(start)
        slopes = np.stack([(misses(start + step) - now).ravel() * 1e6 for step in np.eye(len(start)) / 1e6])
        trust = (weights / (1 + np.sum((now / slack) ** 2, axis=1)) ** 2).repeat(now.shape[1])
        start = start - np.linalg.lstsq((slopes * trust) @ slopes.T, (slopes * trust) @ now.ravel(), 1e-4)[0]
    return start


def _framed(picture: Picture, warp: Floats) -> Floats:
    """The same, moved so that all of the picture has a place."""
    left, top = mapped(_corners(picture), warp).min(axis=0)
    return np.asarray(np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ warp)


def _corners(picture: Picture) -> Floats:
    height, width = picture.shape[:2]
    return np.array([(0, 0), (width, 0), (width, height), (0, height)], float)
