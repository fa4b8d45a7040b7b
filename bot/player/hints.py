"""Hints: the person plays, and the bot follows the board and names a pair each time that it changes."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeAlias

from bot.devices.protocol import Device, Frame
from bot.errors import NoBoard
from bot.language import Text
from bot.matcher.board import Cell
from bot.matcher.rules import Move, Rules
from bot.pixels import Box, Point
from bot.player.clicker import SafeClicker
from bot.player.core.causes import PERSONS
from bot.player.core.ending import Ending
from bot.player.core.follower import Follower
from bot.player.core.timing import Pace
from bot.player.deal import read
from bot.player.events import Event, Finished, GameFound, LevelCleared, LevelFound, Noticed
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.planner import Planner
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.rules import LearnedRules, Status
from bot.player.search import BoardSearch
from bot.player.strategy import Strategy
from bot.player.views import LASTING
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.vision.evidence import cells_of
from bot.vision.reading import Detection, Reading

LOOK_INTERVAL = 0.025
# After so long a thought, a pair is shown that is not known to win, and the search goes on behind it.
PROMPT, FIRST_PROMPT = 0.12, 4.0
ANSWER_WAIT = 1.5  # a pair that is still there so long after its second click has not been taken
REFUSALS = 2  # one try may have been lost, as games ignore clicks while a link shows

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
            stated = skin.rules_for(0, options.shift, options.border)  # the person may be at any level
            rules = LearnedRules.given(stated.shift, stated.border, skin.groups)
            follower = Follower(observer, deal, search.skin, rules.knowing(skin.obstacles), person=True)
            level = _HintedLevel(observer, follower, tell)
            level.follow()
            level, levels, pairs = None, levels + 1, pairs + len(follower.made)
            tell(LevelCleared(levels, follower.rules, Pace(), {}))
            deal = _next_deal(search)
    except ENDINGS as ending:
        result = Result(*explain_ending(ending), levels, pairs, seconds=round(observer.elapsed, 2))
    if level:
        left, shift = follower.board.tile_count, follower.rules.shift
        result = replace(result, pairs=pairs + len(follower.made), tiles_left=left, shift=shift)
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
    """The player's follower and its ending, with the person's clicks in place of moves in flight."""

    def __init__(self, observer: _Onlooker, follower: Follower, tell: HintListener) -> None:
        self._observer, self._follower, self._tell = observer, follower, tell
        self._strategy = Strategy(observer, follower.similarity)
        self._ending, self._is_over = Ending(follower, lambda _: False), False
        self._hint: Hinted | None = None  # None while it is being thought of
        self._shown: Hinted | None = None
        self._line: tuple[Move, ...] = ()
        self._due = observer.now + FIRST_PROMPT
        self._warning: Text | None = None  # about the board as it stands
        self._said: Text | None = None
        self._clicks: tuple[Cell, ...] = ()  # the person's last two, if the device can tell
        self._clicked_at = 0.0
        self._refusals: Counter[object] = Counter()
        observer.on_click, observer.while_thinking = self._note_click, self._keep_up

    def follow(self) -> None:
        """Returns once the level is won."""
        while not self._is_over:
            with suppress(_Outdated):
                if self._hint is None:
                    self._think()
                self._observer.wait(LOOK_INTERVAL)
                self._look()
        self._show(None)

    def _think(self) -> None:
        follower, strategy = self._follower, self._strategy
        board, rules = follower.board, follower.rules
        try:
            choices = strategy.in_the_way(board, rules) or strategy.choices(board, rules)
            plan = strategy.plan(board, rules)
        except _Outdated:
            strategy.forget()
            raise
        if not choices and rules != rules.without_guesses():
            self._hint, follower.rules = None, rules.without_guesses()
            return
        self._line, self._due = plan.moves, math.inf
        lost = plan.status == "unsolvable" and rules.shift is not None and rules == rules.without_guesses()
        warning = DEAD_END if not choices else NO_WIN if lost else None
        self._warning = warning if rules.suspecting(follower.view.unlike).live_tiles(board) else None
        move, winning = next(iter(choices), None), plan.status == "solved"
        if move and not winning and not rules.regular and self._hint and self._hint.move:
            move = self._hint.move  # with no rule to go by, another pair is not worth a jump of the marks
        self._offer(move, winning)

    def _keep_up(self) -> None:
        follower, now = self._follower, self._observer.now
        if self._hint is None and now >= self._due:
            rules = follower.rules
            guess = Rules(rules.shift or "none", ~rules.avoided_sides, rules.groups)
            planner = Planner(rules.playable(follower.board), guess, rules)
            while not planner.ready:
                planner.step()
            self._offer(next(iter(planner.best().moves), None), winning=False)
        if self._hint and now >= follower.seen.time + 2 * LOOK_INTERVAL:
            self._look()

    def _offer(self, move: Move | None, winning: bool) -> None:
        self._hint = Hinted(self._follower.reading, move, winning)
        self._show(self._hint)
        self._say(self._warning)

    def _note_click(self, point: Point) -> None:
        self._clicks = (*self._clicks[-1:], self._follower.reading.grid.cell_at(point))
        self._clicked_at = self._observer.now

    def _look(self) -> None:
        follower, board, view = self._follower, self._follower.board, self._follower.view
        move = self._hint.move if self._hint else None
        clicked = (
            Rules(groups=follower.rules.groups).link(board, *self._clicks)
            if len({*self._clicks}) == 2
            else None
        )
        follower.look(everywhere=follower.lost_for > 0 or self._ending.needs_whole)
        lead = follower.weigh([(clicked, PERSONS)] if clicked else [])
        self._is_over = self._ending.is_won(None, is_linked=False)
        if follower.lost_for and follower.is_whole and follower.is_visible(follower.belief.missing):
            follower.seek(follower.lost_for)
        if not (lead or self._is_over or follower.view is not view or (move and self._is_refused(move))):
            is_gone = move and {move.a, move.b} <= {*cells_of(follower.seen.missing(board))}
            is_hidden = (
                is_gone
                or follower.belief.is_dimmed
                or follower.belief.is_contradicted
                or not follower.is_visible(follower.belief.missing)
            )
            self._show(None if move and is_hidden else self._hint)
            self._say(LOST if follower.lost_for > LASTING else self._warning)
            return
        for made, _ in lead.hypothesis.steps if lead and self._due == math.inf else ():
            planned = next((each for each in self._line if {each.a, each.b} == {made.a, made.b}), made)
            self._strategy.expect(planned, follower.rules)
        self._hint, self._warning, self._due, self._clicks = None, None, self._observer.now + PROMPT, ()
        self._show(None)
        raise _Outdated

    def _is_refused(self, hint: Move) -> bool:
        """Whether the game has kept a hinted pair that rests on a guess, though the person clicked it."""
        follower = self._follower
        board, rules = follower.board, follower.rules
        if (
            {*self._clicks} != {hint.a, hint.b}
            or follower.lost_for
            or self._observer.now < self._clicked_at + ANSWER_WAIT
        ):
            return False
        self._clicks = ()
        if rules.is_routine(board, hint) and rules.status(board[hint.a]) is Status.MATCHED:
            return follower.part(hint)
        guess = rules.untried_sides(board, hint) or frozenset((board[hint.a], board[hint.b]))
        self._refusals[guess] += 1
        if self._refusals[guess] >= REFUSALS:
            follower.rules = rules.after_refusal(board, hint)
        return follower.rules != rules

    def _show(self, hint: Hinted | None) -> None:
        hint = hint or Hinted(self._follower.reading, None)
        if hint != self._shown:
            self._shown = hint
            self._tell(hint)

    def _say(self, message: Text | None) -> None:
        if message and message != self._said:
            self._tell(Noticed(message))
        self._said = message
