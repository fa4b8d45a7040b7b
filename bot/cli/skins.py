"""`llk skins`: list the stored skins, and pass them between people."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Json
from bot.cli.output import show, show_json, warn
from bot.errors import BadInput
from bot.files import user_home
from bot.language import Text, say

if TYPE_CHECKING:
    from bot.skins.skin import Skin
    from bot.skins.store import StoredSkin

Export = Annotated[
    tuple[str, Path] | None,
    typer.Option(metavar="NAME FOLDER", help=say(Text("Copy a skin into a folder, to give to someone."))),
]
Add = Annotated[
    str | None, typer.Option(metavar="FOLDER", help=say(Text("Copy the skin in a folder to your own.")))
]


def skins(export: Export = None, add: Add = None, as_json: Json = False) -> None:
    from bot.skins.store import find_skin, list_skins

    if export and add:
        raise BadInput(Text("Give --export or --add, not both."))
    if export:
        listed = [find_skin(export[0]).copy_to(export[1])]
    elif add is not None:
        listed = [find_skin(add).copy_to(user_home())]
    else:
        listed = list_skins()
    entries = [_entry(stored, as_json) for stored in listed]
    if as_json:
        show_json({"skins": entries, "folder": str(user_home())})
    elif export or add:
        show(Text("Saved {path}.", path=listed[0].profile))
    else:
        show(Text("Your own skins are in {path}. Make one with llk calibrate NAME.", path=user_home()))


def describe(stored: StoredSkin, skin: Skin) -> dict[str, object]:
    """A skin as JSON has it."""
    return {
        "name": skin.name,
        "shipped": stored.shipped,
        "profile": str(stored.profile),
        "window": skin.window,
        "rows": skin.rows,
        "cols": skin.cols,
        "kinds": len(skin.tile_kinds),
        "walls": len(skin.walls),
        "buttons": list(skin.buttons),
    }


def _entry(stored: StoredSkin, as_json: bool) -> dict[str, object]:
    from rich.cells import cell_len

    try:
        skin = stored.load()
    except BadInput as error:
        warn(error.message)
        return {
            "name": stored.name,
            "shipped": stored.shipped,
            "profile": str(stored.profile),
            "error": error.message,
        }
    if not as_json:
        name = skin.name + " " * (20 - cell_len(skin.name))
        show(f"{name}  " + ", ".join(map(say, _facts(stored, skin))))
    return describe(stored, skin)


def _facts(stored: StoredSkin, skin: Skin) -> list[Text]:
    facts = [Text("{count} kinds", count=len(skin.tile_kinds)) if skin.art.kinds else Text("no pictures")]
    if skin.rows and skin.cols:
        facts.append(Text("{rows} rows by {cols} columns", rows=skin.rows, cols=skin.cols))
    if skin.buttons:
        facts.append(Text("buttons: {names}", names=" ".join(skin.buttons)))
    if skin.window:
        facts.append(Text("window {title!r}", title=skin.window))
    return [*facts, Text("shipped")] if stored.shipped else facts
