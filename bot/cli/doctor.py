"""`llk doctor`: can this machine play, and if not, how to mend it."""

from __future__ import annotations

import typer

from bot.cli.options import Adb, Json, Serial
from bot.cli.output import show, show_json, warn
from bot.errors import Unsupported
from bot.language import Text


def doctor(adb: Adb = False, serial: Serial = None, as_json: Json = False) -> None:
    from bot.doctor import LABELS, STATUSES, run_checks

    on_phone = adb or serial is not None
    checks = run_checks(on_phone, serial)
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
