"""Find and read the board in a picture of any game."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.pixels import Box, Picture, whole
from bot.vision.field import Field
from bot.vision.grid import Grid
from bot.vision.reading import Doubt, Reading
from bot.vision.search import find_board
from bot.vision.survey import Survey
from bot.vision.twins import find_twins

FEW_TILES = 8  # with fewer, every pair may by chance lie an even number of cells apart


def read_board(picture: Picture, region: Box | None = None) -> Reading:
    """The tight outline of the board's tiles, in the whole picture's pixels. Raises NoBoard."""
    area = whole(picture) if region is None else _inside(region, picture)
    found = find_board(area.cut(picture))
    if found is None:
        raise NoBoard(
            Text("No board was found. Show all of the game's tiles, or point to them with --region.")
        )
    survey = Survey.of(found.field, found.twins, found.field.outline(found.twins.cells, margin=2))
    reading = survey.reading(found.field.outline(survey.tiles))
    doubts = reading.doubts
    if reading.board.tile_count < FEW_TILES:
        doubts += (Doubt(Text("Too few tiles are left to be sure of the grid.")),)
    return Reading(reading.grid.moved(area.left, area.top), reading.board, doubts)


def read_grid(picture: Picture, grid: Grid) -> Reading:
    """What each cell of a known grid holds. With no twins in it, every cell is empty."""
    field = Field.cut(picture, grid.part(-1, -1, grid.rows + 2, grid.cols + 2))
    inside = np.pad(np.ones((grid.rows, grid.cols), bool), 1).ravel()
    survey = Survey.of(field, find_twins(field, inside), inside)
    return replace(survey.reading(inside), grid=grid)


def _inside(region: Box, picture: Picture) -> Box:
    area = region.within(whole(picture))
    if not area.width or not area.height:
        height, width = picture.shape[:2]
        raise BadInput(
            Text(
                "The region lies outside the picture, which is {width} x {height} pixels. Check X,Y,W,H.",
                width=width,
                height=height,
            )
        )
    return area
