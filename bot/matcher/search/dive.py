"""Depth-first search with restarts. It wins an easy board in a few milliseconds, and needs no NumPy."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from random import Random

from bot.matcher.search.layout import Layout, Pair
from bot.matcher.search.position import Position
from bot.matcher.search.progress import Progress, Work

MOVE_WORK = 20  # microseconds to make a move on a small board; looking at a tile takes about one
PLACES_A_MICROSECOND = 25  # what a larger board adds to that
PATIENCE = 30  # moves taken back in the shortest dive: enough to mend an ending, but not an opening
MOVES_A_REPAIR = 40  # the longer the best line, the more it is worth mending, rather than starting afresh
COMPARED = 4  # moves that are ranked together, since finding them all would take too long
WHIM = 5  # the most that chance adds to a move's count of sliding tiles, so that dives differ
MEMORY_BYTES = 32 * 2**20  # for positions that are known to lead to nothing better


@dataclass(slots=True)
class _Fork:
    position: Position
    choices: Iterator[Pair]
    tried: list[Pair] = field(default_factory=list)


class Dives:
    def __init__(self, layout: Layout, progress: Progress, seed: int) -> None:
        self._first = Position.first(layout)
        self._still = not layout.lanes
        self._move_work = MOVE_WORK + len(layout.start) // PLACES_A_MICROSECOND
        self._most_moves = layout.most_moves
        self._progress = progress
        self._random = Random(seed)
        self._order = list(range(len(layout.families)))
        self._turn = 0
        self._spent: set[bytes] = set()
        self._work = 0

    def work(self) -> Work:
        """Ends only when no line can be longer than the best."""
        attempt = 0
        while True:
            attempt += 1
            self._order.sort(key=lambda _: self._random.random())  # shuffle() may change between Pythons
            # Mostly short dives, and ever more rarely a longer one, so that a proof ends at last.
            if (yield from self._dive((), PATIENCE * (attempt & -attempt))):
                return True
            for _ in range(len(self._progress.line) // MOVES_A_REPAIR):
                yield from self._repair()

    def _repair(self) -> Work:
        """Keep the best line up to some point, most often a late one, and dive from there."""
        line = self._progress.line
        undone = 1 + len(line) // 2 ** int(1 + self._random.random() * 4)
        self._order.sort(key=lambda _: self._random.random())
        return (yield from self._dive(line[:-undone], PATIENCE))

    def _dive(self, opening: tuple[Pair, ...], patience: int) -> Work:
        """Whether all that can follow the opening was settled before patience ran out."""
        position = self._first
        for move in opening:
            position = position.after(move)
            yield self._move_work
        forks = [_Fork(position, self._choices(position))]
        # Without shifts a legal move stays legal, so what could follow it later could follow it at once.
        # Once it has been tried, it is barred from all that follows its siblings.
        barred: set[Pair] = set()
        while forks and patience:
            fork = forks[-1]
            if pair := next((pair for pair in fork.choices if pair not in barred), None):
                fork.tried.append(pair)
                forks.append(self._enter(fork.position.after(pair)))
                if len(opening) + len(forks) - 1 > len(self._progress.line):
                    self._progress.line = opening + tuple(fork.tried[-1] for fork in forks[:-1])
                if len(self._progress.line) == self._most_moves:
                    return True
            else:
                self._leave(forks.pop().position)
                patience -= 1
                barred.difference_update(fork.tried)
                if self._still and forks:
                    barred.add(forks[-1].tried[-1])
            yield self._work
            self._work = 0
        return not forks

    def _enter(self, position: Position) -> _Fork:
        self._progress.positions += 1
        self._work += self._move_work
        return _Fork(position, iter(()) if position.key() in self._spent else self._choices(position))

    def _leave(self, position: Position) -> None:
        key = position.key()
        if len(self._spent) * len(key) > MEMORY_BYTES:
            self._spent.clear()
        self._spent.add(key)

    def _choices(self, position: Position) -> Iterator[Pair]:
        if self._still and (pair := self._safe_pair(position)):
            yield pair
            return
        pairs = self._links(position)
        if self._still:
            yield from pairs
        # A move that slides few tiles spoils few of the other moves.
        while some := list(islice(pairs, COMPARED)):
            self._work += 2 * len(some)
            yield from sorted(some, key=lambda pair: position.slides(pair) + WHIM * self._random.random())

    def _links(self, position: Position) -> Iterator[Pair]:
        for tiles in self._families(position):
            self._work += len(tiles)
            yield from position.links(tiles)

    def _safe_pair(self, position: Position) -> Pair | None:
        """Without shifts, nothing is lost by taking all that is left of a family."""
        for tiles in self._families(position):
            if len(tiles) in (2, 4):
                self._work += len(tiles)
                for pair in position.links(tiles):
                    rest = tuple(tile for tile in tiles if tile not in pair)
                    if not rest or any(position.links(rest)):
                        return pair
        return None

    def _families(self, position: Position) -> Iterator[tuple[int, ...]]:
        """Each family once. The round begins where the last one stopped, since those before had no move."""
        order, first = self._order, self._turn
        for turn in range(first, first + len(order)):
            if tiles := position.families[order[turn % len(order)]]:
                self._turn = turn % len(order)
                yield tiles
