"""When to click, how, and when to look. The display's lag and the game's lock are measured apart."""

from __future__ import annotations

import math
from collections import deque
from dataclasses import dataclass, replace
from enum import IntEnum
from statistics import median_low

import numpy as np

from bot.player.observer import Observer
from bot.skins.skin import Skin

LONG_HOLD = 0.12  # for a game that takes no notice of an instant click
DISPLAY_FRAME = 0.02
LINK_SHOWS = 0.08  # for at least so long, while a page that fades in has by then changed every cell
FIRST_ANSWER, FIRST_GOING = 0.55, 2.0  # the waits in a game that is not yet known
LONGEST_HIDDEN = 1.1  # what hides the holes for longer is sparks, which do not hold a game up
REMEMBERED = 7  # pairs
MOST_FLIGHTS = 6

LOCKS = np.arange(0, 2.5, 0.005)  # that a game may have, in seconds
LOST_BY_CHANCE = 0.08
MOST_PROOF = 11.0  # of log-likelihood, so that a game that changes is followed


class Style(IntEnum):
    """How a pair is clicked. Each suits more games than the one before it, and is slower."""

    HURRIED = 0  # both tiles at once
    WATCHED = 1  # the second once the first is seen to be selected
    HELD = 2  # likewise, with the button held down


STYLE_PRIOR = np.log([[0.88], [0.07], [0.05]])


class Delay:
    """How long something takes to show. Each case lies between two frames: not yet, and by then."""

    def __init__(self) -> None:
        self.cases: deque[tuple[float, float]] = deque(maxlen=REMEMBERED)

    def note(self, not_yet: float, by: float) -> None:
        self.cases.append((max(0.0, float(not_yet)), float(by)))

    @property
    def least(self) -> float:
        """It usually takes longer than this."""
        return median_low([early for early, _ in self.cases] or [0.0])

    @property
    def soonest(self) -> float:
        return min((early for early, _ in self.cases), default=0.0)

    @property
    def usual(self) -> float:
        return min((late for _, late in self.cases if late >= self.least), default=math.inf)

    @property
    def most(self) -> float:
        """It has taken longer than this, but no more."""
        return max((early for early, _ in self.cases), default=0.0)


@dataclass(frozen=True)
class Pace:
    """What a skin keeps of the timing."""

    pause: float = 0.0
    hold: float = 0.0
    lock: float = 0.0

    def kept_in(self, skin: Skin) -> Skin:
        """A hold that the skin states stands."""
        hold = skin.hold if skin.hold is not None else self.hold or None
        return replace(skin, lock=round(self.lock, 3) or skin.lock, hold=hold)


class Timing:
    """It lasts from level to level. Times count from the start of a click."""

    def __init__(self, observer: Observer, skin: Skin, pause: float) -> None:
        self._observer, self._skin, self._pause = observer, skin, max(pause, skin.pause or 0.0)
        self.answer = Delay()  # until a first click shows: the display's lag
        self.going = {False: Delay(), True: Delay()}  # until a pair has gone, by whether tiles slide
        self.hidden_for = 0.0  # a pair that is out of sight may still be there, under its highlight
        self.selections = 0  # first clicks that showed, less those that did not
        self._regular, self._needed = 0, 2.0  # pairs in a row that went as foreseen
        # For each style that the game may need and each lock that it may have: how well that fits the clicks.
        self._fit = np.zeros((len(Style), len(LOCKS)))
        self._plans: dict[float, tuple[Style, float]] = {}
        self._last_plan = Style.HURRIED, 0.0
        if skin.lock:
            self._fit[:] = -MOST_PROOF * (np.abs(skin.lock - 1.4 * DISPLAY_FRAME - LOCKS) > DISPLAY_FRAME / 2)

    @property
    def pace(self) -> Pace:
        style, lock = self._last_plan
        return Pace(self._skin.pause or 0.0, LONG_HOLD * (style is Style.HELD), lock)

    @property
    def answer_wait(self) -> float:
        """How long a click may take to show before it counts as lost."""
        if self.selections <= -2:
            return LONG_HOLD
        return 0.3 + 2 * self.answer.most if self.answer.cases else FIRST_ANSWER

    @property
    def _margin(self) -> float:
        """A busy game keeps its own times less well."""
        return DISPLAY_FRAME / 2 + min(max(each.most - each.least for each in self.going.values()) / 2, 0.03)

    @property
    def dialog_wait(self) -> float:
        """How long to watch after a pair has gone, since a dialog that it brings up is drawn a little later.

        A game whose pairs go at once sets no pace to keep up with, so there it is always worth the time.
        """
        stays = max(self.hidden_for, *(each.least for each in self.going.values())) - self.answer.least
        is_worth_it = (stays < LINK_SHOWS or self._needed == math.inf) and not self._observer.is_slow
        return min(LINK_SHOWS + 2 * self.answer.most, 0.25) if is_worth_it else 0.0

    def most_flights(self, slides: bool) -> int:
        is_regular = self._regular >= self._needed and self.next_pair(slides, False)[0] is Style.HURRIED
        may_fly = is_regular and self.going[slides].cases and not self.dialog_wait
        return min(self._regular, MOST_FLIGHTS) if may_fly else 1

    def is_due(self, slides: bool, waited: float) -> bool:
        """Whether pairs have usually gone so long after their clicks."""
        delay = self.going[slides or not self.going[False].cases]  # tiles slide only once the pair has gone
        return bool(delay.cases) and waited >= max(
            self.hidden_for, (0.8 if delay is self.going[slides] else 1) * delay.least
        )

    def going_wait(self, is_marked: bool) -> float:
        """How long a pair may stay before it counts as not taken."""
        if not any(delay.cases for delay in self.going.values()):
            return FIRST_GOING
        most = max(self.hidden_for, *(delay.most for delay in self.going.values()))
        return 0.45 + 1.5 * most if is_marked else max(self.answer_wait, 0.1 + 1.2 * most)

    def hold(self, style: Style) -> float:
        return max(self._skin.hold or 0.0, LONG_HOLD * (style is Style.HELD))

    def next_pair(self, slides: bool, is_seen: bool) -> tuple[Style, float]:
        """How to click the next pair, and how long after this one. `is_seen`: this one is seen to have gone.

        Some games go wrong if they are clicked while a pair is still there, so that time is never tried.
        """
        usual, lag = self.going[slides].usual if self.going[slides].cases else 0.0, self.answer.soonest
        gone = max(usual, 0 if is_seen else self.hidden_for) - lag + self._margin
        self._last_plan = style, lock = self._plan(round(min(gone, LOCKS[-1]), 2))
        soonest = max(lock, gone - self._margin * is_seen)
        is_watched = self._pause or abs(self.selections) < 2
        return max(style, Style.WATCHED) if is_watched else style, soonest + self._pause

    def next_look(self, slides: bool, waited: float) -> float:
        """How long to wait before looking for a pair that was clicked so long ago."""
        delay = self.going[slides]
        if not self._observer.is_slow:
            return max(min((delay.least - waited) / 3, 2 * DISPLAY_FRAME), (waited - delay.most) / 20)
        # There a look that comes too early costs a whole frame, so the right time is sought.
        is_open = delay.usual - delay.most > 3 * DISPLAY_FRAME
        best = (delay.usual + delay.most) / 2 if is_open else max(delay.usual, delay.most + DISPLAY_FRAME)
        return best - waited if delay.cases else 0.0

    def note_going(self, slides: bool, not_yet: float, by: float, held_for: float, is_seen: bool) -> None:
        """`held_for`: for how long another look stood in the pair's place, as far as that was watched."""
        if not slides and by + 4 * DISPLAY_FRAME < held_for < LONGEST_HIDDEN:
            self.hidden_for = max(self.hidden_for, float(held_for))
        # A pair that seems to go early, and leaves no known hole, may be one that its highlight hides.
        if is_seen or by > 0.6 * self.going[slides].least:
            self.going[slides].note(not_yet, by)

    def note_clicks(self, style: Style, gap: float, lost: int) -> None:
        """A pair was clicked in this style, so long after the last one, and `lost` so many clicks."""
        in_time = 1 / (1 + np.exp(np.clip((LOCKS - gap) * 3 / self._margin, -20, 20)))
        heard = np.outer(np.arange(len(Style)) <= style, in_time)
        self._fit += np.log(1 - heard + LOST_BY_CHANCE**lost if lost else heard + 0.01)
        self._fit, self._plans = np.maximum(self._fit - self._fit.max(), -MOST_PROOF), {}
        self._regular += not lost

    def note_surprise(self, came_back: bool = False) -> None:
        """Look before each pair again, for longer each time. One that `came_back` had only been hidden."""
        self._needed, self._regular = self._needed * (1 + (self._regular >= self._needed)), 0
        if came_back:
            self.hidden_for = max(self.hidden_for, LONGEST_HIDDEN / 2)

    def note_pop_up(self) -> None:
        self._needed = math.inf

    def _plan(self, gone: float) -> tuple[Style, float]:
        """The quickest style that is likely to do, and a wait that narrows the doubt about the lock."""
        if gone not in self._plans:
            # Most games hear clicks as soon as a pair has gone, and most others soon after.
            prior = np.exp(-np.abs(LOCKS - gone) / 0.8) / 800 + np.exp(-np.abs(LOCKS - gone) / 0.03) / 100
            prior[0] = 1
            odds = np.exp(self._fit + STYLE_PRIOR) * prior
            style = Style(int(np.searchsorted(odds.sum(axis=1).cumsum(), odds.sum() / 2)))
            shares = odds[: style + 1].sum(axis=0).cumsum() / odds[: style + 1].sum()
            low, middle, high = LOCKS[np.searchsorted(shares, [0.25, 0.72, 0.9])].tolist()
            lock = middle if high - low > 0.1 else high
            self._plans[gone] = style, lock and lock + 2 * self._margin
        return self._plans[gone]
