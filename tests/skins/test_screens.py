"""Skins made from real screenshots, where those are at hand."""

import json

import pytest

from bot.errors import NoBoard
from bot.matcher.board import Board
from bot.skins.calibration import learnt_from
from bot.skins.reader import read_with_skin
from bot.skins.skin import Skin
from bot.skins.store import save_skin
from bot.vision.grid import Grid
from bot.vision.image_io import load_picture
from bot.vision.reading import Reading
from tests.skins.games import recognise, same_board


def labelled(shared, name):
    label = json.loads((shared / "screens" / f"{name}.json").read_text(encoding="utf-8"))
    board = Board.of(label["board"])
    grid = Grid(tuple(label["first_center"]), tuple(label["pitch"]), board.rows, board.cols)
    return load_picture(shared / "screens" / label["image"]), Reading(grid, board)


@pytest.mark.parametrize(
    ("first", "second"), [("pikachu-web-1", "pikachu-web-2"), ("qq-crop-1", "qq-desktop-1")]
)
def test_a_skin_from_one_screenshot_reads_another(shared, first, second):
    save_skin(learnt_from(Skin("made"), labelled(shared, first)[0])[0])
    picture, truth = labelled(shared, second)
    reading, skin = recognise(picture)
    assert skin.name == "made"
    assert same_board(reading, truth)


def test_a_skin_finds_no_board_once_its_game_is_cleared(shared):
    skin = learnt_from(Skin("made"), labelled(shared, "pikachu-web-1")[0])[0]
    with pytest.raises(NoBoard):
        read_with_skin(load_picture(shared / "screens" / "negative" / "pikachu-web-cleared.png"), skin)
