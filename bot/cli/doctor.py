"""`llk doctor`: can this machine play, and if not, how to mend it."""

from __future__ import annotations

from typing import Annotated

import typer

from bot.cli.options import Adb, Background, Json, Serial, Url
from bot.cli.output import show, show_json, warn
from bot.errors import Unsupported
from bot.language import Text, say

Ocr = Annotated[
    bool, typer.Option("--ocr", help=say(Text("Check only that the text of buttons can be read.")))
]


def doctor(
    adb: Adb = False,
    serial: Serial = None,
    background: Background = False,
    url: Url = None,
    ocr: Ocr = False,
    as_json: Json = False,
) -> None:
    from bot.run.doctor import LABELS, STATUSES, check_reading, run_checks
    from bot.run.source import Source

    source = Source(adb=adb, serial=serial, background=background, url=url)
    checks = [check_reading()] if ocr else run_checks(source)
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
        cause = failures[0].message
        warn(cause if ocr else Text("Play cannot work here. {cause}", cause=cause))
        raise typer.Exit(Unsupported.exit_status)
    if as_json or ocr:
        return
    if source.is_phone:
        show(Text("Ready. Open a game on the phone and run llk play --adb."))
    elif not source.takes_mouse:
        show(Text("Ready. Run llk play with the same flag."))
    else:
        show(Text("Ready. Open a game and run llk play."))
