"""`llk devices`: the phones and emulators that can be played on."""

from __future__ import annotations

from typing import Annotated

import typer

from bot.cli.options import Json
from bot.cli.output import show, show_json, warn
from bot.language import Text, say

Emulators = Annotated[
    bool,
    typer.Option("--emulators", help=say(Text("First try the ports that emulators use on this machine."))),
]


def devices(emulators: Emulators = False, as_json: Json = False) -> None:
    from bot.devices.android.phones import NO_PHONE, connect_emulators, list_phones
    from bot.devices.android.server import AdbServer

    server = AdbServer()
    if emulators:
        connect_emulators(server)
    phones = list_phones(server)
    if as_json:
        show_json({"devices": [phone._asdict() for phone in phones]})
    else:
        width = max((len(phone.serial) for phone in phones), default=0)
        for serial, state, model in phones:
            show(f"{serial:<{width}}  {state:<12}  {model}".rstrip())
    for trouble in filter(None, (phone.trouble for phone in phones)):
        warn(trouble)
    if emulators and not phones:
        warn(
            Text(
                "No emulator was found. Turn on ADB in its settings, and give its port as --serial HOST:PORT."
            )
        )
    elif not phones:
        warn(NO_PHONE)
