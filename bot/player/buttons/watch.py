"""When to read the screen's text. A reading takes seconds, so it waits for a still scene and is reused."""

from __future__ import annotations

import math
from itertools import islice

import numpy as np

from bot.devices.protocol import Frame
from bot.errors import Unsupported
from bot.pixels import Box, Picture, whole
from bot.player.buttons.phrases import says
from bot.player.buttons.screen import Screen, overlap
from bot.player.events import Listener, Noticed
from bot.player.observer import Observer
from bot.vision.controls import changed_share, find_plates, is_new, spanning
from bot.vision.ocr import Line, TextReader, read_closely
from bot.vision.reading import Detection

SAME, STILL, NEW_SCENE = 0.0002, 0.004, 0.04  # shares of the picture that have changed
RESTLESS = 1.6  # seconds, after which a scene is read although it moves: confetti may never end
MOST_PLATES = 6
FIRST_GAP, LONGEST_GAP = 1.0, 20.0  # between readings of a scene that keeps changing a little


class TextWatch:
    def __init__(self, observer: Observer, reader: TextReader | None, tell: Listener) -> None:
        self._observer, self._reader, self._tell = observer, reader, tell
        self.reset()

    @property
    def is_on(self) -> bool:
        return self._reader is not None

    def reset(self) -> None:
        """A new scene is expected."""
        self.readings = 0
        self._screen: Screen | None = None
        self._previous: Picture | None = None
        self._due, self._gap = self._observer.now + RESTLESS, FIRST_GAP
        self._read_at = -math.inf

    def look(self, frame: Frame, deal: Detection) -> Screen | None:
        """The frame's text, or None if it is not yet worth reading."""
        picture, previous, self._previous = frame.picture, self._previous, frame.picture
        change = changed_share(picture, self._screen.picture) if self._screen else 1.0
        if change < SAME:
            return self._screen
        still = previous is not None and changed_share(picture, previous) < STILL
        if frame.time < self._due and not (still and change > NEW_SCENE and frame.time > self._read_at + 1):
            return None
        return self.read(picture, deal)

    def read(self, picture: Picture, deal: Detection) -> Screen | None:
        if not self.is_on:
            return None
        if self._screen and changed_share(picture, self._screen.picture) < SAME:
            return self._screen
        part = _around_the_game(picture, deal.reading.grid.box)
        lines = [Line(text, box.moved(part.left, part.top)) for text, box in self.lines(part.cut(picture))]
        screen = Screen.of(picture, lines + self._missed(picture, part, lines, deal), deal)
        self._observer.wait(0)
        # A terminal or a chat in front of the game may say anything.
        telling = (
            each for each in screen.labels if each.role or says(each.text, "won", "lost", "over", "no-moves")
        )
        foreign = [each for each in telling if not self._observer.is_visible([each.box.center])]
        self._screen = screen.without(foreign)
        self._read_at, self.readings = self._observer.now, self.readings + 1
        self._due, self._gap = self._read_at + self._gap, min(1.5 * self._gap, LONGEST_GAP)
        return self._screen

    def _missed(self, picture: Picture, part: Box, lines: list[Line], deal: Detection) -> list[Line]:
        """The search for lines often misses a short one on a bright button, so those get a look each."""
        plates = (box.moved(part.left, part.top) for box in find_plates(part.cut(picture)))
        unread = (
            plate
            for plate in plates
            if not any(overlap(plate, line.box) for line in lines) and is_new(picture, deal.picture, plate)
        )
        return [line for plate in islice(unread, MOST_PLATES) for line in self._on_plate(picture, plate)]

    def _on_plate(self, picture: Picture, plate: Box) -> list[Line]:
        """All around it is painted over, as a round outline would be read as a letter."""
        inner = plate.grown(-(plate.height // 4), -(plate.height // 8))
        bare = np.full_like(picture, np.median(inner.cut(picture), axis=(0, 1)))
        inner.cut(bare)[:] = inner.cut(picture)
        return read_closely(bare, plate, self.lines)

    def lines(self, picture: Picture) -> list[Line]:
        try:
            return self._reader(picture) if self._reader else []
        except Unsupported as error:
            self._reader = None
            self._tell(Noticed(error.message))
            return []


def _around_the_game(picture: Picture, board: Box) -> Box:
    """The part that is worth reading: what lies beside the board, and the middle, where alerts show."""
    area = whole(picture)
    middle = area.grown(-(area.width // 3), 0)
    return spanning([board.grown(max(board.width, board.height), 0), middle]).within(area)
