"""`llk play`: play the game that is on the screen."""

from __future__ import annotations

import time
from pathlib import Path
from threading import Event as Flag
from typing import Annotated

import typer

from bot.cli import consent
from bot.cli.console import without_quick_edit
from bot.cli.options import (
    Adb,
    Background,
    Borders,
    Json,
    Region,
    Serial,
    Shift,
    Skin,
    Url,
    Window,
    parse_region,
)
from bot.cli.output import warn
from bot.cli.termination import termination_requests
from bot.errors import BadInput, Unsupported
from bot.language import Text, say

Levels = Annotated[int, typer.Option(metavar="N", help=say(Text("Levels to play; 0 is until stopped.")))]
Pace = Annotated[float, typer.Option(metavar="SECONDS", help=say(Text("Wait so long before each pair.")))]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help=say(Text("Give up after so long.")))]
DryRun = Annotated[bool, typer.Option("--dry-run", help=say(Text("Show the plan and click nothing.")))]
NoButtons = Annotated[
    bool, typer.Option("--no-buttons", help=say(Text("Click only tiles, and none of the game's buttons.")))
]
Yes = Annotated[
    bool, typer.Option("--yes", help=say(Text("Do not ask before the first click in a new game.")))
]
Record = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help=say(Text("Record the game in this folder, for llk replay."))),
]
SaveSkin = Annotated[
    str | None, typer.Option(metavar="NAME", help=say(Text("Keep what is learnt of the game as a skin.")))
]
WhenDone = Annotated[
    str,
    typer.Option(
        metavar="WHAT", help=say(Text("Afterwards: nothing, sleep or shutdown, with a minute to cancel."))
    ),
]


def play(
    window: Window = None,
    region: Region = None,
    adb: Adb = False,
    serial: Serial = None,
    background: Background = False,
    url: Url = None,
    skin: Skin = None,
    shift: Shift = None,
    border: Borders = None,
    levels: Levels = 1,
    pace: Pace = 0,
    timeout: Timeout = None,
    dry_run: DryRun = False,
    no_buttons: NoButtons = False,
    yes: Yes = False,
    record: Record = None,
    save_skin: SaveSkin = None,
    when_done: WhenDone = "nothing",
    as_json: Json = False,
) -> None:
    from bot.cli.progress import Terminal, show_result
    from bot.player.events import ButtonWanted, Event
    from bot.player.options import Options
    from bot.player.skin_learner import SkinLearner
    from bot.run import afterwards
    from bot.run.live import play_live
    from bot.run.source import Source
    from bot.skins.store import load_skin

    if when_done not in ("nothing", "sleep", "shutdown"):
        raise BadInput(Text("--when-done takes nothing, sleep or shutdown."))
    options = Options(
        None if skin is None else load_skin(skin), shift, border, levels, pace, timeout, dry_run,
        buttons=not no_buttons,
    )  # fmt: skip
    source = Source(window, parse_region(region), adb, serial, background, url)
    learner = None if save_skin is None else SkinLearner(save_skin)
    ask = consent.ask if consent.has_terminal() and not yes else None
    with termination_requests() as stop:
        with without_quick_edit(), Terminal(source.takes_mouse) as terminal:

            def listen(event: Event) -> None:
                terminal(event)
                if learner:
                    learner(event)
                if isinstance(event, ButtonWanted) and not as_json:
                    afterwards.announce_need(event.message)

            result = play_live(source, options, listen, record, stop, ask=ask)
        if learner and learner.save():
            warn(Text("Saved the skin {name!r}.", name=save_skin))
        show_result(result, as_json, terminal.plan)
        if not as_json:  # a script may start the next run at once, and the notification would cover its game
            afterwards.announce_end(result, result.reason)
        if when_done != "nothing" and afterwards.was_left_alone(result):
            _power_off(when_done, stop)
    raise typer.Exit(result.outcome.exit_status)


def _power_off(how: str, stop: Flag) -> None:
    from bot.devices import power
    from bot.devices.notification import notify_desktop
    from bot.run import afterwards

    warning = Text(
        "{countdown} Ctrl-C here cancels.", countdown=afterwards.countdown(how, afterwards.SECONDS_TO_CANCEL)
    )
    deadline = time.monotonic() + afterwards.SECONDS_TO_CANCEL
    try:
        warn(warning)
        notify_desktop("llk-bot", say(warning))
        while time.monotonic() < deadline and not stop.is_set():
            time.sleep(0.1)  # on Windows, Ctrl-C does not break a wait for `stop`
    except KeyboardInterrupt:
        stop.set()
    try:
        if stop.is_set():
            warn(Text("Cancelled. The computer stays on."))
        elif afterwards.is_another_playing():
            warn(afterwards.OTHER_RUN)
        else:
            power.power_off(how)
    except Unsupported as error:  # the exit status is the game's
        warn(error.message)
