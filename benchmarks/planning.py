"""The planner against first-legal-pair play, on random deals: python -m benchmarks.planning"""

from __future__ import annotations

import argparse
import statistics
import time
import tracemalloc
from random import Random
from typing import NamedTuple

from bot.matcher.board import WALL, Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.search import Plan, Search
from bot.matcher.shift import SHIFTS


class Family(NamedTuple):
    rows: int
    cols: int
    rules: Rules = Rules()
    copies: int = 4
    walls: int = 0

    def deal(self, seed: int) -> Board:
        """Tiles at random, so not every deal can be won."""
        tiles = self.rows * self.cols - self.walls
        values = [tile // self.copies + 1 for tile in range(tiles)] + [WALL] * self.walls
        Random(seed).shuffle(values)
        return Board.of(values[at : at + self.cols] for at in range(0, len(values), self.cols))


FAMILIES = {
    "18x8": Family(8, 18),
    "18x8 down": Family(8, 18, Rules("down")),
    "24x12": Family(12, 24, copies=8),
    "30x16 down": Family(16, 30, Rules("down"), copies=12),
    "14x8 no border": Family(8, 14, Rules(border=Border.NONE)),
    "12x8, 8 walls": Family(8, 12, walls=8),
} | {f"16x9 {shift}": Family(9, 16, Rules(shift)) for shift in SHIFTS if shift not in ("none", "down")}
TENFOLD = {f"48x30 {shift}": Family(30, 48, Rules(shift), copies=40) for shift in ("none", "down", "left")}


class Trial(NamedTuple):
    plan: Plan
    positions: int
    seconds: float


def first_legal_pair(board: Board, rules: Rules) -> int:
    """The tiles that are left by never looking ahead."""
    while move := next(rules.moves(board), None):
        board = rules.after(board, move)
    return board.tile_count


def trial(board: Board, rules: Rules, budget: float) -> Trial:
    started = time.process_time()
    search = Search(board, rules)
    plan = search.run(until=lambda: time.process_time() - started > budget)
    return Trial(plan, search.positions, time.process_time() - started)


def compare(name: str, family: Family, deals: int, budget: float) -> str:
    boards = [family.deal(seed) for seed in range(deals)]
    plain = [first_legal_pair(board, family.rules) for board in boards]
    trials = [trial(board, family.rules, budget) for board in boards]
    statuses = [each.plan.status for each in trials]
    seconds = [each.seconds for each in trials]
    return (
        f"| {name} | {plain.count(0)} | {statuses.count('solved')} | {statuses.count('unsolvable')} "
        f"| {statistics.mean(plain):.0f} | {statistics.mean(each.plan.tiles_left for each in trials):.0f} "
        f"| {1000 * statistics.median(seconds):.0f} "
        f"| {sum(each.positions for each in trials) / max(sum(seconds), 1e-9):,.0f} |"
    )


def tenfold(name: str, family: Family) -> str:
    board = family.deal(0)
    timed = trial(board, family.rules, budget=10)
    tracemalloc.start()  # it slows Python down, so memory is measured in a second run
    search = Search(board, family.rules)
    search.run(until=lambda: search.positions >= timed.positions)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"| {name} | {board.tile_count} | {timed.plan.status} | {timed.seconds:.2f} | {peak / 2**20:.0f} |"


def main(deals: int = 10, budget: float = 2) -> None:
    print(f"{deals} deals a family, and at most {budget} s of processor time for each.\n")
    print(
        "| Family | First pair wins | Planner wins | Proved lost | First pair leaves | Planner leaves "
        "| Median ms | Positions a second |\n" + "|---" * 8 + "|"
    )
    for name, family in FAMILIES.items():
        print(compare(name, family, deals, budget), flush=True)
    print("\n| Board | Tiles | Status | Seconds | Peak MB allocated |\n" + "|---" * 5 + "|")
    for name, family in TENFOLD.items():
        print(tenfold(name, family), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10)
    parser.add_argument("--budget", type=float, default=2)
    main(**vars(parser.parse_args()))
