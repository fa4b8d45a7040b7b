"""Timing on a device whose frames are slow, such as a phone. There each look that is saved counts."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.player.expectation import Expectation
from bot.player.observer import Observer
from bot.player.pace import Pace
from bot.vision.tracker import Observation

FORGETTING = 0.98  # each look that came late enough makes the next a little earlier
SHORTEST_STEP = 0.05  # a game takes about this long to draw what a tap has done
PROOF = 2  # pairs that must have been gone at the first look


@dataclass
class _Wait:
    """What the looks after one pair's taps have shown."""

    tapped_at: float
    missed: bool = False
    lingered: bool = False
    over: bool = False


class Lag:
    """It learns how long after a pair's taps to look, so that a single frame shows the pair gone.

    A frame shows the screen as it was about when the frame was asked for. One that is asked for too early
    costs a whole second frame, while one that is a little late costs only that little.
    """

    def __init__(self, observer: Observer) -> None:
        self._observer = observer
        self._delay = 0.0
        self._hits = 0  # looks that found the pair gone at the first try
        self._last_was_hit = False
        self._soonest_hit = math.inf  # the shortest delay that has done
        self._lingers = False  # a pair has been seen on the board after the game drew its taps
        self._wait: _Wait | None = None

    @property
    def delay(self) -> float:
        """From a pair's last tap until it is worth looking."""
        return self._delay if self._observer.is_slow else 0.0

    @property
    def time_to_go(self) -> float | None:
        """How long the game keeps a pair after its last tap, once that is known.

        If no pair has been seen to linger, the frames that missed were only late to be drawn.
        """
        if not self._observer.is_slow or self._hits < PROOF:
            return None
        return self._delay if self._lingers else min(self._delay, self._soonest_hit)

    def skips_look(self, pace: Pace) -> bool:
        """Whether to click a pair's second tile without seeing the first selected.

        Where looks are slow, one lost click is not reason enough to make one for every pair.
        """
        return replace(pace, gear=max(0, pace.gear - 1)).eager if self._observer.is_slow else pace.eager

    def save_look(self, due: float, work: Callable[[], bool] | None) -> None:
        """If it would take two looks to reach this time, wait just so long that one does."""
        frame = self._observer.frame_time
        if self._observer.is_slow and 0 < (short := due - self._observer.now - frame) < frame:
            self._observer.wait(short + SHORTEST_STEP, work)

    def note_look(self, tapped_at: float, expected: Expectation, seen: Observation, gone: bool) -> None:
        """Call for each look after the taps that ended at this time."""
        if not self._observer.is_slow:
            return
        if self._wait is None or self._wait.tapped_at != tapped_at:
            self._wait = _Wait(tapped_at)
        wait = self._wait
        if gone and not wait.over:
            wait.over, self._lingers = True, self._lingers or wait.lingered
            self._learn(hit=not wait.missed)
        elif not gone:
            wait.missed = True
            wait.lingered |= all(seen.differs(expected.before, cell) for cell in expected.pair)

    def _learn(self, hit: bool) -> None:
        if hit:
            self._soonest_hit = min(self._soonest_hit, self._delay)
            self._delay, self._hits = FORGETTING * self._delay, self._hits + 1
        else:
            self._delay += min(max(SHORTEST_STEP, self._delay), self._observer.frame_time / 3)
            # One miss is the price of looking ever earlier. Two in a row mean that the game has slowed.
            self._hits = self._hits if self._last_was_hit else 0
        self._last_was_hit = hit
