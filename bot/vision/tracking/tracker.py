"""Follows a board from frame to frame, matching only the cells that changed."""

from __future__ import annotations

import cv2
import numpy as np

from bot.matcher.board import Cell
from bot.pixels import Picture
from bot.vision.grid import Grid
from bot.vision.tracking.patches import Floats, cut_patches
from bot.vision.tracking.sight import CellSight, Sight
from bot.vision.tracking.templates import Templates

PLAIN_LIKENESS = 0.72  # a pale hole can be near a pale tile in colour, but not in its edges
PLAIN_OUTLINE = 0.35  # lower, as an outline changes with the tiles beside it
RIVAL_LIKENESS = 0.2  # if another kind's edges fit so much better, it is that kind under a tint
TIE_RATIO, TIE_LEVELS = 1.2, 1.0  # look-alike kinds this close in distance cannot be told apart


class Tracker:
    def __init__(self, grid: Grid, templates: Templates) -> None:
        self.grid = grid
        self.templates = templates
        self._picture: Picture | None = None
        self._sight = Sight({}, {}, templates)

    def see(self, picture: Picture, origin: tuple[int, int] = (0, 0)) -> Sight:
        """The same Sight object as last time, if no cell changed. `origin` is the picture's top left."""
        grid = self.grid.moved(-origin[0], -origin[1])
        changed = self._changed_cells(picture, grid)
        self._picture = picture
        if changed:
            patches = cut_patches(picture, grid, changed)
            cells = {**self._sight.cells, **dict(zip(changed, self._match(patches), strict=True))}
            blank = self.templates.blank
            tiles = {cell: s.plain[0] for cell, s in cells.items() if s.plain and s.plain[0] not in blank}
            self._sight = Sight(cells, tiles, self.templates)
        return self._sight

    def _changed_cells(self, picture: Picture, grid: Grid) -> list[Cell]:
        every = [(r, c) for r in range(grid.rows) for c in range(grid.cols)]
        if self._picture is None or self._picture.shape != picture.shape:
            return every
        difference = cv2.absdiff(picture, self._picture)
        height, width = picture.shape[:2]
        (x, y), (dx, dy) = grid.first_center, grid.pitch
        tops = np.clip(np.round(y + dy * (np.arange(grid.rows + 1) - 0.5)), 0, height).astype(int)
        lefts = np.clip(np.round(x + dx * (np.arange(grid.cols + 1) - 0.5)), 0, width).astype(int)
        changed: list[Cell] = []
        for r in range(grid.rows):
            strip = difference[tops[r] : tops[r + 1]].max(axis=0, initial=0)
            if strip.any():
                changed += [(r, c) for c in range(grid.cols) if strip[lefts[c] : lefts[c + 1]].any()]
        return changed

    def _match(self, patches: Floats) -> list[CellSight]:
        templates, kinds = self.templates, self.templates.kinds
        distance, likeness = templates.distance(patches), templates.likeness(patches)
        blank = np.array([kind in templates.blank for kind in kinds])
        best = likeness.max(axis=1, keepdims=True, where=~blank, initial=0)
        least = np.where(blank, PLAIN_OUTLINE, np.maximum(PLAIN_LIKENESS, best - RIVAL_LIKENESS))
        plain = (distance <= templates.reach) & (likeness >= least)
        plain &= distance <= distance.min(axis=1, keepdims=True) * TIE_RATIO + TIE_LEVELS
        likeness[:, blank] = plain[:, blank]  # every tile has the outline, so it proves nothing alone
        return [
            CellSight(
                patch,
                tuple(kinds[k] for k in sorted(np.flatnonzero(plain[i]), key=distance[i].__getitem__)),
                dict(zip(kinds, likeness[i].tolist(), strict=True)),
            )
            for i, patch in enumerate(patches)
        ]
