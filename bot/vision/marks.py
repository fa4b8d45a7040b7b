"""The marks that point out a move: a frame round each tile, and the path between them.

They are made of rectangles, so that a window can take their shape and a capture can be cleaned of them.
"""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

import numpy as np

from bot.matcher.rules import Move
from bot.pixels import Box, Picture, Point, whole
from bot.vision.grid import Grid

Colour: TypeAlias = tuple[int, int, int]  # blue, green, red

WINNING: Colour = (200, 0, 255)  # a magenta that games seldom use
UNPROVEN: Colour = (0, 140, 255)
EDGE: Colour = (255, 255, 255)  # sets the marks off from any background
STROKES_PER_CELL = 12  # thin enough to keep to the tile's rim
BOARD_STROKE = 5  # pixels
COLOUR_SLACK = 40  # a monitor's colour profile may alter the marks in a capture


@dataclass(frozen=True)
class Marks:
    bars: tuple[Box, ...]
    colour: Colour

    @classmethod
    def of(cls, grid: Grid, move: Move, bounds: Box, colour: Colour = WINNING) -> Marks:
        """A path that would leave `bounds` runs along their edge."""
        stroke = max(2, round(min(grid.pitch) / STROKES_PER_CELL))
        frames = [grid.part(*cell, 1, 1).box.grown(-1, -1) for cell in (move.path[0], move.path[-1])]
        points = [nearest_in(bounds.grown(-stroke, -stroke), grid.center(cell)) for cell in move.path]
        points[0], points[-1] = nearest_in(frames[0], points[1]), nearest_in(frames[1], points[-2])
        bars = [bar for frame in frames for bar in _sides(frame, stroke)]
        for (x, y), (to_x, to_y) in pairwise(points):
            corner = min(x, to_x) - stroke // 2, min(y, to_y) - stroke // 2
            bars.append(Box(*corner, abs(to_x - x) + stroke, abs(to_y - y) + stroke))
        return cls(tuple(bars), colour)

    @classmethod
    def around(cls, board: Box) -> Marks:
        return cls(tuple(_sides(board.grown(BOARD_STROKE, BOARD_STROKE), BOARD_STROKE)), WINNING)

    @property
    def outlines(self) -> list[Box]:
        """All that the marks cover."""
        return [bar.grown(1, 1) for bar in self.bars]

    @property
    def layers(self) -> list[tuple[Box, Colour]]:
        """The rectangles to fill, in order."""
        return [*((box, EDGE) for box in self.outlines), *((bar, self.colour) for bar in self.bars)]

    @property
    def box(self) -> Box:
        lefts, tops, rights, bottoms = zip(*((*b[:2], b.right, b.bottom) for b in self.outlines), strict=True)
        return Box(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))

    def moved(self, dx: int, dy: int) -> Marks:
        return Marks(tuple(bar.moved(dx, dy) for bar in self.bars), self.colour)

    def draw(self, canvas: Picture) -> None:
        for box, colour in self.layers:
            box.within(whole(canvas)).cut(canvas)[:] = colour

    def erase(self, canvas: Picture, behind: Picture) -> None:
        """Put back the pixels from `behind` wherever the marks show. They may not be up yet, or no longer."""
        for box, colour in reversed(self.layers):
            part = box.within(whole(canvas))
            marked = np.abs(part.cut(canvas).astype(np.int16) - colour).max(axis=2, initial=0) <= COLOUR_SLACK
            part.cut(canvas)[marked] = part.cut(behind)[marked]


def nearest_in(box: Box, point: Point) -> Point:
    return min(max(point[0], box.left), box.right - 1), min(max(point[1], box.top), box.bottom - 1)


def _sides(frame: Box, stroke: int) -> list[Box]:
    across, upright = frame._replace(height=stroke), frame._replace(width=stroke)
    return [across, across.moved(0, frame.height - stroke), upright, upright.moved(frame.width - stroke, 0)]
