"""The macOS logic against a stand-in for Quartz. This does not show that it works on a Mac."""

import importlib
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from bot.devices.desktop.system import Keys, NoPermission, Place, Pointer, Window
from bot.errors import Unsupported
from bot.pixels import Box

GAME = Window(7, "连连看")


def info(id_, box, name=None, layer=0, alpha=1.0, shown=True):
    return {
        "kCGWindowNumber": id_,
        "kCGWindowOwnerName": "Program",
        "kCGWindowOwnerPID": 100 + id_,
        "kCGWindowLayer": layer,
        "kCGWindowAlpha": alpha,
        "kCGWindowBounds": dict(zip(("X", "Y", "Width", "Height"), map(float, box), strict=True)),
    } | {key: value for key, value in (("kCGWindowName", name), ("kCGWindowIsOnscreen", shown)) if value}


@pytest.fixture
def mac(monkeypatch):
    windows = [info(7, (-500, 40, 400, 300), "连连看")]

    def listed(option, id_):
        shown = [window for window in windows if window.get("kCGWindowIsOnscreen")]
        return {0: windows, 8: [w for w in shown if w["kCGWindowNumber"] == id_], 17: shown}[option]

    quartz = mock.Mock(
        kCGWindowListOptionAll=0,
        kCGWindowListOptionOnScreenOnly=1,
        kCGWindowListOptionIncludingWindow=8,
        kCGWindowListExcludeDesktopElements=16,
        CGWindowListCopyWindowInfo=listed,
    )
    quartz.CGSessionCopyCurrentDictionary.return_value = {}
    monkeypatch.setitem(sys.modules, "Quartz", quartz)
    module = importlib.import_module("bot.devices.desktop.macos")
    module._is_trusted = lambda: True
    yield SimpleNamespace(module=module, quartz=quartz, windows=windows, open=module.MacOS)
    del sys.modules[module.__name__]


@pytest.mark.parametrize(
    ("records", "clicks", "missing"),
    [
        (False, True, "Screen Recording"),
        (True, False, "Accessibility"),
        (False, False, "Screen Recording and Accessibility"),
    ],
)
def test_each_missing_permission_is_named_with_directions(mac, records, clicks, missing):
    mac.quartz.CGPreflightScreenCaptureAccess.return_value = records
    mac.module._is_trusted = lambda: clicks
    with pytest.raises(NoPermission, match=f"granted {missing}. Open System Settings"):
        mac.open()


def test_a_login_with_no_desktop_is_refused(mac):
    mac.quartz.CGSessionCopyCurrentDictionary.return_value = None
    with pytest.raises(Unsupported, match="no screen"):
        mac.open()


def test_a_window_is_followed_until_it_is_gone(mac):
    system = mac.open()
    assert system.place(GAME) == Place(Box(-500, 40, 400, 300), shown=True)
    mac.windows[:] = [info(7, (0, 0, 400, 300), shown=False)]
    assert not system.place(GAME).shown
    mac.windows[:] = [info(8, (0, 0, 400, 300))]
    assert system.place(GAME) is None


def test_dialogs_and_menus_cover_the_game_but_clear_overlays_do_not(mac):
    everywhere = (-2000, 0, 4000, 1000)
    mac.windows[:0] = [
        info(1, everywhere, "Dock", layer=20),
        info(2, everywhere, "Overlay", layer=3, alpha=0),
        info(3, (-500, 40, 50, 50), layer=101),
        info(4, (-300, 200, 50, 50)),
    ]
    system = mac.open()
    assert system.windows() == [Window(4, "Program"), GAME]
    covered = [not system.is_on_top(GAME, point) for point in [(-400, 100), (-490, 50), (-290, 210)]]
    assert covered == [False, True, True]
    assert system.window_at((900, 900)) is None


def test_the_program_that_started_our_shell_is_our_terminal(mac):
    mac.windows.append(info(9, (0, 0, 50, 50), "zsh"))
    mac.module.terminal_processes = lambda _: {109}
    system = mac.open()
    assert [system.is_our_terminal(window) for window in system.windows()] == [False, True]


def test_keys_and_pointer(mac):
    mac.quartz.CGEventSourceKeyState = lambda _, key: key == 100
    mac.quartz.CGEventSourceButtonState = lambda _, button: button == 1
    mac.quartz.CGEventGetLocation.return_value = (-12.0, 30.6)
    system = mac.open()
    assert (system.keys(), system.pointer()) == (Keys(stop=False, pause=True), Pointer((-12, 30), True))


def test_a_locked_screen_is_told(mac):
    system = mac.open()
    assert not system.is_locked()
    mac.quartz.CGSessionCopyCurrentDictionary.return_value = {"CGSSessionScreenIsLocked": True}
    assert system.is_locked()


def test_a_window_is_raised_through_accessibility(mac):
    mac.module.ctypes = ctypes = mock.Mock()
    ctypes.c_void_p = mock.Mock(side_effect=lambda value: value, in_dll=lambda _, name: name)
    library = ctypes.CDLL.return_value
    library.AXUIElementCreateApplication = lambda process: f"program {process}"
    library.CFStringCreateWithCString = lambda _, text, encoding: text
    mac.open().bring_to_front(GAME)
    library.AXUIElementSetAttributeValue.assert_called_once_with(
        "program 107", b"AXFrontmost", "kCFBooleanTrue"
    )
