"""The phones and emulators that the adb server knows: listing them, and connecting to more."""

from __future__ import annotations

import re
import socket
import time
import unicodedata
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

from bot.devices.android.emulators import emulator_ports
from bot.devices.android.server import HOST, AdbServer, NoAnswer, Refused
from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.language.problem import Problem

READY = "device"
ARRIVAL_SECONDS = 3.0  # for a new server to find the phones, or a new connection to be accepted
PROBE_SECONDS = 0.3
ADDRESS = re.compile(r"([\w.-]{1,253}|\[[\da-fA-F:.]{2,45}\]):\d{1,5}", re.ASCII)

NO_PHONE = Problem(
    "no-phone",
    Text("No phone or emulator is connected."),
    Text(
        "Plug the phone in and turn on USB debugging in its developer options. For an "
        "emulator, run llk devices --emulators."
    ),
    in_app=Text("Plug the phone in and turn on USB debugging. For an emulator, press Find emulators."),
)


class Phone(NamedTuple):
    serial: str
    state: str
    model: str  # empty until the phone has allowed this computer

    @property
    def name(self) -> str:
        return f"{self.model} ({self.serial})" if self.model else self.serial

    @property
    def is_offline(self) -> bool:
        return self.state in ("offline", "connecting")

    @property
    def is_asking(self) -> bool:
        """Whether it waits for its owner to allow this computer."""
        return self.state in ("unauthorized", "authorizing")

    @property
    def trouble(self) -> Text | None:
        """Why it cannot be played on, and the cure."""
        if self.state == READY:
            return None
        if self.is_asking:
            return Text(
                "{name} is unauthorized. Unlock the phone and accept 'Allow USB debugging'. "
                "If it does not ask, plug it in again.",
                name=self.name,
            )
        if self.is_offline:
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


def connect_emulators(server: AdbServer) -> None:
    """Connect to whatever listens on the ports that emulators use on this machine."""
    known = {address_of(phone.serial) for phone in list_phones(server) if not phone.is_offline}
    instances = emulator_ports()
    wanted = [ports for ports in instances if not known & {f"{HOST}:{port}" for port in ports}]
    # Windows takes its time over a closed port, so all are tried at once.
    with ThreadPoolExecutor(len(instances)) as threads:
        for port in filter(None, threads.map(_first_open, wanted)):
            with suppress(NoBoard):
                connect(server, f"{HOST}:{port}")


def connect(server: AdbServer, address: str) -> Phone:
    """A new link to the address, in place of any that the server has."""
    _disconnect(server, address)
    with suppress(NoAnswer, Refused):
        server.ask(f"host:connect:{address}")
    # The server answers OKAY whatever happens, so only its list tells.
    deadline = time.monotonic() + ARRIVAL_SECONDS
    while phone := listed(server, address):
        if phone.state in (READY, "unauthorized") or time.monotonic() >= deadline:
            return phone
        time.sleep(0.1)
    raise NoBoard(
        Problem(
            "no-phone",
            Text("Cannot connect to {address}.", address=address),
            Text(
                "Check the address, and that the emulator's ADB setting or the phone's wireless "
                "debugging is on. A phone must first be paired with adb pair."
            ),
        )
    )


def listed(server: AdbServer, serial: str) -> Phone | None:
    return next((phone for phone in list_phones(server, start=False) if phone.serial == serial), None)


def address_of(serial: str) -> str:
    """An emulator goes by two serials: emulator-5554, and the next port up. Any other serial is kept."""
    if found := re.fullmatch(r"emulator-(\d{1,5})", serial):
        return f"{HOST}:{int(found[1]) + 1}"
    return re.sub("^localhost:", f"{HOST}:", serial)


def typed_address(text: str) -> str:
    """HOST:PORT from what a person has typed. A port alone is on this machine, as an emulator's is."""
    # A Chinese keyboard gives full-width digits, colons and full stops.
    address = "".join(unicodedata.normalize("NFKC", text).replace("。", ".").split())
    address = f"{HOST}:{address}" if address.isdecimal() else address
    if not (ADDRESS.fullmatch(address) and 0 < int(address.rpartition(":")[2]) < 2**16):
        raise BadInput(
            Text("Give an address with its port, such as 192.168.1.20:37415, or an emulator's port.")
        )
    return address


def _disconnect(server: AdbServer, address: str) -> None:
    """Until a dead link has left its list, the server answers "already connected", and does nothing."""
    with suppress(NoAnswer, Refused):
        server.ask(f"host:disconnect:{address}")
    deadline = time.monotonic() + ARRIVAL_SECONDS
    while listed(server, address) and time.monotonic() < deadline:
        time.sleep(0.02)


def _first_open(ports: Iterable[int]) -> int | None:
    for port in ports:
        with suppress(OSError), socket.create_connection((HOST, port), PROBE_SECONDS):
            return port
    return None
