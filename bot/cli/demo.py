"""`llk demo`: the bot plays the practice game."""

from __future__ import annotations

import random
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.console import without_quick_edit
from bot.cli.options import Json
from bot.cli.output import warn
from bot.cli.practice import SEEDS
from bot.errors import BadInput, Unsupported
from bot.language import Text, say
from bot.pixels import Picture, Point

if TYPE_CHECKING:
    from bot.player.result import Result


def demo(
    headless: Annotated[
        bool, typer.Option("--headless", help=say(Text("Play off screen, and save a picture of the play.")))
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=say(Text("The same number gives the same deal.")))
    ] = None,
    picture: Annotated[
        Path, typer.Option(metavar="OUT.png", help=say(Text("Where to save the picture of the play.")))
    ] = Path("llk-demo.png"),
    at: Annotated[
        str | None,
        typer.Option(metavar="X,Y", help=say(Text("Where to open the window, as on another monitor."))),
    ] = None,
    as_json: Json = False,
) -> None:
    from bot.cli.progress import Terminal, show_result
    from bot.run.demo import play_in_window, play_off_screen

    seed, place = random.randrange(SEEDS) if seed is None else seed, _parse_point(at)
    result: Result | None = None
    saved = None
    with without_quick_edit(), Terminal() as terminal:
        if not headless:
            try:
                result = play_in_window(seed, terminal, place)
            except Unsupported as error:
                warn(Text("{cause} Playing off screen instead.", cause=error.message))
        if result is None:
            result, sheet = play_off_screen(seed, terminal)
            saved = _save(picture, sheet)
    show_result(result, as_json, seed=seed, picture=saved)
    raise typer.Exit(result.outcome.exit_status)


def _parse_point(text: str | None) -> Point | None:
    if text is None:
        return None
    try:
        x, y = map(int, text.split(","))
    except ValueError:
        raise BadInput(Text("{text!r} is no place. Give X,Y in pixels, such as 100,80.", text=text)) from None
    return x, y


def _save(path: Path, sheet: Picture) -> str | None:
    """A folder that cannot be written takes nothing from the game that was played."""
    from bot.vision.image_io import save_picture

    try:
        save_picture(path, sheet)
    except BadInput as error:
        warn(error.message)
        return None
    warn(Text("A picture of the play is in {path}.", path=path))
    return str(path.resolve())
