"""Frames, taps and whole games, through a real adb server."""

import json
import re
import threading

import numpy as np
import pytest

import bot
from bot.cli.main import run
from bot.devices.android import device as android
from bot.devices.android.capture import decode_png, decode_raw
from bot.devices.android.device import AndroidDevice, touch_point
from bot.devices.protocol import Withheld
from bot.errors import BadInput
from bot.pixels import Box

XIAOMI = b"java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission\n"
OWN_COMMANDS = (
    r"screencap( -p)? 2>/dev/null|wm size|dumpsys window|input (tap|swipe)( -?\d+)+"
    r"|input keyevent KEYCODE_UNKNOWN|getprop [\w.]+|cat /proc/sys/kernel/random/boot_id"
)


def llk(capsys, *arguments):
    status = run([*map(str, arguments), "--json"])
    out, err = capsys.readouterr()
    return status, json.loads(out), err


def test_a_game_is_won_and_its_recording_replays(new_phone, capsys, tmp_path):
    phone = new_phone(header=12, scale=2, warning=b"WARNING: linker: unused DT entry\n")
    status, result, err = llk(capsys, "play", "--adb", "--record", tmp_path / "game")
    verdict = phone.mouse.verdict
    assert (status, verdict.won, verdict.stray_clicks, verdict.late_clicks) == (0, True, 0, 0), err
    assert result["clicks"] == verdict.clicks and "Practice" in err and "Esc" not in err
    assert all(re.fullmatch(OWN_COMMANDS, command) for command in phone.commands)
    status, replayed, _ = llk(capsys, "replay", tmp_path / "game")
    assert (status, replayed["moves"], replayed["differences"]) == (0, 12, [])


def test_calibrate_and_the_api_see_the_phone(new_phone, capsys):
    phone = new_phone(connected=False)
    status, skin, _ = llk(capsys, "calibrate", "mine", "--serial", phone.serial)
    assert (status, skin["pictures"][0]["tiles"]) == (0, 24)
    result = bot.play(adb=True, skin="mine", dry_run=True)
    assert (result.outcome, result.tiles_left, phone.mouse.verdict.clicks) == ("dry-run", 24, 0)
    with pytest.raises(BadInput):
        bot.play(adb=True, window="Onet")
    assert llk(capsys, "calibrate", "mine", "shot.png", "--adb")[0] == 2


@pytest.mark.parametrize(("slow", "chosen"), [("screencap", "PNG"), ("screencap -p", "raw")])
def test_the_faster_format_is_kept(new_phone, slow, chosen):
    phone = new_phone()
    phone.seconds[slow] = 0.3
    device = AndroidDevice()
    for _ in range(5):
        assert np.array_equal(device.grab().picture, phone.picture())
    assert device.capture.format == chosen


def test_an_unusual_pixel_layout_falls_back_on_png(new_phone):
    phone, device = new_phone(layout=5), AndroidDevice()
    for _ in range(4):
        assert np.array_equal(device.grab().picture, phone.picture())
    assert phone.commands.count("screencap 2>/dev/null") == 1


@pytest.mark.parametrize("png", [False, True])
def test_a_frame_that_is_cut_off_is_no_picture(new_phone, png):
    data, decode = new_phone(connected=False).screenshot(png), decode_png if png else decode_raw
    assert decode(data) is not None
    assert [decode(data[:size]) for size in (0, 10, 30, len(data) - 5)] == [None] * 4


@pytest.mark.parametrize(
    ("screen", "point", "tap"),
    [
        ((720, 1280), (10, 20), (10, 20)),  # the frame has the overridden size already
        ((1080, 2400), (540, 240), (360, 0)),  # the panel's, with bars above and below
        ((2400, 1080), (2160, 1080), (1280, 720)),  # and on its side
    ],
)
def test_taps_count_in_the_overridden_size(screen, point, tap):
    assert touch_point(point, Box(0, 0, *screen), ((1080, 2400), (720, 1280))) == tap


def test_a_turned_phone_gives_frames_of_the_new_size(new_phone):
    phone, device = new_phone(), AndroidDevice()
    before, turned = device.grab().area, np.ascontiguousarray(np.rot90(phone.picture()))
    phone.picture = lambda: turned
    assert device.grab().area == Box(0, 0, before.height, before.width)


def test_a_foldable_is_read_on_its_lit_panel_and_never_on_a_monitor(new_phone):
    phone = new_phone()
    game, monitor = phone.picture(), np.full((90, 160, 3), 200, np.uint8)
    phone.panels = {4619827259835644672: game * 0, 7: monitor, 4619827551948147201: game}
    device = AndroidDevice()
    assert np.array_equal(device.grab().picture, game)
    phone.panels = {4619827259835644672: game // 2, 7: monitor, 4619827551948147201: game * 0}  # folded
    assert np.array_equal(device.grab().picture, game // 2)


def test_a_region_moves_frames_and_taps_and_bounds_them(new_phone):
    phone, region = new_phone(), Box(30, 40, 100, 80)
    device = AndroidDevice(region=region)
    assert np.array_equal(device.grab(Box(5, 5, 999, 999)).picture, Box(35, 45, 95, 75).cut(phone.picture()))
    device.click((1, 2))
    with pytest.raises(Withheld):
        device.click((100, 2))
    assert phone.commands[-1] == "input tap 31 42"
    with pytest.raises(BadInput, match="not all on the screen"):
        AndroidDevice(region=Box(0, 0, 9000, 10)).grab()


@pytest.mark.parametrize(
    ("fault", "check", "cure"),
    [
        ({"black": True}, "grab", "forbids screenshots"),
        ({"screenshot": lambda *_: b""}, "grab", "forbid screenshots"),
        ({"locked": True}, "grab", "Unlock it"),
        ({"tap_error": XIAOMI}, "click", "Security settings"),
        ({"tap_error": b"Killed\n"}, "click", "A tap failed"),
        ({"properties": {"ro.build.version.sdk": "22"}}, "device", "Android 6 or later"),
        ({"properties": {"nemud.app_keep_alive": "true"}}, "device", "turn off keeping apps alive"),
    ],
    ids=["black", "no bytes", "locked", "taps refused", "input dies", "Android 5", "MuMu keeps apps alive"],
)
def test_play_and_the_doctor_name_a_fault(new_phone, capsys, monkeypatch, fault, check, cure):
    monkeypatch.setattr(android, "BLACK_SECONDS", 0.1)
    monkeypatch.setattr(android, "OUTAGE_SECONDS_AT_START", 0.1)
    new_phone(**fault)
    status, _, err = llk(capsys, "play", "--adb", "--levels", 0)
    assert status == 4 and cure in err
    status, report, err = llk(capsys, "doctor", "--adb")
    assert [each["name"] for each in report["checks"] if each["status"] == "failed"] == [check]
    assert status == 4 and cure in err


def test_the_doctor_passes_a_sound_phone_and_touches_nothing(new_phone, capsys):
    phone = new_phone()
    assert run(["doctor", "--adb"]) == 0
    assert capsys.readouterr().out.count("[ok]") == 5 and phone.mouse.verdict.clicks == 0


def test_a_lock_screen_or_another_app_hides_the_game(new_phone):
    phone, told = new_phone(), []
    device = AndroidDevice(notify=told.append)
    device.focus(device.grab().area)
    assert device.is_visible([])
    phone.locked = True
    assert not device.is_visible([]) and "Unlock it" in told[-1]
    phone.locked, phone.app = False, "com.android.dialer"
    assert not device.is_visible([])


def test_after_a_pause_the_old_frame_is_not_tapped_on(new_phone):
    new_phone()
    device = AndroidDevice(pause=(pause := threading.Event()))
    device.grab()
    pause.set()
    threading.Timer(0.1, pause.clear).start()
    with pytest.raises(Withheld):
        device.click((5, 5))
    device.grab()
    device.click((5, 5))


def test_an_idle_screen_is_kept_awake_only_in_play(new_phone, monkeypatch):
    monkeypatch.setattr(android, "WAKE_SECONDS", 0)
    phone, device = new_phone(), AndroidDevice()
    device.grab()
    assert "input keyevent KEYCODE_UNKNOWN" not in phone.commands
    device.keeps_screen_awake = True
    device.grab()
    assert "input keyevent KEYCODE_UNKNOWN" in phone.commands
