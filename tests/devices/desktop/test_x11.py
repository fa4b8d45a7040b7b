"""What only X11 has: no window manager, button maps, authority files, Wayland, a server that goes away."""

import os
import subprocess
import sys

import pytest

from bot.devices.desktop.desktop import Desktop
from bot.errors import NoBoard, Unsupported
from bot.pixels import Box
from tests.devices.desktop.game_window import RED, TITLE
from tests.screen import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="X11 only")
WINDOW_MANAGER = False


def test_a_window_is_found_raised_and_clicked_with_no_window_manager(desktop, game):
    game.open(".cover", "Cover", Box(-50, 50, 600, 500))
    device = desktop.view("连连看")
    wait_until(lambda: device.grab().picture[60, 50].tolist() == RED)
    device.click((50, 60))
    assert wait_until(game.presses) == [(50, 60)]
    assert desktop.view().focus(game.box()).title == TITLE


def test_a_board_on_no_window_gets_a_margin(desktop):
    device = desktop.view()
    device.focus(Box(1000, 900, 400, 80))
    assert (device.title, device.origin, device.grab().area) == (None, (900, 880), Box(0, 0, 600, 120))


def test_a_hover_never_sets_off_the_fail_safe(desktop):
    device = desktop.view()
    device.hover((-50, -50))
    device.wait(0.1)
    device.hover((300, 300))
    assert desktop.machine.user.pointer() == (300, 300)


def test_the_terminal_that_names_its_window_is_left_out(desktop, monkeypatch):
    [window] = desktop.machine.system.windows()
    monkeypatch.setenv("WINDOWID", str(window.id))
    with pytest.raises(NoBoard):
        desktop.view(TITLE)


def test_swapped_buttons_still_give_an_ordinary_click(hand, game):
    from bot.devices.desktop.x11_connection import connect

    display = connect()
    usual = list(display.get_pointer_mapping())
    display.set_pointer_mapping([3, 2, 1, *usual[3:]])
    try:
        with Desktop() as desktop:
            device = desktop.view(TITLE)
            device.grab()
            device.click((50, 60))
        assert wait_until(game.events)[0] == ("press", 1, (50, 60))
    finally:
        display.set_pointer_mapping(usual)
        display.close()


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"DISPLAY": ""}, "DISPLAY is not set"),
        ({"DISPLAY": "nonsense"}, "Cannot open the screen nonsense"),
        ({"XDG_SESSION_TYPE": "wayland"}, "Wayland.*--adb.*screenshot.*X11"),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "Wayland.*X11"),
    ],
)
def test_a_screen_that_cannot_be_used_is_explained(live, monkeypatch, variables, cause):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(Unsupported, match=cause), Desktop():
        pass


@pytest.mark.parametrize("authority", [None, b"", b"junk"], ids=["missing", "empty", "junk"])
def test_it_opens_silently_with_any_authority_file_and_no_tkinter(live, tmp_path, authority):
    if authority is not None:
        (tmp_path / ".Xauthority").write_bytes(authority)
    script = """
import sys
sys.modules["tkinter"] = None
from bot.devices.desktop.desktop import Desktop
with Desktop() as desktop:
    desktop.view().hover((300, 300))
"""
    env = os.environ | {"HOME": str(tmp_path)}
    done = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, encoding="utf-8")
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_a_screen_that_goes_away_is_an_error_of_ours(screen):
    script = """
from bot.devices.desktop.desktop import Desktop
from bot.errors import Unsupported
try:
    with Desktop() as desktop:
        print("open", flush=True)
        while True:
            desktop.view().grab()
except Unsupported:
    print("explained")
"""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", script], env=screen.env, **pipes) as player:
        assert player.stdout.readline() == "open\n"
        screen.close()
        assert player.stdout.read() == "explained\n"
