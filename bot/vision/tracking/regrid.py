"""Keeping hold of a board whose outline or place is not what it was."""

from __future__ import annotations

import math
from dataclasses import replace
from operator import itemgetter

import cv2
import numpy as np

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Box, Picture, whole
from bot.vision.grid import Grid
from bot.vision.reading import Doubt, Reading
from bot.vision.tracking.patches import FACE, SIDE
from bot.vision.tracking.templates import Templates
from bot.vision.tracking.tracker import Tracker

SURVEY_CELLS = 3  # how far around a grid to look for tiles that it missed
ALIGNED = 0.12  # of a cell: two grids further apart are not the same lattice
SCALES = [1.025**step for step in range(-24, 25)]  # 55% to 180%
FOUND = 0.6  # the mean correlation of faces with their templates, at nearly the right scale
FEW_TILES = 12  # enough to place a board. On a fuller one, reading it anew gives the pitch


def spanning(reading: Reading, cells: list[Cell]) -> Reading:
    """The reading on a grid grown to hold these cells, which may lie outside it."""
    board, grid = reading.board, reading.grid
    corners = [(0, 0), (board.rows - 1, board.cols - 1), *cells]
    rows = range(min(r for r, _ in corners), max(r for r, _ in corners) + 1)
    cols = range(min(c for _, c in corners), max(c for _, c in corners) + 1)
    grown = Grid(grid.first_center, grid.pitch, len(rows), len(cols))
    return Reading(
        grown.moved(cols[0] * grid.pitch[0], rows[0] * grid.pitch[1]),
        Board.of([board[r, c] if (r, c) in board else EMPTY for c in cols] for r in rows),
        tuple(Doubt(d.reason, tuple((r - rows[0], c - cols[0]) for r, c in d.cells)) for d in reading.doubts),
    )


def within_field(reading: Reading, field: Grid) -> Reading:
    """A reading is only as large as its tiles' outline. If it lies on the field's lattice, fill that out."""
    grid, corners = reading.grid, []
    for corner in ((0, 0), (field.rows - 1, field.cols - 1)):
        col, row = (np.array(field.center(corner)) - grid.first_center) / grid.pitch
        corners.append((round(row), round(col)))
        if max(abs(row - round(row)), abs(col - round(col))) > ALIGNED:
            return reading
    (top, left), (bottom, right) = corners
    same_size = (bottom - top + 1, right - left + 1) == (field.rows, field.cols)
    return spanning(reading, corners) if same_size else reading


def tiles_around(picture: Picture, reading: Reading, templates: Templates) -> list[Cell]:
    """Cells just outside the grid that show a known tile."""
    board, grid, n = reading.board, reading.grid, SURVEY_CELLS
    wide = spanning(reading, [(-n, -n), (board.rows + n - 1, board.cols + n - 1)]).grid
    cells = [(r - n, c - n) for r, c in Tracker(wide, templates).see(picture).tiles]
    return [cell for cell in cells if cell not in board and whole(picture).holds(grid.center(cell))]


def relocated(
    picture: Picture, reading: Reading, templates: Templates, hint: tuple[float, float] | None = None
) -> Grid | None:
    """Where the same tiles stand now that the board has moved or been resized. `hint` is a likely pitch.

    Of many tiles, a pair may be missing: the game may have taken it meanwhile.
    """
    tiles = [(cell, kind) for cell, kind in reading.board.items() if kind > 0 and kind not in templates.blank]
    if not tiles:
        return None
    faces = [(cell, templates.face(kind)) for cell, kind in tiles[:: math.ceil(len(tiles) / FEW_TILES)]]
    old = reading.grid
    guesses = [[old.pitch], [hint] if hint else []]
    if len(tiles) <= FEW_TILES:
        guesses.append([(scale * old.pitch[0], scale * old.pitch[1]) for scale in SCALES])
    for pitches in guesses:
        score, grid = max(
            (_place(picture, faces, replace(old, pitch=p)) for p in pitches),
            key=itemgetter(0),
            default=(0, old),
        )
        # If it has not moved, then something else is amiss.
        moved = math.dist(grid.center(tiles[0][0]), old.center(tiles[0][0])) > ALIGNED * min(old.pitch)
        if score > FOUND and (moved or abs(grid.box.width - old.box.width) > ALIGNED * old.pitch[0]):
            sight = Tracker(grid, templates).see(picture)
            if sum(not sight.holds(cell, kind) for cell, kind in tiles) <= (
                2 if len(tiles) > FEW_TILES else 0
            ):
                return grid
    return None


def _place(picture: Picture, faces: list[tuple[Cell, Picture]], grid: Grid) -> tuple[float, Grid]:
    """A grid of this pitch, moved to where the faces match best."""
    dx, dy = grid.pitch
    small = cv2.resize(picture, None, fx=SIDE / dx, fy=SIDE / dy, interpolation=cv2.INTER_AREA)
    score, (x, y) = _best_place(small, faces)
    return score, replace(
        grid, first_center=((x + FACE / 2) * dx / SIDE - 0.5, (y + FACE / 2) * dy / SIDE - 0.5)
    )


def _best_place(small: Picture, faces: list[tuple[Cell, Picture]]) -> tuple[float, tuple[int, int]]:
    """The top left of cell (0, 0)'s face where the tiles match best, and their mean match."""
    rows, cols = [r for (r, _), _ in faces], [c for (_, c), _ in faces]
    width = small.shape[1] - FACE + 1 - SIDE * (max(cols) - min(cols))
    height = small.shape[0] - FACE + 1 - SIDE * (max(rows) - min(rows))
    if width <= 0 or height <= 0:
        return 0.0, (0, 0)
    mean = np.ones((height, width), np.float32)  # as if the faces still to come matched perfectly
    for (r, c), face in faces:
        box = Box(SIDE * (c - min(cols)), SIDE * (r - min(rows)), width + FACE - 1, height + FACE - 1)
        # A step of scale moves a far tile by a few pixels.
        scores = cv2.dilate(cv2.matchTemplate(box.cut(small), face, cv2.TM_CCOEFF_NORMED), np.ones((3, 3)))
        mean -= (1 - scores) / len(faces)
        if mean.max() < FOUND:
            return 0.0, (0, 0)
    _, score, _, (x, y) = cv2.minMaxLoc(cv2.blur(mean, (3, 3)))
    return score, (x - SIDE * min(cols), y - SIDE * min(rows))
