"""How fast a game can be clicked. It starts flat out, and slows only for a game that proves to need it."""

from __future__ import annotations

from dataclasses import dataclass, replace
from statistics import median_high

from bot.skins.skin import Skin

# For each gear, the seconds to hold the button down. From gear 1, a look comes between a pair's clicks.
HOLDS = (0.0, 0.0, 0.04, 0.08, 0.15)
LONG_HOLD = 0.12  # for a game that takes no notice of an instant click
FIRST_LINK_WAIT = 2.0  # the slowest game known shows a link for a second
MEMORY = 0.85  # a slow answer fades by this factor a pair, since a busy machine will be slow again
REMEMBERED = 7  # pairs
SELECTIONS = 2  # pairs that it takes to tell whether the game shows a selection
LONE_LOSS = 3  # clean pairs, after which a lost click is no sign of a habit
LEAST_STEP, MOST_STEP = 0.04, 0.3
KNOWN_ALLOWANCE = 12.0


@dataclass(frozen=True)
class Lock:
    """For how long after a pair's last click the game drops clicks. It may look ready sooner.

    A click that was dropped by chance lengthens the estimate too. So once waiting has cost about as much as a
    retry, the bot tries a shorter wait. Each time that fails, it keeps to the old one for longer.
    """

    seconds: float = 0.0
    heard_after: tuple[float, ...] = ()  # how soon the last few pairs followed the ones before them
    allowance: float = 1.5  # seconds of waiting that are worth a retry
    waited: float = 0.0
    too_soon: tuple[float, ...] = ()  # the last two gaps that were lost, and shorter than those heard
    before_trial: float = 0.0  # the wait to go back to, if a shorter one fails

    def after_heard(self, gap: float, waited: float) -> Lock:
        lock = replace(self, heard_after=(*self.heard_after, gap)[-REMEMBERED:], waited=self.waited + waited)
        shorter = (max(self.too_soon) + self.seconds) / 2 if len(self.too_soon) > 1 else 0.0
        if lock.waited > lock.allowance and abs(self.seconds - shorter) >= LEAST_STEP:
            return replace(lock, seconds=shorter, waited=0.0, before_trial=self.seconds)
        return lock

    def after_lost(self, gap: float) -> Lock:
        heard = self.heard_after or (gap,)
        if gap > median_high(heard) + MOST_STEP:
            return self
        if sum(each < gap + LEAST_STEP / 4 for each in heard) > 1:  # so this was chance, or a close thing
            return replace(self, seconds=max(self.seconds, gap + LEAST_STEP))
        lock = replace(self, too_soon=(*self.too_soon, gap)[-2:], before_trial=0.0)
        if gap < self.before_trial:
            return replace(lock, seconds=self.before_trial, allowance=4 * self.allowance)
        step = min(max((min(heard) - gap) / 2, LEAST_STEP), MOST_STEP)
        return replace(lock, seconds=max(self.seconds, gap + step))


@dataclass(frozen=True)
class Pace:
    pause: float = 0.0  # after a pair has gone, as a skin says
    least_hold: float = 0.0
    lock: Lock = Lock()
    takes_instant_clicks: bool = False
    takes_hurried_pairs: bool = False
    gear: int = 0
    clean_run: int = LONE_LOSS  # pairs since a click was lost, or the gear changed
    run_needed: int = LONE_LOSS + 1  # to try a faster gear
    selection_time: float = 0.3  # from the first click until it shows
    draw_time: float = 0.0  # the same as last measured, with no allowance for a game that is not yet known
    link_times: tuple[float, ...] = ()  # from the second click until the pair had gone, for the last few
    hidden_time: float | None = None  # for which a pair is out of sight but still there; None until measured
    selections: int = 0  # first clicks that showed, less those that did not
    marks_matches: bool = True  # no pair has gone after looking untouched for long

    @classmethod
    def of(cls, skin: Skin) -> Pace:
        """A stored lock is known to be needed, so a shorter wait is tried only after a long while."""
        lock = Lock(skin.lock, allowance=KNOWN_ALLOWANCE) if skin.lock else Lock()
        return cls(pause=skin.pause or 0.0, least_hold=skin.hold or 0.0, lock=lock)

    def kept_in(self, skin: Skin) -> Skin:
        """The skin with what lost clicks have taught. A hold that it states stands."""
        lock = round(self.lock.seconds, 3) if self.lock.too_soon and self.lock.seconds else skin.lock
        return replace(skin, lock=lock, hold=skin.hold if skin.hold is not None else self.least_hold or None)

    @property
    def hold(self) -> float:
        return max(self.least_hold, HOLDS[self.gear])

    @property
    def eager(self) -> bool:
        """Whether to click the second tile without waiting to see the first selected."""
        return abs(self.selections) >= SELECTIONS and not (self.gear or self.pause)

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
            draw_time=max(seconds or 0.0, MEMORY * self.draw_time),
            selections=self.selections + (-1 if seconds is None else 1),
        )

    def after_link(self, seconds: float) -> Pace:
        return replace(self, link_times=(*self.link_times, seconds)[-REMEMBERED:])

    def after_clean_pair(self, hurried: bool) -> Pace:
        if self.gear and self.clean_run + 1 >= self.run_needed:
            return replace(self, gear=self.gear - 1, clean_run=0, run_needed=self.run_needed * 2)
        return replace(
            self,
            clean_run=self.clean_run + 1,
            takes_instant_clicks=True,
            takes_hurried_pairs=self.takes_hurried_pairs or hurried,
        )

    def after_lost_click(self, gap: float | None) -> Pace:
        """`gap` is how soon it followed the last pair. It is None if the lost click was a pair's second."""
        habit = self.clean_run < LONE_LOSS or not (self.gear or self.takes_hurried_pairs)
        lock = self.lock if gap is None else self.lock.after_lost(gap)
        if self.gear and lock.too_soon != self.lock.too_soon:  # the lock accounts for it
            habit = False
        return replace(self, lock=lock, gear=min(self.gear + habit, len(HOLDS) - 1), clean_run=0)

    def holding(self) -> Pace:
        return replace(self, least_hold=max(self.least_hold, LONG_HOLD))
