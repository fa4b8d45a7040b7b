"""Live tests run on a private X screen. On Windows they take the real mouse, and so only when asked."""

import contextlib
import ctypes
import os
import subprocess
import sys
import time
from pathlib import Path
from unittest import mock

import pytest

from bot.devices.desktop.desktop import Desktop
from tests.devices.desktop.game_window import GameWindow
from tests.screen import Screen, need


class X11Hand:
    """The person. Its taps are far shorter than a real one's."""

    def move(self, x, y):
        self._do("mousemove", x, y)

    def tap(self, key):
        self._do("key", "--delay", 0, key)

    def button(self, down):
        self._do("mousedown" if down else "mouseup", 3)

    def click(self, x, y):
        self._do("mousemove", x, y, "mousedown", 1, "mouseup", 1)

    def _do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], check=True)


class WindowsHand:
    def move(self, x, y):
        ctypes.windll.user32.SetCursorPos(x, y)

    def tap(self, key):
        for flags in (0, 2):
            ctypes.windll.user32.keybd_event({"Escape": 0x1B, "F8": 0x77, "a": 0x41}[key], 0, flags, 0)
            time.sleep(0.05)

    def button(self, down):
        ctypes.windll.user32.mouse_event(0x08 if down else 0x10, 0, 0, 0, 0)

    def click(self, x, y):
        self.move(x, y)
        for flags in (0x02, 0x04):
            ctypes.windll.user32.mouse_event(flags, 0, 0, 0, 0)
            time.sleep(0.05)


@contextlib.contextmanager
def private_screen(home, manager):
    need("Xvfb", "openbox", "xdotool")
    with contextlib.closing(Screen(home, manager=manager)) as screen:
        with mock.patch.dict(os.environ, screen.env, clear=True):
            yield
        for name in [name for name in sys.modules if name.startswith("pyautogui")]:
            del sys.modules[name]  # it stays tied to the screen on which it was imported


@pytest.fixture(scope="module")
def live(request, tmp_path_factory):
    """A module sets WINDOW_MANAGER = False to go without one."""
    if sys.platform == "win32" and os.environ.get("LLK_TEST_DESKTOP"):
        yield
    elif sys.platform == "linux":
        with private_screen(tmp_path_factory.mktemp("home"), getattr(request.module, "WINDOW_MANAGER", True)):
            yield
    else:
        pytest.skip("this would take the real mouse; on Windows, LLK_TEST_DESKTOP=1 allows it")


@pytest.fixture
def hand(live):
    hand = WindowsHand() if sys.platform == "win32" else X11Hand()
    hand.move(900, 700)
    return hand


@pytest.fixture
def game(live, monkeypatch):
    pytest.importorskip("tkinter")
    monkeypatch.chdir(Path(__file__).parents[3])
    with contextlib.closing(GameWindow(int(os.environ.get("LLK_TEST_LEFT", "200")))) as game:
        yield game


@pytest.fixture
def news():
    return []


@pytest.fixture
def desktop(hand, game, news, monkeypatch):
    monkeypatch.setattr("bot.devices.desktop.user_input.STILL_SECONDS", 0.4)
    with Desktop(notify=news.append) as desktop:
        yield desktop
