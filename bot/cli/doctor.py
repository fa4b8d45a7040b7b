"""`llk doctor`: can this machine play, and if not, how to mend it."""

from __future__ import annotations

import os

import typer

from bot.cli.options import Adb, Json, Serial
from bot.cli.output import show, show_json, warn
from bot.devices.checks import Check
from bot.errors import BadInput, Unsupported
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


def doctor(adb: Adb = False, serial: Serial = None, as_json: Json = False) -> None:
    from bot.devices.android.checkup import check_phone
    from bot.devices.desktop.checkup import check_desktop

    on_phone = adb or serial is not None
    checks = [*(check_phone(serial) if on_phone else check_desktop()), _check_skins_folder()]
    failures = [check for check in checks if check.status == "failed"]
    if as_json:
        show_json({"ok": not failures, "checks": [check._asdict() for check in checks]})
    else:
        for name, status, message in checks:
            show(
                Text(
                    "[{status}] {name}: {message}",
                    status=STATUSES[status],
                    name=LABELS[name],
                    message=message,
                )
            )
    if failures:
        warn(Text("Play cannot work here. {cause}", cause=failures[0].message))
        raise typer.Exit(Unsupported.exit_status)
    if on_phone and not as_json:
        show(Text("Ready. Open a game on the phone and run llk play --adb."))
    elif not as_json:
        show(Text("Ready. Open a game and run llk play."))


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
