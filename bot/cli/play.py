"""`llk play`: play the game that is on the screen."""

from __future__ import annotations

from typing import Annotated

import typer

from bot.cli.options import Json, Region, Shift, Window, check_seconds, parse_region
from bot.language import Text, say


def play(
    window: Window = None,
    region: Region = None,
    shift: Shift = None,
    border: Annotated[
        bool | None,
        typer.Option("--border/--no-border", help=say(Text("Whether paths may leave the board."))),
    ] = None,
    levels: Annotated[
        int, typer.Option(min=0, metavar="N", help=say(Text("Levels to play; 0 is until stopped.")))
    ] = 1,
    pace: Annotated[
        float, typer.Option(metavar="SECONDS", help=say(Text("Wait so long before each pair.")))
    ] = 0,
    timeout: Annotated[
        float | None, typer.Option(metavar="SECONDS", help=say(Text("Give up after so long.")))
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help=say(Text("Show the plan and click nothing.")))
    ] = False,
    as_json: Json = False,
) -> None:
    from bot.cli.progress import Terminal, show_result
    from bot.live import play_live
    from bot.matcher.rules import Rules
    from bot.player.options import Options

    check_seconds("--pace", pace)
    check_seconds("--timeout", timeout)
    Rules(shift or "none")
    options = Options(None, shift, border, levels, pace, timeout, dry_run)
    with Terminal() as terminal:
        result = play_live(window, parse_region(region), options, terminal)
    show_result(result, as_json)
    raise typer.Exit(result.outcome.exit_status)
