"""Pictures of a phone's screen, through `screencap`."""

from __future__ import annotations

import math
import struct
import time

import cv2
import numpy as np

from bot.devices.android.shell import Shell
from bot.pixels import MAX_PICTURE_PIXELS, Picture

COMMANDS = {"raw": "screencap", "PNG": "screencap -p"}
PNG_START, PNG_END = b"\x89PNG\r\n\x1a\n", b"IEND\xaeB`\x82"
HEADER_SIZES = (12, 16)  # width, height and format; newer versions add the colour space
RGBA, RGBX = 1, 2
LONGEST_WARNING = 4096  # bytes of text ahead of the picture
TRIALS = 2  # of each format, as the first frame is often slow
HOPELESS = 2.0  # a format that took so many times as long as the other gets no second trial


class Capture:
    """Raw frames are large and PNG is slow to make, so the first frames time both."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._display: int | None = None  # None leaves the choice to the phone
        self._times: dict[str, list[float]] = {name: [] for name in COMMANDS}

    @property
    def format(self) -> str:
        """Of the next frame."""
        best = {name: min(times, default=0.0) for name, times in self._times.items()}
        fastest = min(best, key=best.__getitem__)
        untimed = [
            name
            for name, times in self._times.items()
            if len(times) < TRIALS and best[name] <= HOPELESS * best[fastest]
        ]
        return min(untimed, key=lambda name: len(self._times[name]), default=fastest)

    def grab(self) -> Picture | None:
        """None if the phone gives no picture."""
        picture = self._grab(self._display)
        if picture is None or is_black(picture):
            return self._from_lit_panel(otherwise=picture)
        return picture

    def _from_lit_panel(self, otherwise: Picture | None) -> Picture | None:
        """A foldable has two panels, and screencap may take the one that is dark."""
        if len(displays := self._shell.displays()) < 2:
            return otherwise
        # Taps go to the display that `wm size` tells of, so a lit one of another size is of no use.
        sizes = [sorted(size) for size in self._shell.sizes() if size]
        for display in displays:
            picture = self._grab(display)
            if picture is not None and not is_black(picture) and sorted(picture.shape[:2]) in sizes:
                self._display = display
                return picture
        return otherwise

    def _grab(self, display: int | None) -> Picture | None:
        # Errors are mixed into the picture's bytes unless they are sent elsewhere.
        tail = ("" if display is None else f" -d {display:d}") + " 2>/dev/null"
        first = self.format
        for name in sorted(COMMANDS, key=lambda name: name != first):
            start = time.monotonic()
            picture = (decode_raw if name == "raw" else decode_png)(self._shell.run(COMMANDS[name] + tail))
            if picture is None:
                continue
            if name != first and not self._times[first]:  # one that has worked before has had a hiccup
                self._times[first] = [math.inf]
            self._times[name] = sorted([*self._times[name], time.monotonic() - start])[:TRIALS]
            return picture
        return None


def decode_raw(data: bytes) -> Picture | None:
    """The header is where the three numbers account for all the bytes that follow them."""
    for start in range(min(len(data) - min(HEADER_SIZES), LONGEST_WARNING)):
        width, height, layout = struct.unpack_from("<3I", data, start)
        size = 4 * width * height
        if size and layout in (RGBA, RGBX) and len(data) - start - size in HEADER_SIZES:
            pixels = np.frombuffer(data, np.uint8, offset=len(data) - size)
            return cv2.cvtColor(pixels.reshape(height, width, 4), cv2.COLOR_RGBA2BGR)
    return None


def decode_png(data: bytes) -> Picture | None:
    start = data.find(PNG_START, 0, LONGEST_WARNING)
    if start < 0 or data.rfind(PNG_END) < start + 24:
        return None
    if math.prod(struct.unpack_from(">2I", data, start + 16)) > MAX_PICTURE_PIXELS:
        return None
    return cv2.imdecode(np.frombuffer(data, np.uint8, offset=start), cv2.IMREAD_COLOR)


def is_black(picture: Picture) -> bool:
    """The edges are left out, since the system's bars still show around an app that forbids screenshots."""
    height, width = picture.shape[:2]
    return not picture[height // 8 : height - height // 8 : 4, width // 8 : width - width // 8 : 4].any()
