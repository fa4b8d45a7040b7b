"""How fast a game can be clicked. It starts flat out, and slows only for a game that proves to need it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from statistics import median_high

# Seconds to pause after a pair has gone, and to hold the button down. Each lost click selects the next.
TIMINGS = ((0.0, 0.0), (0.1, 0.0), (0.25, 0.04), (0.5, 0.06), (0.8, 0.1), (1.3, 0.15))
LONG_HOLD = 0.12  # for a game that takes no notice of an instant click
FIRST_LINK_WAIT = 2.0  # the slowest game known shows a link for a second
MEMORY = 0.85  # a slow answer fades by this factor a pair, since a busy machine will be slow again
LINKS_REMEMBERED = 7
SELECTIONS = 2  # pairs that it takes to tell whether the game shows a selection


@dataclass(frozen=True)
class Pace:
    least_pause: float = 0.0
    least_hold: float = 0.0
    takes_instant_clicks: bool = False
    lost_click: bool = False
    timing: int = 0
    clean_run: int = 0  # pairs since the timing changed
    run_needed: int = 3  # to try a faster timing: one dropped click must not slow the whole game
    selection_time: float = 0.3  # from the first click until it shows
    link_times: tuple[float, ...] = ()  # from the second click until the pair had gone, for the last few
    hidden_time: float | None = None  # for which a pair is out of sight but still there; None until measured
    selections: int = 0  # first clicks that showed, less those that did not

    @property
    def pause(self) -> float:
        return max(self.least_pause, TIMINGS[self.timing][0])

    @property
    def hold(self) -> float:
        return max(self.least_hold, TIMINGS[self.timing][1])

    @property
    def eager(self) -> bool:
        """Whether to click the second tile without waiting to see the first selected."""
        return abs(self.selections) >= SELECTIONS and not (self.lost_click or self.pause)

    @property
    def shows_selection(self) -> bool | None:
        if self.selections <= -SELECTIONS:
            return False
        return True if self.selections > 0 else None

    @property
    def selection_wait(self) -> float:
        """How long a click may take to show before it counts as lost."""
        return max(self.pause, LONG_HOLD) if self.shows_selection is False else 0.3 + 2 * self.selection_time

    @property
    def link_wait(self) -> float:
        """How long a pair may stay before it counts as not taken."""
        return 0.45 + 1.5 * max(self.link_times) if self.link_times else FIRST_LINK_WAIT

    @property
    def usual_link_time(self) -> float:
        return median_high(self.link_times) if self.link_times else 0.0

    def after_selection(self, seconds: float | None) -> Pace:
        """The first click of a pair that went showed after so long, or not at all."""
        return replace(
            self,
            selection_time=max(seconds or 0.0, MEMORY * self.selection_time),
            selections=self.selections + (-1 if seconds is None else 1),
        )

    def after_link(self, seconds: float) -> Pace:
        return replace(self, link_times=(*self.link_times, seconds)[-LINKS_REMEMBERED:])

    def after_clean_pair(self) -> Pace:
        if self.timing and self.clean_run + 1 >= self.run_needed:
            return replace(self, timing=self.timing - 1, clean_run=0, run_needed=self.run_needed * 2)
        return replace(self, clean_run=self.clean_run + 1, takes_instant_clicks=True)

    def slower(self) -> Pace:
        timing = self.timing if self.eager else min(self.timing + 1, len(TIMINGS) - 1)
        return replace(self, lost_click=True, timing=timing, clean_run=0)

    def holding(self) -> Pace:
        return replace(self, least_hold=max(self.least_hold, LONG_HOLD))
