"""Finding a button in a picture, by its template."""

from __future__ import annotations

import math

import cv2
import numpy as np

from bot.pixels import Box, Floats, Picture, whole

SCALES = tuple(sorted((1.12**step for step in range(-5, 8)), key=lambda scale: abs(math.log(scale))))
ROUGH_AREA, FINE_AREA, LABEL_AREA = 180, 2500, 10_000  # a button's pixels in the search and the two checks
MIN_ROUGH = 0.6  # correlation
PLACES = 6  # checked at each scale: a dialog may have several buttons of one design
MAX_TINT = 0.07  # of a colour's share in the whole
HOPELESS, MIN_FINE = 0.45, 0.75  # correlation before and after the scale is adjusted
MAX_DIFFERENCE = 0.55  # scaling changes a small label by up to 0.5, and other labels differ by 0.6 or more


def find_button(picture: Picture, button: Picture) -> Box | None:
    shrink = max(1.0, math.sqrt(button[..., 0].size / ROUGH_AREA))
    probe = _shrunk(cv2.cvtColor(button, cv2.COLOR_BGR2GRAY), shrink)
    if probe.std() < 1:  # a flat picture would match anywhere
        return None
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    source = _shrunk(grey, max(1.0, shrink * min(SCALES) / 1.2))  # once, so that each scale starts from less
    for size in SCALES:
        small = _shrunk(source, shrink * size * len(source) / len(grey))
        across, down = (grey.shape[axis] / small.shape[axis] for axis in (1, 0))
        for x, y in _peaks(small, probe):
            middle = x * across, y * down
            if _has_colour(picture, button, middle, size) and (
                box := _checked(picture, button, middle, size)
            ):
                return box
    return None


def _has_colour(picture: Picture, button: Picture, middle: tuple[float, float], scale: float) -> bool:
    """A quick look that spares most places the check. The button may be dimmed, or lit by the pointer."""
    reach = (max(1, round(0.4 * scale * side)) for side in button.shape[1::-1])
    box = Box(round(middle[0]), round(middle[1]), 0, 0).grown(*reach).within(whole(picture))
    inner = whole(button).grown(*(-(side // 10) for side in button.shape[1::-1]))
    seen, expected = (np.array(cv2.mean(part)[:3]) + 10 for part in (box.cut(picture), inner.cut(button)))
    return bool(np.abs(seen / seen.sum() - expected / expected.sum()).max() <= MAX_TINT)


def _shrunk(picture: Picture, factor: float) -> Picture:
    size = max(1, round(picture.shape[1] / factor)), max(1, round(picture.shape[0] / factor))
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA if factor > 1 else cv2.INTER_LINEAR)


def _scores(picture: Picture, template: Picture) -> Floats:
    if picture.shape[0] < template.shape[0] or picture.shape[1] < template.shape[1]:
        return np.zeros((1, 1), np.float32)
    return cv2.matchTemplate(picture, template, cv2.TM_CCOEFF_NORMED)


def _peaks(picture: Picture, probe: Picture) -> list[tuple[float, float]]:
    scores, (height, width) = _scores(picture, probe), probe.shape
    peaks = []
    for _ in range(PLACES):
        _, score, _, (x, y) = cv2.minMaxLoc(scores)
        if score < MIN_ROUGH:
            break
        peaks.append((x + width / 2, y + height / 2))
        scores[max(0, y - height // 2) : y + height // 2 + 1, max(0, x - width // 2) : x + width // 2 + 1] = 0
    return peaks


def _checked(picture: Picture, button: Picture, middle: tuple[float, float], scale: float) -> Box | None:
    """The button's place, if it is near here, at about this scale, with the same label."""
    shrink = max(1.0, math.sqrt(button[..., 0].size / FINE_AREA), 1 / scale)
    template = _soft(_shrunk(button, shrink))
    height, width = template.shape[:2]
    reach = round(0.62 * scale * button.shape[1]) + 6, round(0.62 * scale * button.shape[0]) + 6
    around = Box(round(middle[0]), round(middle[1]), 0, 0).grown(*reach).within(whole(picture))

    def attempt(size: float) -> tuple[float, Box]:
        view = _soft(_shrunk(around.cut(picture), shrink * size))
        _, score, _, (x, y) = cv2.minMaxLoc(_scores(view, template))
        box = Box(*(round(value * shrink * size) for value in (x, y, width, height)))
        return score, box.moved(around.left, around.top)

    if attempt(scale)[0] < HOPELESS:
        return None
    score, box = max(attempt(scale * (1 + 0.02 * step)) for step in range(-3, 4))
    box = box.within(whole(picture))
    return (
        box if score >= MIN_FINE and _label_difference(box.cut(picture), button) <= MAX_DIFFERENCE else None
    )


def _soft(picture: Picture) -> Picture:
    return cv2.GaussianBlur(picture, (5, 5), 0.9)


def _label_difference(seen: Picture, button: Picture) -> float:
    """The worst difference in strokes over any letter's width, as a share of the label's own strokes.

    Frames are alike and so are many letters, so a likeness of the whole says little.
    """
    shrink = max(1.0, math.sqrt(button[..., 0].size / LABEL_AREA), len(button) / len(seen))
    expected = _shrunk(button, shrink)
    height, width = expected.shape[:2]
    expected, seen = (
        _strokes(expected),
        _strokes(cv2.resize(seen, (width, height), interpolation=cv2.INTER_AREA)),
    )
    middle = Box(0, 0, width, height).grown(-(width // 8), -(height // 6))
    mask, move = np.zeros((height, width), np.uint8), np.eye(2, 3, dtype=np.float32)
    middle.cut(mask)[:] = 1
    try:
        cv2.findTransformECC(
            expected, seen, move, cv2.MOTION_AFFINE, (cv2.TERM_CRITERIA_COUNT, 8, 0), mask, 3
        )
    except cv2.error:  # it gives up on pictures that are not alike
        return math.inf
    seen = middle.cut(
        cv2.warpAffine(seen, move, (width, height), flags=cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP)
    )
    expected = middle.cut(expected)
    seen = seen * np.linalg.norm(expected) / (np.linalg.norm(seen) + 1)
    letter = (max(3, min(width, height) // 3),) * 2
    return math.sqrt(
        cv2.blur((seen - expected) ** 2, letter).max() / (cv2.blur(expected**2, letter).max() + 1e-3)
    )


def _strokes(picture: Picture) -> Floats:
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return cv2.GaussianBlur(grey, (0, 0), 0.8) - cv2.GaussianBlur(grey, (0, 0), 2.0)
