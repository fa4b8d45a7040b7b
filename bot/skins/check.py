"""Checking a skin by reading back a picture that it was made from."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from bot.errors import NoBoard
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Cell
from bot.pixels import Box, Picture, whole
from bot.skins.cells import cell_at
from bot.skins.reader import read_with_skin, value_at
from bot.skins.skin import Skin
from bot.vision.image_io import save_picture
from bot.vision.overlay import draw_reading
from bot.vision.reading import Doubt, Reading


@dataclass(frozen=True)
class Check:
    reading: Reading  # with a doubt for the cells that came out otherwise than they were taught
    exact: bool


def check_skin(skin: Skin, picture: Picture, expected: Reading, region: Box | None = None) -> Check:
    try:
        seen = read_with_skin(picture, skin, region)
    except NoBoard:
        return Check(
            replace(expected, doubts=(Doubt(Text("The skin does not find this board again.")),)), False
        )
    if wrong := _misread(expected, seen):
        doubt = Doubt(Text("The skin reads some cells otherwise than it was taught."), tuple(wrong))
        return Check(replace(expected, doubts=(doubt,)), False)
    return Check(seen, True)


def save_preview(path: Path, picture: Picture, reading: Reading) -> None:
    """Only the board is shown, as the rest of the screen may be private."""
    box = reading.grid.box.grown(*(round(size / 4) for size in reading.grid.pitch)).within(whole(picture))
    save_picture(path, box.cut(draw_reading(picture, reading)))


def _misread(expected: Reading, seen: Reading) -> list[Cell]:
    """The cells of `expected` that `seen` has otherwise, whatever numbers it gives the kinds."""
    values = {cell: value_at(seen, expected.grid.center(cell)) for cell, _ in expected.board.items()}
    votes = Counter(
        (kind, values[cell]) for cell, kind in expected.board.items() if min(kind, values[cell]) > 0
    )
    numbers = {EMPTY: EMPTY, WALL: WALL}
    for (kind, value), _ in votes.most_common():
        if kind not in numbers and value not in numbers.values():
            numbers[kind] = value
    wrong = [
        cell for cell, kind in expected.board.items() if kind != UNKNOWN and numbers.get(kind) != values[cell]
    ]
    places = (seen.grid.center(cell) for cell, value in seen.board.items() if value != EMPTY)
    return wrong + [cell for place in places if (cell := cell_at(expected.grid, place)) not in expected.board]
