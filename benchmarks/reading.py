"""Time, memory and accuracy of the first reading of a board: python -m benchmarks.reading [BOARDS]"""

from __future__ import annotations

import random
import statistics
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import cv2
import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, WALL
from bot.pixels import Picture
from bot.practice.behaviour import Behaviour, Clicks, Faults
from bot.practice.deal import CRATE
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.presets import random_settings
from bot.practice.screenshot import label, screenshot
from bot.practice.settings import Settings
from bot.vision.reader import read_board
from bot.vision.reading import Reading

SCREENS = {"1080p": 1, "4K": 2}  # times 1920 x 1080
RUNS = 15
VARIED = 100  # boards that are read in every variant


def _jpeg(picture: Picture) -> Any:
    return cv2.imdecode(cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 80])[1], cv2.IMREAD_COLOR)


VARIANTS: dict[str, Callable[[Picture], Picture]] = {
    "as drawn": lambda picture: picture,
    "JPEG 80": _jpeg,
    "80% size": lambda picture: cv2.resize(picture, None, fx=0.8, fy=0.8, interpolation=cv2.INTER_AREA),
}


def desktop(scale: int) -> Picture:
    """An 18x8 board in front of a screenful of text."""
    dice = random.Random(0)
    screen = np.full((1080 * scale, 1920 * scale, 3), 240, np.uint8)
    for y in range(20 * scale, len(screen), 22 * scale):
        line = "".join(dice.choices("etaoinshrdlu   ", k=260))
        cv2.putText(screen, line, (5, y), cv2.FONT_HERSHEY_SIMPLEX, 0.5 * scale, (30, 30, 30), scale)
    game, _ = screenshot(Settings(rows=8, cols=18, kinds=36, skin="ivory", pitch=(50.5 * scale, 60 * scale)))
    screen[200 : 200 + game.shape[0], 400 : 400 + game.shape[1]] = game
    return screen


def generated(seed: int) -> tuple[Picture, dict[str, Any]]:
    """A board with walls, crates, badges and highlights, and its label. Those of one skin have blanks."""
    dice, plain = random.Random(f"reading {seed}"), random_settings(seed)
    look = dice.choice(("tint", "frame", "backing"))
    game = Game(
        replace(
            plain,
            walls=dice.randint(0, 6),
            wall_look=dice.choice(("block", "block", "stone")),
            crates=dice.choice((0, 0, dice.randint(1, 4))),
            badged=dice.randint(0, 3),
            behaviour=Behaviour(Clicks(look)),
            faults=Faults(),
        )
    )
    lit = game.table.any_pairs(1, besides=[])[: dice.randint(0, 2)]  # a selected tile, or a hinted pair
    game.leaving.append(lit)
    truth = label(game)
    truth["board"] = [[WALL if value == CRATE else value for value in row] for row in truth["board"]]
    return Painter(game).picture().copy(), truth


def is_exact(reading: Reading, label: dict[str, Any]) -> bool:
    """Whether the same cells are taken, and the same tiles are alike."""
    true, seen = np.array(label["board"]), np.array(reading.board.cells)
    rows, cols = np.nonzero(true)
    true = true[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    if not np.array_equal(true == EMPTY, seen == EMPTY):
        return False
    if set(seen[true == WALL].tolist()) & set(seen[true > 0].tolist()):
        return False
    true, seen = true[true != WALL], seen[true != WALL]
    return np.array_equal(true[:, None] == true, seen[:, None] == seen)


def report_speed(name: str, picture: Picture) -> None:
    walls, cpus = [], []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), time.process_time()
        tiles = read_board(picture).board.tile_count
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    tracemalloc.start()  # sees the arrays of NumPy and OpenCV, but not OpenCV's own scratch space
    read_board(picture)
    peak = tracemalloc.get_traced_memory()[1] + picture.nbytes
    tracemalloc.stop()
    wall, cpu = statistics.median(walls), statistics.median(cpus)
    print(f"{name:9} {tiles} tiles  {wall:.2f} s  {cpu:.2f} s of CPU  {peak / 2**20:.0f} MB of arrays")


def report_accuracy(boards: int) -> None:
    counts = {name: Counter[str]() for name in VARIANTS}
    for seed in range(boards):
        picture, label = generated(seed)
        for name, vary in list(VARIANTS.items())[: None if seed < VARIED else 1]:
            try:
                reading = read_board(vary(picture))
            except NoBoard:
                counts[name]["refused"] += 1
                continue
            verdict = "exact" if is_exact(reading, label) else "wrong"
            counts[name][f"{verdict} and {'sure' if reading.sure else 'in doubt'}"] += 1
    for name, count in counts.items():
        print(
            f"{name:9} of {count.total()}:", ", ".join(f"{n} {verdict}" for verdict, n in count.most_common())
        )


def main() -> None:
    for name, scale in SCREENS.items():
        report_speed(name, desktop(scale))
    report_accuracy(int(sys.argv[1]) if sys.argv[1:] else 1000)


if __name__ == "__main__":
    main()
