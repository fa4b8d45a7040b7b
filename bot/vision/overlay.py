"""Pictures of what was seen and what is planned, for people to check."""

from __future__ import annotations

import colorsys
from collections.abc import Sequence

import cv2
import numpy as np

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Cell
from bot.matcher.rules import Move
from bot.pixels import Picture, Point, whole
from bot.vision.grid import Grid
from bot.vision.marks import Colour, nearest_in
from bot.vision.reading import Reading

BLACK, WHITE, RED, GREEN = (0, 0, 0), (255, 255, 255), (0, 0, 255), (0, 200, 0)
FONT = cv2.FONT_HERSHEY_SIMPLEX
PATHS_DRAWN = 12  # more paths than this hide each other; later moves get their numbers only


def draw_grid(picture: Picture, reading: Reading) -> Picture:
    """With a red frame round every cell in doubt. The outline is green if the reading is sure, else red."""
    canvas, grid = picture.copy(), reading.grid
    for cell, _ in reading.board.items():
        cv2.rectangle(canvas, *_corners(grid, cell, 0.5), WHITE, 1)
    stroke, box = _stroke(grid), grid.box
    outline = box.grown(stroke, stroke)
    cv2.rectangle(
        canvas, outline[:2], (outline.right, outline.bottom), GREEN if reading.sure else RED, stroke
    )
    for doubt in reading.doubts:
        for cell in doubt.cells:
            cv2.rectangle(canvas, *_corners(grid, cell, 0.45), RED, stroke)
    return canvas


def draw_reading(picture: Picture, reading: Reading) -> Picture:
    """The grid, the doubts, and each tile's kind."""
    canvas, grid = draw_grid(picture, reading), reading.grid
    for cell, value in reading.board.items():
        if value != EMPTY:
            label = {WALL: "#", UNKNOWN: "?"}.get(value, str(value))
            _tag(canvas, grid, cell, label, _colour(value) if value > 0 else WHITE)
    return canvas


def draw_moves(
    picture: Picture, grid: Grid, moves: Sequence[Move], pairs: Sequence[tuple[Cell, Cell]] | None = None
) -> Picture:
    """Each move's number on both of its tiles, and the paths of the first moves.

    Where tiles slide, `pairs` says where the picture has each move's tiles. A path is true of the picture
    only if they have not moved by then, so only those are drawn.
    """
    canvas, stroke = picture.copy(), _stroke(grid)
    ends = [(move.path[0], move.path[-1]) for move in moves]
    pairs = pairs or ends
    drawn = [index for index in range(len(moves))[:PATHS_DRAWN] if {*pairs[index]} == {*ends[index]}]
    room = whole(picture).grown(-stroke, -stroke)
    for index in reversed(drawn):
        aside = ((index + 1) % 3 - 1) * (stroke + 2)  # so that paths along one row all show
        points = map(grid.center, moves[index].path)
        line = np.array([nearest_in(room, (x + aside, y + aside)) for x, y in points], np.int32)
        cv2.polylines(canvas, [line], False, BLACK, stroke + 2, cv2.LINE_AA)
        cv2.polylines(canvas, [line], False, _colour(index + 1), stroke, cv2.LINE_AA)
        for x, y in (line[0], line[-1]):
            cv2.circle(canvas, (int(x), int(y)), 2 * stroke, _colour(index + 1), cv2.FILLED, cv2.LINE_AA)
    for number, pair in enumerate(pairs, 1):
        for cell in pair:
            _tag(canvas, grid, cell, str(number), _colour(number) if number <= PATHS_DRAWN else WHITE)
    return canvas


def _stroke(grid: Grid) -> int:
    return max(2, round(min(grid.pitch) / 20))


def _corners(grid: Grid, cell: Cell, reach: float) -> tuple[Point, Point]:
    (x, y), dx, dy = grid.center(cell), round(grid.pitch[0] * reach), round(grid.pitch[1] * reach)
    return (x - dx, y - dy), (x + dx, y + dy)


def _colour(number: int) -> Colour:
    """A light colour. Steps of the golden ratio keep neighbouring numbers far apart in hue."""
    red, green, blue = colorsys.hsv_to_rgb(number * 0.618 % 1, 0.6, 255)
    return round(blue), round(green), round(red)


def _tag(canvas: Picture, grid: Grid, cell: Cell, label: str, colour: Colour) -> None:
    """A label in the cell's top left corner, where it leaves the tile's figure in sight."""
    scale = max(0.3, min(grid.pitch) / 120)
    weight = max(1, round(1.5 * scale))
    (width, height), _ = cv2.getTextSize(label, FONT, scale, weight)
    left, top = _corners(grid, cell, 0.47)[0]
    cv2.rectangle(canvas, (left, top), (left + width + 3, top + height + 4), colour, cv2.FILLED)
    cv2.rectangle(canvas, (left, top), (left + width + 3, top + height + 4), BLACK, 1)
    cv2.putText(canvas, label, (left + 2, top + height + 1), FONT, scale, BLACK, weight, cv2.LINE_AA)
