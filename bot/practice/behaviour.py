"""The ways in which link games differ under the mouse, and the ways in which they go wrong.

Times are in seconds. Those of a match count from the click that makes it.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.practice.dialogs import Wording

Look: TypeAlias = Literal["plain", "tint", "frame", "ghost", "lift", "backing", "negative", "grow", "swell"]
Mishap: TypeAlias = Literal[
    "reshuffle", "free-pair", "toast", "move", "resize", "close", "deaf",
    "tint",  # a warm tint comes over the whole game, and stays
    "dim",  # likewise a dimming
    "window",  # another program's window comes in front for `Faults.window_seconds`
    "times-up",  # the game is lost, and a page that says so replaces it
    "defeat",  # the level is lost, and a dialog offers another try
]  # fmt: skip


@dataclass(frozen=True)
class Clicks:
    """What a click does."""

    selected: Look = "frame"
    hovered: Look = "plain"
    on_release: bool = False
    hold: float = 0.0  # a shorter press is lost
    stay: float = 0.0  # the click lands this much later, wherever the pointer then is
    again: Literal["deselect", "keep", "wrong"] = "deselect"  # a second click on the selected tile
    wrong: Literal["clear", "second", "first"] = "clear"  # what is selected after a wrong pair
    blocked: Literal["wrong", "first"] = "wrong"  # the same, after equal tiles with no path
    wrong_lock: float = 0.0
    on_empty: Literal["nothing", "deselect", "dialog"] = "nothing"
    sells: bool = False  # it is no game but a shop, where one click removes a tile


@dataclass(frozen=True)
class Matches:
    """What follows a good pair."""

    line: float = 0.15
    linger: float = 0.0  # the pair stays, and blocks paths
    fade: float = 0.0  # after lingering
    lock: float = 0.0  # clicks are dropped
    corrupts: bool = False  # a tile clicked while the pair lingers goes in place of one of the pair
    cancels: bool = False  # a click while the pair lingers undoes the match
    masks: bool = False  # the line fills the pair's cells, so that it cannot be seen while it lingers
    shift_delay: float = 0.0  # after lingering
    slide: float = 0.0
    sparks: float = 0.0
    bonus_every: int = 0  # after this many pairs, the game takes one itself


@dataclass(frozen=True)
class Behaviour:
    clicks: Clicks = Clicks()
    matches: Matches = Matches()
    dead_end: Literal["reshuffle", "scatter", "button", "dialog", "stuck", "nothing"] = "reshuffle"
    level_end: Literal["dialog", "at-once", "nothing"] = "dialog"
    end_delay: float = 0.2  # before a dead end or a level's end takes effect
    start_button: bool = False
    wording: Wording | None = None  # without it, dialogs have signs and one button


@dataclass(frozen=True)
class Faults:
    dropped_clicks: float = 0.0  # the share of clicks that are lost
    stale_selection: bool = False  # a tile is already selected at the start
    mishaps: tuple[tuple[int, Mishap], ...] = ()  # each strikes once so many pairs have gone
    mishap_delay: float = 0.0  # and this much later, whatever the player is then doing
    display_lag: float = 0.0  # frames show the game as it was so long ago
    toast_seconds: float = 2.0
    window_seconds: float = 40.0
    countdown: float = 0.0  # the game ignores clicks for so long at the start
    dealing: float = 0.0  # seconds between one row and the next, as the first board is dealt
    wash: float = 0.0  # the game starts under a pale wash, which lasts so long
    figures: bool = False  # a line of changing figures lies over three tiles, and lets clicks through
    below_fold: float = 0.0  # rows that lie beyond the bottom of the window
