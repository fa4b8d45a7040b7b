"""The board as the player believes it to be, and how it is put right when the screen disagrees."""

from __future__ import annotations

from contextlib import suppress

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN, Board
from bot.pixels import Picture
from bot.player.evidence import counts, rearranged, veiled
from bot.player.eyes import Eyes
from bot.player.seeking import Sighting, fit_to_play, read
from bot.skins.skin import Skin
from bot.vision.reading import Reading
from bot.vision.tracking.regrid import relocated, spanning, tiles_around, within_field
from bot.vision.tracking.sight import Sight
from bot.vision.tracking.templates import Templates
from bot.vision.tracking.tracker import Tracker

# How long a board must look the same to be believed. The more it asks us to swallow, the longer.
STEADY_SAME_TILES, STEADY_MORE_TILES, STEADY_FEWER_TILES = 0.2, 0.5, 1.2
SAME_PITCH = 0.03
MOST_SCALE = 3.0  # between a maximised window and a small one
MISCOUNT = 4  # tiles that may have gone unseen while the board was changing its size


class Belief:
    board: Board

    def __init__(self, eyes: Eyes, sighting: Sighting, skin: Skin | None) -> None:
        self.presumed = False  # whether some tiles are taken for gone that no click of ours removed
        self._eyes = eyes
        self._skin = skin
        self._take_reading(sighting.picture, sighting.reading)

    @property
    def reading(self) -> Reading:
        return Reading(self._eyes.tracker.grid, self.board)

    def explain(self, sight: Sight) -> tuple[Board, float] | None:
        """The board that the sight shows, and how long it must last; None if part of it seems covered."""
        seen = rearranged(sight, self.board)
        # What was covered when the board was read, and now looks different but is no tile, is a hole.
        uncovered = [c for c, kind in seen.items() if kind == UNKNOWN and sight.differs(self._first_sight, c)]
        seen = seen.changed(dict.fromkeys(uncovered, EMPTY))
        missing = counts(self.board) - counts(seen)
        if veiled(sight, seen):
            return None
        if seen.tile_count < self.board.tile_count or uncovered:
            whole_pairs = seen.tile_count > 0 and not any(count % 2 for count in missing.values())
            return (seen, STEADY_FEWER_TILES) if whole_pairs else None
        return seen, STEADY_SAME_TILES if counts(seen) == counts(self.board) else STEADY_MORE_TILES

    def adopt(self, board: Board) -> None:
        self.presumed |= _occupied(board) < _occupied(self.board)
        self.board = board

    def find_again(self, picture: Picture) -> bool:
        """Look in the game's whole area: the board may have moved, spread, or been dealt with new art."""
        tracker = self._eyes.tracker
        with suppress(NoBoard):
            reading = read(picture, self._skin)
            if self._credible(reading):
                self.presumed |= _occupied(reading.board) < _occupied(self.board)
                self._take_reading(picture, within_field(reading, tracker.grid))
                return True
        if grid := relocated(picture, self.reading, tracker.templates):
            self._take_reading(picture, Reading(grid, self.board))
            return True
        return self.widen(picture, self.board.tile_count)

    def check_holes(self, picture: Picture) -> bool:
        """A dead end may be none, if walls have gone since the board was read."""
        with suppress(NoBoard):
            reading = within_field(read(picture, self._skin), self._eyes.tracker.grid)
            same_grid = (reading.board.rows, reading.board.cols) == (self.board.rows, self.board.cols)
            if reading.sure and same_grid and _filled(reading.board) < _filled(self.board):
                self._take_reading(picture, reading)
                return True
        return False

    def widen(self, picture: Picture, at_most: int) -> bool:
        """Grow the grid if known tiles stand just outside it, but not so many that they are a new deal."""
        templates = self._eyes.tracker.templates
        outside = tiles_around(picture, self.reading, templates)
        if not 2 <= len(outside) <= at_most:
            return False
        self._follow(picture, spanning(self.reading, outside), templates)
        return True

    def _credible(self, reading: Reading) -> bool:
        """With the game covered, a reading finds part of the board, or an opponent's miniature."""
        scale = reading.grid.pitch[0] / self._eyes.tracker.grid.pitch[0]
        if not fit_to_play(reading) or not 1 / MOST_SCALE <= scale <= MOST_SCALE:
            return False
        fewer = self.board.tile_count - reading.board.tile_count
        if abs(scale - 1) < SAME_PITCH:
            return fewer <= 0 or reading.sure
        return fewer == 0 or (reading.sure and fewer <= MISCOUNT)

    def _take_reading(self, picture: Picture, reading: Reading) -> None:
        self._follow(picture, reading, Templates.cut(picture, reading))

    def _follow(self, picture: Picture, reading: Reading, templates: Templates) -> None:
        self.board = reading.board
        self._eyes.tracker = Tracker(reading.grid, templates)
        box = self._eyes.board_box.within(self._eyes.area)
        self._first_sight = self._eyes.tracker.see(box.cut(picture), (box.left, box.top))


def _filled(board: Board) -> int:
    return sum(kind != EMPTY for _, kind in board.items())


def _occupied(board: Board) -> int:
    return sum(kind > 0 or kind == UNKNOWN for _, kind in board.items())
