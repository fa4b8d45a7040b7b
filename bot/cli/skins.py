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
    typer.Option(
        metavar="NAME FILE.zip",
        help=say(Text("Copy a skin into a zip file or a folder, to give to someone.")),
    ),
]
Add = Annotated[
    str | None,
    typer.Option(metavar="FILE.zip", help=say(Text("Copy the skin in a zip file or a folder to your own."))),
]
Rename = Annotated[
    tuple[str, str] | None, typer.Option(metavar="OLD NEW", help=say(Text("Give a skin another name.")))
]
Remove = Annotated[
    str | None, typer.Option(metavar="NAME", help=say(Text("Delete a skin. --restore brings it back.")))
]
Restore = Annotated[str | None, typer.Option(metavar="NAME", help=say(Text("Bring back a deleted skin.")))]


def skins(
    export: Export = None,
    add: Add = None,
    rename: Rename = None,
    remove: Remove = None,
    restore: Restore = None,
    as_json: Json = False,
) -> None:
    from bot.skins.manage import remove_skin, rename_skin, restore_skin
    from bot.skins.sharing import add_skin, export_skin
    from bot.skins.store import find_skin, list_skins

    if sum(flag is not None for flag in (export, add, rename, remove, restore)) > 1:
        raise BadInput(Text("Give only one of --export, --add, --rename, --remove and --restore."))
    if export:
        changed = export_skin(find_skin(export[0]), export[1])
        message = Text("Saved {path}.", path=export[1] if export[1].is_file() else changed.profile)
    elif add is not None:
        changed = add_skin(add)
        message = Text("Saved {path}.", path=changed.profile)
    elif rename:
        changed = rename_skin(*rename)
        message = Text("Saved {path}.", path=changed.profile)
    elif remove is not None:
        changed = remove_skin(remove)
        message = Text('Deleted. To undo that, run llk skins --restore "{name}".', name=changed.name)
    elif restore is not None:
        changed = restore_skin(restore)
        message = Text("Saved {path}.", path=changed.profile)
    else:
        changed = None
        message = Text("Your own skins are in {path}. Make one with llk calibrate NAME.", path=user_home())
    entries = [_entry(stored, as_json) for stored in ([changed] if changed else list_skins())]
    if as_json:
        show_json({"skins": entries, "folder": str(user_home())})
    else:
        show(message)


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
        "steps": len(skin.steps),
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
    if skin.steps:
        facts.append(Text("{count} steps", count=len(skin.steps)))
    if skin.window:
        facts.append(Text("window {title!r}", title=skin.window))
    return [*facts, Text("shipped")] if stored.shipped else facts
