"""Find and read the board in a picture of any game."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.pixels import Box, Picture, whole
from bot.vision.field import Field
from bot.vision.grid import Grid
from bot.vision.pitch import MIN_PITCH, find_pitches
from bot.vision.reading import Doubt, Reading
from bot.vision.repeats import find_repeats
from bot.vision.search import find_board, shrink_for
from bot.vision.survey import Survey
from bot.vision.twins import find_twins

PITCH_ERROR = 0.02  # the most that a given grid is corrected by
FEW_TILES = 8  # with fewer, every pair may by chance lie an even number of cells apart


def read_board(picture: Picture, region: Box | None = None) -> Reading:
    """The tight outline of the board's tiles, in the whole picture's pixels. Raises NoBoard."""
    area = area_of(picture, region)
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
    field = Field.cut(picture, _trued(picture, grid).part(-1, -1, grid.rows + 2, grid.cols + 2))
    inside = np.pad(np.ones((grid.rows, grid.cols), bool), 1).ravel()
    survey = Survey.of(field, find_twins(field, inside), inside)
    return replace(survey.reading(inside), grid=grid)


def _trued(picture: Picture, grid: Grid) -> Grid:
    """The grid with its pitch taken from the picture. A pixel's error at a corner is enough to part twins."""
    part = grid.box.within(whole(picture)).cut(picture)
    if min(part.shape[:2]) < MIN_PITCH:
        return grid
    pitch = next(
        (pitch for pitch, _ in find_pitches(find_repeats(part, shrink_for(part)))), np.array(grid.pitch)
    )
    if not np.allclose(pitch, grid.pitch, rtol=PITCH_ERROR):
        return grid
    dx, dy = ((grid.pitch - pitch) * (grid.cols - 1, grid.rows - 1) / 2).tolist()
    return replace(grid.moved(dx, dy), pitch=(float(pitch[0]), float(pitch[1])))


def area_of(picture: Picture, region: Box | None) -> Box:
    """The part of the picture to read."""
    area = (region or whole(picture)).within(whole(picture))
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
