"""Time, memory and accuracy of a first reading: python -m benchmarks.reading [BOARDS [FIRST_SEED]]"""

from __future__ import annotations

import random
import statistics
import sys
import time
import tracemalloc
from collections import Counter, defaultdict
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from typing import Any

import cv2
import numpy as np

from benchmarks.boards import family_of, generated, is_exact
from bot.errors import NoBoard
from bot.pixels import Picture
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from bot.vision.reader import read_board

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


def verdict(seed: int, variant: str = "as drawn") -> str:
    picture, label = generated(seed)
    try:
        reading = read_board(VARIANTS[variant](picture))
    except NoBoard:
        return "refused"
    return f"{'exact' if is_exact(reading, label) else 'wrong'} and {'sure' if reading.sure else 'in doubt'}"


def report_accuracy(boards: int = 2000, first_seed: int = 0) -> None:
    counts, seeds = defaultdict[str, Counter[str]](Counter), range(first_seed, first_seed + boards)
    with ProcessPoolExecutor(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        for seed, found in zip(seeds, pool.map(verdict, seeds), strict=True):
            counts["as drawn"][found] += 1
            counts[f"  {family_of(seed)}"][found] += 1
        for variant in list(VARIANTS)[1:]:
            counts[variant].update(pool.map(verdict, seeds[:VARIED], repeat(variant)))
    for name, count in counts.items():
        print(f"{name:11} of {count.total()}:", ", ".join(f"{n} {found}" for found, n in count.most_common()))


def main() -> None:
    for name, scale in SCREENS.items():
        report_speed(name, desktop(scale))
    report_accuracy(*map(int, sys.argv[1:]))


if __name__ == "__main__":
    main()
