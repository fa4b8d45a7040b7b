"""`llk practice`: the practice game in a window, for a person or for `llk play`."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import Annotated, Any

import typer

from bot.cli.options import Shift
from bot.cli.output import show
from bot.language import Text, say

SEEDS = 100_000  # few enough to type again


def practice(
    preset: Annotated[
        str, typer.Argument(help=say(Text("The kind of game: plain, mahjong, arcade, flashy, sprites...")))
    ] = "plain",
    skin: Annotated[
        str | None, typer.Option(metavar="NAME", help=say(Text("The tiles: candy, ivory or critters.")))
    ] = None,
    rows: Annotated[int | None, typer.Option(metavar="N", help=say(Text("Rows of tiles.")))] = None,
    cols: Annotated[int | None, typer.Option(metavar="N", help=say(Text("Columns of tiles.")))] = None,
    kinds: Annotated[int | None, typer.Option(metavar="N", help=say(Text("Kinds of tile.")))] = None,
    shift: Shift = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=say(Text("The same number gives the same deal.")))
    ] = None,
    words: Annotated[
        str | None,
        typer.Option(
            metavar="LANGUAGE", help=say(Text("Dialogs with traps, in en, zh, zh-tw, vi, ja or ko."))
        ),
    ] = None,
    look: Annotated[
        str | None, typer.Option(metavar="NAME", help=say(Text("Their look: paper, night, wood or system.")))
    ] = None,
) -> None:
    from bot.practice.art.lettering import font
    from bot.practice.dialogs import Wording
    from bot.practice.presets import preset_named
    from bot.practice.window import Window

    settings = preset_named(preset)
    seed = random.randrange(SEEDS) if seed is None else seed
    flags: dict[str, Any] = {"skin": skin, "rows": rows, "cols": cols, "kinds": kinds, "seed": seed}
    if shift is not None:
        flags |= {"rules": replace(settings.rules, shift=shift), "levels": ()}
    if words or look:
        old = settings.behaviour.wording or Wording()
        wording = replace(old, language=words or old.language, look=look or old.look)
        flags["behaviour"] = replace(settings.behaviour, wording=wording)
    settings = replace(settings, **{name: value for name, value in flags.items() if value is not None})
    if words:
        font(words, 12)  # a missing font is an error now, and not after the first level
    window = Window(settings)
    show(Text("Deal {seed}. Click two equal tiles that a line with at most two turns can join.", seed=seed))
    show(Text("F2 deals again. Close the window to stop."))
    try:
        while window.step():
            pass
    finally:
        window.close()
    verdict = window.verdict
    show(
        Text(
            "Levels won: {levels}. Tiles left: {tiles}.", levels=verdict.levels_won, tiles=verdict.tiles_left
        )
    )
    if settings.behaviour.wording:
        show(Text("Traps pressed: {count}.", count=verdict.trap_clicks))
