"""The board as the player believes it to be, and how it is put right when the screen disagrees."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.pixels import Picture
from bot.player.evidence import counts, hidden, rearranged, veiled, with_selected
from bot.player.eyes import Eyes
from bot.player.relocation import relocate, tiles_around
from bot.player.seeking import Sighting, fit_to_play, read
from bot.skins.skin import Skin
from bot.vision.reader import read_grid
from bot.vision.reading import Detection, Reading
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Observation, Tracker

# How long a board must look the same to be believed. The more it asks us to swallow, the longer.
STEADY_SAME_TILES, STEADY_MORE_TILES, STEADY_FEWER_TILES = 0.2, 0.5, 1.2
SPARKS = 2.2  # how long the effects of a pair may hide the tiles around it
SAME_PITCH = 0.03
MOST_SCALE = 3.0  # between a maximised window and a small one
MISCOUNT = 4  # tiles that may go without our seeing it


class Belief:
    def __init__(self, eyes: Eyes, sighting: Sighting, skin: Skin | None) -> None:
        self.presumed = False  # whether some tiles are taken for gone that no click of ours removed
        self.missing: dict[Cell, float] = {}  # tiles out of sight at the last move, and since when
        self._eyes = eyes
        self._skin = skin
        self._deal = Detection(sighting.picture, sighting.reading)
        self.board = sighting.reading.board
        self._take_reading(sighting.picture, sighting.reading)
        self.before_last_move = self._first_sight

    @property
    def reading(self) -> Reading:
        return Reading(self._eyes.tracker.grid, self.board)

    def explain(self, sight: Observation) -> tuple[Board, float] | None:
        """The board that the sight shows, and how long it must last; None if part of it seems covered."""
        seen = rearranged(sight, self.board)
        # What was covered when the board was read, and now looks different but is no tile, is a hole.
        uncovered = [c for c, kind in seen.items() if kind == UNKNOWN and sight.differs(self._first_sight, c)]
        seen = seen.changed(dict.fromkeys(uncovered, EMPTY))
        if veiled(sight, seen):
            return None
        seen = with_selected(sight, self.board, seen)
        missing = counts(self.board) - counts(seen)
        if seen.tile_count < self.board.tile_count or uncovered:
            # A cover that leaves two tiles in sight hides whole pairs too, so most must be left.
            few = seen.tile_count > 0 and missing.total() <= max(MISCOUNT, seen.tile_count)
            return (seen, STEADY_FEWER_TILES) if few and _whole_pairs(missing) else None
        return seen, STEADY_SAME_TILES if counts(seen) == counts(self.board) else STEADY_MORE_TILES

    def note_missing(self, sight: Observation) -> bool:
        """Drop a pair that the game has taken by itself, once it has been missing too long for sparks."""
        now, board = self._eyes.now, self.board
        self.missing = {cell: self.missing.get(cell, now) for cell in hidden(sight, board)}
        overdue = [cell for cell, since in self.missing.items() if now - since > SPARKS]
        if not 0 < len(overdue) <= MISCOUNT or not _whole_pairs(Counter(board[cell] for cell in overdue)):
            return False
        self.adopt(board.without(*overdue))
        return True

    def adopt(self, board: Board) -> None:
        self.presumed |= _occupied(board) < _occupied(self.board)
        self.board = board

    def find_again(self, picture: Picture) -> bool:
        """Look in the game's whole area: the board may have moved, spread, or been dealt with new art."""
        tracker = self._eyes.tracker
        if moved := relocate(picture, self.reading, tracker.templates):
            self._follow(picture, moved, tracker.templates)
            return True
        with suppress(NoBoard):
            reading = read(picture, self._skin)
            if self._credible(reading) and self._take_reading(picture, reading.spanning(tracker.grid)):
                return True
        return self.widen(picture, self.board.tile_count)

    def second_opinion(self, picture: Picture) -> bool:
        """A dead end may be none: the board was misread, or walls have gone since."""
        with suppress(NoBoard):
            grid, skin = self._eyes.tracker.grid, self._skin
            reading = read(picture, skin).spanning(grid) if skin else read_grid(picture, grid)
            if reading.sure and _pattern(reading.board) != _pattern(self.board):
                return self._take_reading(picture, reading)
        return False

    def widen(self, picture: Picture, at_most: int) -> bool:
        """Grow the grid if known tiles stand just outside it, but not so many that they are a new deal."""
        templates = self._eyes.tracker.templates
        outside = tiles_around(picture, self.reading.grid, templates)
        if not 2 <= len(outside) <= at_most:
            return False
        self._follow(picture, self.reading.reframed([*dict(self.board.items()), *outside]), templates)
        return True

    def recall_deal(self, picture: Picture) -> None:
        """Go back to the first templates: a later reading that missed a pair has none for its kind."""
        self._follow(
            picture, self.reading, TemplateSet.cut(Detection(self._deal.picture, self._deal.reading))
        )

    def _credible(self, reading: Reading) -> bool:
        """With the game covered, a reading finds part of the board, or an opponent's miniature."""
        scale = reading.grid.pitch[0] / self._eyes.tracker.grid.pitch[0]
        if not fit_to_play(reading) or not 1 / MOST_SCALE <= scale <= MOST_SCALE:
            return False
        fewer = self.board.tile_count - reading.board.tile_count
        if abs(scale - 1) < SAME_PITCH:
            return fewer <= 0 or reading.sure
        return fewer == 0 or (reading.sure and fewer <= MISCOUNT)

    def _take_reading(self, picture: Picture, reading: Reading) -> bool:
        """False if it has no tile but walls: a reader may miss lone tiles, so that proves nothing."""
        walls = [cell for cell, kind in self.board.items() if kind == WALL]
        if walls in reading.board.kinds().values():
            reading = replace(reading, board=reading.board.changed(dict.fromkeys(walls, WALL)))
        if not reading.board.tile_count:
            return False
        self.adopt(reading.board)
        self._follow(picture, reading, TemplateSet.cut(Detection(picture, reading)))
        return True

    def _follow(self, picture: Picture, reading: Reading, templates: TemplateSet) -> None:
        self.board, self.missing = reading.board, {}
        self._eyes.tracker = Tracker(reading.grid, templates)
        box = self._eyes.board_box.within(self._eyes.area)
        self._first_sight = self._eyes.tracker.observe(box.cut(picture), (box.left, box.top))


def _whole_pairs(tiles: Counter[int]) -> bool:
    return not any(count % 2 for count in tiles.values())


def _pattern(board: Board) -> set[frozenset[Cell]]:
    """Which cells are alike, whatever their numbers. A reading may take walls for a kind."""
    return {frozenset(cell for cell, kind in board.items() if kind == value) for _, value in board.items()}


def _occupied(board: Board) -> int:
    return sum(kind > 0 or kind == UNKNOWN for _, kind in board.items())
