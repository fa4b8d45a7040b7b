"""Generated dialogs with traps, each put before the player's own code for buttons. Needs the ocr extra.

python -m benchmarks.buttons [COUNT] [FIRST SEED]
"""

from __future__ import annotations

import random
import sys
from collections import Counter

from bot.player.buttons.moments import Buttons
from bot.player.clicker import SafeClicker
from bot.player.events import ButtonWanted
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.result import Defeat
from bot.practice.behaviour import Behaviour
from bot.practice.device import PracticeDevice
from bot.practice.dialogs import LANGUAGES, LOOKS, Wording
from bot.practice.settings import SKINS, Settings
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Reading

DIALOGS = ("next", "next", "next", "start", "lost", "shuffle", "shuffle", "stuck")
PATIENCE = 12.0


def trial(seed: int, language: str | None = None) -> tuple[str, PracticeDevice]:
    """How it ended: "trap", "stray", "pressed", "missed" (it had a way on) or "left" (it had none)."""
    dice = random.Random(seed)
    wording = Wording(
        language or LANGUAGES[seed % len(LANGUAGES)], dice.choice(LOOKS), dice.randint(1, 2), 0.25
    )
    behaviour = Behaviour(wording=wording)
    device = PracticeDevice(Settings(5, 8, 10, seed, dice.choice(SKINS), (44, 44), behaviour=behaviour))
    game, observer, events = device.game, Observer(device, None), []
    buttons = Buttons(observer, SafeClicker(device), Options(ocr=True), events.append)
    grid = Grid(game.layout.center(0, 0), game.layout.pitch, *game.settings.size)
    board = game.table.board
    buttons.level_found(Detection(observer.grab().picture, Reading(grid, board)))
    game.dialog = dialog = dice.choice(DIALOGS)
    if dialog in ("next", "start"):
        game.table.remove(list(game.table.tiles))
    game.changes += 1
    has_way_on = not all(control.is_trap for control in game.page.controls)
    buttons.level_ended(board.tile_count if dialog == "lost" else None)
    while game.dialog and observer.now < PATIENCE and not any(isinstance(e, ButtonWanted) for e in events):
        if dialog in ("shuffle", "stuck"):
            try:
                buttons.in_level(observer.grab(), board, at_dead_end=True, covered_for=observer.now)
            except Defeat:
                return "stray", device  # the level would have been restarted
        else:
            buttons.between_levels(observer.grab(), board_in_sight=False)
        observer.wait(0.4)
    if device.verdict.trap_clicks or device.verdict.stray_clicks:
        return "trap" if device.verdict.trap_clicks else "stray", device
    return "pressed" if not game.dialog else "missed" if has_way_on else "left", device


def main(count: int = 500, first: int = 0) -> None:
    totals = {language: Counter() for language in LANGUAGES}
    for seed in range(first, first + count):
        ending, device = trial(seed)
        totals[device.game.behaviour.wording.language][ending] += 1
        if ending in ("trap", "stray", "missed"):
            shown = [
                (c.text, c.icon, c.number + c.badge + c.caption, c.is_trap) for c in device.game.page.controls
            ]
            print(seed, ending, shown, file=sys.stderr, flush=True)
    for language, counts in (*totals.items(), ("all", sum(totals.values(), Counter()))):
        print(language, {ending: counts[ending] for ending in ("pressed", "missed", "left", "trap", "stray")})


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
