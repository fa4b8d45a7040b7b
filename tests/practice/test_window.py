import sys

import mss
import numpy as np
import pytest

from bot.errors import Unsupported
from bot.practice.behaviour import Behaviour, Clicks, Faults
from bot.practice.child import open_window
from bot.practice.deal import deal
from bot.practice.device import PracticeDevice
from bot.practice.layout import Layout
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from tests.screen import wait_until

pytest.importorskip("tkinter")


@pytest.fixture
def display(screen, monkeypatch):
    monkeypatch.setenv("DISPLAY", screen.env["DISPLAY"])
    return screen


def click(screen, window, settings, cells):
    for cell in cells:
        x, y = Layout.of(settings).point(cell)
        screen.run(
            "xdotool", "mousemove", str(window.region.left + x), str(window.region.top + y), "click", "1"
        )


def shows(region, picture):
    with mss.MSS() as camera:
        return np.array_equal(np.asarray(camera.grab(region._asdict()))[..., :3], picture)


@pytest.mark.parametrize("on_release", [False, True])
def test_the_window_shows_the_game_and_is_won_with_a_real_mouse(display, on_release):
    settings = Settings(2, 4, 4, behaviour=Behaviour(Clicks(on_release=on_release)))
    with open_window(settings) as window:
        assert display.titles() == ["llk-bot practice"]
        wait_until(lambda: shows(window.region, screenshot(settings)[0]))
        cells = [cell for pair in deal(settings)[1] for cell in pair]
        click(display, window, settings, cells)
        twin = PracticeDevice(settings)
        for cell in cells:
            twin.click(twin.game.layout.point(cell))
        twin.wait(1)
        wait_until(lambda: shows(window.region, twin.grab().picture))
        wait_until(lambda: window.verdict().won)
        assert (window.verdict().clicks, window.verdict().stray_clicks) == (8, 0)
    wait_until(lambda: not display.titles())


def test_a_window_that_has_closed_leaves_its_verdict(display):
    settings = Settings(2, 4, 4, faults=Faults(mishaps=((1, "close"),)))
    with open_window(settings) as window:
        click(display, window, settings, deal(settings)[1][0])
        wait_until(lambda: not display.titles())
        assert [window.verdict().tiles_left for _ in range(3)] == [6, 6, 6]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can have no display")
def test_the_child_says_that_there_is_no_screen(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(Unsupported, match="no screen"), open_window(Settings()):
        pass
