"""A game's rules, and the moves that they allow."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import Board, Cell
from bot.matcher.link import Border, Path, find_path
from bot.matcher.shift import SHIFTS, shifted


@dataclass(frozen=True)
class Move:
    """Two tiles, where they stand when the move is made, and the path that joins them."""

    a: Cell
    b: Cell
    path: Path


@dataclass(frozen=True)
class Rules:
    shift: str = "none"
    border: Border = Border.ALL
    groups: tuple[frozenset[int], ...] = ()  # unlike kinds that match each other, such as mahjong's flowers

    def __post_init__(self) -> None:
        if self.shift not in SHIFTS:
            raise BadInput(
                Text(
                    "There is no shift {name!r}. Use one of: {names}.",
                    name=self.shift,
                    names=", ".join(SHIFTS),
                )
            )
        object.__setattr__(self, "groups", _merged(self.groups))

    def family(self, kind: int) -> int:
        """A number that two kinds share just if they match."""
        return next((min(group) for group in self.groups if kind in group), kind)

    def link(self, board: Board, a: Cell, b: Cell) -> Move | None:
        """The move that takes a and b, if they are matching tiles that a path joins."""
        if a not in board or b not in board or min(board[a], board[b]) <= 0:
            return None
        if self.family(board[a]) != self.family(board[b]):
            return None
        path = find_path(board, a, b, self.border)
        return Move(a, b, path) if path else None

    def families(self, board: Board) -> list[list[Cell]]:
        """The cells of the tiles, gathered into those that match each other."""
        families: dict[int, list[Cell]] = {}
        for kind, cells in board.kinds().items():
            families.setdefault(self.family(kind), []).extend(cells)
        return list(families.values())

    def moves(self, board: Board) -> Iterator[Move]:
        """Every legal move."""
        for cells in self.families(board):
            yield from (move for a, b in combinations(cells, 2) if (move := self.link(board, a, b)))

    def after(self, board: Board, move: Move) -> Board:
        return shifted(board.without(move.a, move.b), self.shift)


def _merged(groups: tuple[frozenset[int], ...]) -> tuple[frozenset[int], ...]:
    """Groups that share a kind are one group."""
    merged: list[frozenset[int]] = []
    for group in groups:
        joined = frozenset(group).union(*(other for other in merged if not other.isdisjoint(group)))
        merged = [other for other in merged if other.isdisjoint(group)] + [joined]
    return tuple(merged)
