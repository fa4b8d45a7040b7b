"""Hard limits, which no score overrules: on clicks in what may be no game, and on tries that lead nowhere."""

from __future__ import annotations

import math

import numpy as np

from bot.devices.protocol import Withheld
from bot.language import Text
from bot.language.problem import Problem
from bot.matcher.rules import Move
from bot.player import reasons
from bot.player.core.belief import Cause
from bot.player.core.causes import CAME_BACK, TAKEN, as_shown, counts
from bot.player.core.flights import Flight
from bot.player.core.retries import Verdict
from bot.player.core.timing import LONG_HOLD
from bot.player.result import Ended, Outcome
from bot.vision.evidence import MOST_OVERLAID, TOAST, Evidence, as_array, cells_of

TRIAL_CLICKS = 6  # three pairs, or one with a stale selection and a lost click
USER_WAIT = 25.0  # for someone to close a dialog or give the mouse back
# Each counts from the last pair that went.
MOST_FAILURES, MOST_IGNORED, MOST_LONG_SHOTS, MOST_CHANGES = 10, 3, 6, 12


class Probation:
    """Until a pair has really gone, the screen may show a shop or a file manager that looks like a game."""

    def __init__(self, trusted: bool) -> None:
        self.is_on, self.clicks, self.answered = not trusted, 0, False
        self._restarted = False
        self._first: Flight | None = None  # the pair that has ended it, until another goes

    def restart(self) -> None:
        """The game was still starting, so the clicks so far tell nothing. This is believed once."""
        if self.clicks and not self._restarted:
            self.clicks, self._restarted = 0, True

    def allow_click(self) -> None:
        if self.is_on and self.clicks >= TRIAL_CLICKS:
            raise no_game(reasons.no_pair_went(TRIAL_CLICKS, self.answered))

    def is_wary(self, flight: Flight, seen: Evidence) -> bool:
        """Whether a first click has done more than highlight its tile, so that the second must wait."""
        is_other = seen.contradictions(flight.board).any() or seen.is_dimmed(flight.board)
        return self.is_on and bool(is_other or seen.is_bare(flight.before, flight.last.cell))

    def check_click(self, flight: Flight, seen: Evidence) -> None:
        """Stop if a click that has left the pair there has done what no link game does."""
        if not self.is_on:
            return
        board, cell, sizes = flight.board, flight.last.cell, counts(flight.board)
        others, showing = cells_of(seen.contradictions(board)), (seen.tiles > 0) | ~seen.missing(board)
        lost = as_shown(board, flight.before).tile_count - np.sum(showing[as_array(board) > 0])
        # A kind with no twin may be only the look of a tile that was selected when the board was read.
        if lost == 1 and sizes[board[cell]] > 1 and (len(others) > 1 or seen.is_bare(flight.before, cell)):
            raise no_game(Text("One click removed a single tile."))
        if others == [cell] and sizes[int(seen.tiles[cell])] > 1:
            raise no_game(Text("One click turned a picture into another."))
        if len(flight.clicks) == 1 and lost > max(MOST_OVERLAID, board.tile_count / 3):
            raise no_game(Text("One click changed the page."))

    def pair_gone(self, flight: Flight, went_at: float) -> None:
        """The tiles of a pair go together. Items that are sold go one by one, each so long after a click."""
        first, last = flight.clicks[0], flight.last
        if self.is_on and len(flight.clicks) == 2 and last.first_went_at > last.time + LONG_HOLD:
            between_clicks = last.time - first.time
            if abs(went_at - last.first_went_at - between_clicks) < between_clicks / 2:
                raise no_game(Text("Two tiles went one by one, each after its own click."))
        self._first, self.is_on = flight if self.is_on else None, False

    def is_held_up(self, seen: Evidence) -> bool:
        """Whether the first pair's cells still show one picture. Sparks pass, and a card stays."""
        if not (self._first and seen.shows_faces(*self._first.pair)):
            return False
        if seen.time > self._first.last.time + TOAST:
            raise no_game(Text("Two tiles only turned into another picture."))
        return True

    def check_verdict(self, verdict: Verdict | None) -> None:
        if self.is_on and verdict is Verdict.KEPT_BOTH:
            raise no_game(Text("Two tiles took a mark each, and stayed."))

    def note_surprise(self, cause: Cause, was_clicked: bool) -> None:
        """A first click takes a pair if a tile was selected. A first pair that comes back has not gone."""
        if cause is TAKEN and was_clicked:
            self.is_on = False
        self.is_on |= cause is CAME_BACK and self._first is not None


def no_game(seen: Text) -> Ended:
    return Ended(Outcome.STUCK, reasons.no_game(seen))


class Patience:
    """The tries that have come to nothing since the board last got smaller."""

    def __init__(self, tiles: int, wait: float) -> None:
        self.wait = wait  # for the person
        self.failed: list[Move] = []
        self.ignored = self.changes = 0
        self.withheld_at = math.inf
        self.looked_again = False
        self._fewest = tiles

    def note_board(self, tiles: int, *, is_new: bool = False) -> None:
        self.changes += 1
        if tiles < self._fewest or is_new:
            self._fewest, self.failed, self.looked_again = tiles, [], False
            self.ignored = self.changes = 0

    def note_failure(self, move: Move, answered: bool) -> None:
        self.failed.append(move)
        self.ignored = 0 if answered else self.ignored + 1

    def note_withheld(self, withheld: Withheld, now: float) -> None:
        """The user may be about to make way, so this is bounded by time and not by a count."""
        self.withheld_at = min(self.withheld_at, now)
        if now > self.withheld_at + self.wait:
            raise Ended(Outcome.STUCK, Problem("held-back", withheld.message))

    @property
    def complaint(self) -> Text | None:
        if self.ignored >= MOST_IGNORED:
            return reasons.IGNORING
        if len(self.failed) >= MOST_FAILURES:
            return reasons.REFUSING
        return reasons.UNREADABLE if self.changes > MOST_CHANGES else None

    def worth_trying(self, long_shots: list[Move]) -> list[Move]:
        untried = [move for move in long_shots if move not in self.failed]
        return untried[:1] if len(self.failed) < MOST_LONG_SHOTS else []

    def start_again(self) -> None:
        """Once for each step of progress, and with less patience."""
        self.looked_again, self.failed, self.changes = True, [], MOST_CHANGES // 2
        self.ignored = min(self.ignored, MOST_IGNORED - 1)
