"""The loop: find a board, play it, and go on to the next. It serves every device alike."""

from __future__ import annotations

import math
from dataclasses import replace

from bot.devices.protocol import Device
from bot.language import Text
from bot.player import reasons
from bot.player.clicker import SafeClicker
from bot.player.deal import read
from bot.player.events import Finished, GameFound, LevelCleared, LevelFound, Listener
from bot.player.level import Level
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.pace import Pace
from bot.player.probation import Probation
from bot.player.result import ENDINGS, Outcome, Result, explain_ending
from bot.player.rules import LearnedRules
from bot.player.search import BoardSearch, Reader
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin


def play(
    device: Device, options: Options, listener: Listener = lambda event: None,
    *, skins: SkinIndex | None = None, reader: Reader = read,
) -> Result:  # fmt: skip
    """Play until the levels are cleared or there is a reason to stop. One of `skins` is used if it fits."""
    game = _Game(device, options, listener)
    try:
        game.play_levels(skins, reader)
        result = game.result(Outcome.CLEARED, Text("The board is clear."))
    except ENDINGS as ending:
        outcome, reason = explain_ending(ending)
        if outcome is Outcome.NO_BOARD and game.cleared:
            outcome, reason = Outcome.STUCK, reasons.NO_NEXT_LEVEL
        result = game.result(outcome, reason)
    listener(Finished(result))
    return result


class _Game:
    def __init__(self, device: Device, options: Options, tell: Listener) -> None:
        self.cleared = 0
        self._options, self._tell = options, tell
        self._observer, self._clicker = Observer(device, options.timeout), SafeClicker(device)
        self._level: Level | None = None
        self._pairs = 0
        self._shift = options.shift

    def play_levels(self, skins: SkinIndex | None, reader: Reader) -> None:
        observer, clicker, tell = self._observer, self._clicker, self._tell
        observer.start_clock()
        search = BoardSearch(observer, clicker, self._options, skins, reader, tell)
        deal = search.next_deal()
        tell(GameFound(search.title, search.skin))
        observer.start_game()
        options, skin = replace(self._options, skin=search.skin), search.skin or Skin("")
        pace, probation = (
            Pace(least_pause=skin.pause or 0.0, least_hold=skin.hold or 0.0),
            Probation(options.trusted),
        )
        while True:
            tell(LevelFound(self.cleared + 1, deal.picture, deal.reading))
            self._level = level = Level(
                observer, clicker, probation, deal, self._rules(skin), pace, options, tell
            )
            level.play()
            self._level, self._pairs, self._shift = None, self._pairs + level.pairs, level.rules.shift
            self.cleared, pace = self.cleared + 1, level.executor.pace
            tell(LevelCleared(self.cleared, level.rules, pace, level.obstacles))
            if self.cleared >= (options.levels or math.inf):
                return
            deal = search.next_deal()

    def result(self, outcome: Outcome, reason: str) -> Result:
        level = self._level
        return Result(
            outcome,
            reason,
            levels=self.cleared,
            pairs=self._pairs + (level.pairs if level else 0),
            clicks=self._clicker.clicks,
            tiles_left=level.rules.tiles_left(level.tracked.board) if level else 0,
            shift=level.rules.shift if level else self._shift,
            seconds=round(self._observer.elapsed, 2),
        )

    def _rules(self, skin: Skin) -> LearnedRules:
        """Rules are learnt afresh for each level, unless the user or the skin gives them."""
        stated, options = skin.rules_for(self.cleared + 1), self._options
        border = stated.border if options.border is None else options.border
        return LearnedRules.given(options.shift or stated.shift, border, skin.groups).knowing(skin.obstacles)
