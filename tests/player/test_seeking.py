from dataclasses import replace

import pytest

from bot.language import Text
from bot.player.seeking import Sighting, read
from bot.practice.device import PracticeDevice
from bot.practice.settings import Settings
from bot.vision.reading import Doubt


@pytest.fixture(scope="module")
def sighting():
    picture = PracticeDevice(Settings(4, 6, 6)).grab().picture
    return Sighting(picture, read(picture, None))


@pytest.mark.parametrize(("cells_above", "holds"), [(-1, False), (0.3, False), (0.7, True)])
def test_a_sighting_holds_until_the_board_or_its_edge_changes(sighting, cells_above, holds):
    grid, later = sighting.reading.grid, sighting.picture.copy()
    later[round(grid.box.top - cells_above * grid.pitch[1])] ^= 255
    assert sighting.holds_in(later) is holds


def test_a_doubtful_sighting_never_holds(sighting):
    doubtful = replace(
        sighting.reading, doubts=(Doubt(Text("Too few tiles are left to be sure of the grid.")),)
    )
    assert not Sighting(sighting.picture, doubtful).holds_in(sighting.picture)
