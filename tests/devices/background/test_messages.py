"""A sent click, on the desktop that the tests run on. On X11, test_play.py has a private one for that."""

import sys
import time
from contextlib import closing

import pytest

from bot.devices.background.messages import Messenger
from bot.devices.desktop.desktop import open_system
from bot.devices.desktop.target import MARK, open_target
from bot.devices.desktop.titles import find_window
from tests.screen import wait_until


@pytest.mark.skipif(sys.platform != "win32", reason="it posts Windows' messages")
def test_a_posted_click_lands_on_its_pixel_and_the_pointer_stays():
    with closing(open_system()) as system, closing(open_target("llk posted click")) as target:
        for _ in range(20):
            target.clicks()  # which lets it draw itself
            time.sleep(0.05)
        window, pointer, messenger = find_window(system, "llk posted click"), system.pointer(), Messenger()
        for action in ("move", "press", "release"):
            messenger.send(window, action, MARK.moved(*system.place(window).box[:2]).center)
        assert [click.point for click in wait_until(target.clicks, 10)] == [MARK.center]
        assert system.pointer() == pointer
