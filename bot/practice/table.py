"""The tiles of one level. Each keeps its identity as it slides, so that a late effect finds it."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import count, groupby

from bot.matcher.board import EMPTY, SIDES, UNKNOWN, Board, Cell
from bot.matcher.rules import Move
from bot.matcher.shift import origins
from bot.practice.deal import deal, reshuffled
from bot.practice.settings import Settings


@dataclass(frozen=True)
class Tile:
    number: int
    kind: int


class Table:
    def __init__(self, settings: Settings, level: int) -> None:
        self.settings, self.level = settings, level
        plan = settings.all_levels[level]
        self.rules = plan.rules
        self.pairs = 0
        self._numbers = count()
        self._dice = settings.dice("table", level)
        self.board = plan.board or deal(settings, level)[0]
        self.tiles = self._tiles_of(self.board)
        self.iced, self.pulsing = self._some(settings.iced), self._some(settings.pulsing)
        self.badged, self.locked = self._some(settings.badged), self._some(settings.locked)
        self.face_down = self._some(settings.face_down) - self.badged - self.locked

    def cell_of(self, tile: Tile | None) -> Cell | None:
        return next((cell for cell, there in self.tiles.items() if there is tile), None)

    def first_move(self) -> Move | None:
        held = {cell: UNKNOWN for cell, tile in self.tiles.items() if self.is_held(tile)}
        return next(self.rules.moves(self.board.changed(held)), None)

    def is_held(self, tile: Tile) -> bool:
        return tile in self.locked or tile in self.face_down

    def any_pairs(self, count: int, besides: list[Tile]) -> list[Tile]:
        """Pairs of free tiles, whether or not a path joins them."""
        free = [tile for tile in self.tiles.values() if not self.is_held(tile) and tile not in besides]
        free.sort(key=lambda tile: tile.kind)
        twins = [list(group) for _, group in groupby(free, key=lambda tile: tile.kind)]
        pairs = [group[:2] for group in twins if len(group) > 1]
        return [tile for pair in self._dice.sample(pairs, min(count, len(pairs))) for tile in pair]

    def remove(self, cells: list[Cell]) -> str:
        """Take tiles away, and give the shift that is due."""
        beside = {self.tiles.get((r + down, c + across)) for r, c in cells for down, across in SIDES}
        self.locked, self.face_down = self.locked - beside, self.face_down - beside
        self.board = self.board.without(*cells)
        self.tiles = {cell: tile for cell, tile in self.tiles.items() if cell not in cells}
        self.pairs += 1
        return self.settings.shift(self.level, self.pairs - 1)

    def shift(self, shift: str) -> dict[Tile, Cell]:
        """Let the tiles settle, and give those that moved with where they came from."""
        moved = {cell: source for cell, source in origins(self.board, shift).items() if cell != source}
        came_from = {self.tiles[source]: source for source in moved.values() if source in self.tiles}
        self._move(moved)
        return came_from

    def reshuffle(self, scatter: bool = False) -> None:
        """Deal the same tiles again: in the cells that they fill, or scattered over all cells."""
        if scatter:
            cells = [cell for cell, value in self.board.items() if value >= EMPTY]
            self._move(dict(zip(self._dice.sample(cells, len(self.tiles)), self.tiles, strict=True)))
        self.board = reshuffled(self.board, self.settings, self.level, self.pairs, self._dice)
        spare = sorted(self.tiles.values(), key=lambda tile: tile.kind)
        self.tiles = dict(zip(sorted(self.tiles, key=self.board.__getitem__), spare, strict=True))
        if not self.first_move():
            self.locked, self.face_down = set(), set()

    def _move(self, sources: dict[Cell, Cell]) -> None:
        left = dict.fromkeys(sources.values(), EMPTY)
        self.board = self.board.changed(left | {cell: self.board[old] for cell, old in sources.items()})
        stayed = {cell: tile for cell, tile in self.tiles.items() if cell not in left}
        self.tiles = stayed | {cell: self.tiles[old] for cell, old in sources.items() if old in self.tiles}

    def _tiles_of(self, board: Board) -> dict[Cell, Tile]:
        return {cell: Tile(next(self._numbers), kind) for cell, kind in board.items() if kind > 0}

    def _some(self, number: int) -> set[Tile]:
        return set(self._dice.sample(list(self.tiles.values()), min(number, len(self.tiles))))
