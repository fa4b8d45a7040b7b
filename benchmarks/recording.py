"""What recording costs, and how fast a recording replays: python -m benchmarks.recording

The practice game's clock is virtual, so a cost is given as processor time for each second of play. What the
loop's own thread spends delays the game; the rest is spent beside it, while the loop waits.
"""

from __future__ import annotations

import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bot.devices.protocol import Device
from bot.player.events import Listener
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Result
from bot.practice.device import PracticeDevice
from bot.practice.presets import PRESETS
from bot.replay.format.reader import open_recording
from bot.replay.recorder import play_recorded
from bot.replay.rerun import replay_recording

GAMES = ("mahjong", "sparse")  # one that is mostly still, and one that is full of sparks
RUNS = 3


class Cost(NamedTuple):
    loop: float  # seconds of processor time
    beside: float
    result: Result


def cost(game: str, loop: Callable[[Device, Options, Listener], Result]) -> Cost:
    device = PracticeDevice(PRESETS[game])
    thread, process = time.thread_time(), time.process_time()
    result = loop(device, Options(), lambda event: None)
    own = time.thread_time() - thread
    return Cost(own, time.process_time() - process - own, result)


def measure(game: str, scratch: Path) -> None:
    folders = [scratch / str(run) for run in range(RUNS)]
    rounds = [
        [cost(game, loop) for loop in (play, *(partial(play_recorded, folder=to) for to in (None, folder)))]
        for folder in folders
    ]
    plain, tail, recorded = (min(costs, key=lambda each: each.loop) for costs in zip(*rounds, strict=True))
    played = plain.result.seconds
    print(f"{game}: {plain.result.outcome}, {plain.result.pairs} pairs in {played:.1f} s")
    for name, each in (("last frames", tail), ("--record", recorded)):
        extra, beside = (each.loop - plain.loop) / played, (each.beside - plain.beside) / played
        print(f"  {name:12} {extra:+6.1%} of a core in the loop, {beside:+6.1%} beside it")
    size = sum(file.stat().st_size for file in folders[0].iterdir())
    start = time.process_time()
    story = replay_recording(open_recording(folders[0]))
    speed = played / (time.process_time() - start)
    print(f"  {size / 1e6:.1f} MB; replays {speed:.1f} times as fast, {len(story.differences)} differences")


def main() -> None:
    for game in GAMES:
        with tempfile.TemporaryDirectory() as scratch:
            measure(game, Path(scratch))


if __name__ == "__main__":
    main()
