"""A link that drops, a server that goes, and screenshots that come empty, all in mid-game."""

import threading

import numpy as np
import pytest

import bot
from bot.devices.android import device as android
from bot.devices.android import server
from bot.devices.android.device import AndroidDevice
from bot.devices.protocol import GameClosed, Stopped, Withheld


@pytest.fixture(autouse=True)
def no_grace(monkeypatch):
    monkeypatch.setattr(android, "HICCUP_SECONDS", 0)
    monkeypatch.setattr(android, "OUTAGE_SECONDS", 20)
    monkeypatch.setattr(android, "OUTAGE_SECONDS_AT_START", 0)


def playing(**options):
    device = AndroidDevice(**options)
    device.focus(device.grab().area)
    return device


def taps(phone):
    return [command for command in phone.commands if command.startswith(("input tap", "input swipe"))]


def test_a_game_is_won_though_the_link_drops_during_a_tap(new_phone):
    phone, drops = new_phone(), []

    def drop_once(_):
        if len(taps(phone)) == 7 and not drops:
            drops.append(phone.drop())

    phone.before_command = drop_once
    assert bot.play(adb=True).outcome == "cleared"
    assert drops and phone.mouse.verdict.won and phone.mouse.verdict.stray_clicks == 0


@pytest.mark.parametrize("between_levels", [False, True])
def test_empty_screenshots_are_waited_out(new_phone, between_levels):
    phone, told = new_phone(), []
    device = playing(notify=lambda message: told.append(message) or vars(phone).pop("screenshot"))
    if between_levels:
        device.focus(None)
    phone.screenshot = lambda *_: b""
    assert np.array_equal(device.grab().picture, phone.picture())
    assert told == [android.PICTURE_LOST]


def test_one_empty_screenshot_does_not_cost_the_faster_format(new_phone):
    phone = new_phone()
    phone.seconds["screencap -p"] = 0.2
    device = playing()
    device.grab()
    phone.screenshot = lambda *_: vars(phone).pop("screenshot") and b""
    device.grab()
    assert device.capture.format == "raw"


def test_a_tap_that_meets_an_outage_is_not_sent_later_on_the_old_frame(new_phone, adb):
    phone, told = new_phone(), []
    device = playing(notify=told.append)
    adb.run("disconnect")
    with pytest.raises(Withheld):
        device.click((5, 5))
    assert device.is_visible([]) and told == [android.LINK_LOST]
    with pytest.raises(Withheld):
        device.click((5, 5))
    device.grab()
    device.click((6, 6))
    assert taps(phone) == ["input tap 6 6"]


def test_a_server_that_another_program_replaces_is_given_the_phone_again(new_phone, adb):
    phone, device = new_phone(), playing()
    adb.close()
    adb.start()
    assert np.array_equal(device.grab().picture, phone.picture())


def test_a_phone_is_followed_to_its_new_address_and_no_other_is_taken(new_phone, adb):
    phone = new_phone()
    device, stranger = playing(), new_phone()
    moved = new_phone(identity=phone.identity)
    phone.unplug()
    device.grab()
    assert device.phone.serial == moved.serial
    assert stranger.commands in ([], ["cat /proc/sys/kernel/random/boot_id"])


def test_a_link_that_falls_silent_is_made_anew(new_phone, monkeypatch):
    monkeypatch.setattr(server, "ANSWER_SECONDS", 0.5)
    phone, device, over = new_phone(), playing(), threading.Event()

    def hang_once(_):
        phone.before_command = lambda _: None
        over.wait(60)

    phone.before_command = hang_once
    assert np.array_equal(device.grab().picture, phone.picture())
    over.set()


def test_a_phone_that_stays_away_ends_the_game_with_its_cause(new_phone, monkeypatch):
    monkeypatch.setattr(android, "OUTAGE_SECONDS", 0.3)
    phone, device = new_phone(), playing()
    phone.unplug()
    with pytest.raises(GameClosed, match="unplugged"):
        device.grab()


def test_the_wait_for_a_phone_can_be_stopped(new_phone):
    phone, stop = new_phone(), threading.Event()
    device = playing(stop=stop, notify=lambda _: stop.set())
    phone.unplug()
    with pytest.raises(Stopped):
        device.grab()


def test_the_wait_for_a_silent_phone_can_be_stopped(new_phone):
    phone, stop, over = new_phone(), threading.Event(), threading.Event()
    device = playing(stop=stop)
    phone.before_command = lambda _: stop.set() or over.wait(60)
    with pytest.raises(Stopped):
        device.grab()
    over.set()
