"""Following a board from frame to frame, by classifying the cells that changed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from bot.matcher.board import Cell
from bot.pixels import Floats, Picture, Point
from bot.vision.cells import cut_cells
from bot.vision.classify import MIN_MATCH, Content, Match, classify
from bot.vision.grid import Grid
from bot.vision.templates import FACE, SIDE, TemplateSet, face

PRESENT = 0.5  # the edge correlation of a tile under a line or half faded; a hole scores far less
UNCOVERED = 0.25  # the same for each quarter of its face
CHANGED = 10.0  # grey levels; dither and video noise stay below
SAME_COLOUR = 4.0
_SAME_COLOURS = np.zeros(3), np.full(3, SAME_COLOUR)
SAME_SHARE = 0.6  # of a face's samples, since a link's line may cover the rest


@dataclass(frozen=True, eq=False)
class Observation:
    """What one frame shows in each cell of a known grid."""

    cells: Mapping[Cell, Match]
    tiles: Mapping[Cell, int]  # those beyond doubt, which leaves out blanks: a dialog is blank too
    templates: TemplateSet

    @classmethod
    def of(cls, cells: Mapping[Cell, Match], templates: TemplateSet) -> Observation:
        blanks = templates.blank_kinds
        tiles = {cell: match.kinds[0] for cell, match in cells.items() if match.content is Content.TILE}
        return cls(cells, {cell: kind for cell, kind in tiles.items() if kind not in blanks}, templates)

    @property
    def patches(self) -> Floats:
        return np.array([match.patch for match in self.cells.values()])

    def matches(self, cell: Cell, kind: int) -> bool:
        """Whether the tile is there, and looks as usual."""
        return kind in self.cells[cell].kinds

    def present(self, cell: Cell, kind: int) -> bool:
        """Whether the tile is there, though it may be selected, lifted or partly covered."""
        return self.matches(cell, kind) or (cell not in self.tiles and self.score(cell, kind) >= PRESENT)

    def clickable(self, cell: Cell, kind: int) -> bool:
        """Whether the tile is there with nothing over its middle. What covers that covers a quarter too."""
        if self.matches(cell, kind) or not self.present(cell, kind):
            return self.present(cell, kind)
        if kind in self.templates.blank_kinds:
            return self.score(cell, kind) > MIN_MATCH - 0.05  # all of its outline
        return bool((self.templates.quarter_correlations(self.cells[cell].patch, kind) >= UNCOVERED).all())

    def score(self, cell: Cell, kind: int) -> float:
        return self.cells[cell].scores.get(kind, 0.0)

    def differs(self, earlier: Observation, cell: Cell) -> bool:
        now, then = self.cells[cell].patch, earlier.cells[cell].patch
        return now is not then and cv2.norm(now, then, cv2.NORM_INF) > CHANGED

    def resembles(self, cell: Cell, model: Match, share: float = SAME_SHARE) -> bool:
        """Whether most of the face has the model's colours."""
        errors = cv2.absdiff(face(self.cells[cell].patch), face(model.patch))
        return cv2.countNonZero(cv2.inRange(errors, *_SAME_COLOURS)) >= share * FACE**2


class Tracker:
    def __init__(self, grid: Grid, templates: TemplateSet) -> None:
        self.grid = grid
        self.templates = templates
        self._picture: Picture | None = None
        self._latest = Observation({}, {}, templates)

    def observe(self, picture: Picture, origin: Point = (0, 0)) -> Observation:
        """The same object as last time, if no cell changed. `origin` is the picture's top left."""
        grid = self.grid.moved(-origin[0], -origin[1])
        changed = self._changed_cells(picture, grid)
        self._picture = picture
        if changed:
            matches = classify(cut_cells(picture, grid, SIDE, changed), self.templates)
            cells = {**self._latest.cells, **dict(zip(changed, matches, strict=True))}
            self._latest = Observation.of(cells, self.templates)
        return self._latest

    def _changed_cells(self, picture: Picture, grid: Grid) -> list[Cell]:
        if self._picture is None or self._picture.shape != picture.shape:
            return [(r, c) for r in range(grid.rows) for c in range(grid.cols)]
        if picture is self._picture or not cv2.norm(picture, self._picture, cv2.NORM_INF):
            return []
        height, width = picture.shape[:2]
        (x, y), (dx, dy) = grid.first_center, grid.pitch
        tops = np.clip(np.round(y + dy * (np.arange(grid.rows + 1) - 0.5)), 0, height).astype(int)
        lefts = np.clip(np.round(x + dx * (np.arange(grid.cols + 1) - 0.5)), 0, width).astype(int)
        changed: list[Cell] = []
        for r in range(grid.rows):
            now, then = picture[tops[r] : tops[r + 1]], self._picture[tops[r] : tops[r + 1]]
            if (strip := (now != then).any(axis=0)).any():
                up_to = np.concatenate([[0], np.cumsum(strip)])[3 * lefts]
                changed += [(r, c) for c in np.flatnonzero(np.diff(up_to)).tolist()]
        return changed
