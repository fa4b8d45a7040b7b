"""A plan laid over its screenshot: which of the screenshot's tiles stands where before each move."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from bot.language import Text
from bot.matcher.board import EMPTY, Cell
from bot.matcher.rules import Move, Rules
from bot.matcher.search import Plan
from bot.matcher.shift import origins
from bot.pixels import Box, Picture, Point, whole
from bot.vision.cells import straighten
from bot.vision.grid import Grid
from bot.vision.marks import Marks
from bot.vision.reading import Reading

LARGEST_TILE = 96  # pixels
MARGIN = 0.6  # of a cell, around the board, for paths that leave it


@dataclass(frozen=True)
class Step:
    tiles: Mapping[Cell, Cell]  # for each cell that is not empty, where the screenshot has its content
    move: Move | None  # None once the moves are over


@dataclass(frozen=True, eq=False)
class Solution:
    picture: Picture
    reading: Reading
    rules: Rules
    plan: Plan

    @cached_property
    def steps(self) -> list[Step]:
        """One for each move, and one for what is left."""
        board, steps = self.reading.board, []
        tiles = {cell: cell for cell, value in board.items() if value != EMPTY}
        for move in self.plan.moves:
            steps.append(Step(tiles, move))
            slides = origins(board.without(move.a, move.b), self.rules.shift)
            board, tiles = self.rules.after(board, move), {to: tiles[at] for to, at in slides.items()}
        return [*steps, Step(tiles, None)]

    @property
    def pairs(self) -> list[tuple[Cell, Cell]]:
        """Where the screenshot has each move's two tiles."""
        return [(step.tiles[step.move.a], step.tiles[step.move.b]) for step in self.steps if step.move]

    @cached_property
    def tile_size(self) -> tuple[int, int]:
        across, down = self.reading.grid.pitch
        zoom = min(1.0, LARGEST_TILE / max(across, down))
        return max(1, round(across * zoom)), max(1, round(down * zoom))

    @cached_property
    def sheet(self) -> Picture:
        """The board alone, with cells of exactly `tile_size`."""
        return straighten(self.picture, self.reading.grid, self.tile_size, soft=False)

    @cached_property
    def backdrop(self) -> tuple[int, ...]:
        """The usual colour of the empty cells and of what lies just around the board."""
        reading, wide = self.reading, self.reading.grid.grown(1, 1)
        points = (wide.center((row, col)) for row in range(wide.rows) for col in range(wide.cols))
        shown = whole(self.picture)
        colours = [
            self.picture[y, x] for x, y in points if shown.contains((x, y)) and reading.at((x, y)) == EMPTY
        ]
        return tuple(map(int, np.median(colours, axis=0))) if colours else (56, 48, 44)

    @property
    def stage(self) -> Box:
        """All that is drawn, in the pixels of the sheet."""
        return whole(self.sheet).grown(*(round(MARGIN * side) for side in self.tile_size))

    def marks(self, move: Move) -> Marks:
        """In the pixels of the sheet."""
        grid = Grid.over(whole(self.sheet), self.reading.grid.rows, self.reading.grid.cols)
        return Marks.of(grid, move, self.stage.grown(*(-(side // 4) for side in self.tile_size)))

    def drawn(self, number: int) -> Picture:
        """The board as it stands at a step, counted from 0, with that step's move marked."""
        step, stage, (width, height) = self.steps[number], self.stage, self.tile_size
        canvas = np.full((stage.height, stage.width, 3), self.backdrop, np.uint8)
        for (row, col), (from_row, from_col) in step.tiles.items():
            tile = Box(from_col * width, from_row * height, width, height).cut(self.sheet)
            Box(col * width - stage.left, row * height - stage.top, width, height).cut(canvas)[:] = tile
        if step.move:
            self.marks(step.move).moved(-stage.left, -stage.top).draw(canvas)
        return canvas

    def source_at(self, number: int, point: Point) -> Cell | None:
        """Where the screenshot has what is drawn at this point of a step."""
        (width, height), stage = self.tile_size, self.stage
        return self.steps[number].tiles.get(
            ((point[1] + stage.top) // height, (point[0] + stage.left) // width)
        )

    def caption(self, number: int) -> Text:
        if (move := self.steps[number].move) is None:
            left = self.plan.tiles_left
            return (
                Text("No move is left. Tiles left: {left}.", left=left)
                if left
                else Text("The board is clear.")
            )
        return Text(
            "Move {number} of {count}: row {row}, column {col} with row {other_row}, column {other_col}",
            number=number + 1, count=len(self.plan.moves), row=move.a[0] + 1, col=move.a[1] + 1,
            other_row=move.b[0] + 1, other_col=move.b[1] + 1,
        )  # fmt: skip

    @property
    def verdict(self) -> Text:
        if self.plan.status == "solved":
            return Text("Solved. Moves: {moves}.", moves=len(self.plan.moves))
        if self.plan.status == "unsolvable":
            return Text("This board cannot be cleared. Fewest tiles left: {left}.", left=self.plan.tiles_left)
        return Text("No win was found. The best line leaves {left} tiles.", left=self.plan.tiles_left)
