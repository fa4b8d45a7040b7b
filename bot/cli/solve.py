"""`llk solve`: the moves that clear a board, for a person or a program to follow."""

from __future__ import annotations

import mimetypes
import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Borders, Clipboard, Json, Region, Shift, Skin, check_source, parse_region
from bot.cli.output import show, show_json, warn
from bot.errors import BadInput, check_seconds
from bot.files import read_bytes
from bot.language import Text, say
from bot.language.numbers import cell_names
from bot.matcher.board import UNKNOWN, Cell
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.search import Plan, Search
from bot.matcher.table_parser import split_words
from bot.matcher.text import NamedBoard, parse_board
from bot.pixels import MAX_PICTURE_PIXELS

if TYPE_CHECKING:
    from bot.pixels import Box, Picture
    from bot.skins import skin as skins
    from bot.skins.still import Still
    from bot.vision.reading import Reading

Source = Annotated[
    Path | None,
    typer.Argument(
        metavar="BOARD.txt|IMAGE", help=say(Text("Board text, a screenshot, or - for standard input."))
    ),
]
Groups = Annotated[
    list[str] | None,
    typer.Option(
        "--group", metavar="A,B,...", help=say(Text("Unlike kinds that match each other. May be repeated."))
    ),
]
Budget = Annotated[float, typer.Option(metavar="SECONDS", help=say(Text("How long to search at most.")))]
Seed = Annotated[int, typer.Option(metavar="N", help=say(Text("Another seed searches in another order.")))]
Overlay = Annotated[
    Path | None,
    typer.Option(metavar="OUT.png", help=say(Text("Save the screenshot with the moves numbered on it."))),
]

Steps = Annotated[
    Path | None,
    typer.Option(metavar="OUT.html", help=say(Text("Save a page that shows one move at a time."))),
]


Walls = Annotated[
    bool,
    typer.Option("--walls/--no-walls", help=say(Text("Whether a kind that is unlike the rest is walls."))),
]


def solve(
    source: Source = None,
    clipboard: Clipboard = False,
    skin: Skin = None,
    shift: Shift = None,
    border: Borders = None,
    groups: Groups = None,
    budget: Budget = 5,
    seed: Seed = 0,
    region: Region = None,
    walls: Walls = True,
    overlay: Overlay = None,
    steps: Steps = None,
    as_json: Json = False,
) -> None:
    check_seconds("--budget", budget)
    check_source(source, clipboard)
    if overlay:
        from bot.vision.image_io import check_picture_output

        check_picture_output(overlay, source)
    data, box = _read(source) if source else b"", parse_region(region)
    used = _load_skin(skin)
    shot = _screenshot(data, str(source), used, box) if source else _pasted(used, box)
    used = shot.skin if shot else used
    if not shot and (overlay or box or steps):
        raise BadInput(Text("--overlay, --steps and --region need a screenshot, not board text."))
    stones = shot.walls if shot and walls else frozenset()
    reading = shot and shot.with_walls(stones)
    named = NamedBoard.by_number(reading.board) if reading else parse_board(data)
    rules = _rules(used, shift, border, _groups(groups or [], named))
    doubts = [doubt.message for doubt in shot.reading.doubts] if shot else []
    odd = [cells for cells in rules.families(named.board) if len(cells) % 2]

    started = time.perf_counter()
    search = Search(named.board, rules, seed)
    plan = search.run(until=lambda: time.perf_counter() - started >= budget)
    seconds = time.perf_counter() - started

    if shot and reading:
        _save(shot.picture, reading, rules, plan, overlay, steps)
    if as_json:
        kinds = [{"kind": _name(named, cells), "cells": cells} for cells in odd]
        effort = {"seconds": round(seconds, 4), "positions": search.positions}
        show_json(
            {
                **describe(plan),
                **effort,
                "odd": kinds,
                "doubts": doubts,
                "walls": sorted(stones),
                "skin": used and used.name,
            }
        )
    else:
        _show_moves(named, plan, search.origins())
        show(_verdict(plan, search.done))
    if used and skin is None and not as_json:
        warn(Text("Recognised the skin {name}.", name=used.name))
    for kind in stones:
        warn(
            Text(
                "Kind {kind} is unlike the rest, and is taken for walls. If it is not, give --no-walls.",
                kind=kind,
            )
        )
    for note in (*doubts, *_notes(named, odd)):
        warn(note)
    if plan.status != "solved":
        raise typer.Exit(1)


def describe(plan: Plan) -> dict[str, object]:
    """A plan as JSON has it."""
    moves = [{"a": move.a, "b": move.b, "path": move.path} for move in plan.moves]
    return {"status": plan.status, "moves": moves, "tiles_left": plan.tiles_left}


def _read(source: Path) -> bytes:
    limit = 5 * MAX_PICTURE_PIXELS  # more than the largest picture takes, uncompressed
    if str(source) != "-":
        return read_bytes(source, limit)
    if sys.stdin is None:
        raise BadInput(Text("There is no standard input. Name a file."))
    return sys.stdin.buffer.read(limit)


def _load_skin(name: str | None) -> skins.Skin | None:
    if name is None:
        return None
    from bot.skins.store import load_skin

    return load_skin(name)


def _rules(
    skin: skins.Skin | None, shift: str | None, border: bool | None, groups: tuple[frozenset[int], ...]
) -> Rules:
    """What the flags say, else what the skin says of its first level."""
    if skin:
        stated = skin.rules_for(1, shift, border)
        shift, border, groups = stated.shift, stated.border, groups or skin.groups
    return Rules(shift or "none", Border.NONE if border is False else Border.ALL, groups)


def _screenshot(data: bytes, name: str, skin: skins.Skin | None, region: Box | None) -> Still | None:
    if b"\0" not in data[:1024]:  # every picture format has one, and text should not wait for OpenCV to load
        return None
    from bot.skins.still import read_still
    from bot.vision.image_io import NoPicture, decode_picture

    try:
        picture = decode_picture(data, name)
    except NoPicture:
        if (mimetypes.guess_type(name)[0] or "").startswith("image/"):
            raise
        return None  # it may be UTF-16
    return read_still(picture, skin, region, warn)


def _pasted(skin: skins.Skin | None, region: Box | None) -> Still:
    from bot.skins.still import read_still
    from bot.vision.clipboard import clipboard_picture

    return read_still(clipboard_picture(), skin, region, warn)


def _save(
    picture: Picture, reading: Reading, rules: Rules, plan: Plan, overlay: Path | None, page: Path | None
) -> None:
    from bot.steps.page import save_page
    from bot.steps.solution import Solution
    from bot.vision.image_io import save_picture
    from bot.vision.overlay import draw_moves

    solution = Solution(picture, reading, rules, plan)
    if page:
        save_page(page, solution)
    if overlay:
        save_picture(overlay, draw_moves(picture, reading.grid, plan.moves, solution.pairs))


def _groups(texts: list[str], named: NamedBoard) -> tuple[frozenset[int], ...]:
    kinds = {name: kind for kind, name in named.names.items()}
    groups = []
    for text in texts:
        words = [word for word in split_words(text) if word]
        if len(words) < 2:
            raise BadInput(Text("--group takes two kinds or more, such as --group 35,36."))
        for word in words:
            if word not in kinds:  # it may have been played already
                warn(Text("--group names {kind!r}, which is not on the board.", kind=word))
        groups.append(frozenset(kinds[word] for word in words if word in kinds))
    return tuple(groups)


def _show_moves(named: NamedBoard, plan: Plan, origins: list[list[Cell]]) -> None:
    if plan.moves:
        show(Text("Cells are (row, column), from (1, 1) at the top left, as they stand at each move."))
    digits = len(str(len(plan.moves)))
    for number, (move, dealt_at) in enumerate(zip(plan.moves, origins, strict=True), 1):
        corners = say(Text("by way of {cells}", cells=cell_names(*move.path[1:-1]))) if move.path[2:] else ""
        pair = f"{cell_names(move.a):8} - {cell_names(move.b):8}"
        show(f"{number:>{digits}}. {pair}  [{_name(named, dealt_at)}]  {corners}".rstrip())


def _verdict(plan: Plan, done: bool) -> Text:
    if plan.status == "solved":
        return Text("Solved. Moves: {moves}.", moves=len(plan.moves))
    if not done:
        return Text(
            "Time ran out. Tiles left by the best line found: {left}. A larger --budget may do better.",
            left=plan.tiles_left,
        )
    if plan.status == "unsolvable":
        return Text("This board cannot be cleared. Fewest tiles left: {left}.", left=plan.tiles_left)
    return Text("No line does better without the unknown cells. Tiles left: {left}.", left=plan.tiles_left)


def _notes(named: NamedBoard, odd: list[list[Cell]]) -> list[Text]:
    notes = [Text("Took {line!r} for a title.", line=title) for title in named.titles]
    notes += [
        Text(
            "Kind {kind!r} has an odd count, {count}, so one tile must stay. Check {cells}.",
            kind=_name(named, cells),
            count=len(cells),
            cells=cell_names(*cells),
        )
        for cells in odd
    ]
    if unknown := [cell for cell, value in named.board.items() if value == UNKNOWN]:
        notes.append(Text("Unknown cells are never chosen, and stay: {cells}.", cells=cell_names(*unknown)))
    return notes


def _name(named: NamedBoard, cells: list[Cell]) -> str:
    """The word for what these cells hold. Those of a group may hold several kinds."""
    return "/".join(dict.fromkeys(named.names[named.board[cell]] for cell in cells))
