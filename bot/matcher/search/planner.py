"""A search that can be paused, and asked for its best plan at any time."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.matcher.board import UNKNOWN, Board, Cell
from bot.matcher.rules import Move, Rules
from bot.matcher.search.dive import Dives
from bot.matcher.search.layout import Layout, Pair
from bot.matcher.search.position import Position
from bot.matcher.search.progress import Progress, Work

Status: TypeAlias = Literal["solved", "unsolvable", "unknown"]

# Amounts of work, in estimated microseconds.
STEP_WORK = 1500
OPENING_WORK = 1300  # for each move of a winning line: about as long as NumPy takes to load
BEAM_TURN = 40_000
SLIDING_TURN = 2_000
STILL_TURN = 20_000


@dataclass(frozen=True)
class Plan:
    """A winning line, or else the line that leaves fewest tiles. Unknown cells do not count as tiles."""

    status: Status
    moves: tuple[Move, ...]
    tiles_left: int


class Search:
    """Its answers depend on the board, the rules, the seed and the number of steps, and on nothing else."""

    def __init__(self, board: Board, rules: Rules, seed: int = 0) -> None:
        self._layout = Layout.of(board, rules)
        self._has_unknown = any(UNKNOWN in row for row in board.cells)
        self._progress = Progress()
        self._work = _work(self._layout, self._progress, seed)
        self._exhausted = False
        self._moves: tuple[Move, ...] = ()

    @property
    def done(self) -> bool:
        """Whether no line can leave fewer tiles than the best one does."""
        return self._exhausted or len(self._progress.line) == self._layout.most_moves

    @property
    def positions(self) -> int:
        return self._progress.positions

    def step(self) -> bool:
        """Do a millisecond or two of work. False once there is no more to do."""
        work = 0
        while work < STEP_WORK and not self.done:
            try:
                work += next(self._work)
            except StopIteration:
                self._exhausted = True
        return not self.done

    def run(self, steps: int | None = None, until: Callable[[], bool] = lambda: False) -> Plan:
        """Step at least once, and on until done, until so many steps are taken, or until `until()`."""
        taken = 1
        while self.step() and (steps is None or taken < steps) and not until():
            taken += 1
        return self.best()

    def best(self) -> Plan:
        line = self._progress.line
        if len(self._moves) != len(line):  # a line gives way only to a longer one
            self._moves = tuple(_moves(self._layout, line))
        tiles_left = self._layout.tile_count - 2 * len(line)
        return Plan(self._status(tiles_left), self._moves, tiles_left)

    def origins(self) -> list[list[Cell]]:
        """For each move of the best line, where its two tiles stood before any had slid."""
        first = Position.first(self._layout)
        places = ([divmod(first.places[tile], first.width) for tile in pair] for pair in self._progress.line)
        return [[(row - 1, col - 1) for row, col in pair] for pair in places]

    def _status(self, tiles_left: int) -> Status:
        if not tiles_left:
            return "solved"
        has_odd = 2 * self._layout.most_moves < self._layout.tile_count
        # An unknown cell may be the very tile that is missing, or one that could go.
        return "unsolvable" if (self._exhausted or has_odd) and not self._has_unknown else "unknown"


def _work(layout: Layout, progress: Progress, seed: int) -> Work:
    """Dives win most boards at once. Then beams take over, but for a share that the dives keep."""
    dives = Dives(layout, progress, seed).work()
    if not layout.suits_beams:
        return (yield from dives)
    if (yield from _for_a_while(dives, OPENING_WORK * layout.most_moves)) is not None:
        return True
    from bot.matcher.search.beam import Beams  # NumPy takes longer to load than an easy board to solve

    beams = Beams(layout, progress, seed).work()
    while (proved := (yield from _for_a_while(beams, BEAM_TURN))) is None:
        if (yield from _for_a_while(dives, SLIDING_TURN if layout.lanes else STILL_TURN)):
            return True
    return proved or (yield from dives)


def _for_a_while(work: Work, allowance: int) -> Generator[int, None, bool | None]:
    """What the work came to, or None if it has not ended."""
    while allowance > 0:
        try:
            used = next(work)
        except StopIteration as end:
            return bool(end.value)
        allowance -= used
        yield used
    return None


def _moves(layout: Layout, line: tuple[Pair, ...]) -> Iterator[Move]:
    position = Position.first(layout)
    for pair in line:
        yield position.move(pair)
        position = position.after(pair)
