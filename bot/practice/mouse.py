"""What the mouse does to a game, and the game's own count of it."""

from __future__ import annotations

from dataclasses import dataclass

from bot.matcher.board import EMPTY, WALL, Cell
from bot.pixels import Box, Point
from bot.practice.game import Effect, Game

AIM = 0.02  # seconds from a frame to the clicks that are made on it, at the very least


@dataclass(frozen=True)
class Verdict:
    """How it went, by the game's own account."""

    won: bool  # every level
    levels_won: int
    pairs: int
    tiles_left: int
    dead_end: bool
    reshuffles: int
    clicks: int
    stray_clicks: int  # on neither a tile, a stone nor a button
    wall_clicks: int  # those stray clicks that were on a wall
    late_clicks: int  # after the last pair of the last level
    trap_clicks: int = 0  # on what must never be pressed: a trap, an advert, a shop
    blind_clicks: int = 0  # stray or late ones that followed a mishap sooner than any frame could show it


class Mouse:
    """Events happen at the game's present time, so a front end advances the game before each."""

    def __init__(self, game: Game) -> None:
        self.game, self._rules = game, game.behaviour.clicks
        self.pointer: Point = (-1, -1)
        self._pressed: tuple[float, Cell | None] | None = None
        self._clicks = self._stray = self._on_walls = self._late = self._traps = self._blind = 0
        self._dice = game.settings.dice("mouse")

    @property
    def verdict(self) -> Verdict:
        game = self.game
        return Verdict(
            won=game.won,
            levels_won=game.levels_won,
            pairs=game.pairs,
            tiles_left=len(game.table.tiles),
            dead_end=game.dead_end,
            reshuffles=game.reshuffles,
            clicks=self._clicks,
            stray_clicks=self._stray,
            wall_clicks=self._on_walls,
            late_clicks=self._late,
            trap_clicks=self._traps,
            blind_clicks=self._blind,
        )

    def move(self, point: Point) -> None:
        self.pointer = point
        self.game.changes += self._rules.hovered != "plain"

    def press(self, point: Point) -> None:
        game = self.game
        self.move(point)
        self._clicks += 1
        stray, cell = not self._on_target(), game.layout.cell_at(point)
        self._stray += stray
        self._traps += bool((control := game.control_at(point)) and control.is_trap)
        self._on_walls += stray and cell is not None and game.table.board[cell] < EMPTY
        on_last_level = game.table.level == len(game.settings.all_levels) - 1
        late = on_last_level and len(game.table.tiles) <= sum(map(len, game.leaving))
        self._late += late
        self._blind += (stray or late) and game.time < game.struck_at + game.settings.faults.display_lag + AIM
        if game.deaf or self._dice.random() < game.settings.faults.dropped_clicks:
            return
        if self._rules.on_release or self._rules.hold:
            self._pressed = game.time, game.layout.cell_at(point)
        else:
            game.after(self._rules.stay, self._click)

    def release(self) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed is None or pressed[1] != self.game.layout.cell_at(self.pointer):
            return
        if self.game.time >= pressed[0] + self._rules.hold:
            self.game.after(self._rules.stay, self._click)

    def _button(self) -> Box | None:
        """The one button that can be pressed now."""
        game = self.game
        if game.dialog:
            return game.layout.dialog_button
        return game.layout.shuffle_button if game.behaviour.dead_end == "button" else None

    def _on_button(self) -> bool:
        if control := self.game.control_at(self.pointer):
            return control.works
        if self.game.page:
            return False
        button = self._button()
        return button is not None and button.contains(self.pointer)

    def _covered(self) -> bool:
        game = self.game
        if game.timed_out:
            return True
        if game.dialog:
            return game.dialog == "start" or (game.page.box if game.page else game.layout.dialog).contains(
                self.pointer
            )
        return game.showing("toast") and game.layout.toast.contains(self.pointer)

    def _on_target(self) -> bool:
        game = self.game
        cell = game.layout.cell_at(self.pointer)
        if self._on_button() or cell is None or self._covered():
            return self._on_button()
        return cell in game.table.tiles or (
            game.table.board[cell] == WALL and game.settings.wall_look == "stone"
        )

    def _click(self) -> None:
        game = self.game
        game.changes += 1
        cell = game.layout.cell_at(self.pointer)
        if (control := game.control_at(self.pointer)) and control.works:
            game.use(control)
        elif self._on_button():
            (game.close_dialog if game.dialog else game.reshuffle)()
        elif game.dialog or cell is None or self._covered() or game.time < game.locked_until:
            return
        elif cell in game.table.tiles:
            self._click_tile(cell)
        elif game.table.board[cell] < EMPTY:
            return
        elif self._rules.on_empty == "deselect":
            game.selected = None
        elif self._rules.on_empty == "dialog":
            game.dialog = "notice"

    def _click_tile(self, cell: Cell) -> None:
        game, table = self.game, self.game.table
        tile, first = table.tiles[cell], table.cell_of(game.selected)
        if table.is_held(tile) or any(tile in pair for pair in game.leaving):
            return
        if self._rules.sells:
            table.remove([cell])
        elif game.leaving and game.behaviour.matches.cancels:
            game.cancel_match()
        elif game.leaving and game.behaviour.matches.corrupts:
            game.leaving[-1][0] = tile
        elif first is None:
            game.selected = tile
        elif first == cell and self._rules.again != "wrong":
            game.selected = tile if self._rules.again == "keep" else None
        elif move := table.rules.link(table.board, first, cell):
            game.match(move)
        else:
            self._refuse(first, cell)

    def _refuse(self, first: Cell, second: Cell) -> None:
        game, rules, table = self.game, self._rules, self.game.table
        alike = table.rules.family(table.board[first]) == table.rules.family(table.board[second])
        outcome = "first" if alike and rules.blocked == "first" else rules.wrong
        game.selected = {"clear": None, "first": table.tiles[first], "second": table.tiles[second]}[outcome]
        game.lock(rules.wrong_lock)
        game.show(Effect("wrong", game.time, game.time + rules.wrong_lock, (first, second)))
