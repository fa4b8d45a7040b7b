"""Capture against a stand-in for mss, with a second monitor left of the first."""

import numpy as np
import pytest
from mss.exception import ScreenShotError

from bot.devices.desktop.capture import Capture
from bot.errors import Unsupported
from bot.pixels import Box


class FakeScreen:
    """Blue is x + 100 and green is y, in points."""

    def __init__(self, scale):
        self.scale = scale
        boxes = [Box(-100, 0, 200, 80), Box(-100, 0, 100, 80), Box(0, 0, 100, 80)]
        self.monitors = [box._asdict() for box in boxes]

    def grab(self, edges):
        left, top, right, bottom = edges
        if left < -100 or top < 0 or right > 100 or bottom > 80:
            raise ScreenShotError("off the screen")
        y, x = np.mgrid[top:bottom, left:right]
        return (
            np.dstack([x + 100, y, 0 * x, 0 * x]).astype(np.uint8).repeat(self.scale, 0).repeat(self.scale, 1)
        )


def capture_of(screen, monkeypatch):
    monkeypatch.setattr("mss.MSS", lambda: screen)
    return Capture()


@pytest.mark.parametrize("scale", [1, 2], ids=["plain", "retina"])
def test_a_picture_counts_in_the_units_of_the_mouse(monkeypatch, scale):
    capture = capture_of(FakeScreen(scale), monkeypatch)
    picture = capture.grab(Box(-30, 10, 50, 20))
    assert picture.shape == (20, 50, 3)
    assert picture[5, 7].tolist() == [77, 15, 0]
    assert capture.scale(capture.monitors[0]) == scale


def test_what_is_off_the_screen_is_black(monkeypatch):
    capture = capture_of(FakeScreen(2), monkeypatch)
    picture = capture.grab(Box(-110, 70, 30, 30))
    assert picture[9, 11].tolist() == [1, 79, 0]
    assert not picture[10:].any() and not picture[:, :10].any()
    assert not capture.grab(Box(500, 500, 4, 4)).any()


def test_a_screen_that_has_shrunk_is_explained(monkeypatch):
    screen = FakeScreen(1)
    screen.monitors[0]["width"] = 300
    with pytest.raises(Unsupported, match="size changed"):
        capture_of(screen, monkeypatch).grab(Box(150, 0, 10, 10))
