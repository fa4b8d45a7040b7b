"""The loop: find a board, play it, and go on to the next. It serves the desktop, the practice game and a
recording alike."""

from __future__ import annotations

import math
from functools import partial

from bot.devices.protocol import Device
from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Picture
from bot.player import reasons
from bot.player.events import Finished, LevelCleared, LevelFound, Listener
from bot.player.eyes import Eyes
from bot.player.hand import Hand
from bot.player.knowledge import Knowledge
from bot.player.level import Level
from bot.player.options import Options
from bot.player.pace import Pace
from bot.player.result import ENDINGS, Outcome, Result, explain_ending
from bot.player.seeking import Reader, Sighting, patience_for_board, read, seek, settled
from bot.skins.skin import Skin
from bot.vision.reading import Reading

FEWEST_DEALT = 12  # between levels, fewer tiles are the stars and badges of a dialog


def play(
    device: Device, options: Options, listener: Listener = lambda event: None, reader: Reader = read
) -> Result:
    """Play until the levels are cleared or there is a reason to stop."""
    game = _Game(device, options, listener, reader)
    try:
        game.play_levels()
        result = game.result(Outcome.CLEARED, Text("The board is clear."))
    except ENDINGS as ending:
        outcome, reason = explain_ending(ending)
        if outcome is Outcome.NO_BOARD and game.cleared:
            outcome, reason = Outcome.STUCK, reasons.NO_NEXT_LEVEL
        result = game.result(outcome, reason)
    listener(Finished(result))
    return result


class _Game:
    def __init__(self, device: Device, options: Options, tell: Listener, reader: Reader) -> None:
        self.cleared = 0
        self._options, self._tell, self._reader = options, tell, reader
        self._skin = options.skin or Skin("")
        self._eyes = Eyes(device, options.timeout)
        self._hand = Hand(self._eyes, None if options.dry_run else options.skin)
        self._level: Level | None = None
        self._pairs = 0
        self._shift = options.shift

    def play_levels(self) -> None:
        pace = Pace(least_pause=self._skin.pause or 0.0, least_hold=self._skin.hold or 0.0)
        while self.cleared < (self._options.levels or math.inf):
            sighting = self._find_board()
            self._tell(LevelFound(self.cleared + 1, sighting.picture, sighting.reading))
            level = Level(
                self._eyes, self._hand, sighting, self._knowledge(), pace, self._options, self._tell
            )
            self._level = level
            level.play()
            self._level, self._pairs, self._shift = None, self._pairs + level.pairs, level.knowledge.shift
            self.cleared += 1
            pace = level.turns.pace
            self._tell(LevelCleared(self.cleared, level.knowledge, pace))

    def result(self, outcome: Outcome, reason: str) -> Result:
        level = self._level
        return Result(
            outcome,
            reason,
            levels=self.cleared,
            pairs=self._pairs + (level.pairs if level else 0),
            clicks=self._hand.clicks,
            tiles_left=level.belief.board.tile_count if level else 0,
            shift=level.knowledge.shift if level else self._shift,
            seconds=round(self._eyes.now, 2),
        )

    def _find_board(self) -> Sighting:
        patience = patience_for_board(self._options, self.cleared)
        return seek(self._eyes, self._hand, self._read, patience, self._tell, partial(settled, self._eyes))

    def _read(self, picture: Picture) -> Reading:
        reading = self._reader(picture, self._options.skin)
        if self.cleared and reading.board.tile_count < FEWEST_DEALT:
            raise NoBoard(reasons.NO_NEXT_LEVEL)
        return reading

    def _knowledge(self) -> Knowledge:
        """Rules are learnt afresh for each level, unless the user or the skin gives them."""
        stated, options = self._skin.rules_for(self.cleared + 1), self._options
        border = stated.border if options.border is None else options.border
        return Knowledge.given(options.shift or stated.shift, border, self._skin.groups)
