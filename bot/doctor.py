"""The doctor's checks, and their names for people."""

from __future__ import annotations

import os

from bot.devices.android.checkup import check_phone
from bot.devices.checks import Check
from bot.devices.desktop.checkup import check_desktop
from bot.errors import BadInput
from bot.files import user_home, write_bytes
from bot.language import Text

LABELS = {
    "adb": Text("adb server"),
    "device": Text("Device"),
    "display": Text("Display"),
    "permissions": Text("Permissions"),
    "scaling": Text("Scaling"),
    "grab": Text("Capture"),
    "click": Text("Click"),
    "stop-key": Text("Stop key"),
    "skins": Text("Skins folder"),
}
STATUSES = {
    "ok": Text("ok"),
    "warning": Text("warning"),
    "failed": Text("FAILED"),
    "skipped": Text("skipped"),
}


def run_checks(on_phone: bool, serial: str | None = None) -> list[Check]:
    return [*(check_phone(serial) if on_phone else check_desktop()), _check_skins_folder()]


def _check_skins_folder() -> Check:
    home = user_home()
    probe = home / f".doctor-{os.getpid()}"  # not tempfile, which on Windows tries a locked folder for hours
    try:
        write_bytes(probe, b"")
    except BadInput:
        advice = Text(
            "Cannot write in {path}. Play works, but saves nothing. Set LLK_HOME to another folder.",
            path=home,
        )
        return Check("skins", "warning", advice)
    probe.unlink()
    return Check("skins", "ok", Text("{path} can be written.", path=home))
