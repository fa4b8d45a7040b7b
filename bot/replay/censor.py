"""Keeping out of a recording the frames that do not show the game, as when its tab has turned to an inbox."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from bot.devices.protocol import BLANK, Frame
from bot.pixels import Picture, whole
from bot.replay.steps import Step
from bot.vision.cells import shrunk
from bot.vision.controls import EDGE, kept_share

SAME_PAGE = 0.4  # the share of the game's details that a dialog and its shade leave in sight
UNTOUCHED, BLOCK = 0.5, 16  # another page leaves fewer blocks of so many pixels just as they were
WHOLE_UNTOUCHED = 0.9  # of a whole window, since two pages may share wide margins
HELD_BYTES = 96 * 2**20


class Censor:
    """Passes frames and steps on in order, with every frame blanked that does not show the game.

    The game is what showed when a board was found or a click was made. A frame that is unlike it is held
    back, as a later one may tell that it was only a dialog.
    """

    def __init__(self, keep: Callable[[Frame | Step], None]) -> None:
        self._keep = keep
        self._seen: Picture = np.zeros((0, 0, 3), np.uint8)  # the whole area, as the frames have shown it
        self._game: Picture | None = None
        self._held: list[Frame | Step] = []
        self._last: Frame | None = None
        self._is_game, self._bytes = False, 0

    def add(self, item: Frame | Step) -> None:
        if isinstance(item, Frame):
            item = self._see(item)
        self._held.append(item)
        if self._is_game or self._bytes > HELD_BYTES:
            self._release(self._seen if self._is_game else None)

    def vouch(self) -> None:
        """The last frame showed the game."""
        if self._last and not self._last.is_elsewhere:
            self._game, self._is_game = self._seen.copy(), True
            self._release(self._game)

    def close(self, all_is_game: bool = False) -> None:
        if all_is_game:
            held, self._held = self._held, []
            for item in held:
                self._keep(item)
        self._release(None)

    def _see(self, frame: Frame) -> Frame:
        last = self._last
        if (
            last
            and last.is_elsewhere == frame.is_elsewhere
            and (last.box, last.area) == (frame.box, frame.area)
            and np.array_equal(last.picture, frame.picture)
        ):
            return replace(frame, picture=last.picture)  # so a long wait takes no memory
        if whole(self._seen) != frame.area:
            earlier, shared = self._seen, frame.area.within(whole(self._seen))
            self._seen = np.zeros((frame.area.height, frame.area.width, 3), np.uint8)
            shared.cut(self._seen)[:] = shared.cut(earlier)
        frame.box.cut(self._seen)[:] = frame.picture
        self._last, self._bytes = frame, self._bytes + frame.picture.size
        self._is_game = self._game is not None and _shows(self._game, frame)
        return frame

    def _release(self, game: Picture | None) -> None:
        verdicts: dict[int, bool] = {}
        for item in self._held:
            if isinstance(item, Frame):
                if (key := id(item.picture)) not in verdicts:
                    is_last = self._is_game and self._last is not None and item.picture is self._last.picture
                    verdicts[key] = is_last or (game is not None and _shows(game, item))
                if not verdicts[key]:
                    item = replace(item, picture=np.full_like(item.picture, BLANK))
            self._keep(item)
        self._held, self._bytes = [], 0


def _shows(game: Picture, frame: Frame) -> bool:
    shared = frame.box.within(whole(game))  # the window may have been resized
    if frame.is_elsewhere or 2 * shared.width * shared.height < frame.box.width * frame.box.height:
        return False
    then, now = shared.cut(game), frame.picture[: shared.height, : shared.width]
    is_a_part = frame.box != frame.area
    return (
        np.array_equal(then, now)
        or _untouched_share(then, now) >= (UNTOUCHED if is_a_part else WHOLE_UNTOUCHED)
        or kept_share(then, now) >= SAME_PAGE
    )


def _untouched_share(then: Picture, now: Picture) -> float:
    """Of the picture's blocks. A board that is nearly clear has too few details to be known by."""
    if not now.size:
        return 1.0
    same = cv2.inRange(cv2.absdiff(then, now), np.zeros(3), np.full(3, float(EDGE)))
    return float(np.mean(shrunk(same, BLOCK) == 255))
