"""The checks of `llk doctor --adb`. Each does for real what play would do."""

from __future__ import annotations

import time
from collections.abc import Iterator

from bot.devices.android.capture import COMMANDS, TRIALS
from bot.devices.android.device import AndroidDevice
from bot.devices.android.phones import list_phones
from bot.devices.android.server import AdbServer
from bot.devices.checks import Check, in_turn
from bot.language import Text

NAMES = ("adb", "device", "grab", "click")
OFF_SCREEN = (-100, -100)  # a tap there is refused like any other, but reaches no app


def check_phone(serial: str | None) -> list[Check]:
    return in_turn(NAMES, _checks(serial))


def _checks(serial: str | None) -> Iterator[Check]:
    server = AdbServer()
    list_phones(server)
    yield Check("adb", "ok", Text("The adb server answers on port {port}.", port=server.port))
    device = AndroidDevice(serial)
    yield Check("device", "ok", Text("{name} is ready.", name=device.phone.name))
    for _ in range(TRIALS * len(COMMANDS)):
        device.screenshot()
    start = time.monotonic()
    height, width = device.screenshot().shape[:2]
    message = Text(
        "A frame of {width}x{height} takes {seconds:.2f} s, as {format}.",
        width=width, height=height, seconds=time.monotonic() - start, format=device.capture.format,
    )  # fmt: skip
    yield Check("grab", "ok", message)
    start = time.monotonic()
    device.shell.tap(OFF_SCREEN)
    message = Text(
        "A tap outside the screen was accepted in {seconds:.2f} s.", seconds=time.monotonic() - start
    )
    yield Check("click", "ok", message)
