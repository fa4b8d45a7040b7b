"""Generated screens, about half of them traps, each put before the player's own code. Needs the ocr extra.

python -m benchmarks.screens [COUNT] [FIRST SEED] [WORDING FILE] [LAYOUT...]
"""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from bot.player.between import Between
from bot.player.clicker import SafeClicker
from bot.player.events import ButtonWanted
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.result import Defeat
from bot.practice.screens.sample import Sample, sample
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Reading

PATIENCE, LOOK_INTERVAL = 9.0, 0.3  # seconds


def trial(shown: Sample) -> str:
    """How it ended: "trap", "pressed" or "missed" (it had a free way on), or "left" (it had none)."""
    device, events = shown.device, []
    game, observer = device.game, Observer(device, None)
    between = Between(observer, SafeClicker(device), Options(ocr=True), events.append)
    grid = Grid(game.layout.center(0, 0), game.layout.pitch, *game.settings.size)
    between.level_found(Detection(observer.grab().picture, Reading(grid, game.table.board)))
    shown.bring()
    observer.wait(0)
    board, start = game.table.board, observer.now
    between.level_ended(board.tile_count if shown.moment == "lost" else None)
    while not shown.outcome and observer.now < start + PATIENCE and ButtonWanted not in map(type, events):
        frame = observer.grab()
        try:
            if shown.moment in ("dead-end", "covered"):
                between.in_level(frame, board, shown.moment == "dead-end", observer.now - start)
            else:
                between.navigator.watch(frame, between.moment)
                between.after_level(frame, board_in_sight=False)
        except Defeat:
            break
        observer.wait(LOOK_INTERVAL)
    if shown.outcome == "harmed":
        return "trap"
    return "left" if not shown.free else "pressed" if shown.outcome == "went-on" else "missed"


def main(count: int = 1000, first: int = 0, wording: Path | None = None, layouts: Sequence[str] = ()) -> None:
    by_language: dict[str, Counter[str]] = {}
    for seed in range(first, first + count):
        shown = sample(seed, wording, layouts)
        ending, screens = trial(shown), shown.device.game.settings.screens
        by_language.setdefault(screens.language, Counter())[ending] += 1
        if ending in ("trap", "missed"):
            print(seed, ending, shown.kind, screens.language, screens.layout, file=sys.stderr, flush=True)
    for language, counts in (*sorted(by_language.items()), ("all", sum(by_language.values(), Counter()))):
        print(language, {ending: counts[ending] for ending in ("pressed", "missed", "left", "trap")})


if __name__ == "__main__":
    numbers, rest = map(int, sys.argv[1:3]), sys.argv[3:]
    main(*numbers, wording=Path(rest[0]) if rest else None, layouts=rest[1:])
