"""The board as the player keeps it, with the grid and templates that it is seen through.

All three are guesses that can be taken back. Only this class changes them.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.pixels import Picture
from bot.player.deal import MOST_OVERLAID, read, see_through
from bot.player.evidence import (
    MISCOUNT,
    counts,
    dimmed,
    hidden,
    may_be_tile,
    scene_changed,
    untracked,
    vacated,
    whole_pairs,
)
from bot.player.explanation import STEADY_FEWER_TILES, Explainer, Explanation
from bot.player.observer import Observer
from bot.player.obstacles import changed_alone, unlike_kinds
from bot.player.relocation import relocate, tiles_around
from bot.player.rereading import is_credible, new_numbers, unread_tiles, with_lost_blanks
from bot.skins.skin import Skin
from bot.vision.classify import Content, Match, classify, has_tile_colours
from bot.vision.reader import read_grid
from bot.vision.reading import Detection, Reading, misread_cells
from bot.vision.templates import BLANK_SLACK, TemplateSet
from bot.vision.tracker import Observation, Tracker

SPARKS = 2.2  # how long the effects of a pair may hide the tiles around it
HOLE_TEMPLATES = 4  # a plain or chequered background needs no more, and no number would do for a photograph
TICKS = 2  # a last spark may change a tile once
# The longer a wait has lasted, the less often it looks: quick to react, and idle when nothing happens.
QUICKEST_LOOK, SLOWEST_LOOK, LOOKS_PER_WAIT = 0.002, 0.25, 20
EARLY_LOOK = 0.1  # seconds between looks, while no news is expected


class TrackedBoard:
    latest: Observation
    before_last_move: Observation
    scene: Picture  # the game's whole area, when the grid or the templates were last set
    unlike: frozenset[int]  # the kinds that did not look like tiles, when the board was last read
    _tracker: Tracker
    _holes: dict[Cell, Match]  # how each empty cell looks with nothing over it
    _still_since: dict[Cell, tuple[float, Observation]]  # of the empty cells
    _coats: set[int]  # the kinds that have a coated tile
    _ticks: Counter[int]  # how often a tile of each kind has changed by itself, since a pair of it went
    _just_taken: dict[Cell, int]  # the tiles of our last moves, which may only have been out of sight

    def __init__(self, observer: Observer, deal: Detection, skin: Skin | None) -> None:
        self._observer, self._skin = observer, skin
        self.board = deal.reading.board
        self.dealt = self.board.tile_count
        self.game_takes_tiles = False  # some have been seen to go that no click of ours removed
        self.numbers: dict[int, int] = {}  # for kinds that the latest fresh reading has kept, their new ones
        self._backs: Collection[int] = ()
        self._missing: dict[Cell, float] = {}  # tiles that were hidden at the last move, and since when
        self._start_from(deal)

    @property
    def reading(self) -> Reading:
        return Reading(self._tracker.grid, self.board)

    @property
    def templates(self) -> TemplateSet:
        return self._tracker.templates

    @property
    def overlaid(self) -> frozenset[Cell]:
        """The cells that something lies over for good, so that part of a tile must do."""
        return self._tracker.overlaid

    @property
    def coated(self) -> frozenset[Cell]:
        """The tiles that have looked unusual since the deal, as of the latest frame."""
        tiles = ((cell, kind) for cell, kind in self.board.items() if kind in self._coats)
        return frozenset(cell for cell, kind in tiles if not self.latest.matches(cell, kind))

    @property
    def ticking(self) -> Cell | None:
        """A tile that keeps changing, as a timer does. Of its kind, it is the furthest from the template."""
        cells = (cell for cell, kind in self.board.items() if self._ticks[kind] >= TICKS)
        return max(cells, key=lambda cell: self.latest.cells[cell].distance, default=None)

    def look(self) -> Observation:
        frame = self._observer.grab(self._tracker.grid.box.grown(2, 2))
        if not frame.picture.size:  # the window has shrunk away from the board
            frame = self._observer.grab()
        self.latest = self._tracker.observe(frame.picture, (frame.box.left, frame.box.top))
        self._looked_at = frame.time
        return self.latest

    def watch(
        self,
        seconds: float,
        work: Callable[[], bool] | None = None,
        *,
        from_last_look: bool = False,
        soonest: float = 0.0,
    ) -> Iterator[Observation]:
        """An observation now, and more until the time is up. The last one is made after it is.

        They come thickest around `soonest`, the time from which news is expected.
        """
        observer = self._observer
        yield self.latest if from_last_look and observer.is_recent(self._looked_at) else self.look()
        start = self._looked_at
        while (waited := observer.now - start) < observer.limit(seconds):
            early = 0.0 if observer.is_slow else min((soonest - waited) / 2, EARLY_LOOK)
            observer.wait(
                min(max((waited - soonest) / LOOKS_PER_WAIT, early, QUICKEST_LOOK), SLOWEST_LOOK), work
            )
            yield self.look()

    def is_visible(self, cells: Collection[Cell]) -> bool:
        """Whether no other program's window lies over these cells. Of many, a sample is asked about."""
        sample = list(cells)[:: 1 + len(cells) // 16]
        return self._observer.is_visible([self._tracker.grid.center(cell) for cell in sample])

    def vacated(self, seen: Observation, cells: Collection[Cell], board: Board | None = None) -> bool:
        return vacated(seen, self.before_last_move, board or self.board, cells, self._holes)

    def scene_changed(self, seen: Observation) -> bool:
        return scene_changed(seen, self.before_last_move, self.board)

    @property
    def is_written_on(self) -> bool:
        """Whether more has changed since the last move than its pair's going explains."""
        seen, before = self.latest, self.before_last_move
        return self.scene_changed(seen) or sum(seen.differs(before, cell) for cell in seen.cells) > 2

    def before_move(self, seen: Observation) -> bool:
        """Take stock of a frame that a move is chosen on. True if the board has changed by itself."""
        now, earlier = self._observer.now, self._still_since
        self._still_since = {
            cell: earlier[cell]
            if cell in earlier and not seen.differs(earlier[cell][1], cell)
            else (now, seen)
            for cell, kind in self.board.items()
            if kind == EMPTY and cell not in self._holes
        }
        still = {c for c, (since, _) in self._still_since.items() if now > since + STEADY_FEWER_TILES}
        if still:  # a tile that was lost from the count would never be seen again, if learnt as a hole
            self.learn_holes(seen, sorted(still - untracked(seen, self.board).keys()))
        previous, self.before_last_move = self.before_last_move, seen
        self._coats = {self.board[cell] for cell in self.coated}
        self._ticks.update(self.board[cell] for cell in changed_alone(seen, previous, self.board))
        self._missing = {cell: self._missing.get(cell, now) for cell in hidden(seen, self.board)}
        overdue = [cell for cell, since in self._missing.items() if now - since > SPARKS]
        if face_up := next((cell for cell in overdue if self.board[cell] in self._backs), None):
            if (
                not seen.differs(previous, face_up)
                and may_be_tile(seen, face_up)
                and self.is_visible([face_up])
            ):
                self.adopt(Explanation(self.board, 0, new_face=face_up))
            return face_up not in self._missing
        if not 0 < len(overdue) <= MISCOUNT or not whole_pairs(Counter(self.board[cell] for cell in overdue)):
            return False
        if gone := self.vacated(seen, overdue) and self.is_visible(overdue):
            self.adopt(Explanation(self.board.without(*overdue), 0))
        return gone

    def after_move(self, board: Board) -> None:
        """The board as a move of ours has left it."""
        taken = {cell: kind for cell, kind in self.board.items() if kind > 0 and board[cell] == EMPTY}
        self._just_taken = dict([*self._just_taken.items()][-MISCOUNT:]) | taken
        sizes = counts(self.board)
        for kind in sizes - counts(board):
            del self._ticks[kind]
        # What lay over a tile with no twin is in its template, and would go on passing for it.
        if spent := {cell for cell, kind in taken.items() if sizes[kind] == 1} & self.overlaid:
            self._tracker = Tracker(self._tracker.grid, self.templates, self.overlaid - spent)
            self.look()
        self.board = board

    def mark_obstacles(self, walls: Collection[int], backs: Collection[int]) -> None:
        self.board = self.board.changed({cell: WALL for cell, kind in self.board.items() if kind in walls})
        self._backs = backs

    def learn_holes(self, seen: Observation, cells: Collection[Cell]) -> None:
        """These cells are empty, and nothing is over them."""
        self._holes |= {cell: seen.cells[cell] for cell in cells}
        new = next(
            (c for c in cells if seen.cells[c].content is Content.HIDDEN and not seen.looks_empty(c)), None
        )
        if new and np.sum(self.templates.kinds == EMPTY) < HOLE_TEMPLATES:
            hole = TemplateSet.of([(EMPTY, seen.cells[new].patch[None])])
            hole = replace(hole, reach=np.minimum(hole.reach, BLANK_SLACK))
            self._tracker = Tracker(self._tracker.grid, self.templates + hole, self._tracker.overlaid)

    def explain(self, seen: Observation) -> Explanation | None:
        """None if part of the board seems to be covered."""
        return Explainer(
            self.board, self._first_look, self.before_last_move, self._holes, self._just_taken, self._backs,
            self.unlike, self._tracker.overlaid,
        ).explain(seen)  # fmt: skip

    def would_learn(self, explanation: Explanation) -> bool:
        new_overlay = not explanation.overlaid <= self._tracker.overlaid
        return explanation.board != self.board or explanation.tinted or new_overlay

    def adopt(self, explanation: Explanation) -> None:
        self.game_takes_tiles |= _occupied(explanation.board) < _occupied(self.board)
        self.board = explanation.board
        if explanation.tinted:
            found = Detection(self._observer.grab().picture, self.reading)
            templates = _renewed(_of_tiles(self.templates).retinted(self.latest.patches), found)
            self._follow(found, templates, self._tracker.overlaid)
        elif cell := explanation.new_face:
            kind = int(self.templates.kinds.max()) + 1
            face = TemplateSet.of([(kind, self.latest.cells[cell].patch[None])])
            self._tracker = Tracker(self._tracker.grid, self.templates + face, self._tracker.overlaid)
            self.board, self._missing = self.board.changed({cell: kind}), {}
            self.look()
        elif not explanation.overlaid <= self._tracker.overlaid:
            self._tracker = Tracker(
                self._tracker.grid, self.templates, self._tracker.overlaid | explanation.overlaid
            )

    def find_moved(self, picture: Picture, board: Board | None = None) -> bool:
        """Look in the game's whole area for the board's tiles, or for those of an earlier `board`."""
        if moved := relocate(picture, Reading(self._tracker.grid, board or self.board), self.templates):
            found, templates = Detection(picture, moved), _of_tiles(self.templates)
            resized = not np.allclose(moved.grid.pitch, self._tracker.grid.pitch)
            # Thin icons stop matching if the new grid is a pixel off. Two may just be selected.
            seen = Tracker(moved.grid, templates).observe(picture)
            misfits = [k for cell, k in moved.board.items() if k > 0 and not seen.matches(cell, k)]
            stale = resized or len(misfits) > 2 or not templates.blank_kinds.isdisjoint(misfits)
            self._follow(found, _renewed(templates, found) if stale else templates)
        return moved is not None

    def widen(self, picture: Picture, at_most: int) -> bool:
        """Grow the grid if known tiles stand just outside it, but not so many that they are a new deal."""
        outside = tiles_around(picture, self._tracker.grid, self.templates)
        if grows := 2 <= len(outside) <= at_most:
            self._follow(
                Detection(picture, self.reading.reframed([*dict(self.board.items()), *outside])),
                self.templates,
            )
        return grows

    def read_afresh(self, picture: Picture, *, last_resort: bool = False) -> bool:
        """Read the game's whole area with no memory. True if that gave another board, which is believed."""
        grid = self._tracker.grid
        with suppress(NoBoard):
            reading = see_through(picture, read(picture, self._skin))
            if is_credible(Detection(picture, reading), self.reading, self.latest, last_resort):
                return self._take(
                    picture, with_lost_blanks(reading.spanning(grid), self.reading, self.latest)
                )
        amiss = hidden(self.latest, self.board) or dimmed(self.latest, self.board)
        if self._skin or (amiss and not last_resort):
            return False
        # Too few tiles for the search may still be read on the grid that is known.
        reading = read_grid(picture, grid)
        # Look-alikes that were taken for one kind match its template badly. A dialog has other cells.
        same_cells = all((kind > 0) == (self.board[cell] > 0) for cell, kind in reading.board.items())
        enough = same_cells if amiss else reading.board.tile_count >= self.board.tile_count
        return reading.sure and enough and self._take(picture, reading)

    def find_unread(self, picture: Picture) -> bool:
        """With the board clear by our count, look on its lattice for twins that no reading has had."""
        if not unread_tiles(picture, self.reading, self.latest, self._first_look):
            return False
        self._observer.wait(SPARKS)  # the last pairs' sparks are twins too
        self.look()
        picture = self._observer.grab().picture
        reading = unread_tiles(picture, self.reading, self.latest, self._first_look)
        return reading is not None and self._take(picture, reading)

    def _take(self, picture: Picture, reading: Reading) -> bool:
        """False if the reading is nothing new, or has only walls: a reader may miss lone tiles."""
        walls = [cell for cell, kind in self.board.items() if kind == WALL]
        if walls in reading.board.kinds().values():
            reading = replace(reading, board=reading.board.changed(dict.fromkeys(walls, WALL)))
        same = self._tracker.grid.offset_of(reading.grid) and not misread_cells(self.reading, reading)
        if not reading.board.tile_count or (
            same and not dimmed(self.latest, self.board) and not hidden(self.latest, self.board)
        ):
            return False
        self.dealt = max(self.dealt, reading.board.tile_count)
        self.numbers = new_numbers(self.reading, reading)
        self._start_from(Detection(picture, reading))
        return True

    def _start_from(self, found: Detection) -> None:
        self._follow(found, self._cut_templates(found))
        self.unlike = unlike_kinds(found, self.templates)

    def _cut_templates(self, seen: Detection) -> TemplateSet:
        """From the board, and from the skin whatever else it knows of those kinds and of empty cells."""
        templates = TemplateSet.cut(seen)
        kinds = {EMPTY, *counts(seen.reading.board)}
        if not self._skin or not (stored := [each for each in self._skin.art.templates if each[0] in kinds]):
            return templates
        known = TemplateSet.load(stored, seen.reading.grid.pitch)
        matches = classify(known.patches, templates)
        return templates + known.only(np.array([not match.kinds for match in matches]))

    def _follow(
        self, seen: Detection, templates: TemplateSet, overlaid: frozenset[Cell] = frozenset()
    ) -> None:
        self.board, self.scene, self._missing = seen.reading.board, seen.picture, {}
        doubted = frozenset(cell for doubt in seen.reading.doubts for cell in doubt.cells)
        self._tracker = Tracker(
            seen.reading.grid, templates, doubted if 0 < len(doubted) <= MOST_OVERLAID else overlaid
        )
        self._holes, self._still_since, self._just_taken = {}, {}, {}
        box = seen.reading.grid.box.grown(2, 2).within(self._observer.area)
        self.latest = self.before_last_move = self._first_look = self._tracker.observe(
            box.cut(seen.picture), box[:2]
        )
        self._looked_at = -1.0
        self._coats = {k for cell, k in self.board.items() if k > 0 and not self.latest.matches(cell, k)}
        self._ticks = Counter()


def _of_tiles(templates: TemplateSet) -> TemplateSet:
    """Holes are learnt anew once the scene has changed."""
    return templates.only(templates.kinds != EMPTY)


def _renewed(old: TemplateSet, found: Detection) -> TemplateSet:
    """At another size or in another light, the tiles that are in sight make better templates."""
    grid, board = found.reading.grid, found.reading.board
    seen = Tracker(grid, old).observe(found.picture)
    sure = {cell: kind for cell, kind in board.items() if kind > 0 and seen.clickable(cell, kind)}
    # A blank has no icon to outlast the change, and would later be taken for a hole.
    for kind in old.blank_kinds & board.kinds().keys() - set(sure.values()):
        blank = old.retinted(seen.patches).only_kinds([kind])
        sure |= {c: kind for c in board.kinds()[kind] if has_tile_colours(seen.cells[c].patch, blank)}
    if not sure:
        return old
    shown = Reading(grid, board.without(*dict(board.items())).changed(sure))
    return TemplateSet.cut(Detection(found.picture, shown)) + old.only(~np.isin(old.kinds, [*sure.values()]))


def _occupied(board: Board) -> int:
    return sum(kind > 0 or kind == UNKNOWN for _, kind in board.items())
