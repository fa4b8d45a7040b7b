"""Choosing the looks that make a skin read a picture as it should."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.pixels import Picture
from bot.skins.cells import SIDE, cells_of, cut_look, faces, soft_cells, standard
from bot.skins.fit import fit_on
from bot.skins.known import MIN_TOLERANCE, match_cells
from bot.skins.likeness import nearest
from bot.skins.quarry import Quarry
from bot.skins.skin import Skin
from bot.vision.grid import Grid

ROUNDS = 12  # of reading the picture back and adding looks for the cells that came out wrong
SAME_CELL = 3.0  # grey levels: a look this near to a cell was cut from it, or from its double


def with_looks(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    """A skin that reads these cells as this board, which is in the skin's numbers.

    Looks that the board contradicts are dropped. Cells that are WALL are sorted into kinds of wall.
    """
    skin = _without_contradictions(skin, picture, grid, board)
    for kind, cells in board.kinds().items():
        if kind not in skin.art.kinds:
            skin = _with_look(skin, kind, picture, grid, _typical(picture, grid, cells))
    for _ in range(ROUNDS if skin.art.kinds else 0):
        lessons = _lessons(skin, picture, grid, board)
        if not lessons:
            break
        for value, cells in lessons.items():
            if value == WALL:
                value, skin = skin.next_kind, replace(skin, walls=skin.walls | {skin.next_kind})
            skin = _with_look(skin, value, picture, grid, _typical(picture, grid, cells))
    return skin


def _typical(picture: Picture, grid: Grid, cells: Sequence[Cell]) -> Cell:
    """The cell that is most like the others, and so not selected or under the pointer."""
    cells = cells[:12]
    looks = [cut_look(picture, grid, cell, grid.pitch) for cell in cells]
    flat = faces(soft_cells(standard(looks))).reshape(len(cells), -1)
    return cells[int(np.abs(flat[:, None] - flat).sum(axis=(1, 2)).argmin())]


def _with_look(skin: Skin, kind: int, picture: Picture, grid: Grid, cell: Cell) -> Skin:
    art, look = skin.art, cut_look(picture, grid, cell, skin.pitch or grid.pitch)
    if kind == EMPTY:
        return replace(skin, art=replace(art, empties=(*art.empties, look)))
    return replace(skin, art=replace(art, kinds={**art.kinds, kind: (*art.kinds.get(kind, ()), look)}))


def _lessons(skin: Skin, picture: Picture, grid: Grid, board: Board) -> dict[int, list[Cell]]:
    """The cells that the skin reads wrongly or in doubt, by what they are."""
    seen = fit_on(picture, Quarry(skin), grid).reading.board
    matches = match_cells(picture, Quarry(skin), grid)
    lessons: dict[int, list[Cell]] = {}
    for index, (cell, value) in enumerate(board.items()):
        shaky = value != EMPTY and matches.kinds[index] == UNKNOWN
        new = matches.distances[index] > SAME_CELL
        if value != UNKNOWN and new and (shaky or seen[cell] != value):
            lessons.setdefault(value, []).append(cell)
    return lessons


def _without_contradictions(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    """Drop each look whose very likeness the board has as something else, and nowhere as its own kind."""
    if not skin.art.kinds:
        return skin
    cells = cells_of(picture, grid).reshape(-1, SIDE, SIDE, 3)
    values = np.ravel(board.cells)
    pictures, look_kinds = Quarry(skin).with_empties()
    near = nearest(soft_cells(pictures), cells)
    taught = values[near.looks[:, 0]]
    own = np.where(np.isin(look_kinds, list(skin.walls)), WALL, look_kinds)
    stands = iter((near.distances[:, 0] > MIN_TOLERANCE) | (taught == UNKNOWN) | (taught == own))
    kinds = {kind: tuple(look for look in looks if next(stands)) for kind, looks in skin.art.kinds.items()}
    gone = {kind for kind, looks in kinds.items() if not looks} - set(values.tolist())
    return replace(
        skin,
        walls=skin.walls - gone,
        groups=tuple(group - gone for group in skin.groups if len(group - gone) > 1),
        art=replace(
            skin.art,
            kinds={kind: looks for kind, looks in kinds.items() if looks},
            empties=tuple(look for look in skin.art.empties if next(stands)),
        ),
    )
