"""Ready-made games, each behaving as one family of real games does, and random mixes of them."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import Any

from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.shift import SHIFTS
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches, Mishap
from bot.practice.dialogs import Wording
from bot.practice.settings import BACKGROUNDS, SHAPES, SKINS, Level, Settings, check_name

_CLOSED = Rules(border=Border.NONE)
_SIDES = ("down", "left", "up", "right")
_NINE = ("none", "down", "up", "left", "right", "split-y", "gather-y", "split-x", "gather-x")
_SURVIVABLE: tuple[Mishap, ...] = ("reshuffle", "free-pair", "toast", "move", "resize")

PRESETS: dict[str, Settings] = {
    "plain": Settings(),
    "mahjong": Settings(
        rows=8, cols=18, kinds=36, skin="ivory", pitch=(48, 62), rules=Rules("down"),
        behaviour=Behaviour(
            Clicks("tint", blocked="first", on_empty="deselect"),
            Matches(line=0.125, linger=0.125, lock=0.125),
            dead_end="stuck",
        ),
    ),
    "arcade": Settings(
        rows=9, cols=16, kinds=36, pitch=(55, 69), levels=tuple(Level(Rules(shift)) for shift in _NINE),
        behaviour=Behaviour(Clicks("ghost"), Matches(line=0.2, shift_delay=0.2), level_end="at-once"),
    ),
    "slow": Settings(
        rows=9, cols=10, kinds=30, pitch=(61, 61), background="meadow",
        levels=(Level(shifts=_SIDES, random_shifts=True),),
        behaviour=Behaviour(
            Clicks(hovered="lift", on_release=True, again="wrong", wrong_lock=1),
            Matches(line=0.7, fade=0.7, lock=0.8, shift_delay=0.7),
        ),
    ),
    "flashy": Settings(
        rows=8, cols=10, kinds=16, pitch=(91.4, 91), background="paper", levels=(Level(shifts=_SIDES),),
        shape="corners", walls=4, wall_look="stone", iced=4, pulsing=4,
        behaviour=Behaviour(
            Clicks("lift", "lift", on_release=True, wrong="second"),
            Matches(line=0.34, fade=0.34, lock=0.34, shift_delay=0.34, slide=0.32, sparks=1, bonus_every=8),
        ),
    ),
    "sprites": Settings(
        rows=8, cols=7, kinds=14, skin="critters", pitch=(42, 42),
        behaviour=Behaviour(
            Clicks("backing", on_release=True, again="keep", wrong="second"),
            Matches(line=0.3, linger=0.3, fade=0.2),
            dead_end="scatter",
        ),
    ),
    "sparse": Settings(
        rows=11, cols=19, kinds=27, pitch=(31, 35), background="plain", rules=_CLOSED, shape="diamond",
        behaviour=Behaviour(
            Clicks(on_release=True, again="keep", wrong="second"), Matches(line=1, sparks=1.9)
        ),
    ),
    "laggy": Settings(
        rows=6, cols=6, kinds=10, pitch=(100, 100), background="paper", rules=_CLOSED,
        behaviour=Behaviour(Clicks(stay=0.05), Matches(line=0), "nothing", "at-once", end_delay=0),
    ),
    "fragile": Settings(
        rows=9, cols=10, kinds=9, pitch=(40, 40), background="felt", status_bar=False, rules=_CLOSED,
        behaviour=Behaviour(
            Clicks(again="keep", wrong="second", on_empty="dialog"),
            Matches(line=0.3, linger=0.3, corrupts=True),
            "nothing", "nothing",
        ),
    ),
    "obstacles": Settings(
        rows=8, cols=10, kinds=14, rules=Rules("down"), walls=2, wall_look="stone", crates=3, iced=3,
        locked=4, face_down=6, badged=1, rockets=1,
    ),
    "buttons": Settings(
        rows=6, cols=8, kinds=12, levels=tuple(Level(Rules(shift)) for shift in _NINE[:3]),
        behaviour=Behaviour(dead_end="button", start_button=True),
    ),
    "dialogs": Settings(
        rows=6, cols=8, kinds=12, levels=tuple(Level(Rules(shift)) for shift in _NINE),
        behaviour=Behaviour(dead_end="dialog", wording=Wording(two_dialogs=True)),
    ),
}  # fmt: skip


def preset_named(name: str) -> Settings:
    check_name(name, tuple(PRESETS))
    return PRESETS[name]


def random_settings(seed: int) -> Settings:
    """One level that needs no button, with any look, rules and behaviour, and faults that can be survived."""
    dice = random.Random(f"mix {seed}")
    rows, cols = dice.randint(6, 9), dice.randint(8, 14)
    width = round(dice.uniform(32, 64), 1)
    return Settings(
        rows=rows,
        cols=cols,
        kinds=dice.randint(8, rows * cols // 4),
        seed=seed,
        skin=dice.choice(SKINS),
        pitch=(width, round(width * dice.choice((1, 1, 1.13, 1.25)), 1)),
        background=dice.choice((None, *BACKGROUNDS)),
        rules=Rules(
            dice.choice(("none", dice.choice(list(SHIFTS)))),
            dice.choice((Border.ALL, Border.ALL, Border.NONE)),
        ),
        shape=dice.choice(("full", "full", dice.choice(SHAPES))),
        walls=dice.choice((0, 0, 0, 4)),
        cleared=dice.choice((0, 0, 0, 0.3)),
        behaviour=_random_behaviour(dice),
        faults=_random_faults(dice, rows * cols // 4),
    )


def disturbed_settings(seed: int) -> Settings:
    """As `random_settings`, and most games also have one of the things that deceive a hasty player.

    In three of five the display lags, and in half the mishaps strike at any moment, not just as a pair goes.
    """
    settings, dice = random_settings(seed), random.Random(f"disturbance {seed}")
    behaviour, faults = settings.behaviour, settings.faults
    later = dice.randint(1, settings.rows * settings.cols // 4)
    match dice.choice(
        ("grow", "mask", "tint", "dim", "window", "countdown", "dealing", "wash", "figures", None)
    ):
        case "grow":
            clicks = replace(behaviour.clicks, selected="grow")
            behaviour = replace(behaviour, clicks=clicks, matches=Matches(line=0, linger=0.3, cancels=True))
        case "mask":
            behaviour = replace(behaviour, matches=Matches(line=0.5, linger=0.5, masks=True))
        case "tint" | "dim" | "window" as mishap:
            faults = replace(faults, mishaps=(*faults.mishaps, (later, mishap)))
        case "countdown":
            faults = replace(faults, countdown=dice.uniform(1, 3))
        case "dealing":
            faults = replace(faults, dealing=dice.uniform(0.2, 0.75))
        case "wash":
            faults = replace(faults, wash=dice.uniform(0.5, 3))
        case "figures":
            faults = replace(faults, figures=True)
    lag, delay = dice.choice((0, 0, 0.03, 0.06, 0.15)), dice.choice((0, dice.uniform(0, 0.6)))
    return replace(settings, behaviour=behaviour, faults=replace(faults, display_lag=lag, mishap_delay=delay))


def obstacle_settings(seed: int) -> Settings:
    """As `random_settings`, with one to three of the obstacles of modern games."""
    dice = random.Random(f"obstacles {seed}")
    most = {"walls": 6, "crates": 4, "iced": 6, "locked": 6, "face_down": 10, "badged": 2, "rockets": 2}
    chosen: dict[str, Any] = {
        name: dice.randint(1, most[name]) for name in dice.sample(list(most), dice.randint(1, 3))
    }
    return replace(random_settings(seed), wall_look=dice.choice(("block", "stone")), **chosen)


def _random_behaviour(dice: random.Random) -> Behaviour:
    """One preset's clicks with another's matches. A dead end always reshuffles, so the game can be won."""
    mixed = [each for name, each in PRESETS.items() if name not in ("obstacles", "dialogs")]  # as `plain`
    clicks, matches = (dice.choice(mixed).behaviour for _ in range(2))
    held = replace(clicks.clicks, hold=dice.choice((0, 0, 0, 0, 0.03)))
    return Behaviour(held, matches.matches, level_end=dice.choice(("dialog", "nothing")))


def _random_faults(dice: random.Random, pairs: int) -> Faults:
    return Faults(
        dropped_clicks=dice.choice((0, 0.02, 0.05)),
        stale_selection=dice.random() < 0.25,
        mishaps=tuple(
            (dice.randint(1, pairs), each) for each in dice.sample(_SURVIVABLE, dice.randint(0, 2))
        ),
    )
