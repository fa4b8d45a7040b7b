"""Turning frames into evidence, through a grid and the looks that have been learnt of tiles and holes."""

from __future__ import annotations

import math
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from bot.matcher.board import EMPTY, Board, Cell
from bot.pixels import Floats, Picture, Point, whole
from bot.vision.classify import (
    HOLE_SHOWS,
    Content,
    Match,
    is_fainter_than_tiles,
    partly_shown,
    shows_hole,
    shows_icon,
)
from bot.vision.evidence import AS_DEALT, CLEAR, FAINT, SURE, Evidence, as_array, cells_of
from bot.vision.grid import Grid
from bot.vision.templates import BLANK_SLACK, TemplateSet, two_groups
from bot.vision.tracker import Tracker

# Edge correlations at which support begins. A lone tile's template may hold what lay over it.
NO_EDGES, NO_EDGES_IF_LONE = 0.35, 0.65
STANDING = 0.22  # seconds; a look that lasts so long is no frame of an animation
SETTLED = 0.65  # and one that lasts so long is no link or highlight
HOLE_TEMPLATES = 4  # a plain or chequered ground needs no more, and no number would do for a photograph


class Sight:
    _support: Floats
    _stale: set[Cell]  # to be weighed again, changed or not

    def __init__(
        self, grid: Grid, templates: TemplateSet, lone: Collection[int] = (), deal: Board | None = None
    ) -> None:
        """`lone` are the kinds whose template was cut from one tile. `deal` was read from the first frame."""
        self.grid, self.lone, self._deal, shape = grid, frozenset(lone), deal, (grid.rows, grid.cols)
        self.held_until = np.zeros(shape)  # when a cell lost the look that stood there in place of its tile
        self._holes: dict[Cell, Match] = {}
        self._overlaid = np.zeros(shape, bool)  # a part of some tile has shown there, past something else
        self._pending = np.zeros(shape, bool)  # unknown looks, not yet searched for such a part
        self._last_tiles = np.zeros(shape, int)
        self._latest: Evidence | None = None
        self._use(templates)

    def see(self, picture: Picture, origin: Point, time: float) -> Evidence:
        """`origin` is where the picture's top left lies."""
        box = self.grid.box.grown(2, 2).moved(-origin[0], -origin[1]).within(whole(picture))
        part = picture if box == whole(picture) else box.cut(picture)
        cells, last = self._tracker.observe(part, (origin[0] + box.left, origin[1] + box.top)), self._latest
        if last is None:
            self._first, times = cells, np.full(self._pending.shape, time)
            last = Evidence(
                time, times, np.zeros(times.shape, int), times < time, times - SETTLED, times, cells
            )
        stale = {*cells_of(self._pending & (last.changed_at < time - STANDING)), *self._stale}
        if cells is not last.cells:
            stale |= {cell for cell, match in cells.cells.items() if match is not last.cells.cells[cell]}
        seen = replace(last, time=time, cells=cells)
        if stale:
            self._support, self._stale = self._support.copy(), set()
            copies = {
                name: getattr(last, name).copy() for name in ("tiles", "drawn_on", "changed_at", "usual_at")
            }
            seen = replace(seen, support=self._support, version=last.version + 1, **copies)
        for cell in stale:
            self._weigh(cell, seen, last)
        self._latest = seen
        return seen

    def _weigh(self, cell: Cell, seen: Evidence, last: Evidence) -> None:
        match, row, stood = seen.cells.cells[cell], seen.support[cell], seen.time - last.changed_at[cell]
        if seen.differs(last, cell):
            replaced_tile = last.changed_at[cell] < last.usual_at[cell] + STANDING
            if stood >= STANDING and replaced_tile and not last.cells.resembles(cell, match, HOLE_SHOWS):
                self.held_until[cell] = seen.time
            seen.changed_at[cell], stood = seen.time, 0.0
        seen.tiles[cell] = seen.cells.tiles.get(cell, EMPTY)
        seen.usual_at[cell] = math.inf if match.kinds else min(last.usual_at[cell], seen.time)
        seen.drawn_on[cell] = cell in self._holes and not seen.cells.resembles(cell, self._holes[cell])
        # Edges tell a tile under a highlight. Look-alikes share them, so they yield to a match in colour too.
        edges = 10 * (np.fromiter(match.scores.values(), float) - self._no_edges)
        edges = np.minimum(edges, CLEAR + (edges - CLEAR) / 5)
        row[list(match.scores)] = np.clip(edges, 0, 1 if match.kinds else SURE - 1)
        row[EMPTY] = 0 if match.kinds else self._hole_support(cell, seen)
        row[list(match.kinds)] = SURE + 0.5 ** np.arange(1, len(match.kinds) + 1)
        if (
            self._deal
            and self._deal[cell] > 0
            and not match.kinds
            and seen.cells.resembles(cell, self._first.cells[cell], 0.9)
        ):
            row[EMPTY], row[self._deal[cell]] = 0, AS_DEALT
        is_unknown = row.max() < AS_DEALT and row[EMPTY] < CLEAR
        was = self._last_tiles[cell] = seen.tiles[cell] or self._last_tiles[cell] * (row[EMPTY] < CLEAR)
        if (
            is_unknown
            and was
            and match.scores.get(was, 0) > NO_EDGES / 2
            and shows_icon(match.patch, self.templates, was)
        ):
            row[was] = max(row[was], 2 * FAINT)
        self._pending[cell] = is_unknown and not (self._overlaid[cell] or stood >= STANDING)
        if not self._pending[cell]:
            shown = partly_shown(match.patch, self.templates) if is_unknown else ()
            kinds = [kind for kind in shown if kind not in self.lone | self.templates.blank_kinds]
            row[kinds] = np.maximum(row[kinds], 2 * FAINT + 0.5 ** np.arange(1, len(kinds) + 1))
            self._overlaid[cell] = bool(kinds)

    def _hole_support(self, cell: Cell, seen: Evidence) -> float:
        if cell in self._holes and not seen.drawn_on[cell]:
            return SURE
        return CLEAR if shows_hole(seen.cells.cells[cell].patch, self.templates) else FAINT

    def learn_holes(self, seen: Evidence, board: Board) -> None:
        """Call while all of the board's tiles show. Its empty cells that have settled are holes."""
        plain = (as_array(board) == EMPTY) & (seen.changed_at < seen.time - SETTLED)
        for cell in cells_of(plain & (seen.support[..., 1:].max(axis=2) < CLEAR)):
            if cell in self._holes and not seen.drawn_on[cell]:
                continue
            match = self._holes[cell] = seen.cells.cells[cell]
            self._stale.add(cell)
            if seen.support[cell][EMPTY] < CLEAR and np.sum(self.templates.kinds == EMPTY) < HOLE_TEMPLATES:
                hole = TemplateSet.of([(EMPTY, match.patch[None])])
                self._use(self.templates + replace(hole, reach=np.minimum(hole.reach, BLANK_SLACK)))
                return

    def learn_face(self, seen: Evidence, cell: Cell) -> int | None:
        """A new kind, if a settled cell shows a tile that has no template."""
        match = seen.cells.cells[cell]
        if match.content is not Content.HIDDEN or seen.changed_at[cell] > seen.time - SETTLED:
            return None
        if seen.support[cell].max() >= CLEAR or is_fainter_than_tiles(match.patch, self.templates):
            return None
        kind = int(self.templates.kinds.max()) + 1
        self._use(self.templates + TemplateSet.of([(kind, match.patch[None])]))
        return kind

    def part(self, seen: Evidence, cells: list[Cell], a: Cell, b: Cell, kind: int) -> dict[Cell, int]:
        """If a kind's tiles fall into two groups, with a and b apart: one group, as a new kind."""
        patches: Floats = np.array([seen.cells.cells[cell].patch for cell in cells])
        if (others := two_groups(patches, cells.index(a), cells.index(b))) is None:
            return {}
        new, self._deal = int(self.templates.kinds.max()) + 1, None
        both = TemplateSet.of([(kind, patches[~others]), (new, patches[others])])
        self._use(self.templates.only(self.templates.kinds != kind) + both)
        return {cell: new for cell, is_other in zip(cells, others, strict=True) if is_other}

    def _use(self, templates: TemplateSet) -> None:
        self.templates, self._tracker = templates, Tracker(self.grid, templates)
        kinds = np.unique(templates.kinds)
        self._no_edges = np.where(np.isin(kinds, list(self.lone)), NO_EDGES_IF_LONE, NO_EDGES)
        self._support = np.zeros(
            (*self._pending.shape, kinds.max() + 3)
        )  # WALL and UNKNOWN count from the end
        self._stale = set(cells_of(np.ones_like(self._pending)))
