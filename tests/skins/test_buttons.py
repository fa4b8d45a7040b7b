from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.matcher.board import Board
from bot.matcher.rules import Rules
from bot.pixels import Box
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour
from bot.practice.device import PracticeDevice
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.settings import Level
from bot.skins.calibration import with_button
from bot.skins.skin import MOMENTS, Skin
from bot.skins.store import load_skin
from tests.skins.games import GAME, altered, button_at

# This deal ends on four crossed tiles, which no path joins until they are shuffled.
CROSSED = Board.of([[3, 3, 4, 4, 5, 5], [6, 6, 1, 2, 7, 7], [8, 8, 2, 1, 9, 9], [10, 10, 11, 11, 12, 12]])


@pytest.mark.parametrize(
    ("scale", "quality", "gain"), [(1, None, 1), (0.67, 80, 1), (1.41, None, 0.75), (2, 70, 1)]
)
@pytest.mark.parametrize(
    ("dialog", "moment"), [("start", "start"), ("next", "level-end"), ("stuck", "dialog")]
)
def test_a_button_is_found_at_its_own_moment_alone(dialog, moment, scale, quality, gain):
    game, skin = Game(GAME), load_skin("practice-candy")
    game.dialog = dialog
    picture = altered(Painter(game).picture(), scale, quality, gain)
    found = {when: point for when in MOMENTS if (point := button_at(picture, skin, when))}
    middle = [at * scale for at in game.layout.dialog_button.center]
    assert found == {moment: pytest.approx(middle, abs=4)}


def panel(*labels):
    picture = np.full((300, 260, 3), 70, np.uint8)
    for row, label in enumerate(labels):
        cv2.rectangle(picture, (60, 20 + 70 * row), (200, 70 + 70 * row), (215, 215, 215), cv2.FILLED)
        cv2.putText(picture, label, (108, 51 + 70 * row), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (120, 120, 120), 1)
    return picture


@pytest.mark.parametrize("scale", [0.8, 1, 1.5])
def test_a_button_is_told_from_others_of_its_design_by_its_label(scale):
    skin = with_button(Skin("game"), "next", ["level-end"], panel("Next"), Box(57, 17, 147, 57), 1)
    found = button_at(altered(panel("Quit", "Exit", "Next", "Help"), scale), skin, "level-end")
    assert found == pytest.approx((130 * scale, 185 * scale), abs=4)
    assert button_at(altered(panel("Quit", "Exit", "Help"), scale), skin, "level-end") is None


@pytest.mark.parametrize(("art", "dead_end"), [("candy", "button"), ("critters", "dialog")])
def test_the_bot_plays_three_levels_through_their_dialogs_and_a_dead_end(art, dead_end):
    skin = load_skin(f"practice-{art}")
    levels = (Level(), Level(board=CROSSED), Level(Rules("down")))
    behaviour = Behaviour(dead_end=dead_end, start_button=True)
    settings = replace(
        GAME, rows=4, cols=6, kinds=6, skin=art, pitch=skin.pitch, levels=levels, behaviour=behaviour
    )
    device = PracticeDevice(settings)
    result = play(device, Options(skin=skin, levels=3), lambda event: None)
    assert (result.outcome, result.levels) == (Outcome.CLEARED, 3)
    assert device.game.won
    assert device.game.reshuffles >= 1
