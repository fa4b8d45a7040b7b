"""Seeded practice games with random looks, rules, behaviours and faults.

python -m benchmarks.trials [GAMES [FIRST_SEED]] [--disturbed | --obstacles]

The game gives every verdict. All of the deals can be won.
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import cv2

from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome
from bot.practice.device import PracticeDevice
from bot.practice.presets import disturbed_settings, obstacle_settings, random_settings
from bot.practice.settings import Settings

HANG = 900  # seconds on the game's clock; the slowest mixes take about 200


def trial(seed: int, mix: Callable[[int], Settings]) -> Counter[str]:
    cv2.setNumThreads(1)
    settings = mix(seed)
    game = PracticeDevice(settings)
    result = play(game, Options(timeout=HANG))
    verdict, cleared = game.verdict, result.outcome is Outcome.CLEARED
    faults = {
        "not won": not verdict.won,
        'false "cleared"': cleared and not verdict.won,
        "won, but not said so": verdict.won and not cleared,
        "hung": result.outcome is Outcome.TIMEOUT,
        "clicked on a wall": verdict.wall_clicks > 0,
        "clicked over 4 times on a kind of wall": verdict.wall_clicks
        > 4 * (bool(settings.walls) + bool(settings.crates)),
        "clicked on neither tile nor wall": verdict.stray_clicks > verdict.wall_clicks,
        "clicked after the last pair": verdict.late_clicks > 0,
        "of those two, where a frame could have warned": verdict.stray_clicks + verdict.late_clicks
        > verdict.wall_clicks + verdict.blind_clicks,
    }
    if found := [name for name, happened in faults.items() if happened and name != "clicked on a wall"]:
        print(f"  seed {seed}: {', '.join(found)}. {result.reason}", flush=True)
    return Counter(faults)


def main(games: int = 1000, first_seed: int = 0, mix: Callable[[int], Settings] = random_settings) -> None:
    totals: Counter[str] = Counter()
    with ProcessPoolExecutor() as pool:
        for faults in pool.map(partial(trial, mix=mix), range(first_seed, first_seed + games)):
            totals.update(faults)
    print(f"Of {games} games:")
    for name, count in totals.items():
        print(f"{count:6d}  {name}")


if __name__ == "__main__":
    mixes = {"--disturbed": disturbed_settings, "--obstacles": obstacle_settings}
    numbers = (int(word) for word in sys.argv[1:] if word.isdigit())
    main(*numbers, mix=next((mixes[word] for word in sys.argv[1:] if word in mixes), random_settings))
