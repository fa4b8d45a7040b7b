"""Which phone to play on, where one phone may have several serials and may change them."""

from __future__ import annotations

import os
import re
from contextlib import suppress

from bot.devices.android.phones import ADDRESS, NO_PHONE, READY, Phone, address_of, connect, list_phones
from bot.devices.android.server import AdbServer, NoAnswer, Refused
from bot.errors import BadInput, NoBoard, Unsupported
from bot.language import Text
from bot.language.problem import Problem

# Copies of one emulator share a serial number, but each start of a system draws this number anew.
ASK_IDENTITY = "cat /proc/sys/kernel/random/boot_id"


def choose_phone(server: AdbServer, serial: str | None) -> Phone:
    """The phone with this serial, or with that in ANDROID_SERIAL, or else the only one that is ready."""
    if serial is not None and not serial.strip():
        raise BadInput(Text("--serial is empty. Give a serial from llk devices, or HOST:PORT."))
    serial = (serial or os.environ.get("ANDROID_SERIAL", "")).strip().replace("：", ":")
    phones = sorted(list_phones(server), key=lambda phone: phone.state != READY)
    phone = _named(server, phones, serial) if serial else _only(server, phones)
    if phone.is_offline:
        phone = _connected_anew(server, phone)
    if phone.trouble:
        raise Unsupported(phone.trouble)
    return phone


def find_again(server: AdbServer, lost: Phone, identity: str | None) -> Phone:
    """One try at a phone that has stopped answering. It may be back under another serial."""
    for phone in list_phones(server):
        if phone.serial == lost.serial:
            if phone.is_asking:  # a new connection would take the question off its screen
                return lost
        elif identity and phone.state == READY and identity_of(server, phone) == identity:
            return phone
    phone = _connected_anew(server, lost)
    return phone if phone.state == READY else lost


def identity_of(server: AdbServer, phone: Phone) -> str | None:
    """The same under each of a phone's serials. None if it does not say."""
    with suppress(NoAnswer, Refused):
        if found := re.search(rb"[\da-f]{8}-[\da-f-]{27}", server.run(phone.serial, ASK_IDENTITY)):
            return found[0].decode()
    return None


def _named(server: AdbServer, phones: list[Phone], serial: str) -> Phone:
    address = address_of(serial)
    if same := [phone for phone in phones if address_of(phone.serial) == address]:
        return min(same, key=lambda phone: (phone.state != READY, phone.serial != serial))
    if ADDRESS.fullmatch(address):
        return connect(server, address)
    if not phones:
        raise Unsupported(NO_PHONE)
    raise NoBoard(
        Problem(
            "no-phone",
            Text("No device has the serial {serial!r}.", serial=serial[:80]),
            Text("Choose one of these:\n{phones}", phones=_listing(phones)),
            in_app=Text("Press Phone, and choose one."),
        )
    )


def _only(server: AdbServer, phones: list[Phone]) -> Phone:
    if not phones:
        raise Unsupported(NO_PHONE)
    ready = list({address_of(phone.serial): phone for phone in phones if phone.state == READY}.values())
    if len(ready) > 1:
        ready = list({identity_of(server, phone) or phone.serial: phone for phone in ready}.values())
    if len(ready) > 1:
        raise BadInput(
            Problem(
                "no-phone",
                Text("Several devices are connected."),
                Text("Choose one with --serial:\n{phones}", phones=_listing(ready)),
                in_app=Text("Press Phone, and choose one."),
            )
        )
    return (ready or phones)[0]


def _connected_anew(server: AdbServer, phone: Phone) -> Phone:
    """It is returned as it was if it is on a cable, or does not answer."""
    if ADDRESS.fullmatch(address := address_of(phone.serial)):
        with suppress(NoBoard):
            return connect(server, address)
    return phone


def _listing(phones: list[Phone]) -> str:
    return "\n".join(f"  {phone.serial}  {phone.model}".rstrip() for phone in phones)
