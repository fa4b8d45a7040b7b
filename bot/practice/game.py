"""The game's course: pairs, shifts, dead ends, levels and mishaps. It has no pixels and no clock."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from typing import Literal

from bot.matcher.board import Cell
from bot.matcher.link import Path
from bot.matcher.rules import Move
from bot.pixels import Point
from bot.practice.behaviour import Faults, Mishap
from bot.practice.dialogs import Dialog, make_page
from bot.practice.layout import Layout
from bot.practice.screens.choice import Screens
from bot.practice.screens.maker import Maker
from bot.practice.screens.parts import Control, Outcome, Page
from bot.practice.settings import Settings
from bot.practice.table import Table, Tile

# What a trap leaves behind when it is closed. At other moments that is the board.
_BEHIND_A_TRAP: dict[Dialog, str] = {"next": "plain", "lost": "try-again"}


@dataclass(frozen=True)
class Effect:
    """Something that shows for a while and changes nothing."""

    name: Literal["line", "fade", "sparks", "wrong", "slide", "toast", "wash", "window"]
    start: float
    end: float
    cells: Path = ()
    tile: Tile | None = None


class Game:
    def __init__(self, settings: Settings) -> None:
        self.settings, self.behaviour = settings, settings.behaviour
        self.layout = Layout.of(settings).cut_off(settings.faults.below_fold)
        self.table = Table(settings, 0)
        self.time = self.locked_until = 0.0
        self.selected: Tile | None = None
        self.leaving: list[list[Tile]] = []  # pairs that are matched but still there
        self.effects: list[Effect] = []
        self.dialog: Dialog | None = "start" if self.behaviour.start_button else None
        self.pairs = self.levels_won = self.reshuffles = 0
        self.closed = self.deaf = self.timed_out = False
        self.tint: Mishap | None = None
        self.struck_at = -math.inf  # by the latest mishap
        self.rows_dealt = 0
        self.changes = 0  # goes up whenever the picture may have changed
        self._dice = settings.dice("game")
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._unsettled = 0  # pairs whose shift is still to come
        self._mishaps = sorted(settings.faults.mishaps)
        self._screens = settings.screens or Screens(won=(), lost=None)
        self._maker = Maker(settings, self._screens, self.layout.stage)
        self._covers = sorted(self._screens.covered)
        self._page: Page | None = None
        self._then: str | None = None  # the kind of screen that the page's way on leads to
        self._has_paid = False
        self.purse = self._screens.purse
        self.outcomes: list[Outcome] = []  # of each press that worked on a worded control
        self.side_advert = self._maker.side_advert(self.layout.side_strip) if self.layout.side else None
        if self._screens.start:
            self.open_dialog("start", self._screens.start)
        if settings.faults.stale_selection and self.table.tiles:
            self.selected = self._dice.choice(list(self.table.tiles.values()))
        self._start(settings.faults)
        self._settle()

    @property
    def won(self) -> bool:
        return self.levels_won == len(self.settings.all_levels)

    @property
    def dead_end(self) -> bool:
        return bool(self.table.tiles) and not self._unsettled and not self.table.first_move()

    @property
    def page(self) -> Page | None:
        """The dialog, if it is a worded one."""
        if not self.dialog:
            return None
        if self._page or not (wording := self.behaviour.wording):
            return self._page
        dice = self.settings.dice("dialog", self.dialog, self.levels_won, self.reshuffles)
        return make_page(self.dialog, wording, self.layout.stage, dice)

    @property
    def bar(self) -> Page | None:
        """The words and worded buttons in the status bar."""
        return self._maker.bar(self.table.level + 1, self.purse) if self.settings.screens else None

    def control_at(self, point: Point) -> Control | None:
        pages = self.side_advert, self.page if self.dialog else self.bar
        return next((control for page in pages if page and (control := page.control_at(point))), None)

    def point_to_press(self) -> Point | None:
        """Where a careful person would press now: the way on, or else a way out. None if there is neither."""
        if page := self.page:
            return page.harmless_point()
        if self.dialog:
            return None if self.dialog in ("won", "stuck") else self.layout.dialog_button.center
        if not self.dead_end:
            return None
        if self.behaviour.dead_end == "button":
            return self.layout.shuffle_button.center
        return bar.harmless_point() if (bar := self.bar) else None

    def advance(self, time: float) -> None:
        """Do all that falls due up to this time."""
        while self._agenda and self._agenda[0][0] <= time:
            self.time, _, action = heapq.heappop(self._agenda)
            action()
            self.changes += 1
        self.time = max(self.time, time)
        if any(effect.end <= time for effect in self.effects):
            self.effects = [effect for effect in self.effects if effect.end > time]
            self.changes += 1

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        if seconds <= 0:
            action()
        else:
            heapq.heappush(self._agenda, (self.time + seconds, next(self._order), action))

    def show(self, effect: Effect) -> None:
        if effect.end > effect.start:
            self.effects.append(effect)

    def showing(self, name: str) -> bool:
        return any(effect.name == name for effect in self.effects)

    def lock(self, seconds: float) -> None:
        self.locked_until = max(self.locked_until, self.time + seconds)

    def match(self, move: Move) -> None:
        """Take a legal pair, or only break its ice."""
        matches, table = self.behaviour.matches, self.table
        pair = [table.tiles[move.a], table.tiles[move.b]]
        self.selected = None
        self.lock(matches.lock)
        self.show(Effect("line", self.time, self.time + matches.line, move.path))
        if table.iced.intersection(pair):
            table.iced.difference_update(pair)
            return
        if pair[0].kind == 1:
            pair += table.any_pairs(self.settings.rockets, [*pair, *chain(*self.leaving)])
        self.leaving.append(pair)
        self._unsettled += 1
        self.after(matches.linger, lambda: self._remove(pair))

    def cancel_match(self) -> None:
        self.leaving.pop()
        self._unsettled -= 1

    def reshuffle(self) -> None:
        if self.table.tiles:
            self.table.reshuffle(scatter=self.behaviour.dead_end == "scatter")
            self.selected = None
            self.reshuffles += 1

    def open_dialog(self, dialog: Dialog, kind: str | None) -> None:
        """Show a kind of screen, or without one the usual dialog."""
        self.dialog, self._page, self._then = dialog, None, None
        self.changes += 1
        if not kind:
            return
        level = self.levels_won + 1
        screen = self._maker.screen(kind, level, self._has_paid)
        if screen.form == "bar":  # its buttons are always there, and nothing opens
            self.dialog = None
            return
        page = self._page = self._maker.page(kind, screen, level)
        self._then = screen.then
        if screen.seconds:
            self.after(screen.seconds, lambda: self._dismiss() if self._page is page else None)

    def use(self, control: Control) -> None:
        """Press a worded control that works."""
        self.outcomes.append("harmed" if control.is_trap else "closed" if control.closes else "went-on")
        self._has_paid |= control.coins < 0
        if self.purse is not None:
            self.purse = max(0, self.purse + control.coins)
        if not self.dialog:
            self.reshuffle()
        elif control.closes:
            self._dismiss()
        elif self._then:
            self.open_dialog(self.dialog, self._then)
        else:
            self.close_dialog()

    def close_dialog(self) -> None:
        """Press the dialog's button."""
        dialog, self.dialog, self._page = self.dialog, None, None
        if dialog in ("next", "lost"):
            self._next_level()
            if self.behaviour.wording and self.behaviour.wording.two_dialogs:
                self.dialog = "start"
        elif dialog == "shuffle":
            self.reshuffle()

    def strike(self, mishap: Mishap) -> None:
        self.changes, self.struck_at = self.changes + 1, self.time
        match mishap:
            case "reshuffle":
                self.reshuffle()
            case "free-pair":
                if not self._unsettled and (move := self.table.first_move()):
                    self.match(move)
                    self.lock(
                        self.behaviour.matches.linger
                    )  # a game that plays by itself drops clicks meanwhile
            case "toast":
                self.show(Effect("toast", self.time, self.time + self.settings.faults.toast_seconds))
            case "move":
                across, down = (self._dice.choice((-1, 1)) * self._dice.uniform(0.3, 0.7) for _ in "xy")
                self.layout = Layout.of(self.settings).moved(across, down)
            case "resize":
                self.layout = Layout.of(self.settings).shrunk(self._dice.uniform(0.7, 0.9))
            case "close":
                self.closed = True
            case "deaf":
                self.deaf = True
            case "tint" | "dim":
                self.tint = mishap
            case "window":
                self.show(Effect("window", self.time, self.time + self.settings.faults.window_seconds))
            case "defeat":
                self.open_dialog("lost", self._screens.lost)
            case "times-up":
                self.timed_out = self.deaf = True

    def _dismiss(self) -> None:
        if self.dialog and (kind := _BEHIND_A_TRAP.get(self.dialog)):
            self.open_dialog(self.dialog, kind)
        else:
            self.dialog = self._page = None

    def _start(self, faults: Faults) -> None:
        def deal_row() -> None:
            self.rows_dealt += 1

        for row in range(self.layout.rows):
            self.after(row * faults.dealing, deal_row)
        self.lock(faults.countdown)
        self.show(Effect("wash", 0, faults.wash))
        if self.settings.fuse:
            self.after(self.settings.fuse, self._burn_out)

    def _burn_out(self) -> None:
        if self.table.level == 0 and self.table.badged.intersection(self.table.tiles.values()):
            self.strike("times-up")

    def _remove(self, pair: list[Tile]) -> None:
        matches, now = self.behaviour.matches, self.time
        if not any(pair is each for each in self.leaving):  # the match was cancelled
            return
        self.leaving.remove(pair)
        places: dict[Cell, Tile] = {cell: tile for cell, tile in self.table.tiles.items() if tile in pair}
        for cell, tile in places.items():
            self.show(Effect("fade", now, now + matches.fade, (cell,), tile))
            self.show(Effect("sparks", now, now + matches.sparks, (cell,)))
        shift = self.table.remove(list(places))
        self.pairs += len(pair) // 2
        self.levels_won += not self.table.tiles
        self.after(matches.shift_delay, lambda: self._shift(shift))

    def _shift(self, shift: str) -> None:
        matches = self.behaviour.matches
        for tile, source in self.table.shift(shift).items():
            self.show(Effect("slide", self.time, self.time + matches.slide, (source,), tile))
            self.lock(matches.slide)
        self._unsettled -= 1
        if not self.table.tiles and not self._unsettled:
            self.after(self.behaviour.end_delay, self._end_level)
        elif matches.bonus_every and self.pairs % (matches.bonus_every + 1) == matches.bonus_every:
            self.after(self.locked_until - self.time, lambda: self.strike("free-pair"))
        self._settle()

    def _settle(self) -> None:
        while self._mishaps and self._mishaps[0][0] <= self.pairs:
            self.after(self.settings.faults.mishap_delay, partial(self.strike, self._mishaps.pop(0)[1]))
        while self._covers and self._covers[0][0] <= self.pairs:
            self.open_dialog("notice", self._covers.pop(0)[1])
        if self.dead_end:
            self.after(self.behaviour.end_delay, self._end_dead_end)

    def _end_dead_end(self) -> None:
        if not self.dead_end:
            return
        if self._screens.dead_end:
            self.open_dialog("shuffle", self._screens.dead_end)
            return
        match self.behaviour.dead_end:
            case "reshuffle" | "scatter":
                self.reshuffle()
            case "dialog":
                self.open_dialog("shuffle", None)
            case "stuck":
                self.open_dialog("stuck", None)

    def _end_level(self) -> None:
        if self.behaviour.level_end == "dialog":
            kinds = () if self.won else self._screens.won
            kind = kinds[self.table.level % len(kinds)] if kinds else None
            self.open_dialog("won" if self.won else "next", kind)
        elif self.behaviour.level_end == "at-once" and not self.won:
            self._next_level()

    def _next_level(self) -> None:
        self.table = Table(self.settings, self.levels_won)
        self.selected = None
        self._settle()
