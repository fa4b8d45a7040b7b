"""The loop: find a board, play it, and go on to the next. It serves every device alike."""

from __future__ import annotations

import gc
import math
from dataclasses import replace

from bot.devices.protocol import Device
from bot.language import Text
from bot.language.problem import code_of
from bot.player import reasons
from bot.player.between import Between
from bot.player.clicker import SafeClicker
from bot.player.core.follower import Follower
from bot.player.core.level import Level
from bot.player.core.limits import USER_WAIT, Patience, Probation
from bot.player.core.pilot import Pilot
from bot.player.core.timing import Pace, Timing
from bot.player.deal import read
from bot.player.events import (
    Finished,
    GameFound,
    LevelCleared,
    LevelFound,
    LevelLost,
    Listener,
    Noticed,
    PaceLearnt,
    Planned,
    WinTakenBack,
)
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.result import ENDINGS, Defeat, Ended, Outcome, Result, explain_ending
from bot.player.rules import LearnedRules
from bot.player.search import BoardSearch, Reader
from bot.screens.routes import Routes
from bot.skins.index import SkinIndex
from bot.skins.played import was_played
from bot.skins.skin import Skin

MOST_RETRIES = 3  # of a lost level, when the number of levels is not given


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
        if outcome is Outcome.NO_BOARD and (game.cleared or game.lost):
            outcome, reason = Outcome.STUCK, reasons.NO_NEXT_LEVEL
        result = game.result(outcome, reason)
    listener(Finished(result))
    return result


class _Game:
    def __init__(self, device: Device, options: Options, tell: Listener) -> None:
        self.cleared = self.lost = 0
        self._options, self._tell = options, tell
        self._observer, self._clicker = Observer(device, options.timeout), SafeClicker(device)
        self._level: Level | None = None
        self._pairs = self._losses_running = 0
        self._shift = options.shift
        self._won_after: float | None = None  # seconds, once the last level is

    def play_levels(self, skins: SkinIndex | None, reader: Reader) -> None:
        observer, clicker, tell = self._observer, self._clicker, self._tell
        observer.start_clock()
        search = BoardSearch(observer, clicker, self._options, skins, reader, tell)
        deal, between = search.next_deal(), search.between
        is_known = skins is not None and was_played(search.title, deal)
        tell(GameFound(search.title, search.skin, is_known))
        between.game_found(search.title, search.skin, skins.names if skins else ())
        observer.start_game()
        options, skin = replace(self._options, skin=search.skin), search.skin or Skin("")
        timing, probation = Timing(observer, skin, options.pace), Probation(options.trusted or is_known)
        while True:
            tell(LevelFound(self.cleared + 1, deal.picture, deal.reading))
            if between.navigator.has_new_tiles(deal):
                probation = Probation(trusted=False)
            between.level_found(deal)
            follower = Follower(observer, deal, options.skin, self._rules(skin), person=False)
            patience = Patience(follower.dealt, USER_WAIT if options.levels else math.inf)
            pilot = Pilot(observer, clicker, follower, timing, probation, patience, tell)
            self._level = level = Level(observer, pilot, between, tell)
            if options.dry_run:
                tell(Planned(pilot.strategy.plan(follower.board, follower.rules)))
                raise Ended(Outcome.DRY_RUN, Text("This was a dry run, so nothing was clicked."))
            won = self._play_level(level, between)
            self._level, self._pairs, self._shift = (
                None,
                self._pairs + len(follower.made),
                follower.rules.shift,
            )
            if won:
                self.cleared += 1
                self._keep_pace(timing.pace, between.navigator.routes)
                tell(
                    LevelCleared(
                        self.cleared,
                        follower.rules,
                        timing.pace,
                        follower.rules.obstacles_at(follower.dealt_at, follower.board),
                    )
                )
                if self.cleared >= (options.levels or math.inf):
                    return
            gc.collect()  # caught errors hold pictures in cycles, which Python collects by number, not size
            try:
                deal = search.next_deal()
            except Defeat as defeat:  # its message came late
                if won:
                    self.cleared -= 1
                    tell(WinTakenBack())
                self._lose(defeat, between, tiles_left=0)
                deal = search.next_deal()
            else:
                self._losses_running *= not won

    def _play_level(self, level: Level, between: Between) -> bool:
        """False if it was not won, but play goes on."""
        follower, endless = level.follower, self._options.levels == 0
        try:
            try:
                level.play()
            except Ended as ending:
                if ending.outcome in (Outcome.STUCK, Outcome.LOST_GAME) and (follower.made or self.cleared):
                    between.check_for_defeat(tiles_went=False)
                raise
            if self.cleared + 1 == self._options.levels:
                self._won_after = self._observer.elapsed
            if level.ending.is_written_on:  # reading takes time
                between.check_for_defeat(tiles_went=not level.ending.has_ended)
        except Ended as ending:
            self._won_after = None
            if isinstance(ending, Defeat) or (
                endless and between.presses and code_of(ending.reason) == "dead-end"
            ):
                self._lose(ending, between, follower.board.tile_count)
                return False
            if not endless or code_of(ending.reason) != "unknown-end":
                raise
            self._tell(Noticed(reasons.UNCOUNTED))
            between.level_ended()
            return False
        between.level_ended()
        return True

    def _keep_pace(self, pace: Pace, routes: Routes) -> None:
        """It goes into the skin that keeps the steps, unless nothing would ever find that skin again."""
        skin = routes.skin
        if (skin.window or skin.steps or skin.buttons or skin.art.kinds or self._options.skin) and (
            learnt := pace.kept_in(skin)
        ) != skin:
            routes.skin = learnt
            self._tell(PaceLearnt(learnt))

    def _lose(self, ending: Ended, between: Between, tiles_left: int) -> None:
        """Ends the game, unless the level is to be tried again."""
        self.lost, self._losses_running = self.lost + 1, self._losses_running + 1
        if self._options.levels:
            raise ending
        self._tell(LevelLost(ending.reason))
        if self._losses_running > MOST_RETRIES:
            raise Ended(ending.outcome, reasons.lost_too_often(self._losses_running))
        between.level_ended(lost_with=tiles_left)

    def result(self, outcome: Outcome, reason: str) -> Result:
        level = self._level and self._level.follower
        return Result(
            outcome,
            reason,
            levels=self.cleared,
            pairs=self._pairs + (len(level.made) if level else 0),
            clicks=self._clicker.clicks,
            tiles_left=level.rules.tiles_left(level.board) if level else 0,
            shift=level.rules.shift if level else self._shift,
            seconds=round(self._won_after or self._observer.elapsed, 2),
            lost=self.lost,
        )

    def _rules(self, skin: Skin) -> LearnedRules:
        """Rules are learnt afresh for each level, unless the user or the skin gives them."""
        stated = skin.rules_for(self.cleared + 1, self._options.shift, self._options.border)
        return LearnedRules.given(stated.shift, stated.border, skin.groups).knowing(skin.obstacles)
