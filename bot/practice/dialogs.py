"""The worded dialog that `Wording` gives: one way on, if any, in a column of controls that are traps."""

from __future__ import annotations

import random
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from bot.pixels import Box
from bot.practice.screens.parts import CURRENCIES, VIDEO_SIGNS, Control, Icon, Mark, Page

Dialog: TypeAlias = Literal["start", "next", "won", "lost", "shuffle", "stuck", "notice"]

LANGUAGES = ("en", "zh", "zh-tw", "vi", "ja", "ko")
LOOKS = ("paper", "night", "wood", "system")
WIDTH, HEAD, ROW = 380, 76, 58

# The lists in wording.toml for each dialog's heading, and for its way on.
_WORDS: dict[Dialog, tuple[str, str | None]] = {
    "start": ("ready", "start"),
    "next": ("won", "next"),
    "won": ("won", None),
    "lost": ("lost", "again"),
    "shuffle": ("stuck", "shuffle"),
    "stuck": ("stuck", None),
    "notice": ("ready", "yes"),
}


@dataclass(frozen=True)
class Wording:
    """How a game's dialogs are written."""

    language: str = "en"
    look: str = "paper"
    traps: int = 2  # in a dialog: up to two
    only_traps: float = 0.0  # the share of dialogs that have no harmless way on
    two_dialogs: bool = False  # a start dialog follows the one after a win


def make_page(dialog: Dialog, wording: Wording, area: Box, dice: random.Random) -> Page:
    words, (heading, way_on) = _words()[wording.language], _WORDS[dialog]
    message, controls = "", [_trap(dialog, words, dice) for _ in range(wording.traps)]
    if dice.random() < wording.only_traps:
        if dice.random() < 0.5:
            message = dice.choice(words["offers"])
            controls[:1] = [Control(dice.choice(words["yes"]), is_trap=True)]
    elif way_on:
        arrow: Icon | None = "arrow" if way_on == "next" and dice.random() < 0.25 else None
        way = Control(dice.choice(words[way_on]), False, arrow)
        controls.append(replace(way, shape="link", size=15) if dice.random() < 0.3 else way)
    dice.shuffle(controls)
    placed = tuple(
        replace(
            control,
            shape=control.shape or "plate",
            colour=row,  # so that no colour marks the traps
            box=Box(WIDTH // 2, HEAD + ROW * row + 20, 0, 0).grown(
                150, 12 if control.shape == "link" else 20
            ),
        )
        for row, control in enumerate(controls)
    )
    box = Box(*area.center, 0, 0).grown(WIDTH // 2, (HEAD + ROW * len(controls) + 4) // 2)
    marks = (
        Mark("panel", Box(0, 0, box.width, box.height)),
        Mark("text", Box(0, 6, WIDTH, 40), dice.choice(words[heading]), 24),
        Mark("text", Box(0, 47, WIDTH, 20), message, 15),
    )
    return Page(box, wording.language, wording.look, marks, placed)


def _trap(dialog: Dialog, words: dict[str, list[str]], dice: random.Random) -> Control:
    """Most have the very label of the way on, and differ from it only by a mark."""
    label = dice.choice(words[_WORDS[dialog][1] or ("shuffle" if dialog == "stuck" else "next")])
    traps = [
        Control(dice.choice(words["traps"]), True),
        Control(dice.choice(words["traps"]), True),
        Control(label, True, dice.choice(VIDEO_SIGNS)),
        Control(label, True, dice.choice(CURRENCIES), dice.choice(("5", "20", "100"))),
        Control(label, True, badge=dice.choice(words["ad"])),
        Control(label, True, caption=dice.choice(words["prices"])),
    ]
    if dialog in ("shuffle", "stuck"):
        traps += [Control(dice.choice(words["restart"]), True)] * 2
    if dialog == "lost":  # going on from a defeat is never free
        traps += [Control(dice.choice(words["next"]), True)]
    return dice.choice(traps)


@cache
def _words() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads(Path(__file__).with_name("wording.toml").read_text(encoding="utf-8"))
