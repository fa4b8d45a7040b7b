"""Waiting for a board that is fit to be played."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Picture, whole
from bot.player.events import Listener, Noticed
from bot.player.eyes import Eyes
from bot.player.hand import Hand
from bot.player.options import Options
from bot.skins.reader import read_with_skin
from bot.skins.skin import Skin
from bot.vision.reader import read_board
from bot.vision.reading import Reading

BOARD_WAIT = 10.0  # time to bring the game to the front
NEXT_LEVEL_WAIT = 60.0  # the person may have a dialog to answer
LOOK_INTERVAL = 0.4
# Reading costs far more than looking, so it gets only a share of the time spent waiting, and some seconds in
# advance: more for a screen that has changed a lot and come to rest, since that is how a board appears.
READING_SHARE, ADVANCE, NEW_SCENE_ADVANCE = 0.04, 0.5, 4.0
NEW_SCENE = 10_000  # pixels: the smallest board, and more than a clock or a cursor
SAMPLING = 4
BUTTONS = ("level-end", "start", "dialog")
STILLNESS, DEALING = 0.05, 0.2  # seconds between two looks at a new board
DOUBTED_SHARE = 0.34  # flowers and a selected tile raise a few doubts; a grid of icons raises many


@dataclass(frozen=True)
class Sighting:
    picture: Picture
    reading: Reading

    def holds_in(self, picture: Picture) -> bool:
        """Whether the reading is sure, and this picture has the same board and surroundings."""
        grid = self.reading.grid
        # Half a cell shows a row that has been dealt since, and leaves out a clock beside the board.
        box = grid.box.grown(*(round(pitch / 2) for pitch in grid.pitch)).within(whole(self.picture))
        return self.reading.sure and np.array_equal(box.cut(picture), box.cut(self.picture))


Reader: TypeAlias = Callable[[Picture, Skin | None], Reading]


def read(picture: Picture, skin: Skin | None) -> Reading:
    return read_with_skin(picture, skin) if skin else read_board(picture)


def fit_to_play(reading: Reading) -> bool:
    doubted = {cell for doubt in reading.doubts for cell in doubt.cells}
    return (
        all(doubt.cells for doubt in reading.doubts)
        and len(doubted) <= DOUBTED_SHARE * reading.board.tile_count
    )


def patience_for_board(options: Options, levels_cleared: int) -> float:
    patience = math.inf if options.levels == 0 else NEXT_LEVEL_WAIT if levels_cleared else BOARD_WAIT
    # With no board ever seen, that is the reason to give, not the time limit.
    return patience if levels_cleared or options.timeout is None else min(patience, options.timeout)


def seek(
    eyes: Eyes,
    hand: Hand,
    reader: Callable[[Picture], Reading],
    patience: float,
    tell: Listener,
    accept: Callable[[Sighting, Sighting | None], bool] = lambda sighting, earlier: True,
) -> Sighting:
    """The first sighting that `accept` takes, given the one before it. Raises NoBoard after `patience`."""
    start, spent, told, pressed = eyes.now, 0.0, False, False
    earlier: Sighting | None = None
    barren: Picture | None = None  # the last picture that held no board
    frame = previous = eyes.grab()
    while True:
        late = eyes.now >= start + patience
        if barren is None or _worth_reading(
            frame.picture, previous.picture, barren, eyes.now - start, spent, late
        ):
            try:
                sighting = _sight(frame.picture, reader)
            except NoBoard as error:
                barren, earlier, failure = frame.picture, None, error
                began = eyes.now
                eyes.tick()
                spent += eyes.now - began
                pressed = hand.press_button(frame, *BUTTONS)
            else:
                if accept(sighting, earlier) or late:
                    return sighting
                barren, earlier, frame = None, sighting, eyes.grab()
                continue
        elif pressed:  # that press may have been lost
            pressed = hand.press_button(frame, *BUTTONS)
        if late:
            raise failure
        if not told and eyes.now > start + 1:
            tell(Noticed(Text("Waiting for a board. Start a game, or close the dialog that covers it.")))
            told = True
        eyes.wait(LOOK_INTERVAL)
        previous, frame = frame, eyes.grab()


def settled(eyes: Eyes, sighting: Sighting, earlier: Sighting | None) -> bool:
    """Whether the board has been dealt in full: it is still, or it reads the same as it did."""
    if earlier and earlier.reading.board == sighting.reading.board:
        return True
    eyes.wait(STILLNESS)
    if sighting.holds_in(eyes.grab().picture):
        return True
    eyes.wait(DEALING)
    return False


def _sight(picture: Picture, reader: Callable[[Picture], Reading]) -> Sighting:
    reading = reader(picture)
    if not fit_to_play(reading):
        raise NoBoard(
            Text(
                "What looks like a board is too doubtful to click on: {doubt} Try llk calibrate.",
                doubt=reading.doubts[0].reason,
            )
        )
    return Sighting(picture, reading)


def _worth_reading(
    picture: Picture, previous: Picture, barren: Picture, waited: float, spent: float, last_chance: bool
) -> bool:
    change = _changed_pixels(picture, barren)
    new_scene = change >= NEW_SCENE > _changed_pixels(picture, previous)
    allowance = READING_SHARE * waited + (NEW_SCENE_ADVANCE if new_scene else ADVANCE)
    return change > 0 and (spent < allowance or last_chance)


def _changed_pixels(picture: Picture, other: Picture) -> float:
    if picture.shape != other.shape:
        return math.inf
    return SAMPLING**2 * int(
        np.count_nonzero(picture[::SAMPLING, ::SAMPLING, 1] != other[::SAMPLING, ::SAMPLING, 1])
    )
