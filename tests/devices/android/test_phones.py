"""Finding the server, and listing and choosing phones."""

import json
import subprocess
import time

import pytest

from bot.cli.main import run
from bot.devices.android import emulators, phones, server
from bot.devices.android.choice import choose_phone
from bot.devices.android.phones import Phone, connect_emulators, parse_phones, typed_address
from bot.devices.android.phones import listed as entry
from bot.devices.android.server import AdbServer
from bot.errors import BadInput, NoBoard, Unsupported
from tests.adb import Listener, free_port
from tests.screen import need, wait_until


class Listing:
    """A server that has nothing but a list."""

    def __init__(self, text):
        self.ask, self.start = lambda request: text, lambda: False


def listed(capsys, *flags):
    assert run(["devices", "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)["devices"]


def test_a_list_keeps_states_of_two_words_and_drops_terminal_escapes():
    listing = (
        "R58M  device usb:1-1 product:a model:SM_G973F\x1b[2J device:b transport_id:1\n"
        "0123  no permissions (user in plugdev group); see [http://developer.android.com] usb:1-2\n"
        "adb-X (2)._adb-tls-connect._tcp offline transport_id:3\n"
    )
    assert parse_phones(listing) == [
        Phone("R58M", "device", "SM_G973F"),
        Phone("0123", "no permissions", ""),
        Phone("adb-X (2)._adb-tls-connect._tcp", "offline", ""),
    ]


@pytest.mark.parametrize(
    ("state", "cure"),
    [("offline", "Plug it in again"), ("no permissions", "udev"), ("recovery", "Restart it into Android")],
)
def test_a_phone_that_is_not_ready_gets_its_cure(state, cure):
    with pytest.raises(Unsupported, match=cure):
        choose_phone(Listing(f"R58M {state}\n"), None)


def test_the_only_ready_phone_is_taken_and_an_emulator_that_is_listed_twice_is_one():
    both = Listing("old offline\nemulator-5554 device\n127.0.0.1:5555 device\n")
    assert choose_phone(both, None).serial == "127.0.0.1:5555"


@pytest.mark.parametrize("own_entry", ["", "emulator-5554 offline\n"])
def test_a_saved_serial_finds_the_emulator_under_its_other_one(own_entry):
    listing = Listing(f"{own_entry}R58M device\n127.0.0.1:5555 device\n")
    assert choose_phone(listing, "emulator-5554").serial == "127.0.0.1:5555"


def test_one_phone_at_two_addresses_is_not_several(new_phone):
    phone = new_phone()
    twin = new_phone(identity=phone.identity)
    assert choose_phone(AdbServer(), None).serial in (phone.serial, twin.serial)


def test_phones_that_do_not_say_who_they_are_stay_several(new_phone):
    for _ in range(2):
        new_phone(identity="cat: Permission denied")
    with pytest.raises(BadInput, match="Several devices"):
        choose_phone(AdbServer(), None)


@pytest.mark.parametrize("way", ["by serial", "the only one", "find emulators"])
def test_an_offline_entry_is_connected_anew(new_phone, monkeypatch, way):
    phone, adb = new_phone(), AdbServer()
    monkeypatch.setattr(emulators, "USUAL_PORTS", ((phone.port,),))
    phone.unplug()
    wait_until(lambda: entry(adb, phone.serial).is_offline)
    time.sleep(0.5)  # the server tries once by itself, and then not for ten seconds
    phone.plug_in()
    if way == "find emulators":
        connect_emulators(adb)
    else:
        choose_phone(adb, phone.serial if way == "by serial" else None)
    assert entry(adb, phone.serial).state == "device"


def test_several_phones_are_listed_and_a_serial_chooses(new_phone, capsys, monkeypatch):
    one, other = new_phone(), new_phone()
    assert {"serial": one.serial, "state": "device", "model": "Practice"} in listed(capsys)
    assert run(["play", "--adb"]) == 2
    error = capsys.readouterr().err
    assert "--serial" in error and one.serial in error and other.serial in error
    monkeypatch.setenv("ANDROID_SERIAL", other.serial)
    assert choose_phone(AdbServer(), None).serial == other.serial
    assert choose_phone(AdbServer(), one.serial).serial == one.serial


def test_a_serial_that_is_an_address_is_connected(new_phone):
    phone = new_phone(connected=False)
    assert choose_phone(AdbServer(), phone.serial) == Phone(phone.serial, "device", "Practice")
    phone = new_phone(connected=False)
    phone.unplug()
    with pytest.raises(NoBoard, match="Cannot connect"):
        choose_phone(AdbServer(), phone.serial)


@pytest.mark.parametrize(
    ("typed", "address"),
    [(" 16384\n", "127.0.0.1:16384"), ("１２７。0。0。1： 7555", "127.0.0.1:7555"), ("[::1]:5555",) * 2],
)
def test_an_address_is_understood_as_people_type_it(typed, address):
    assert typed_address(typed) == address


@pytest.mark.parametrize("typed", ["", "my phone", "127.0.0.1", "0", "127.0.0.1:70000", "a;b:5555"])
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(BadInput, match="with its port"):
        typed_address(typed)


def test_a_wrong_serial_is_named_and_reaches_no_phone(new_phone):
    phone = new_phone()
    with pytest.raises(NoBoard, match=phone.serial):
        choose_phone(AdbServer(), "my phone; echo")
    with pytest.raises(BadInput):
        choose_phone(AdbServer(), " ")
    assert phone.commands == []


def test_emulators_are_tried_only_on_request(new_phone, capsys, monkeypatch):
    emulator, its_alias = new_phone(connected=False), new_phone(connected=False)
    monkeypatch.setattr(emulators, "USUAL_PORTS", ((emulator.port, its_alias.port),))
    assert listed(capsys) == []
    assert run(["play", "--adb"]) == 4
    assert "No phone or emulator is connected" in capsys.readouterr().err
    assert [device["serial"] for device in listed(capsys, "--emulators")] == [emulator.serial]


def test_an_unauthorized_phone_is_told_to_accept_the_prompt(new_phone, capsys):
    phone = new_phone(connected=False, authorized=False)
    assert run(["play", "--serial", phone.serial]) == 4
    assert "Allow USB debugging" in capsys.readouterr().err


def test_a_server_is_started_if_none_runs(tmp_path, monkeypatch, capsys):
    need("adb")
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(phones, "ARRIVAL_SECONDS", 0)
    try:
        assert listed(capsys) == []
        assert AdbServer().start() is False
    finally:
        subprocess.run(["adb", "kill-server"], capture_output=True, timeout=30)


def test_with_no_adb_it_says_where_to_get_it(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(free_port()))
    monkeypatch.setattr(server, "running_emulators_adb", lambda: None)
    for name in ("PATH", "ANDROID_HOME", "ANDROID_SDK_ROOT"):
        monkeypatch.setenv(name, str(tmp_path))
    assert run(["devices"]) == 4
    assert "platform-tools" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("serve", "cause"),
    [
        (lambda link: time.sleep(1), "has not answered"),
        (lambda link: link.recv(99), "hung up"),
        (lambda link: link.recv(99) and link.sendall(b"HTTP/1.1 400"), "not an adb server"),
    ],
    ids=["silent", "hangs up", "another program"],
)
def test_a_server_that_does_not_answer_is_named(serve, cause, monkeypatch, capsys):
    monkeypatch.setattr(server, "ANSWER_SECONDS", 0.3)
    listener = Listener(serve)
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", str(listener.port))
    assert run(["play", "--adb"]) == 4
    assert cause in capsys.readouterr().err
    listener.close()


@pytest.mark.parametrize("value", ["adb", "0", "65536", "-1"])
def test_a_bad_port_is_bad_input(value, monkeypatch):
    monkeypatch.setenv("ANDROID_ADB_SERVER_PORT", value)
    with pytest.raises(BadInput, match="ANDROID_ADB_SERVER_PORT"):
        AdbServer()
