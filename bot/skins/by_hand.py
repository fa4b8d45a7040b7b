"""Grids that a person gives, which are a few pixels out and overrule what a skin believed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import Cell
from bot.pixels import Box, Picture
from bot.skins.calibration import aligned
from bot.skins.cells import SIDE, cells_of, contrasts, cut_look, faces
from bot.skins.field import is_inside
from bot.skins.fit import find_skin_grid, fit_on
from bot.skins.known import MIN_TOLERANCE
from bot.skins.likeness import nearest
from bot.skins.quarry import Quarry
from bot.skins.reader import renumbered
from bot.skins.skin import MAX_PITCH, MAX_SIDE, MIN_PITCH, Art, Skin
from bot.vision.grid import Grid
from bot.vision.reader import read_grid
from bot.vision.reading import Reading

PITCH_ERROR, PLACE_ERROR = 0.04, 0.2  # of a cell: how far out a careful hand may be
CENTRAL, SAMPLED = 20, 6  # of the cells nearest the middle, the boldest are looked for


def grid_in(box: Box, rows: int, cols: int, picture: Picture) -> Grid:
    """The grid that fills this outline."""
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise BadInput(Text("A grid has from 1 to {limit} rows and columns.", limit=MAX_SIDE))
    if not (
        MIN_PITCH * cols <= box.width <= MAX_PITCH * cols
        and MIN_PITCH * rows <= box.height <= MAX_PITCH * rows
    ):
        raise BadInput(
            Text(
                "A cell is from {low} to {high} pixels on each side. Check the corners, rows and columns.",
                low=MIN_PITCH,
                high=MAX_PITCH,
            )
        )
    dx, dy = box.width / cols, box.height / rows
    near = max(abs(box.left), abs(box.top)) <= max(picture.shape)
    if not (
        near and is_inside(grid := Grid((box.left + dx / 2, box.top + dy / 2), (dx, dy), rows, cols), picture)
    ):
        raise BadInput(Text("The grid reaches outside the picture. Check its corners."))
    return grid


def read_by_hand(picture: Picture, skin: Skin, grid: Grid) -> tuple[Skin, Reading]:
    """The board on this grid, in the skin's numbers, and the skin less all that the grid contradicts."""
    grid = _snapped(picture, grid)
    skin = replace(skin, rows=grid.rows, cols=grid.cols, art=replace(skin.art, surround=None))
    own = find_skin_grid(picture, skin)
    if own and _same_lattice(own, grid):
        return skin, fit_on(picture, Quarry(skin), aligned(skin, picture, grid)).reading
    if own:  # its looks were cut along a wrong grid
        skin = skin.without_tiles()
    return skin, renumbered(read_grid(picture, grid), skin)


def doubles_of(picture: Picture, grid: Grid, cells: Collection[Cell]) -> list[Cell]:
    """The cells that no skin could tell from one of these."""
    every = cells_of(picture, grid)
    near = nearest(every.reshape(-1, SIDE, SIDE, 3), np.stack([every[cell] for cell in cells]))
    return [
        divmod(index, grid.cols) for index in np.flatnonzero(near.distances[:, 0] <= MIN_TOLERANCE).tolist()
    ]


def _snapped(picture: Picture, grid: Grid) -> Grid:
    """The grid, about the same middle, with the exact pitch at which its tiles' twins stand."""
    middle = np.array([grid.rows - 1, grid.cols - 1]) / 2
    boldness = contrasts(faces(cells_of(picture, grid).reshape(-1, SIDE, SIDE, 3))).reshape(grid.rows, -1)
    drawn = np.argwhere(boldness > boldness.max() / 3)
    central = sorted(map(tuple, drawn), key=lambda cell: float(np.hypot(*(cell - middle))))[:CENTRAL]
    cells = sorted(central, key=lambda cell: -boldness[cell])[:SAMPLED]
    looks = {kind: (cut_look(picture, grid, cell, grid.pitch),) for kind, cell in enumerate(cells, 1)}
    found = find_skin_grid(picture, Skin("", pitch=grid.pitch, art=Art(looks)), min(grid.pitch))
    if not found or not np.allclose(found.pitch, grid.pitch, rtol=PITCH_ERROR):
        return grid
    dx, dy = (np.array(grid.pitch) - found.pitch) * middle[::-1]
    return replace(grid.moved(float(dx), float(dy)), pitch=found.pitch)


def _same_lattice(one: Grid, other: Grid) -> bool:
    steps = (np.array(one.center((one.rows // 2, one.cols // 2))) - other.first_center) / other.pitch
    in_step = np.abs(steps - steps.round()).max() < PLACE_ERROR
    return bool(in_step and np.allclose(one.pitch, other.pitch, rtol=PITCH_ERROR))
