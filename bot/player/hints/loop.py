"""The loop that gives hints: find a board, and name a pair each time that it changes."""

from __future__ import annotations

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.devices.protocol import Device, Frame
from bot.errors import NoBoard
from bot.language import Text
from bot.matcher.rules import Move, Rules
from bot.pixels import Box, Point
from bot.player.board_state import TrackedBoard
from bot.player.clicker import SafeClicker
from bot.player.deal import read
from bot.player.events import Event, Finished, GameFound, LevelCleared, LevelFound, Noticed
from bot.player.hints.follower import Follower
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.pace import Pace
from bot.player.planner import Planner
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.rules import LearnedRules
from bot.player.search import BoardSearch
from bot.player.strategy import Strategy
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.vision.reading import Detection, Reading

LOOK_INTERVAL = 0.025
# After so long a thought, a pair is shown that is not known to win, and the search goes on behind it.
PROMPT, FIRST_PROMPT = 0.12, 4.0

NO_WIN = Text("No win is left from here. The hints now take as many pairs as can be.")
DEAD_END = Text("No pair can be linked. Shuffle, or start a new game.")
LOST = Text("The board is covered or out of sight. The hints go on once it shows.")


@dataclass(frozen=True)
class Hinted:
    """What to mark from now on."""

    reading: Reading
    move: Move | None
    winning: bool = False  # it begins a line that clears the board, under the rules as they are known


HintListener: TypeAlias = Callable[[Event | Hinted], None]


def give_hints(
    device: Device, options: Options, tell: HintListener, skins: SkinIndex | None = None
) -> Result:
    """Go on from level to level until stopped, or until the game is closed."""
    observer = _Onlooker(device)
    options = replace(options, levels=1, buttons=False, dry_run=True)
    levels = pairs = 0
    level: _HintedLevel | None = None
    try:
        observer.start_clock()
        search = BoardSearch(observer, SafeClicker(device), options, skins, read, tell)
        deal = search.next_deal()
        tell(GameFound(search.title, search.skin))
        while True:
            tell(LevelFound(levels + 1, deal.picture, deal.reading))
            skin = search.skin or Skin("")
            # Levels are not counted from the game's first, so only what the skin says of all of them holds.
            border = skin.rules.border if options.border is None else options.border
            rules = LearnedRules.given(options.shift or skin.rules.shift, border, skin.groups)
            follower = Follower(
                observer, TrackedBoard(observer, deal, search.skin), rules.knowing(skin.obstacles)
            )
            level = _HintedLevel(observer, follower, tell)
            level.follow()
            level, levels, pairs = None, levels + 1, pairs + follower.pairs
            tell(LevelCleared(levels, follower.rules, Pace(), {}))
            deal = _next_deal(search)
    except ENDINGS as ending:
        result = Result(*explain_ending(ending), levels, pairs, seconds=round(observer.elapsed, 2))
    if level:
        left, shift = follower.tracked.board.tile_count, follower.rules.shift
        result = replace(result, pairs=pairs + follower.pairs, tiles_left=left, shift=shift)
    tell(Finished(result))
    return result


def _next_deal(search: BoardSearch) -> Detection:
    while True:
        with suppress(NoBoard):
            return search.next_deal()


class _Onlooker(Observer):
    """It passes on the person's clicks, and lets the screen be watched between the steps of a thought."""

    def __init__(self, device: Device) -> None:
        super().__init__(device, None)
        self.on_click: Callable[[Point], None] = lambda _: None
        self.while_thinking: Callable[[], None] = lambda: None

    def grab(self, box: Box | None = None) -> Frame:
        frame = super().grab(box)
        if frame.clicked:
            self.on_click(frame.clicked)
        return frame

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> None:
        super().wait(seconds, work)
        if work:
            self.while_thinking()


class _Outdated(Exception):
    """The board has changed under a thought."""


class _HintedLevel:
    def __init__(self, observer: _Onlooker, follower: Follower, tell: HintListener) -> None:
        self._observer, self._follower, self._tell = observer, follower, tell
        self._tracked = tracked = follower.tracked
        self._strategy = Strategy(observer, lambda kind, other: tracked.templates.similarity(kind, other))
        self._hint: Hinted | None = None  # None while it is being thought of
        self._shown: Hinted | None = None
        self._line: tuple[Move, ...] = ()
        self._due = observer.now + FIRST_PROMPT
        self._looked_at = -math.inf
        self._warning: Text | None = None  # about the board as it stands
        self._said: Text | None = None
        observer.on_click = lambda point: follower.note_click(tracked.reading.grid.cell_at(point))
        observer.while_thinking = self._keep_up

    def follow(self) -> None:
        """Returns once the level is over."""
        while not self._follower.is_over:
            with suppress(_Outdated):
                if self._hint is None:
                    self._think()
                self._observer.wait(LOOK_INTERVAL)
                self._look()
        self._show(None)

    def _think(self) -> None:
        board, rules, strategy = self._tracked.board, self._follower.rules, self._strategy
        try:
            choices = strategy.in_the_way(board, rules) or strategy.choices(board, rules)
            plan = strategy.plan(board, rules)
        except _Outdated:
            strategy.forget()
            raise
        if not choices and self._follower.forget_guesses():
            self._hint = None
            return
        self._line, self._due = plan.moves, math.inf
        lost = plan.status == "unsolvable" and rules.shift is not None and rules == rules.without_guesses()
        warning = DEAD_END if not choices else NO_WIN if lost else None
        self._warning = warning if self._follower.sure_tiles else None
        move, winning = next(iter(choices), None), plan.status == "solved"
        if move and not winning and not rules.regular and self._hint and self._hint.move:
            move = self._hint.move  # with no rule to go by, another pair is not worth a jump of the marks
        self._offer(move, winning)

    def _keep_up(self) -> None:
        now = self._observer.now
        if self._hint is None and now >= self._due:
            rules = self._follower.rules
            guess = Rules(rules.shift or "none", ~rules.avoided_sides, rules.groups)
            planner = Planner(rules.playable(self._tracked.board), guess, rules)
            while not planner.ready:
                planner.step()
            self._offer(next(iter(planner.best().moves), None), winning=False)
        if self._hint and now >= self._looked_at + 2 * LOOK_INTERVAL:
            self._look()

    def _offer(self, move: Move | None, winning: bool) -> None:
        self._hint = Hinted(self._tracked.reading, move, winning)
        self._show(self._hint)
        self._say(self._warning)

    def _look(self) -> None:
        follower, before = self._follower, self._tracked.board
        move = self._hint.move if self._hint else None
        changed, self._looked_at = follower.look(move), self._observer.now
        if not changed:
            self._show(self._hint if move is None or follower.stands(move) else None)
            self._say(LOST if follower.is_lost else self._warning)
            return
        if (made := follower.last_move) and made.start.board == before and self._due == math.inf:
            pair = {made.move.a, made.move.b}
            planned = next((each for each in self._line if {each.a, each.b} == pair), made.move)
            self._strategy.expect(planned, follower.rules)
        self._hint, self._warning, self._due = None, None, self._observer.now + PROMPT
        self._show(None)
        raise _Outdated

    def _show(self, hint: Hinted | None) -> None:
        hint = hint or Hinted(self._tracked.reading, None)
        if hint != self._shown:
            self._shown = hint
            self._tell(hint)

    def _say(self, message: Text | None) -> None:
        if message and message != self._said:
            self._tell(Noticed(message))
        self._said = message
