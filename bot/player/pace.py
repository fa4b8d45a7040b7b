"""How fast a game can be clicked. It starts flat out, and slows only for a game that proves to need it."""

from __future__ import annotations

from dataclasses import dataclass, replace

# Seconds to pause after a pair has gone, and to hold the button down. Each stumble changes down a gear.
GEARS = ((0.0, 0.0), (0.1, 0.0), (0.25, 0.04), (0.5, 0.06), (0.8, 0.1), (1.3, 0.15))
LONG_HOLD = 0.12  # for a game that takes no notice of an instant click
FIRST_LINK_WAIT = 2.0  # the slowest game known shows a link for a second
MEMORY = 0.85  # a slow answer fades by this factor a pair, since a busy machine will be slow again
UNSEEN_SELECTIONS = 2  # after so many pairs with no sign of the first click, the game has none to show


@dataclass(frozen=True)
class Pace:
    least_pause: float = 0.0
    least_hold: float = 0.0
    gear: int = 0
    clean_run: int = 0  # pairs since the gear changed
    run_needed: int = 3  # to try a faster gear: one dropped click must not slow the whole game
    selection_time: float = 0.3  # from the first click until it shows
    link_time: float | None = None  # from the second click until the pair has gone
    selections: int = 0  # pairs whose first click showed, less those whose first click did not

    @property
    def pause(self) -> float:
        return max(self.least_pause, GEARS[self.gear][0])

    @property
    def hold(self) -> float:
        return max(self.least_hold, GEARS[self.gear][1])

    @property
    def selection_wait(self) -> float:
        """How long a click may take to show before it counts as lost."""
        return self.pause if self.shows_selection is False else 0.3 + 2 * self.selection_time

    @property
    def link_wait(self) -> float:
        """How long a pair may stay before it counts as not taken."""
        return FIRST_LINK_WAIT if self.link_time is None else 0.45 + 1.5 * self.link_time

    @property
    def shows_selection(self) -> bool | None:
        if self.selections <= -UNSEEN_SELECTIONS:
            return False
        return True if self.selections > 0 else None

    def after_pair(self, link_time: float, selection_time: float | None) -> Pace:
        """A pair went at the first try. There is no selection time if none showed."""
        pace = replace(
            self.timed(link_time),
            clean_run=self.clean_run + 1,
            selection_time=max(selection_time or 0.0, MEMORY * self.selection_time),
            selections=self.selections + (-1 if selection_time is None else 1),
        )
        if pace.gear and pace.clean_run >= pace.run_needed:
            return replace(pace, gear=pace.gear - 1, clean_run=0, run_needed=pace.run_needed * 2)
        return pace

    def timed(self, link_time: float) -> Pace:
        return replace(self, link_time=max(link_time, MEMORY * (self.link_time or 0.0)))

    def slower(self) -> Pace:
        return replace(self, gear=min(self.gear + 1, len(GEARS) - 1), clean_run=0)

    def holding(self) -> Pace:
        return replace(self, least_hold=max(self.least_hold, LONG_HOLD))
