from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from bot.matcher.board import Board
from bot.vision.grid import Grid
from bot.vision.overlay import RED, draw_moves, draw_reading
from bot.vision.reading import Doubt, Reading
from tests.vision.boards import area

GRID = Grid((90.0, 90.0), (60.0, 60.0), 2, 3)
PICTURE = np.full((300, 360, 3), 90, np.uint8)
PICTURE.flags.writeable = False


def test_only_doubted_cells_are_framed_in_red():
    reading = Reading(GRID, Board.of([[1, 0, -1], [-2, 1, 2]]))
    assert not (draw_reading(PICTURE, reading) == RED).all(axis=2).any()
    red = (draw_reading(PICTURE, replace(reading, doubts=(Doubt("odd", ((1, 2),)),))) == RED).all(axis=2)
    assert red[area(GRID, 1, 2)][2:-2, 2:-2].any()
    assert not red[area(GRID, 0, 1)][2:-2, 2:-2].any()


def test_a_path_is_drawn_where_it_leaves_the_board():
    move = SimpleNamespace(path=((0, 0), (-1, 0), (-1, 2), (0, 2)))
    changed = (draw_moves(PICTURE, GRID, [move]) != PICTURE).any(axis=2)
    assert changed[area(GRID, -1, 1)].any()
    assert not changed[area(GRID, 1, 1)].any()
