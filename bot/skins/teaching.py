"""Choosing the templates that make a skin read a picture as it should."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Cell
from bot.pixels import Picture
from bot.skins.reader import read_on
from bot.skins.skin import Skin
from bot.vision.cells import cut_cells, straighten
from bot.vision.grid import Grid
from bot.vision.reader import MIN_REACH, match_stored
from bot.vision.reading import Reading
from bot.vision.templates import SIDE, TemplateSet

ROUNDS = 12  # of reading the picture back and adding templates for the cells that came out wrong
SAME_CELL = 2.0  # grey levels: a template this near to a cell was cut from it, or from its double


def with_templates(skin: Skin, picture: Picture, reading: Reading) -> Skin:
    """A skin that gives this reading, which is in the skin's numbers.

    Templates that it contradicts are dropped. Cells that are WALL are sorted into kinds of wall.
    """
    skin = _without_contradictions(skin, picture, reading)
    for kind, cells in reading.board.kinds().items():
        if kind not in skin.art.kinds:
            skin = _with_template(skin, kind, picture, reading.grid, cells)
    for _ in range(ROUNDS if skin.art.kinds else 0):
        if not (mistakes := _mistakes(skin, picture, reading)):
            break
        for value, cells in mistakes.items():
            if value == WALL:
                value, skin = skin.next_kind, replace(skin, walls=skin.walls | {skin.next_kind})
            skin = _with_template(skin, value, picture, reading.grid, cells)
    return skin


def _with_template(skin: Skin, kind: int, picture: Picture, grid: Grid, cells: Sequence[Cell]) -> Skin:
    """The template is the cell that is most like the others, and so not selected or under the pointer."""
    patches = cut_cells(picture, grid, SIDE, cells[:12])
    typical = cells[int(np.abs(patches[:, None] - patches).sum(axis=(1, 2, 3, 4)).argmin())]
    art, (width, height) = skin.art, map(round, skin.pitch or grid.pitch)
    template = straighten(picture, grid.part(*typical, 1, 1), (width, height), soft=False)
    if kind == EMPTY:
        return replace(skin, art=replace(art, empties=(*art.empties, template)))
    return replace(skin, art=replace(art, kinds={**art.kinds, kind: (*art.kinds.get(kind, ()), template)}))


def _mistakes(skin: Skin, picture: Picture, reading: Reading) -> dict[int, list[Cell]]:
    """The cells that the skin reads wrongly or has no template for, by what they are."""
    found = read_on(picture, skin, reading.grid)
    matches = match_stored(picture, reading.grid, skin.art.templates)[0]
    mistakes: dict[int, list[Cell]] = {}
    for (cell, value), match in zip(reading.board.items(), matches, strict=True):
        wrong = (value != EMPTY and not match.kinds) or (found and found.reading.board[cell] != value)
        if wrong and value != UNKNOWN and match.distance > SAME_CELL:
            mistakes.setdefault(value, []).append(cell)
    return mistakes


def _without_contradictions(skin: Skin, picture: Picture, reading: Reading) -> Skin:
    """Drop each template whose nearest cell looks just like it, but is something else in the reading."""
    if not skin.art.kinds:
        return skin
    templates, values = (
        TemplateSet.load(skin.art.templates, reading.grid.pitch),
        np.ravel(reading.board.cells),
    )
    distances = templates.distances(cut_cells(picture, reading.grid, SIDE))
    taught, own = (
        values[distances.argmin(axis=0)],
        np.where(np.isin(templates.kinds, list(skin.walls)), WALL, templates.kinds),
    )
    stands = iter((distances.min(axis=0) > MIN_REACH) | (taught == UNKNOWN) | (taught == own))
    kinds = {
        kind: tuple(each for each in pictures if next(stands)) for kind, pictures in skin.art.kinds.items()
    }
    empties = tuple(each for each in skin.art.empties if next(stands))
    gone = {kind for kind, pictures in kinds.items() if not pictures} - set(values.tolist())
    return replace(
        skin,
        walls=skin.walls - gone,
        groups=tuple(group - gone for group in skin.groups if len(group - gone) > 1),
        art=replace(skin.art, kinds={kind: each for kind, each in kinds.items() if each}, empties=empties),
    )
