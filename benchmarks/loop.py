"""The loop's own cost, its endurance, and start-up: python -m benchmarks.loop"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import time
from dataclasses import replace
from itertools import pairwise

from bot.devices.protocol import Frame
from bot.matcher.rules import Rules
from bot.pixels import Box
from bot.player.events import Event, LevelCleared, LevelFound, MoveChosen
from bot.player.loop import play
from bot.player.options import Options
from bot.practice.behaviour import Behaviour
from bot.practice.device import PracticeDevice
from bot.practice.presets import PRESETS
from bot.practice.settings import Level, Settings
from bot.replay.recorder import play_recorded
from bot.vision.reading import Detection
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Tracker

# Falling mahjong tiles in an area about as large as a 1080p screen.
LARGE = replace(PRESETS["mahjong"], pitch=(90, 104))
LEVELS, BATCH = 200, 40


class TimedGame(PracticeDevice):
    """Keeps the time that the game spends drawing apart from the bot's."""

    drawing = 0.0

    def grab(self, box: Box | None = None) -> Frame:
        started = time.process_time()
        frame = super().grab(box)
        self.drawing += time.process_time() - started
        return frame

    def bot_time(self) -> float:
        return time.process_time() - self.drawing


def later_frames() -> None:
    game, seconds = PracticeDevice(LARGE), []
    trackers: list[Tracker] = []

    def listen(event: Event) -> None:
        if isinstance(event, LevelFound):
            trackers.append(
                Tracker(event.reading.grid, TemplateSet.cut(Detection(event.picture, event.reading)))
            )
        elif isinstance(event, MoveChosen):
            picture, started = game.grab().picture, time.perf_counter()
            trackers[0].observe(picture)
            seconds.append(1000 * (time.perf_counter() - started))

    play(game, Options(), listen)
    _, _, width, height = game.game.layout.area
    print(
        f"A later frame ({width}x{height}, a move after the last): "
        f"median {statistics.median(seconds[1:]):.1f} ms, "
        f"worst {max(seconds[1:]):.1f} ms; with every cell new, {seconds[0]:.1f} ms"
    )


def cost_of_a_move() -> None:
    for name in ("plain", "mahjong", "flashy"):
        game, marks = TimedGame(PRESETS[name]), []
        play(
            game,
            Options(),
            lambda e, g=game, m=marks: m.append(g.bot_time()) if isinstance(e, MoveChosen) else None,
        )
        costs = [later - earlier for earlier, later in pairwise(marks)]
        print(f"CPU a move, {name}: median {1000 * statistics.median(costs):.1f} ms")


def endurance() -> None:
    """As `llk play` runs it: with the last frames kept in case of failure."""
    levels = tuple(Level(Rules(("none", "down")[i % 2])) for i in range(LEVELS))
    game = TimedGame(
        Settings(6, 8, 12, pitch=(40, 40), levels=levels, behaviour=Behaviour(level_end="at-once"))
    )
    last = game.bot_time()

    def listen(event: Event) -> None:
        nonlocal last
        if isinstance(event, LevelCleared) and event.level % BATCH == 0:
            move = 1000 * (game.bot_time() - last) / (BATCH * 24)
            print(f"  {event.level} levels: {resident_megabytes():.0f} MB, {move:.1f} ms a move, reading too")
            last = game.bot_time()

    result = play_recorded(game, Options(levels=LEVELS), listen, folder=None)
    print(f"Endurance: {result.outcome}, {game.verdict.levels_won} of {LEVELS} levels won")


def resident_megabytes() -> float:
    """Where `ps` is at hand."""
    if sys.platform == "win32":
        return float("nan")
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024


def start_up() -> None:
    def median_seconds(*arguments: str) -> float:
        runs = []
        for _ in range(9):
            started = time.perf_counter()
            subprocess.run([sys.executable, *arguments], stdout=subprocess.DEVNULL, check=True)
            runs.append(time.perf_counter() - started)
        return statistics.median(runs)

    print(
        f"llk --help: {median_seconds('-m', 'bot', '--help'):.2f} s; "
        f"bare Python: {median_seconds('-c', ''):.2f} s"
    )


def main() -> None:
    start_up()
    later_frames()
    cost_of_a_move()
    endurance()


if __name__ == "__main__":
    main()
