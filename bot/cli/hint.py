"""`llk hint`: mark the next pair on top of the game, and click nothing."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import typer

from bot.cli.app import needing_tk, stop_requests
from bot.cli.console import without_quick_edit
from bot.cli.options import Borders, Region, Shift, Skin, Window, parse_region
from bot.cli.output import show, warn
from bot.language import Text

if TYPE_CHECKING:
    from bot.player.events import Event
    from bot.player.hints import Hinted
    from bot.player.result import Result
    from bot.vision.marks import Marks


def hint(
    window: Window = None,
    region: Region = None,
    skin: Skin = None,
    shift: Shift = None,
    border: Borders = None,
) -> None:
    from bot.devices.controls import Controls
    from bot.player.options import Options
    from bot.run.hint import hint_live
    from bot.run.source import Source
    from bot.skins.store import load_skin

    with needing_tk():
        from bot.app.marks_window import with_marks

    options, box = Options(None if skin is None else load_skin(skin), shift, border), parse_region(region)
    with stop_requests() as stop, without_quick_edit():

        def work(draw: Callable[[Marks | None], None]) -> Result:
            return hint_live(Source(window, box), options, _tell, draw, stop, Controls())

        result = with_marks(work)
    warn(Text("Stopped.") if stop.is_set() else result.reason)
    show(Text("Levels: {levels}, pairs: {pairs}.", levels=result.levels, pairs=result.pairs))
    raise typer.Exit(result.outcome.exit_status)


def _tell(event: Event | Hinted) -> None:
    from bot.player.events import GameFound, LevelCleared, Noticed

    match event:
        case GameFound():
            warn(Text("Click the two tiles that are marked, or any others. Esc stops."))
        case Noticed(message):
            warn(message)
        case LevelCleared(level):
            warn(Text("Level {level} is cleared.", level=level))
