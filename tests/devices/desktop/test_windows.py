"""What only Windows has. tests/wine/run runs these."""

import ctypes
import os
import subprocess
import sys
import threading
from contextlib import closing
from ctypes import wintypes

import pytest

from bot.devices.desktop.desktop import Desktop, open_system
from bot.devices.protocol import Stopped, Withheld
from bot.files import write_bytes
from bot.pixels import Box
from tests.devices.desktop.game_window import TITLE
from tests.screen import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="Windows only")


@pytest.mark.parametrize(("first", "aware"), [("pass", "True"), ("import pyautogui", "False")])
def test_per_monitor_awareness_is_taken_unless_a_library_came_first(live, first, aware):
    script = f"""
{first}
from bot.devices.desktop.desktop import Desktop
with Desktop() as desktop:
    print(desktop.machine.system.knows_scaling)
"""
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8")
    assert done.stdout.strip() == aware, done.stderr


def test_elevation_is_read_as_the_shell_reads_it(live):
    from bot.devices.desktop.windows import _is_elevated

    assert _is_elevated(os.getpid()) == bool(ctypes.windll.shell32.IsUserAnAdmin())
    assert not _is_elevated(0)


@pytest.mark.parametrize(
    ("ours", "theirs", "outranked"), [(False, True, True), (True, True, False), (False, False, False)]
)
def test_only_an_elevated_game_outranks_a_plain_bot(desktop, monkeypatch, ours, theirs, outranked):
    system = desktop.machine.system
    [window] = [window for window in system.windows() if "Stand-in" in window.title]
    monkeypatch.setattr(
        "bot.devices.desktop.windows._is_elevated", lambda id_: ours if id_ == os.getpid() else theirs
    )
    assert system.outranks_us(window) == outranked


def test_the_game_gets_esc_and_f8_only_once_we_have_done(game, hand):
    game.tcl("set keys {}; bind .game <KeyPress> {lappend keys %K}")
    with Desktop() as desktop:
        device = desktop.view(TITLE)
        game.tcl("focus -force .game")
        hand.tap("F8")
        wait_until(desktop.machine.user.controls.pause.is_set)
        hand.tap("Escape")
        with pytest.raises(Stopped):
            device.wait(60)
    hand.tap("F8")
    assert wait_until(lambda: game.tcl("set keys")) == "F8"


def test_hot_keys_are_heard_where_polling_is_blind(desktop, hand, monkeypatch):
    monkeypatch.setattr("bot.devices.desktop.windows.user32.GetAsyncKeyState", lambda _: 0)
    hand.tap("Escape")
    with pytest.raises(Stopped):
        desktop.machine.user.wait(60)


def test_keys_that_another_program_has_are_polled(game, hand):
    with closing(open_system()) as other:
        other.keys()
        with Desktop() as desktop:
            assert not desktop.machine.system._hot_keys.registered
            desktop.machine.user.wait(0.2)  # a tap at the very start counts as one from before it
            hand.tap("F8")
            wait_until(desktop.machine.user.controls.pause.is_set)
            hand.tap("Escape")
            with pytest.raises(Stopped):
                desktop.machine.user.wait(60)


def test_a_pointer_that_may_not_be_seen_is_a_pause(desktop, monkeypatch):
    user = desktop.machine.user
    with monkeypatch.context() as patch:
        patch.setattr("bot.devices.desktop.windows.user32.GetCursorPos", lambda _: 0)
        assert user.is_locked_out() and user.time() == user.time()
    paused_at = user.time()
    wait_until(lambda: user.time() > paused_at)


def test_a_capture_leaves_the_pointer_alone(desktop, monkeypatch):
    capture, operations = desktop.machine.capture, []
    monkeypatch.setattr(capture._mss._impl.gdi32, "BitBlt", lambda *words: operations.append(words[-1]))
    capture.grab(Box(0, 0, 9, 9))
    assert operations == [0x00CC0020]  # SRCCOPY alone


@pytest.mark.parametrize(
    ("size", "alpha", "is_overlay"),
    [((380, 280), 0.1, True), ((380, 280), 1, False), ((150, 90), 0.1, False)],
)
def test_an_emulators_overlay_is_no_second_window_and_no_cover(desktop, game, size, alpha, is_overlay):
    box, system = game.box(), desktop.machine.system
    device = desktop.view(TITLE)
    game.tcl("toplevel .keys; wm title .keys {Stand-in Keymap Overlay}; wm overrideredirect .keys 1")
    game.tcl(
        f"wm geometry .keys {size[0]}x{size[1]}+{box.left}+{box.top}; wm attributes .keys -alpha {alpha}"
    )
    overlay, owner = (wintypes.HWND(int(game.tcl(f"wm frame {name}"), 16)) for name in (".keys", ".game"))
    ctypes.windll.user32.SetWindowLongPtrW(overlay, -8, owner)
    game.tcl("raise .keys; bind .keys <ButtonPress> {lappend events press %b %X %Y}")
    assert sum("Stand-in" in window.title for window in system.windows()) == (1 if is_overlay else 2)
    device.grab()
    if is_overlay:
        device.click((50, 60))
        assert wait_until(game.presses) == [(50, 60)]
    else:
        with pytest.raises(Withheld, match="covers"):
            device.click((50, 60))


@pytest.mark.parametrize("steps_aside", [True, False])
def test_a_second_click_on_one_point_is_no_double_click(desktop, steps_aside):
    """Tk hides the difference, so the window is one of Windows' own, which asks for double clicks."""
    press, double_click, popup_on_top = 0x201, 0x203, (0x8, "STATIC", "plain", 0x90000100)
    user32, message, clicks = ctypes.WinDLL("user32"), wintypes.MSG(), []
    user32.CreateWindowExW.restype = wintypes.HWND
    window = wintypes.HWND(user32.CreateWindowExW(*popup_on_top, 700, 450, 200, 200, None, None, None, None))

    def received():
        while user32.PeekMessageW(ctypes.byref(message), None, 0, 0, 1):
            clicks.extend({message.message} & {press, double_click})
            user32.DispatchMessageW(ctypes.byref(message))
        return clicks

    try:
        received()
        desktop.machine.system.double_click_step *= steps_aside
        device = desktop.view(region=Box(700, 450, 200, 200))
        device.grab()
        for _ in range(3):
            device.click((50, 60))
        wait_until(lambda: len(received()) == 3)
    finally:
        user32.DestroyWindow(window)
    assert clicks == [press, press if steps_aside else double_click, press]


def test_quick_edit_is_off_while_playing_and_then_as_it_was():
    script = """
import ctypes, msvcrt, os, sys
from bot.cli.console import without_quick_edit
kernel32, mode = ctypes.windll.kernel32, ctypes.c_uint()
console = ctypes.c_void_p(msvcrt.get_osfhandle(os.open("CONIN$", os.O_RDWR)))
def quick_edit():
    kernel32.GetConsoleMode(console, ctypes.byref(mode))
    return bool(mode.value & 0x40)
kernel32.SetConsoleMode(console, 0xC7)
before = quick_edit()
with without_quick_edit():
    during = quick_edit()
print(before, during, quick_edit(), hex(mode.value))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8",
        creationflags=subprocess.CREATE_NO_WINDOW,
    )  # fmt: skip
    assert done.stdout.split() == ["True", "False", "True", "0xc7"], done.stderr


def test_a_file_that_another_program_holds_open_is_replaced_once_it_lets_go(tmp_path):
    (path := tmp_path / "out").write_bytes(b"old")
    with path.open() as held:
        with pytest.raises(PermissionError):
            path.replace(tmp_path / "moved")
        (letting_go := threading.Timer(0.2, held.close)).start()
        write_bytes(path, b"new")
        letting_go.join()
    assert path.read_bytes() == b"new"


def test_the_command_expands_wildcards(tmp_path):
    (tmp_path / "board.txt").write_text("a a")
    command = [sys.executable, "-m", "bot", "solve", str(tmp_path / "*.txt"), "--json"]
    assert b'"solved"' in subprocess.run(command, input=b"", capture_output=True).stdout
