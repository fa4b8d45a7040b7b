from dataclasses import replace

import pytest

from bot.errors import BadInput
from bot.pixels import Box
from bot.skins.calibration import calibrated, read_back, with_button
from bot.skins.reader import read_with_skin
from bot.skins.skin import LevelRules, Skin
from tests.skins.games import same_board, shot, skin_of


def test_further_pictures_add_kinds_and_keep_the_numbers():
    more = shot(kinds=20, pitch=(60, 60), seed=4)
    skin = calibrated(skin_of(), [more])
    assert (len(skin.art.kinds), skin.pitch) == (20, (44, 44))
    assert {len(looks) for looks in skin.art.kinds.values()} == {1}
    assert read_with_skin(shot().picture, skin).board == read_with_skin(shot().picture, skin_of()).board
    assert same_board(read_with_skin(more.picture, skin), more.reading)


def test_a_wrong_reading_does_not_undo_what_the_skin_knows():
    skin, again = skin_of(walls=4, wall_look="stone"), shot(walls=4, wall_look="stone", seed=3)
    board = again.reading.board
    stones_as_tiles = board.changed({cell: 40 for cell, value in board.items() if value < 0})
    skin = calibrated(skin, [replace(again, reading=replace(again.reading, board=stones_as_tiles))])
    assert same_board(read_with_skin(again.picture, skin), again.reading)


def test_what_was_learnt_in_play_fills_only_what_the_skin_leaves_open():
    stated = Skin("game", window="Mine", rules=LevelRules(border=False), pause=0.5)
    levels = {1: LevelRules("none", True), 2: LevelRules("down"), 3: LevelRules()}
    skin = calibrated(stated, [], levels, pause=0.1, hold=0.03, window="Other")
    assert skin.levels == {1: LevelRules("none"), 2: LevelRules("down")}
    assert (skin.rules.border, skin.pause, skin.hold, skin.window) == (False, 0.5, 0.03, "Mine")


def test_the_field_is_left_open_once_its_size_is_seen_to_vary():
    assert (skin_of().rows, skin_of().cols) == (6, 8)
    skin = calibrated(skin_of(), [shot(rows=4), shot(rows=8)])
    assert (skin.rows, skin.cols) == (None, None)


def test_the_check_names_the_cells_that_come_out_wrong():
    full = shot()
    assert read_back(skin_of(), full.picture, full.reading)[1]
    wrong = replace(full.reading, board=full.reading.board.without((2, 5)))
    reading, exact = read_back(skin_of(), full.picture, wrong)
    assert (exact, reading.doubts[0].cells) == (False, ((2, 5),))


def test_a_plain_box_is_no_button():
    with pytest.raises(BadInput, match="too plain"):
        with_button(Skin("game"), "ok", ["dialog"], shot(background="plain").picture, Box(2, 70, 20, 20), 1)
