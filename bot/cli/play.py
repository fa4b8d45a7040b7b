"""`llk play`: play the game that is on the screen."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from bot.cli import consent
from bot.cli.console import without_quick_edit
from bot.cli.options import Adb, Borders, Json, Region, Serial, Shift, Skin, Window, parse_region
from bot.cli.output import warn
from bot.cli.termination import termination_requests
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


def play(
    window: Window = None,
    region: Region = None,
    adb: Adb = False,
    serial: Serial = None,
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
    as_json: Json = False,
) -> None:
    from bot.cli.progress import Terminal, show_result
    from bot.live import play_live
    from bot.player.events import Event
    from bot.player.options import Options
    from bot.player.skin_learner import SkinLearner
    from bot.skins.store import load_skin

    options = Options(
        None if skin is None else load_skin(skin), shift, border, levels, pace, timeout, dry_run,
        buttons=not no_buttons,
    )  # fmt: skip
    learner = None if save_skin is None else SkinLearner(save_skin)
    ask = consent.ask if consent.has_terminal() and not yes else None
    with termination_requests() as stop:
        with without_quick_edit(), Terminal() as terminal:

            def listen(event: Event) -> None:
                terminal(event)
                if learner:
                    learner(event)

            result = play_live(
                window, parse_region(region), options, listen, record, stop, adb=adb, serial=serial, ask=ask
            )
        if learner and learner.save():
            warn(Text("Saved the skin {name!r}.", name=save_skin))
        show_result(result, as_json, terminal.plan)
    raise typer.Exit(result.outcome.exit_status)
