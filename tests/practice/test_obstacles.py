import pytest

from bot.matcher.board import Board
from bot.matcher.rules import Rules
from bot.practice.deal import CRATE
from tests.practice.test_game import ONES, TWOS, cells, click, selected, start


@pytest.mark.parametrize("held", ["locked", "face_down"])
def test_a_held_tile_ignores_clicks_until_a_neighbour_goes(held):
    device = start()
    getattr(device.game.table, held).add(device.game.table.tiles[TWOS[0]])
    click(device, TWOS[0])
    assert selected(device) is None
    click(device, *ONES, *TWOS)
    assert device.verdict.pairs == 2


def test_a_crate_slides_and_may_be_left_on_a_won_board():
    device = start(board=Board.of([[CRATE, 0], [1, 1]]), rules=Rules("down"))
    click(device, (0, 0), (1, 0), (1, 1))
    assert cells(device) == [[0, 0], [CRATE, 0]]
    assert (device.verdict.won, device.verdict.wall_clicks) == (True, 1)


def test_rockets_take_other_pairs_with_them():
    device = start(rockets=2)
    click(device, *ONES)
    assert (device.verdict.pairs, device.verdict.tiles_left) == (3, 2)


def test_a_badged_tile_loses_the_game_when_its_fuse_ends():
    device = start(badged=1, fuse=5)
    device.wait(4.9)
    assert not device.game.timed_out
    device.wait(0.2)
    assert device.game.timed_out
