"""Remakes the shipped practice skins with `llk calibrate`: `python -m tests.skins.practice_skins`."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from bot.cli.main import run
from bot.matcher.board import WALL
from bot.practice.behaviour import Behaviour
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.settings import MAX_KINDS, SKINS, Settings
from bot.skins.store import SHIPPED, StoredSkin
from bot.vision.image_io import save_picture

PITCHES = {"candy": (48, 48), "ivory": (40, 52), "critters": (48, 48)}
# The game's dialogs, with the name and the moment of each one's button.
DIALOGS = {
    "start": "start:start",
    "next": "next:level-end",
    "shuffle": "reshuffle:dead-end",
    "stuck": "ok:dialog",
}


def make(art, scratch):
    def calibrate(game, *flags):
        save_picture(scratch / "shot.png", Painter(game).picture())
        assert run(["calibrate", f"practice-{art}", str(scratch / "shot.png"), *flags]) == 0

    def listed(numbers):
        return ",".join(map(str, numbers))

    settings = Settings(8, 12, MAX_KINDS, skin=art, pitch=PITCHES[art], background="plain")
    game = Game(settings)
    corners = map(round, (*game.layout.center(-0.5, -0.5), *game.layout.center(7.5, 11.5)))
    calibrate(game, f"--corners={listed(corners)}", "--rows=8", "--cols=12")
    for look in ("block", "stone"):
        game = Game(replace(settings, rows=6, cols=10, walls=4, wall_look=look))
        walls = [cell for cell, value in game.table.board.items() if value == WALL]
        calibrate(game, *(f"--wall={listed(cell)}" for cell in walls))
    game = Game(replace(settings, behaviour=Behaviour(dead_end="button")))
    calibrate(game, f"--button=shuffle:dead-end:{listed(game.layout.shuffle_button)}")
    for game.dialog, button in DIALOGS.items():
        calibrate(game, f"--button={button}:{listed(game.layout.dialog_button)}")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LLK_HOME"] = scratch
        for art in SKINS:
            shipped = StoredSkin(SHIPPED, f"practice-{art}")
            shipped.profile.unlink(missing_ok=True)
            shutil.rmtree(shipped.templates, ignore_errors=True)
            make(art, Path(scratch))
            StoredSkin(Path(scratch), shipped.name).copy_to(SHIPPED)


if __name__ == "__main__":
    main()
