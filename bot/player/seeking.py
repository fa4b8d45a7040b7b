"""Waiting for a board that is fit to be played."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Picture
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
# Reading costs far more than looking. A screen that keeps changing is read ever less often, down to this.
FIRST_READ_INTERVAL, LAST_READ_INTERVAL = 0.2, 6.0
BUTTONS = ("level-end", "start", "dialog")
STILLNESS = 0.05
DOUBTED_SHARE = 0.34  # flowers and a selected tile raise a few doubts; a grid of icons raises many


@dataclass(frozen=True)
class Sighting:
    picture: Picture
    reading: Reading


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
    start = read_at = eyes.now
    interval, told, pressed = FIRST_READ_INTERVAL, False, False
    barren: Picture | None = None
    earlier: Sighting | None = None
    while True:
        frame = eyes.grab()
        late = eyes.now >= start + patience
        if (barren is None or not np.array_equal(barren, frame.picture)) and (late or eyes.now >= read_at):
            try:
                sighting = _sight(frame.picture, reader)
            except NoBoard as error:
                barren, earlier, failure = frame.picture, None, error
                pressed = hand.press_button(frame, *BUTTONS)
                interval = FIRST_READ_INTERVAL if pressed else min(interval * 1.6, LAST_READ_INTERVAL)
                read_at = eyes.now + interval
            else:
                if accept(sighting, earlier) or late:
                    return sighting
                barren, earlier = None, sighting
                continue
        elif pressed:  # that press may have been lost
            pressed = hand.press_button(frame, *BUTTONS)
        if late:
            raise failure
        if not told and eyes.now > start + 1:
            tell(Noticed(Text("Waiting for a board. Start a game, or close the dialog that covers it.")))
            told = True
        eyes.wait(LOOK_INTERVAL)


def settled(eyes: Eyes, sighting: Sighting, earlier: Sighting | None) -> bool:
    """Whether the board has been dealt in full: it is still, or it reads the same as it did."""
    if earlier and earlier.reading.board == sighting.reading.board:
        return True
    eyes.wait(STILLNESS)
    frame = eyes.grab()
    box = sighting.reading.grid.box.grown(*map(round, sighting.reading.grid.pitch)).within(frame.area)
    if sighting.reading.sure and np.array_equal(box.cut(frame.picture), box.cut(sighting.picture)):
        return True
    eyes.wait(FIRST_READ_INTERVAL)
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
