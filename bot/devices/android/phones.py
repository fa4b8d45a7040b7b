"""The phones and emulators that the adb server knows: listing them, connecting, and choosing one."""

from __future__ import annotations

import os
import re
import socket
import time
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from bot.devices.android.server import HOST, AdbServer, NoAnswer, Refused
from bot.errors import BadInput, NoBoard, Unsupported
from bot.language import Text

READY = "device"
ARRIVAL_SECONDS = 3.0  # for a new server to find the phones, or a new connection to be accepted
PROBE_SECONDS = 0.3
ADDRESS = re.compile(r"([\w.-]{1,253}|\[[\da-fA-F:.]{2,45}\]):\d{1,5}", re.ASCII)
# The first four instances of each. An inner tuple has the ports of one instance, of which one is enough.
EMULATOR_PORTS: tuple[tuple[int, ...], ...] = (
    (16384, 7555), (16416,), (16448,), (16480,),  # MuMu
    (5555,), (5557,), (5559,), (5561,),  # LDPlayer, and BlueStacks' first
    (5565,), (5575,), (5585,),  # BlueStacks
    (62001,), (59865,), (62025,), (62026,), (62027,),  # Nox
    (21503,), (21513,), (21523,), (21533,),  # MEmu
)  # fmt: skip

NO_PHONE = Text(
    "No phone or emulator is connected. Plug the phone in and turn on USB debugging in its developer "
    "options. For an emulator, run llk devices --emulators."
)


class Phone(NamedTuple):
    serial: str
    state: str
    model: str  # empty until the phone has allowed this computer

    @property
    def name(self) -> str:
        return f"{self.model} ({self.serial})" if self.model else self.serial

    @property
    def trouble(self) -> Text | None:
        """Why it cannot be played on, and the cure."""
        if self.state == READY:
            return None
        if self.state in ("unauthorized", "authorizing"):
            return Text(
                "{name} is unauthorized. Unlock the phone and accept 'Allow USB debugging'. "
                "If it does not ask, plug it in again.",
                name=self.name,
            )
        if self.state in ("offline", "connecting"):
            return Text(
                "{name} is offline. Plug it in again or restart the emulator, and check that USB debugging "
                "is on.",
                name=self.name,
            )
        if self.state == "no permissions":
            return Text(
                "This user may not use the USB device {name}. Install Android's udev rules, join the "
                "plugdev group, and plug it in again.",
                name=self.name,
            )
        return Text("{name} is in {state} mode. Restart it into Android.", name=self.name, state=self.state)


def list_phones(server: AdbServer, *, start: bool = True) -> list[Phone]:
    """With `start`, a server is started if none is running; without, that raises NoServer."""
    deadline = time.monotonic() + (ARRIVAL_SECONDS if start and server.start() else 0)
    while True:
        phones = parse_phones(server.ask("host:devices-l"))
        if any(phone.state == READY for phone in phones) or time.monotonic() >= deadline:
            return phones
        time.sleep(0.1)


def parse_phones(listing: str) -> list[Phone]:
    phones = []
    # A phone names itself, and its words end up in the terminal.
    for line in ("".join(c if c.isprintable() else " " for c in raw) for raw in listing.split("\n")):
        if found := re.match(r"(\(no serial number\)|\S+(?: \(\d+\)\S*)?) +(no permissions|\S+)", line):
            model = re.search(r" model:(\S+)", line)
            phones.append(Phone(found[1], found[2], model[1] if model else ""))
    return phones


def choose_phone(server: AdbServer, serial: str | None) -> Phone:
    """The phone with this serial, or with that in ANDROID_SERIAL, or else the only one that is ready."""
    if serial is not None and not serial.strip():
        raise BadInput(Text("--serial is empty. Give a serial from llk devices, or HOST:PORT."))
    serial = (serial or os.environ.get("ANDROID_SERIAL", "")).strip().replace("：", ":")
    phones = list_phones(server)
    phone = _named(server, phones, serial) if serial else _only(_without_aliases(phones))
    if phone.trouble:
        raise Unsupported(phone.trouble)
    return phone


def connect_emulators(server: AdbServer) -> None:
    """Connect to whatever listens on the ports that emulators use on this machine."""
    known = {_address(phone) for phone in list_phones(server)}
    wanted = [ports for ports in EMULATOR_PORTS if not known & {f"{HOST}:{port}" for port in ports}]
    # Windows takes its time over a closed port, so all are tried at once.
    with ThreadPoolExecutor(len(EMULATOR_PORTS)) as threads:
        for port in filter(None, threads.map(_first_open, wanted)):
            with suppress(NoBoard):
                _connect(server, f"{HOST}:{port}")


def _named(server: AdbServer, phones: list[Phone], serial: str) -> Phone:
    phone = _with_serial(phones, serial)
    if phone is None and ADDRESS.fullmatch(serial):
        return _connect(server, serial)
    if phone is None and not phones:
        raise Unsupported(NO_PHONE)
    if phone is None:
        raise NoBoard(
            Text(
                "No device has the serial {serial!r}. Choose one of these:\n{phones}",
                serial=serial[:80],
                phones=_listing(phones),
            )
        )
    return phone


def _only(phones: list[Phone]) -> Phone:
    if not phones:
        raise Unsupported(NO_PHONE)
    if len(ready := [phone for phone in phones if phone.state == READY]) > 1:
        raise BadInput(
            Text("Several devices are connected. Choose one with --serial:\n{phones}", phones=_listing(ready))
        )
    return (ready or phones)[0]


def _connect(server: AdbServer, address: str) -> Phone:
    # The server answers OKAY whatever happens, so only its list tells.
    with suppress(NoAnswer, Refused):
        server.ask(f"host:connect:{address}")
    deadline = time.monotonic() + ARRIVAL_SECONDS
    while phone := _with_serial(list_phones(server, start=False), address):
        if phone.state in (READY, "unauthorized") or time.monotonic() >= deadline:
            return phone
        time.sleep(0.1)
    raise NoBoard(
        Text(
            "Cannot connect to {address}. Check the address, and that the emulator's ADB setting or the "
            "phone's wireless debugging is on. A phone must first be paired with adb pair.",
            address=address,
        )
    )


def _with_serial(phones: list[Phone], serial: str) -> Phone | None:
    return next((phone for phone in phones if phone.serial == serial), None)


def _address(phone: Phone) -> str:
    """An emulator may be listed twice: as emulator-5554, and by the next port up."""
    if found := re.fullmatch(r"emulator-(\d+)", phone.serial):
        return f"{HOST}:{int(found[1]) + 1}"
    return phone.serial.replace("localhost:", f"{HOST}:")


def _without_aliases(phones: list[Phone]) -> list[Phone]:
    ready_last = sorted(phones, key=lambda phone: phone.state == READY)
    return list({_address(phone): phone for phone in ready_last}.values())


def _first_open(ports: Iterable[int]) -> int | None:
    for port in ports:
        with suppress(OSError), socket.create_connection((HOST, port), PROBE_SECONDS):
            return port
    return None


def _listing(phones: list[Phone]) -> str:
    return "\n".join(f"  {phone.serial}  {phone.model}".rstrip() for phone in phones)
