"""What one frame shows in each cell of a known grid."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bot.matcher.board import Cell
from bot.vision.tracking.patches import Floats, face
from bot.vision.tracking.templates import Templates

STILL_THERE = 0.5  # the likeness of a tile under a line or half faded; a hole scores far less
UNCOVERED = 0.25  # the same for each quarter of its face
CHANGED = 14.0  # levels of colour; dither and video noise stay below
SAME_COLOUR = 5.0
SAME_SHARE = 0.6  # of a blank face's pixels: a link's line covers the rest


@dataclass(frozen=True)
class CellSight:
    patch: Floats
    plain: tuple[int, ...]  # the kinds that it shows with nothing amiss, best first; seldom more than one
    likeness: Mapping[int, float]


@dataclass(frozen=True)
class Sight:
    """A cell that shows no tile may be empty or covered: only the player's memory can tell which."""

    cells: Mapping[Cell, CellSight]
    tiles: Mapping[Cell, int]  # those beyond doubt, which leaves out blanks: a dialog is blank too
    templates: Templates

    def shows(self, cell: Cell, kind: int) -> bool:
        """Whether the tile is there, and looks as usual."""
        return kind in self.cells[cell].plain

    def holds(self, cell: Cell, kind: int) -> bool:
        """Whether the tile is there, though it may be selected, lifted or partly covered."""
        return self.shows(cell, kind) or (cell not in self.tiles and self.likeness(cell, kind) >= STILL_THERE)

    def exposes(self, cell: Cell, kind: int) -> bool:
        """Whether the tile is there with nothing over its middle, though it may be selected or iced."""
        if self.shows(cell, kind) or not self.holds(cell, kind):
            return self.shows(cell, kind)
        return self.templates.worst_quarter(self.cells[cell].patch, kind) >= UNCOVERED

    def likeness(self, cell: Cell, kind: int) -> float:
        return self.cells[cell].likeness[kind]

    def differs(self, earlier: Sight, cell: Cell) -> bool:
        now, then = self.cells[cell].patch, earlier.cells[cell].patch
        return now is not then and bool(np.abs(now - then).max() > CHANGED)

    def resembles(self, cell: Cell, model: CellSight) -> bool:
        """Whether most of the face has the model's colours."""
        errors = np.abs(face(self.cells[cell].patch - model.patch)).max(axis=-1)
        return bool((errors <= SAME_COLOUR).mean() >= SAME_SHARE)
