"""Four ways to make a move and count the moves that follow: python -m benchmarks.engines

All get the same positions, and must agree. Numba is no dependency: install it to get its row.
"""

from __future__ import annotations

import importlib.util
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.planning import FAMILIES
from bot.matcher.search.batch import Batches
from bot.matcher.search.layout import Layout
from bot.matcher.search.position import Position

FAMILY = FAMILIES["18x8 down"]
POSITIONS = 500  # one batch of a beam
DEPTH = 36  # the first half of a game, where searches spend their time
SECONDS = 1  # for each engine


def links(position: Position) -> list[tuple[int, int]]:
    return [pair for tiles in position.families for pair in position.links(tiles)]


def engines() -> dict[str, Callable[[], list[int]]]:
    board, rules, random = FAMILY.deal(0), FAMILY.rules, Random(0)
    layout = Layout.of(board, rules)
    cases = []
    while len(cases) < POSITIONS:
        plain, position = board, Position.first(layout)
        for _ in range(DEPTH):
            if pairs := links(position):
                pair = random.choice(pairs)
                cases.append((plain, position.move(pair), position, pair))
                plain, position = rules.after(plain, position.move(pair)), position.after(pair)
    batches = Batches(layout)
    grids = np.array([position.content for _, _, position, _ in cases], np.uint8)
    batch, chosen = grids.T.copy(), np.array([batches.pairs.index(pair) for *_, pair in cases])
    found = {
        "Plain rule": lambda: [len(list(rules.moves(rules.after(at, move)))) for at, move, _, _ in cases],
        "Bit-parallel Python": lambda: [len(links(at.after(pair))) for _, _, at, pair in cases],
        "Batched NumPy": lambda: batches.survey(batches.after(batch, chosen)).legal.sum(0).tolist(),
    }
    if importlib.util.find_spec("numba"):
        from benchmarks.numba_engine import count_moves

        tables = np.array(batches.pairs, np.int64), np.array(layout.lanes, np.int64)
        found["Numba"] = lambda: count_moves(grids, chosen.astype(np.int64), *tables, layout.width).tolist()
    return found


def rate(engine: Callable[[], list[int]]) -> float:
    started, positions = time.process_time(), 0
    while (seconds := time.process_time() - started) < SECONDS:
        positions += len(engine())
    return positions / seconds


def load_seconds(module: str, cache: str) -> float:
    """How long a fresh process waits for a module."""
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    root, environment = Path(__file__).parents[1], os.environ | {"NUMBA_CACHE_DIR": cache}
    return float(subprocess.check_output([sys.executable, "-c", code], cwd=root, env=environment))


def main() -> None:
    found = engines()
    expected = found["Plain rule"]()
    print("| Engine | Positions a second |\n|---|---|")
    for name, engine in found.items():
        if engine() != expected:
            raise SystemExit(f"{name} disagrees with the plain rule.")
        print(f"| {name} | {rate(engine):,.0f} |", flush=True)
    with tempfile.TemporaryDirectory() as cache:
        print(f"\nNumPy loads in {load_seconds('numpy', cache):.2f} s.")
        if "Numba" in found:
            cold, warm = (load_seconds("benchmarks.numba_engine", cache) for _ in range(2))
            print(f"The Numba engine loads in {cold:.2f} s the first time, and {warm:.2f} s from its cache.")


if __name__ == "__main__":
    main()
