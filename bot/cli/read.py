"""`llk read`: the board in a screenshot."""

from __future__ import annotations

import time
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Clipboard, Json, Region, Skin, check_source, parse_region
from bot.cli.output import show, show_json, warn
from bot.language import Text, say
from bot.matcher.text import format_board

if TYPE_CHECKING:
    from bot.skins.still import Still
    from bot.vision.reading import Reading

Image = Annotated[Path | None, typer.Argument(metavar="IMAGE", help=say(Text("A screenshot of the game.")))]
Overlay = Annotated[
    Path | None,
    typer.Option(metavar="OUT.png", help=say(Text("Save a picture of what was seen: grid, kinds, doubts."))),
]


def read(
    image: Image = None,
    clipboard: Clipboard = False,
    skin: Skin = None,
    region: Region = None,
    overlay: Overlay = None,
    as_json: Json = False,
) -> None:
    from bot.skins.still import STRAIGHTENED, read_still
    from bot.skins.store import load_skin
    from bot.vision.clipboard import clipboard_picture
    from bot.vision.image_io import check_picture_output, load_picture, save_picture
    from bot.vision.overlay import draw_reading

    check_source(image, clipboard)
    if overlay:
        check_picture_output(overlay, image)
    box = parse_region(region)
    chosen = None if skin is None else load_skin(skin)
    picture = load_picture(image) if image else clipboard_picture()
    started = time.perf_counter()
    still = read_still(picture, chosen, box, warn)
    reading, used = still.reading, still.skin
    seconds = time.perf_counter() - started
    if overlay:
        save_picture(overlay, draw_reading(still.picture, reading))
    if as_json:
        show_json({**_describe_still(still), "skin": used and used.name, "seconds": round(seconds, 3)})
        return
    show(format_board(reading.board))
    if used and not chosen:
        warn(Text("Recognised the skin {name}.", name=used.name))
    if still.to_original is not None:
        warn(STRAIGHTENED)
    for kind in still.walls:
        warn(Text("Kind {kind} looks like walls. If it is, write # for it.", kind=kind))
    for doubt in reading.doubts:
        warn(doubt.message)


def describe(reading: Reading) -> dict[str, object]:
    """A reading as JSON has it."""
    return {
        "board": reading.board.to_lists(),
        "first_center": [round(value, 2) for value in reading.grid.first_center],
        "pitch": [round(value, 3) for value in reading.grid.pitch],
        "sure": reading.sure,
        "doubts": [doubt.message for doubt in reading.doubts],
    }


def _describe_still(still: Still) -> dict[str, object]:
    """In a tilted picture the pitch does not lead from cell to cell, so the corner cells are given too."""
    grid = still.reading.grid
    cells = product((0, grid.rows - 1), (0, grid.cols - 1))
    corners = [[round(value, 2) for value in still.center(cell)] for cell in cells]
    return describe(still.reading) | {
        "first_center": corners[0],
        "corners": corners,
        "walls": sorted(still.walls),
    }
