import cv2

from bot.matcher.board import Board
from bot.player.deal import read
from bot.player.evidence import faint_pair
from bot.practice.device import PracticeDevice
from bot.vision.reading import Detection
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Tracker
from tests.player.games import small


def test_an_off_colour_pair_counts_only_if_it_looked_so_before_the_last_move():
    game = PracticeDevice(small(skin="critters"))
    deal = game.grab().picture
    reading = read(deal, None)
    while game.game.table.board.tile_count > 2:
        game.game.match(game.game.table.first_move())
        game.wait(1)
    tracker = Tracker(reading.grid, TemplateSet.cut(Detection(deal, reading)))
    usual = tracker.observe(game.grab().picture)
    off_colour = tracker.observe(cv2.convertScaleAbs(game.grab().picture, alpha=0.6))
    empty = Board.of([[0] * 8] * 6)

    assert len(usual.tiles) == 2 and not off_colour.tiles
    assert faint_pair(off_colour, empty, earlier=off_colour) == usual.tiles
    assert faint_pair(off_colour, empty, earlier=usual) == {}
