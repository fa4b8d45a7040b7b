from dataclasses import replace

import pytest

from bot.errors import BadInput
from bot.matcher.board import WALL, Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.shift import SHIFTS
from bot.practice.deal import deal
from bot.practice.presets import random_settings
from bot.practice.settings import SHAPES, Level, Settings


def assert_winnable(settings):
    board, line = deal(settings)
    assert board.tile_count
    for a, b in line:
        board = settings.rules.after(board, settings.rules.link(board, a, b))
    assert board.tile_count == 0


@pytest.mark.parametrize("shift", SHIFTS)
@pytest.mark.parametrize("border", [Border.ALL, Border.NONE])
@pytest.mark.parametrize("shape", SHAPES)
def test_every_deal_has_a_winning_line(shift, border, shape):
    assert_winnable(Settings(7, 9, rules=Rules(shift, border), shape=shape, walls=4))


def test_random_mixes_can_be_won():
    for seed in range(40):
        assert_winnable(random_settings(seed))


def test_a_seed_gives_the_same_deal_everywhere():
    settings = Settings(2, 4, 4, seed=7)
    assert deal(settings)[0].to_lists() == [[1, 4, 2, 4], [3, 1, 3, 2]]
    assert deal(replace(settings, seed=8))[0] != deal(settings)[0]


def test_kinds_in_a_group_are_dealt_once():
    settings = Settings(4, 6, 5, rules=Rules(groups=(frozenset({41, 42, 43, 44}),)))
    counts = {kind: len(cells) for kind, cells in deal(settings)[0].kinds().items()}
    assert counts == dict.fromkeys(range(1, 6), 4) | dict.fromkeys(range(41, 45), 1)
    assert_winnable(settings)


def test_a_part_cleared_board_keeps_its_walls():
    board = deal(Settings(6, 10, walls=4, cleared=0.5))[0]
    assert (board.tile_count, sum(value == WALL for _, value in board.items())) == (28, 4)


@pytest.mark.parametrize(
    "wrong",
    [
        {"rows": 10**9},
        {"rows": 1, "cols": 1},
        {"kinds": 49},
        {"pitch": (float("nan"), 40)},
        {"skin": "neon"},
        {"walls": 90},
        {"board": Board.of([[99, 99]])},
        {"levels": (Level(shifts=("sideways",)),)},
        {"levels": (Level(), Level(board=Board.of([[1, 1]])))},
    ],
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(BadInput):
        deal(Settings(**wrong))
