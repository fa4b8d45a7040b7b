"""The game's course: pairs, shifts, dead ends, levels and mishaps. It has no pixels and no clock."""

from __future__ import annotations

import heapq
from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain, count
from typing import Literal

from bot.matcher.board import Cell
from bot.matcher.link import Path
from bot.matcher.rules import Move
from bot.practice.behaviour import Faults, Mishap
from bot.practice.dialogs import Dialog, Page, make_page
from bot.practice.layout import Layout
from bot.practice.settings import Settings
from bot.practice.table import Table, Tile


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
        self.rows_dealt = 0
        self.changes = 0  # goes up whenever the picture may have changed
        self._dice = settings.dice("game")
        self._agenda: list[tuple[float, int, Callable[[], None]]] = []
        self._order = count()
        self._unsettled = 0  # pairs whose shift is still to come
        self._mishaps = sorted(settings.faults.mishaps)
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
        if not self.dialog or not (wording := self.behaviour.wording):
            return None
        dice = self.settings.dice("dialog", self.dialog, self.levels_won, self.reshuffles)
        return make_page(self.dialog, wording, self.layout.area, dice)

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

    def close_dialog(self) -> None:
        """Press the dialog's button."""
        dialog, self.dialog = self.dialog, None
        if dialog in ("next", "lost"):
            self._next_level()
            if self.behaviour.wording and self.behaviour.wording.two_dialogs:
                self.dialog = "start"
        elif dialog == "shuffle":
            self.reshuffle()

    def strike(self, mishap: Mishap) -> None:
        self.changes += 1
        match mishap:
            case "reshuffle":
                self.reshuffle()
            case "free-pair":
                if not self.leaving and (move := self.table.first_move()):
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
                self.dialog = "lost"
            case "times-up":
                self.timed_out = self.deaf = True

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
            self.strike(self._mishaps.pop(0)[1])
        if self.dead_end:
            self.after(self.behaviour.end_delay, self._end_dead_end)

    def _end_dead_end(self) -> None:
        if not self.dead_end:
            return
        match self.behaviour.dead_end:
            case "reshuffle" | "scatter":
                self.reshuffle()
            case "dialog":
                self.dialog = "shuffle"
            case "stuck":
                self.dialog = "stuck"

    def _end_level(self) -> None:
        if self.behaviour.level_end == "dialog":
            self.dialog = "won" if self.won else "next"
        elif self.behaviour.level_end == "at-once" and not self.won:
            self._next_level()

    def _next_level(self) -> None:
        self.table = Table(self.settings, self.levels_won)
        self.selected = None
        self._settle()
