from types import SimpleNamespace

import pytest

from bot.player.deal import read
from bot.player.in_view import first_in_view
from bot.player.obstacles import neighbours
from bot.practice.device import PracticeDevice
from bot.vision.reading import Detection
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Tracker
from tests.player.games import small


@pytest.mark.parametrize("under_text", [False, True])
def test_a_tile_under_text_is_left_alone_while_its_neighbour_is_hidden(under_text):
    game = PracticeDevice(small(skin="critters"))
    deal, move = game.grab().picture, game.game.table.first_move()
    reading = read(deal, None)
    beside = min(cell for cell in neighbours([move.a]) - {move.a, move.b} if cell in reading.board)
    x, y = map(round, reading.grid.center(beside))
    across, down = (round(side / 2) for side in reading.grid.pitch)
    covered = deal.copy()
    covered[y - down : y + down, x - across : x + across] = 128
    overlaid = frozenset([move.a] if under_text else [])
    tracker = Tracker(reading.grid, TemplateSet.cut(Detection(deal, reading)), overlaid)
    clear = tracker.observe(deal)
    tracked = SimpleNamespace(
        board=reading.board, before_last_move=clear, overlaid=overlaid, game_takes_tiles=False
    )

    assert first_in_view([move], clear, tracked, False) == move
    assert first_in_view([move], tracker.observe(covered), tracked, False) == (None if under_text else move)
