"""One move, in a game that handles its selection oddly."""

from dataclasses import replace

import cv2
import pytest

from bot.practice.device import PracticeDevice
from bot.practice.presets import disturbed_settings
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


def test_a_tile_that_loses_its_selection_is_not_taken_for_ice_that_breaks():
    played(disturbed_settings(6452)).assert_clean_win()


@pytest.mark.parametrize(
    "seed",
    [21090, 7127, 20740],
    ids=["a tile that is not there", "text that outlasts one", "a selected blank"],
)
def test_a_pair_with_one_tile_out_of_sight_costs_no_stray_click(seed):
    game = played(disturbed_settings(seed))
    assert (game.verdict.won, game.verdict.stray_clicks) == (True, game.verdict.wall_clicks)
