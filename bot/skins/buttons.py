"""Finding a skin's buttons in a picture."""

from __future__ import annotations

import math

import cv2
import numpy as np

from bot.pixels import Box, Picture, Point, whole
from bot.skins.cells import Array, shapes
from bot.skins.pyramid import Pyramid
from bot.skins.skin import Skin

SCALES = tuple(sorted((1.12**step for step in range(-5, 8)), key=lambda scale: abs(math.log(scale))))
ROUGH_AREA, FINE_AREA = 180, 2500  # a button's pixels, in the search and in the check
MIN_ROUGH = 0.7  # correlation
PLACES = 4  # checked at each scale: a dialog may have several buttons of one design
MAX_TINT = 0.07  # of a colour's share in the whole
MIN_FINE = 0.85
MAX_STRAY = 0.8  # of the label's contrast, in any part of it: "Quit" in the frame of "Next" is not "Next"


def find_button(picture: Picture, skin: Skin, when: str, scale: float | None = None) -> Point | None:
    """The middle of the first of the skin's buttons for this moment that the picture shows.

    `scale` is the game's size as a multiple of the skin's. Giving it makes the search much quicker.
    """
    for name, moments in skin.buttons.items():
        if when in moments and (box := _locate(picture, skin.art.buttons[name], scale)):
            return box.center
    return None


def _locate(picture: Picture, button: Picture, scale: float | None = None) -> Box | None:
    shrink = max(1.0, math.sqrt(button[..., 0].size / ROUGH_AREA))
    probe = _shrunk(cv2.cvtColor(button, cv2.COLOR_BGR2GRAY), shrink)
    if probe.std() < 1:  # a flat picture would match anywhere
        return None
    pyramid = Pyramid(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY))
    for size in (scale,) if scale else SCALES:
        source, factor = pyramid.shrunk(shrink * size / 1.2)
        small = _shrunk(source, shrink * size / factor)
        across, down = (factor * source.shape[axis] / small.shape[axis] for axis in (1, 0))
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


def _scores(picture: Picture, template: Picture) -> Array:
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

    def attempt(size: float) -> tuple[float, Box, Picture]:
        view = _soft(_shrunk(around.cut(picture), shrink * size))
        _, score, _, (x, y) = cv2.minMaxLoc(_scores(view, template))
        box = Box(*(round(value * shrink * size) for value in (x, y, width, height)))
        return score, box.moved(around.left, around.top), Box(x, y, width, height).cut(view)

    if attempt(scale)[0] < MIN_ROUGH:
        return None
    attempts = (attempt(scale * (1 + 0.015 * step)) for step in range(-4, 5))
    score, box, seen = max(attempts, key=lambda found: found[0])
    return box if score >= MIN_FINE and _same_label(seen, template) else None


def _soft(picture: Picture) -> Picture:
    return cv2.GaussianBlur(picture, (5, 5), 0.9)


def _same_label(seen: Picture, expected: Picture) -> bool:
    """Compare the middles alone, and part by part, since frames are alike and so are most letters."""
    height, width = expected.shape[:2]
    middle = whole(expected).grown(-(width // 8), -(height // 4))
    one, other = (shapes(middle.cut(part).astype(np.float32), floor=6.0) for part in (seen, expected))
    strays = ((one - other) ** 2).reshape(middle.height, middle.width, 3).sum(axis=(0, 2))
    parts = np.array_split(strays, max(1, min(8, round(middle.width / middle.height))))
    return max(float(part.mean()) for part in parts) * middle.width <= MAX_STRAY**2
