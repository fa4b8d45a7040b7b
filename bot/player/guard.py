"""Counts the tries that have come to nothing, and ends a game that is getting nowhere."""

from __future__ import annotations

from bot.devices.protocol import Withheld
from bot.matcher.rules import Move
from bot.player import reasons
from bot.player.eyes import Eyes
from bot.player.result import Ended, Outcome

# Each counts from the last pair that went.
MOST_REFUSALS = 10
MOST_UNANSWERED = 3  # in a row; one may be a wall, and two a wall and bad luck
MOST_LONG_SHOTS = 4
MOST_RECOVERIES = 12


class Guard:
    def __init__(self, eyes: Eyes, tiles: int, patience: float) -> None:
        self.recoveries = 0
        self._eyes, self._patience = eyes, patience
        self._fewest_tiles, self._progress_at = tiles, eyes.now
        self._refusals: list[Move] = []
        self._unanswered = 0

    @property
    def idle(self) -> float:
        """Seconds since a pair went."""
        return self._eyes.now - self._progress_at

    def pair_gone(self, tiles: int) -> None:
        self._refusals, self._unanswered = [], 0
        if tiles < self._fewest_tiles:  # a pair that seemed to go but came back is no progress
            self._fewest_tiles, self._progress_at, self.recoveries = tiles, self._eyes.now, 0

    def dealt_again(self, tiles: int) -> None:
        self._fewest_tiles = tiles

    def refused(self, move: Move, answered: bool) -> None:
        self._refusals.append(move)
        self._unanswered = 0 if answered else self._unanswered + 1
        if len(self._refusals) >= MOST_REFUSALS or self._unanswered >= MOST_UNANSWERED:
            raise Ended(Outcome.STUCK, reasons.refused(answered))

    def withheld(self, withheld: Withheld) -> None:
        """The person may be about to make way, so this is bounded by time and not by a count."""
        if self.idle > self._patience:
            raise Ended(Outcome.STUCK, withheld.message)
        self.recoveries = 0

    def recovering(self) -> None:
        self.recoveries += 1
        if self.recoveries > MOST_RECOVERIES:
            raise Ended(Outcome.STUCK, reasons.UNREADABLE)

    def worth_trying(self, long_shots: list[Move]) -> list[Move]:
        untried = [move for move in long_shots if move not in self._refusals]
        return untried[:1] if len(self._refusals) < MOST_LONG_SHOTS else []
