"""Find and read the board in a picture of any game."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN
from bot.pixels import Box, Picture, whole
from bot.vision.cells import CellTable, cut_cells
from bot.vision.classify import partly_shown
from bot.vision.detect.by_repeats import find_board, shrink_for
from bot.vision.detect.pitch import MIN_PITCH, find_pitches
from bot.vision.detect.repeats import find_repeats
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Doubt, Reading
from bot.vision.survey import FEW_TILES, Survey
from bot.vision.templates import SIDE, TemplateSet
from bot.vision.twins import find_twins

MOST_OVERLAID = 6  # cells; more lie under a dialog


def read_board(picture: Picture, region: Box | None = None) -> Reading:
    """The tight outline of the board's tiles, in the whole picture's pixels. Raises NoBoard."""
    area = area_of(picture, region)
    found = find_board(area.cut(picture))
    if found is None:
        raise NoBoard(
            Text("No board was found. Show all of the game's tiles, or point to them with --region.")
        )
    survey = Survey.of(found.table, found.twins, found.table.outline(found.twins.cells, margin=2))
    reading = _see_through(area.cut(picture), survey.reading(found.table.outline(survey.tiles)))
    doubts = reading.doubts
    if reading.board.tile_count < FEW_TILES:
        doubts += (Doubt(Text("Too few tiles are left to be sure of the grid.")),)
    return Reading(reading.grid.moved(area.left, area.top), reading.board, doubts)


def read_grid(picture: Picture, grid: Grid) -> Reading:
    """What each cell of a known grid holds. With no twins in it, every cell is empty."""
    table = CellTable.cut(picture, refine_pitch(picture, grid).grown(1, 1))
    inside = np.pad(np.ones((grid.rows, grid.cols), bool), 1).ravel()
    survey = Survey.of(table, find_twins(table, inside), inside)
    return replace(survey.reading(inside), grid=grid)


def _see_through(picture: Picture, reading: Reading) -> Reading:
    """A few tiles under a clock or a line of figures have no twin. If the parts that show make all even, they count."""
    board = reading.board
    alone = [cells[0] for cells in board.kinds().values() if len(cells) == 1]
    cells, rest = [*alone, *(cell for cell, kind in board.items() if kind == UNKNOWN)], board.without(*alone)
    if not 0 < len(cells) <= MOST_OVERLAID or not rest.tile_count:
        return reading
    templates = TemplateSet.cut(Detection(picture, Reading(reading.grid, rest)))
    choices = [
        (*partly_shown(patch, templates), EMPTY)[:2]
        for patch in cut_cells(picture, reading.grid, SIDE, cells)
    ]
    for kinds in product(*choices):
        seen = rest.changed(dict(zip(cells, kinds, strict=True)))
        if any(kinds) and not any(len(places) % 2 for places in seen.kinds().values()):
            return Reading(
                reading.grid, seen, (Doubt(Text("Something covers part of the board."), tuple(cells)),)
            )
    return reading


def refine_pitch(picture: Picture, grid: Grid) -> Grid:
    """The grid with its pitch taken from the picture. A pixel's error at a corner is enough to part twins."""
    part = grid.box.within(whole(picture)).cut(picture)
    if min(part.shape[:2]) < MIN_PITCH:
        return grid
    pitch = next(
        (pitch for pitch, _ in find_pitches(find_repeats(part, shrink_for(part)))), np.array(grid.pitch)
    )
    if not grid.has_pitch(tuple(pitch)):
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
