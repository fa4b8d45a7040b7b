"""One position at a time, with each row and column held as the bits of an integer.

A tile's reach along its row is the set of columns that it can run to, its own included. Two tiles link
just if some column is in reach of both and is free between their rows, or the same with rows and columns
swapped. That covers straight lines and single corners too, and is tested against bot.matcher.link.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from bot.matcher.board import Cell
from bot.matcher.rules import Move
from bot.matcher.search.layout import FIRST_TILE, FREE, Layout, Pair


class _Lane(NamedTuple):
    places: tuple[int, ...]
    line: int  # its row or column, as an index into Position.lines
    bits: int
    settled: frozenset[int]  # the values of those bits when no tile can slide


@dataclass(slots=True)
class Position:
    """Only `after` changes a position, and only the copy that it is about to return."""

    height: int
    width: int
    lanes: tuple[_Lane, ...]
    behind: list[list[tuple[int, int]]]  # by place: the rest of each of its lanes, as a line and bits
    family_of: tuple[int, ...]  # by tile
    families: list[tuple[int, ...]]  # the tiles that are left
    content: array[int]  # by place
    places: array[int]  # by tile
    lines: list[int]  # the places that are taken in each row, then in each column, and a bit past the end

    @classmethod
    def first(cls, layout: Layout) -> Position:
        height, width = layout.height, layout.width
        lanes = tuple(_lane(places, layout) for places in layout.lanes)
        position = cls(
            height,
            width,
            lanes,
            _behind(lanes, len(layout.start)),
            family_of=(0,) * FIRST_TILE + tuple(f for f, tiles in enumerate(layout.families) for _ in tiles),
            families=list(layout.families),
            content=array("H", [FREE] * len(layout.start)),
            places=array("H", [0] * (FIRST_TILE + layout.tile_count)),
            lines=[1 << width] * height + [1 << height] * width,
        )
        for place, content in enumerate(layout.start):
            if content != FREE:
                position._put(place, content)
        return position

    def key(self) -> bytes:
        return self.content.tobytes()

    def links(self, tiles: tuple[int, ...]) -> Iterator[Pair]:
        """The pairs among these tiles that a path joins, found one by one."""
        height, width, lines, places = self.height, self.width, self.lines, self.places
        seen: list[tuple[int, int, int, int, int]] = []
        for tile in tiles:
            row, col = divmod(places[tile], width)
            across, down = _reach(lines[row], col), _reach(lines[height + col], row)
            for other, its_row, its_col, its_across, its_down in seen:
                if ((cols := across & its_across) and _free(lines, cols, row, its_row)) or (
                    (rows := down & its_down) and _free(lines, rows, height + col, height + its_col)
                ):
                    yield other, tile
            seen.append((tile, row, col, across, down))

    def slides(self, pair: Pair) -> int:
        """About how many tiles would slide if the pair went."""
        rests = self.behind[self.places[pair[0]]] + self.behind[self.places[pair[1]]]
        return sum((self.lines[line] & bits).bit_count() for line, bits in rests)

    def after(self, pair: Pair) -> Position:
        child = Position(
            self.height,
            self.width,
            self.lanes,
            self.behind,
            self.family_of,
            self.families[:],
            self.content[:],
            self.places[:],
            self.lines[:],
        )
        family = self.family_of[pair[0]]
        child.families[family] = tuple(tile for tile in self.families[family] if tile not in pair)
        for tile in pair:
            child._put(self.places[tile], FREE)
        for places, line, bits, settled in self.lanes:
            if child.lines[line] & bits not in settled:
                child._settle(places)
        return child

    def move(self, pair: Pair) -> Move:
        """A legal pair as cells of the board, with the path that has fewest turns and is shortest."""
        (r, c), (r2, c2) = a, b = [divmod(self.places[tile], self.width) for tile in pair]
        lines, left, right = self.lines, self.height + c, self.height + c2
        cols = _free(lines, _reach(lines[r], c) & _reach(lines[r2], c2), r, r2)
        rows = _free(lines, _reach(lines[left], r) & _reach(lines[right], r2), left, right)
        routes = [(abs(r - x) + abs(r2 - x) + abs(c - c2), (x, c), (x, c2)) for x in _nearest(rows, r, r2)]
        routes += [(abs(c - x) + abs(c2 - x) + abs(r - r2), (r, x), (r2, x)) for x in _nearest(cols, c, c2)]
        paths = [(_points(a, first, second, b), length) for length, first, second in routes]
        best = min(paths, key=lambda found: (len(found[0]), found[1]))[0]
        path = tuple((row - 1, col - 1) for row, col in best)
        return Move(path[0], path[-1], path)

    def _put(self, place: int, content: int) -> None:
        if (content == FREE) != (self.content[place] == FREE):
            row, col = divmod(place, self.width)
            self.lines[row] ^= 1 << col
            self.lines[self.height + col] ^= 1 << row
        self.content[place] = content
        self.places[content] = place

    def _settle(self, lane: tuple[int, ...]) -> None:
        content = self.content
        tiles = [content[place] for place in lane if content[place] != FREE]
        for place, tile in zip(lane, tiles + [FREE] * (len(lane) - len(tiles)), strict=True):
            if content[place] != tile:
                self._put(place, tile)


def _lane(places: tuple[int, ...], layout: Layout) -> _Lane:
    rows, cols = zip(*(divmod(place, layout.width) for place in places), strict=True)
    line, along = (rows[0], cols) if rows[0] == rows[1] else (layout.height + cols[0], rows)
    filled = list(accumulate((1 << bit for bit in along), initial=0))
    return _Lane(places, line, filled[-1], frozenset(filled))


def _behind(lanes: tuple[_Lane, ...], place_count: int) -> list[list[tuple[int, int]]]:
    behind: list[list[tuple[int, int]]] = [[] for _ in range(place_count)]
    for lane in lanes:
        for place, filled in zip(lane.places, sorted(lane.settled)[1:], strict=True):
            behind[place].append((lane.line, lane.bits & ~filled))
    return behind


def _reach(taken: int, at: int) -> int:
    """Bit `at`, and the free bits on both sides of it up to the nearest that are taken."""
    above = taken & (-2 << at)
    return (above & -above) - (1 << (taken & ((1 << at) - 1)).bit_length())


def _free(lines: list[int], bits: int, one: int, other: int) -> int:
    """Those of the bits that are free in every line strictly between two."""
    for taken in lines[one + 1 : other] if one < other else lines[other + 1 : one]:
        bits &= ~taken
        if not bits:
            break
    return bits


def _nearest(bits: int, one: int, other: int) -> set[int]:
    """The set bits that are nearest, from below and from above, to each of two."""
    found = set()
    for at in (one, other):
        below, above = bits & ((2 << at) - 1), bits & (-1 << at)
        found |= {below.bit_length() - 1, (above & -above).bit_length() - 1}
    return found - {-1}


def _points(a: Cell, first: Cell, second: Cell, b: Cell) -> tuple[Cell, ...]:
    """A path's ends and those of its two corners at which it really turns."""
    return (a, b) if first == second else tuple(dict.fromkeys((a, first, second, b)))
