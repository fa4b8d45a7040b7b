"""Other ways to look at the game's window, for when the frames no longer fit: moved, tinted, or read anew."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

import cv2
import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, WALL, Board
from bot.pixels import Picture, whole
from bot.player.core.causes import MISCOUNT, NEW_DEAL, as_shown, counts, whole_pairs
from bot.player.deal import is_readable, read, see_through, without_obstacles
from bot.player.obstacles import unlike_kinds
from bot.skins.skin import Skin
from bot.vision.align import relocate, renewed, tiles_around
from bot.vision.classify import classify, edge_share, has_tile_colours, is_fainter_than_tiles
from bot.vision.detect.by_repeats import widened
from bot.vision.evidence import Evidence
from bot.vision.reader import read_board, read_grid
from bot.vision.reading import Detection, Reading, misread_cells
from bot.vision.sight import Sight
from bot.vision.templates import TemplateSet
from bot.vision.tracker import CHANGED

# Seconds for which the board must have been out of sight. A dimming before a dialog, or sparks, end sooner.
LASTING = 2.5
MOST_SCALE = 3.0  # between a maximised window and a small one


@dataclass(frozen=True)
class View:
    sight: Sight
    board: Board
    picture: Picture  # the game's whole area, when the view was taken
    seen: Evidence  # of that picture
    unlike: frozenset[int]  # the kinds that did not look like tiles
    numbers: Mapping[int, int] | None = None  # after a new reading, those that the old kinds now have

    def is_same_page(self, picture: Picture) -> bool:
        """Whether most of the window around the board is as it was. A blank page may have a hole's colour."""
        if picture.shape != self.picture.shape:
            return False
        same = (cv2.absdiff(picture, self.picture).max(axis=2) <= CHANGED).astype(np.float32)
        self.sight.grid.box.within(whole(picture)).cut(same)[:] = np.nan
        return bool(np.isnan(same).all() or np.nanmean(same) >= 0.6)


def first_view(found: Detection, skin: Skin | None, time: float) -> View:
    """Templates come from the board, and from the skin whatever else it knows of those kinds and of holes."""
    templates, sizes = TemplateSet.cut(found), counts(found.reading.board)
    if skin and (stored := [each for each in skin.art.templates if each[0] in (EMPTY, *sizes)]):
        known = TemplateSet.load(stored, found.reading.grid.pitch)
        templates += known.only(np.array([not match.kinds for match in classify(known.patches, templates)]))
    sight = Sight(
        found.reading.grid,
        templates,
        [kind for kind, size in sizes.items() if size == 1],
        found.reading.board,
    )
    seen = sight.see(found.picture, (0, 0), time)
    return View(sight, found.reading.board, found.picture, seen, unlike_kinds(found, templates))


@dataclass(frozen=True)
class Search:
    """One search of a whole frame. Each method gives a view that explains it better, or None."""

    view: View
    board: Board
    picture: Picture
    seen: Evidence  # of that frame, through the present view
    skin: Skin | None

    @property
    def _known(self) -> Reading:
        return Reading(self.view.sight.grid, self.board)

    @property
    def _tiles(self) -> TemplateSet:
        """Holes are learnt anew in each view."""
        templates = self.view.sight.templates
        return templates.only(templates.kinds != EMPTY)

    def moved(self) -> View | None:
        if found := relocate(self.picture, self._known, self._tiles):
            rough = self._through(found, self._tiles)
            shown = replace(
                found,
                board=found.board if rough.seen.is_dimmed(found.board) else as_shown(found.board, rough.seen),
            )
            return self._through(found, renewed(self._tiles, Detection(self.picture, shown)))
        return None

    def widened(self, at_most: int) -> View | None:
        """Known tiles stand just outside the grid, but not so many that they are a new deal."""
        outside = tiles_around(self.picture, self._known.grid, self._tiles)
        wider = self._known.reframed([*dict(self.board.items()), *outside])
        return self._through(wider, self._tiles) if 2 <= len(outside) <= at_most else None

    def tinted(self, calm: Evidence) -> View | None:
        """A tint changes colours but leaves every edge. A dialog hides tiles, or draws edges in the holes."""
        rough = self._through(self._known, self._tiles.retinted(self.seen.cells.patches))
        shown = as_shown(self.board, rough.seen)
        edges = edge_share(self.seen.cells.patches) - edge_share(calm.cells.patches)
        if (
            rough.seen.unusual(shown).sum() >= self.seen.unusual(shown).sum()
            or np.sum((edges > 0.1) & (np.ravel(shown.cells) == EMPTY)) > 2
            or self.board.tile_count - shown.tile_count > min(MISCOUNT, shown.tile_count)
        ):
            return None
        found = Detection(self.picture, Reading(self._known.grid, shown))
        return self._through(self._known, renewed(rough.sight.templates, found))

    def reread(self, last_resort: bool) -> View | None:
        """With the game partly covered, a reading finds part of the board, or an opponent's miniature."""
        grid, count = self._known.grid, self.board.tile_count
        showing, is_dimmed = count - self.seen.missing(self.board).sum(), self.seen.is_dimmed(self.board)
        with suppress(NoBoard):
            reading = see_through(self.picture, read(self.picture, self.skin))
            found, scale = reading.board.tile_count, reading.grid.pitch[0] / grid.pitch[0]
            # A doubtful reading is worse than what has been followed so far, unless it is of a new deal.
            least = count / 2 if last_resort else count - MISCOUNT if reading.sure else count + NEW_DEAL
            least = max(least, count if is_dimmed and grid.offset_of(reading.grid) else showing)
            readable = is_readable(reading) or is_readable(
                without_obstacles(Detection(self.picture, reading))
            )
            is_placed = grid.offset_of(reading.grid) or (
                2 * showing < count and 1 / MOST_SCALE <= scale <= MOST_SCALE
            )
            if readable and found >= least and is_placed:
                return self._of(reading.spanning(grid))
        if self.skin or not last_resort:
            return None
        reading = read_grid(self.picture, grid)  # too few tiles for the search may be read on the known grid
        same_cells = all((kind > 0) == (self.board[cell] > 0) for cell, kind in reading.board.items())
        return self._of(reading) if reading.sure and same_cells else None

    def unread(self) -> View | None:
        """With the board clear by our count: twins on its lattice that no reading has had."""
        grid, first, cells = self._known.grid, self.view.seen.cells, self.seen.cells
        wide = read_grid(self.picture, widened(grid, self.picture))
        inside = wide.reframed(
            [wide.grid.cell_at(grid.center(c)) for c in ((0, 0), (grid.rows - 1, grid.cols - 1))]
        )
        # Beyond the grid, scenery repeats by chance, so what lies there must pass for a board by itself.
        if wide.board.tile_count - inside.board.tile_count >= NEW_DEAL:
            with suppress(NoBoard):
                found = read_board(self.picture)
                if is_readable(found) and np.isclose(found.grid.pitch, grid.pitch, rtol=0.04).any():
                    return self._of(found.spanning(grid))
        # A hole that has been seen to open, or shows only scenery, is no tile, however like another it is.
        rest = inside.board.without(*(
            cell for cell, match in cells.cells.items()
            if is_fainter_than_tiles(match.patch, self._tiles)
            or not (cells.resembles(cell, first.cells[cell]) or has_tile_colours(match.patch, self._tiles))
        ))  # fmt: skip
        is_news = any(kind > 0 and self.board[cell] == EMPTY for cell, kind in rest.items())
        return self._of(Reading(grid, rest)) if is_news and whole_pairs(counts(rest)) else None

    def _through(self, reading: Reading, templates: TemplateSet) -> View:
        sight = Sight(reading.grid, templates, self.view.sight.lone)
        seen = sight.see(self.picture, (0, 0), self.seen.time)
        return View(sight, reading.board, self.picture, seen, self.view.unlike)

    def _of(self, fresh: Reading) -> View | None:
        """None if the reading is nothing new."""
        known, places = self._known, fresh.board.kinds()
        walls = [fresh.grid.cell_at(known.grid.center(c)) for c, kind in self.board.items() if kind == WALL]
        if walls in places.values():
            fresh = replace(fresh, board=fresh.board.changed(dict.fromkeys(walls, WALL)))
        is_same = known.grid.offset_of(fresh.grid) and not misread_cells(known, fresh)
        if not fresh.board.tile_count or (is_same and not self.seen.unusual(self.board).any()):
            return None
        kinds = {tuple(cells): kind for kind, cells in places.items()}
        now_at = {
            kind: tuple(fresh.grid.cell_at(known.grid.center(cell)) for cell in cells)
            for kind, cells in self.board.kinds().items()
        }
        numbers = {kind: kinds[cells] for kind, cells in now_at.items() if cells in kinds}
        return replace(first_view(Detection(self.picture, fresh), self.skin, self.seen.time), numbers=numbers)
