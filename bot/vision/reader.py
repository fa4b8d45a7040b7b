"""Find and read the board in a picture of any game."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import islice

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.matcher.board import Board
from bot.pixels import Box, Picture, whole
from bot.vision.faces import cut_faces
from bot.vision.grid import Grid
from bot.vision.kinds import sort_kinds
from bot.vision.lattice import place_grid
from bot.vision.pitch import find_pitches
from bot.vision.reading import Doubt, Reading
from bot.vision.repeats import find_repeats
from bot.vision.tiles import find_tiles


def read_board(picture: Picture, region: Box | None = None) -> Reading:
    box = (region or whole(picture)).within(whole(picture))
    if not box.width or not box.height:
        raise BadInput(Text("The region lies outside the picture."))
    part = box.cut(picture)
    repeats = find_repeats(part, math.ceil(math.sqrt(box.width * box.height / 2.4e6)))
    for pitch, explained in islice(find_pitches(repeats), 3):
        if grid := place_grid(part, pitch, explained):
            grid = replace(grid.moved(*-pitch), rows=grid.rows + 2, cols=grid.cols + 2)
            reading = read_grid(part, grid)
            if len(reading.board.kinds()) > 2:
                cells = np.array(reading.board.cells)
                rows, cols = np.nonzero(cells)
                cells = cells[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
                grid = grid.moved(
                    float(box.left + cols.min() * pitch[0]), float(box.top + rows.min() * pitch[1])
                )
                return Reading(
                    replace(grid, rows=len(cells), cols=len(cells[0])), Board.of(cells), reading.doubts
                )
    raise NoBoard(Text("No board was found."))


def read_grid(picture: Picture, grid: Grid) -> Reading:
    faces = cut_faces(picture, grid)
    tiles = find_tiles(faces, (grid.rows, grid.cols))
    kinds = sort_kinds(faces[tiles])
    numbers: dict[int, int] = {}
    cells = np.zeros(len(faces), int)
    cells[tiles] = [numbers.setdefault(label, len(numbers) + 1) for label in kinds.labels]
    doubts = (Doubt(Text("Some kinds are unclear.")),) if kinds.trouble else ()
    return Reading(grid, Board.of(cells.reshape(grid.rows, grid.cols)), doubts)
