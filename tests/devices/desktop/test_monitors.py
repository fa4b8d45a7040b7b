import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.devices.desktop.monitors import in_corner, off_the_edges, on_screen
from bot.pixels import Box

MONITORS = [Box(0, 0, 1920, 1080), Box(-1280, 0, 1280, 720)]


@pytest.mark.parametrize("point", [(-1280, 0), (-1279, 1), (-1280, 719), (0, 1079), (1919, 0), (1918, 1078)])
def test_corners(point):
    assert in_corner(point, MONITORS)


@pytest.mark.parametrize("point", [(0, 0), (-1, 719), (900, 0), (1919, 500), (500, 500)])
def test_edges_and_the_seam_between_monitors_are_no_corners(point):
    assert not in_corner(point, MONITORS)


@given(st.tuples(st.integers(-3000, 3000), st.integers(-3000, 3000)))
def test_a_resting_place_is_on_a_monitor_and_out_of_its_corners(point):
    place = off_the_edges(point, MONITORS)
    assert on_screen(place, MONITORS) and not in_corner(place, MONITORS)
    assert off_the_edges(place, MONITORS) == place
