"""One move, in a game that handles its selection oddly."""

from dataclasses import replace

import cv2
import pytest

from bot.matcher.board import Board
from bot.player.deal import read
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.device import PracticeDevice
from tests.player.games import played, small


class FailsOnOnePair(PracticeDevice):
    """Its fourth pair stays, and each of the two tiles is selected until it is clicked again."""

    def __init__(self, settings):
        super().__init__(settings)
        self.pair, self.selected, self.left_selected = set(), set(), None

    def click(self, point, hold=0.0):
        cell = self.game.layout.cell_at(point)
        if self.game.pairs == 3 and self.left_selected is None:
            if cell in self.pair or len(self.pair) < 2:
                self.pair.add(cell)
                self.selected ^= {cell}
                return
            self.left_selected, self.selected = self.selected, set()
        super().click(point, hold)

    def grab(self, box=None):
        frame = super().grab()
        picture = frame.picture.copy()
        for x, y in map(self.game.layout.point, self.selected):
            cv2.rectangle(picture, (x - 17, y - 17), (x + 17, y + 17), (0, 0, 255), 3)
        box = box.within(frame.area) if box else frame.area
        return replace(frame, picture=box.cut(picture), box=box)


@pytest.mark.parametrize("seed", [1, 2])
def test_a_refused_pair_is_not_left_selected(seed):
    device = FailsOnOnePair(small(seed=seed))
    assert played(None, lambda _: device).verdict.won
    assert device.left_selected == set()


def test_a_selection_that_only_its_own_tile_lets_go_of_is_taken_off():
    """A pair is clicked on schedule as the lock ends, so that only its second click is heard."""

    class LosesTwoFirstClicks(PracticeDevice):
        def click(self, point, hold=0.0):
            self.game.deaf = self.verdict.clicks in (20, 21, 22)
            super().click(point, hold)

    behaviour = Behaviour(Clicks(wrong="first"), Matches(linger=0.4, lock=0.4))
    played(
        small(behaviour=behaviour, faults=Faults(display_lag=0.15)), LosesTwoFirstClicks
    ).assert_clean_win()


def test_one_refusal_parts_two_kinds_that_were_read_as_one():
    def merges(picture, skin):
        reading = read(picture, skin)
        return reading.renumbered({reading.board[0, 1]: reading.board[0, 0]})

    board = Board.of([[1, 2, 3, 3, 1, 2], [4, 4, 5, 5, 6, 6], [7, 7, 8, 8, 9, 9], [2, 1, 3, 3, 2, 1]])
    game = played(small(skin="ivory", board=board), reader=merges)
    game.assert_clean_win()
    assert game.notices.count("only look alike") == 1 and game.result.clicks == 24 + 2
