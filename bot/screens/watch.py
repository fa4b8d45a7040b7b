"""When a picture is worth reading. That is costly, so it waits for a new scene that has come to rest."""

from __future__ import annotations

import math

import cv2
import numpy as np

from bot.devices.protocol import Frame
from bot.pixels import Mask, Picture

PATCH = 16  # pixels on each side of the patches in which pictures are compared
CHANGED = 14  # in any colour
RESTLESS_AFTER, CALM_AFTER = 5, 0.5  # changes of a patch, with no pause of so many seconds between them
STILL, NEW_SCENE = 6, 24  # patches: a cursor or a clock takes fewer, and a button more
LONGEST_FLUX = 0.8  # seconds, after which a scene is read although it moves: confetti may never end
FIRST_GAP, LONGEST_GAP = 0.3, 5.0  # seconds between readings of a scene that keeps changing a little
ADVANCE, NEW_SCENE_ADVANCE = 0.5, 4.0  # seconds of reading, beyond its share of the time


class Motion:
    """Which parts of the picture never stop moving, as adverts do. Those are masked, and not waited for."""

    def __init__(self) -> None:
        self.is_still = False
        self._last: Frame | None = None
        self._changes = self._changed_at = np.zeros((0, 0))

    def see(self, frame: Frame) -> None:
        last, self._last = self._last, frame
        if last is frame:
            return
        changed = _changed(frame.picture, last.picture if last else None)
        if changed.shape != self._changes.shape:
            self._changes, self._changed_at = np.zeros((2, *changed.shape))
        self._changes[~changed & (frame.time > self._changed_at + CALM_AFTER)] = 0
        self._changes[changed] += 1
        self._changed_at[changed] = frame.time
        self.is_still = self._calm(changed) < STILL

    def news(self, picture: Picture, earlier: Picture) -> float:
        """The patches that differ, apart from the restless ones."""
        return self._calm(_changed(picture, earlier))

    def _calm(self, changed: Mask) -> float:
        if changed.shape != self._changes.shape:
            return math.inf
        restless = cv2.dilate(
            np.asarray(self._changes >= RESTLESS_AFTER, np.uint8), np.ones((3, 3), np.uint8)
        )
        return int(np.count_nonzero(changed & (restless == 0)))


class Ration:
    """Readings of one kind during one wait. They get a share of its time, and some seconds in advance."""

    def __init__(self, motion: Motion, share: float, now: float) -> None:
        self.picture: Picture | None = None  # the last that was read
        self._motion, self._share = motion, share
        self._start, self._spent = now, 0.0
        self._due, self._gap = now + LONGEST_FLUX, FIRST_GAP

    def is_due(self, frame: Frame) -> bool:
        allowance = self._share * (frame.time - self._start) - self._spent
        if self._motion.is_still and self.is_new_scene(frame):
            return allowance + NEW_SCENE_ADVANCE > 0
        return frame.time >= self._due and allowance + ADVANCE > 0 and self.has_changed(frame)

    def is_new_scene(self, frame: Frame) -> bool:
        return self.picture is None or self._motion.news(frame.picture, self.picture) >= NEW_SCENE

    def has_news(self, frame: Frame) -> bool:
        return self.picture is None or self._motion.news(frame.picture, self.picture) >= STILL

    def has_changed(self, frame: Frame) -> bool:
        return bool(_changed(frame.picture, self.picture).any())

    def spend(self, picture: Picture, seconds: float, now: float) -> None:
        self.picture, self._spent = picture, self._spent + max(0.0, seconds)
        self._due, self._gap = now + self._gap, min(1.5 * self._gap, LONGEST_GAP)


def _changed(picture: Picture, other: Picture | None) -> Mask:
    size = max(1, picture.shape[1] // PATCH), max(1, picture.shape[0] // PATCH)
    if other is None or picture.shape != other.shape:
        return np.ones(size[::-1], bool)
    if picture is other or not picture.size:
        return np.zeros(size[::-1], bool)
    differs = cv2.inRange(cv2.absdiff(picture, other), np.zeros(3), np.full(3, CHANGED - 1.0))
    return np.asarray(cv2.resize(differs, size, interpolation=cv2.INTER_AREA) < 250)
