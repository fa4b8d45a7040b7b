"""Pictures of the screen, through mss."""

from __future__ import annotations

import contextlib
import sys

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Picture

FAILURES = (ScreenShotError, OSError, AssertionError)  # mss asserts that the X server has answered

if sys.platform == "win32":
    from mss.windows import gdi

    # This flag makes the pointer flicker, and since Windows 8 layered windows are captured without it.
    gdi.CAPTUREBLT = 0


class Capture:
    """To be made, used and closed in one thread, which on Windows owns the device context."""

    def __init__(self) -> None:
        try:
            self._mss = mss.MSS()
            boxes = [Box(m["left"], m["top"], m["width"], m["height"]) for m in self._mss.monitors]
        except FAILURES as error:
            raise _cannot_capture(error) from error
        self.screen = boxes[0]  # around all monitors
        self.monitors = boxes[1:] or boxes

    def grab(self, box: Box) -> Picture:
        """One pixel for each of the screen's units, and black where the box is off the screen."""
        seen = box.within(self.screen)
        if not (seen.width and seen.height):
            return black(box)
        picture = self._shoot(seen)
        if picture.shape[:2] != (seen.height, seen.width):  # Retina: places and clicks count in points
            picture = cv2.resize(picture, (seen.width, seen.height), interpolation=cv2.INTER_AREA)
        if seen == box:
            return picture
        padded = black(box)
        seen.moved(-box.left, -box.top).cut(padded)[:] = picture
        return padded

    def scale(self, monitor: Box) -> float:
        """How many pixels the system gives for one of its units, measured from a grab."""
        return float(self._shoot(monitor).shape[1] / monitor.width)

    def close(self) -> None:
        with contextlib.suppress(*FAILURES):  # the screen may have gone first
            self._mss.close()

    def _shoot(self, box: Box) -> Picture:
        try:
            shot = self._mss.grab((box.left, box.top, box.right, box.bottom))
        except FAILURES as error:
            raise _cannot_capture(error) from error
        return cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR)


def black(box: Box) -> Picture:
    return np.zeros((box.height, box.width, 3), np.uint8)


def _cannot_capture(error: Exception) -> Unsupported:
    return Unsupported(
        Problem(
            "no-screen",
            Text(
                "Cannot capture the screen: {cause}.",
                cause=str(error).partition("\n")[0].rstrip(".") or type(error).__name__,
            ),
            Text(
                "If its size changed, start again. Linux needs 24-bit colour, and libxcb with its "
                "randr, render, shm and xfixes parts."
            ),
        )
    )
