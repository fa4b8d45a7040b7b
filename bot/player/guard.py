"""Counts the tries that have come to nothing, and says when a game is getting nowhere."""

from __future__ import annotations

from bot.devices.protocol import Withheld
from bot.matcher.rules import Move
from bot.player import reasons
from bot.player.observer import Observer
from bot.player.result import Ended, Outcome, Stuck

# Each counts from the last pair that went.
MOST_FAILURES = 10
MOST_IGNORED = 3  # in a row; one may be a wall, and two a wall and bad luck
MOST_CRACKS = 4
MOST_LONG_SHOTS = 6
MOST_RECOVERIES = 12


class Guard:
    def __init__(self, observer: Observer, tiles: int, patience: float) -> None:
        self._observer, self._patience = observer, patience
        self._fewest_tiles = tiles
        self._failed: list[Move] = []
        self._withheld_since: float | None = None
        self._looked_again = False
        self.ignored = self.recoveries = self._cracks = 0

    @property
    def has_failed(self) -> bool:
        """Whether a pair has stayed since the last one went."""
        return bool(self._failed)

    def pair_gone(self, tiles: int) -> None:
        self._failed, self.ignored, self._withheld_since, self._cracks = [], 0, None, 0
        if tiles < self._fewest_tiles:  # a pair that seemed to go but came back is no progress
            self._fewest_tiles, self.recoveries, self._looked_again = tiles, 0, False

    def dealt_again(self, tiles: int) -> None:
        self._fewest_tiles = tiles

    def pair_stayed(self, move: Move, answered: bool) -> None:
        self._failed.append(move)
        self.ignored, self._withheld_since = 0 if answered else self.ignored + 1, None
        if len(self._failed) >= MOST_FAILURES or self.ignored >= MOST_IGNORED:
            raise Stuck(reasons.REFUSING if answered else reasons.IGNORING)

    def allow_crack(self) -> bool:
        """A coat that changes by itself can pass for ice that breaks."""
        self._cracks += 1
        return self._cracks <= MOST_CRACKS

    def withheld(self, withheld: Withheld) -> None:
        """The user may be about to make way, so this is bounded by time and not by a count."""
        if self._withheld_since is None:
            self._withheld_since = self._observer.now
        if self._observer.now > self._withheld_since + self._patience:
            raise Ended(Outcome.STUCK, withheld.message)
        self.recoveries = 0

    def paused(self) -> None:
        self._withheld_since = None

    def recovering(self) -> None:
        self.recoveries += 1
        if self.recoveries > MOST_RECOVERIES:
            raise Stuck(reasons.UNREADABLE)

    def worth_trying(self, long_shots: list[Move]) -> list[Move]:
        untried = [move for move in long_shots if move not in self._failed]
        return untried[:1] if len(self._failed) < MOST_LONG_SHOTS else []

    def allow_second_look(self) -> bool:
        """True once for each step of progress. The counts then start again, though with less patience."""
        allowed, self._looked_again = not self._looked_again, True
        if allowed:
            self._failed, self.recoveries = [], MOST_RECOVERIES // 2
            self.ignored = min(self.ignored, MOST_IGNORED - 1)
        return allowed
