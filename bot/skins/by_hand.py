"""Grids that a person gives, which are a few pixels out and overrule what a skin believed."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import WALL, Cell
from bot.pixels import Box, Picture
from bot.skins.calibration import aligned
from bot.skins.reader import in_skin_numbers, read_on, search
from bot.skins.skin import MAX_PITCH, MAX_SIDE, MIN_PITCH, Skin
from bot.vision.cells import cut_cells
from bot.vision.grid import Grid
from bot.vision.known import MIN_REACH
from bot.vision.reader import read_grid, refine_pitch
from bot.vision.reading import Reading
from bot.vision.templates import SIDE, TemplateSet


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
    grid = Grid((box.left + dx / 2, box.top + dy / 2), (dx, dy), rows, cols)
    if max(abs(box.left), abs(box.top)) > max(picture.shape) or grid.within(picture) != grid:
        raise BadInput(Text("The grid reaches outside the picture. Check its corners."))
    return grid


def read_by_hand(picture: Picture, skin: Skin, grid: Grid) -> tuple[Skin, Reading]:
    """The board on this grid, in the skin's numbers, and the skin less all that the grid contradicts."""
    grid = refine_pitch(picture, grid)
    skin = replace(skin, rows=grid.rows, cols=grid.cols, art=replace(skin.art, surround=None))
    if own := search(picture, skin):
        if grid.offset_of(own.reading.grid) and (
            found := read_on(picture, skin, aligned(skin, picture, grid))
        ):
            return skin, found.reading
        skin = skin.without_tiles()  # its templates were cut along a wrong grid
    return skin, in_skin_numbers(read_grid(picture, grid), skin, None)


def doubles_of(picture: Picture, grid: Grid, cells: Collection[Cell]) -> list[Cell]:
    """The cells that no skin could tell from one of these."""
    models = TemplateSet.of((WALL, patch[None]) for patch in cut_cells(picture, grid, SIDE, list(cells)))
    distances = models.distances(cut_cells(picture, grid, SIDE)).min(axis=1)
    return [divmod(index, grid.cols) for index, distance in enumerate(distances) if distance <= MIN_REACH]
