"""A picture at several sizes, for searches at many scales."""

from __future__ import annotations

import math

import cv2

from bot.pixels import Picture


class Pyramid:
    """The picture at a half, a quarter... of its size, each made when first needed."""

    def __init__(self, picture: Picture) -> None:
        self._levels = [picture]

    def shrunk(self, at_most: float) -> tuple[Picture, int]:
        """The smallest level that is shrunk by no more than this, and its factor."""
        level = max(0, math.floor(math.log2(at_most)))
        while len(self._levels) <= level and min(self._levels[-1].shape[:2]) > 1:
            height, width = (side // 2 for side in self._levels[-1].shape[:2])
            even = self._levels[-1][: 2 * height, : 2 * width]
            self._levels.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        level = min(level, len(self._levels) - 1)
        return self._levels[level], 2**level
