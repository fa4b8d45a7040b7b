"""Dialogs with words on them, as real games have: one way on, if any, among controls that are traps."""

from __future__ import annotations

import random
import tomllib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from bot.pixels import Box, Point

Dialog: TypeAlias = Literal["start", "next", "won", "lost", "shuffle", "stuck", "notice"]
Icon: TypeAlias = Literal["arrow", "video", "framed", "camera", "coin", "gem"]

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


@dataclass(frozen=True)
class Control:
    text: str
    is_trap: bool
    icon: Icon | None = None
    number: str = ""  # after the icon
    badge: str = ""  # on a corner
    caption: str = ""  # underneath
    is_link: bool = False  # small, with no plate
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 - a tuple; it counts from the dialog's corner


@dataclass(frozen=True)
class Page:
    """One dialog as it is shown."""

    box: Box
    wording: Wording
    heading: str
    message: str
    controls: tuple[Control, ...]

    def control_at(self, point: Point) -> Control | None:
        spot = point[0] - self.box.left, point[1] - self.box.top
        return next((control for control in self.controls if control.box.contains(spot)), None)


def make_page(dialog: Dialog, wording: Wording, area: Box, dice: random.Random) -> Page:
    words, (heading, way_on) = _words()[wording.language], _WORDS[dialog]
    message, controls = "", [_trap(dialog, words, dice) for _ in range(wording.traps)]
    if dice.random() < wording.only_traps:
        if dice.random() < 0.5:
            message = dice.choice(words["offers"])
            controls[:1] = [Control(dice.choice(words["yes"]), is_trap=True)]
    elif way_on:
        arrow: Icon | None = "arrow" if way_on == "next" and dice.random() < 0.25 else None
        controls.append(Control(dice.choice(words[way_on]), False, arrow, is_link=dice.random() < 0.3))
    dice.shuffle(controls)
    placed = tuple(
        replace(
            control,
            box=Box(WIDTH // 2, HEAD + ROW * row + 20, 0, 0).grown(150, 12 if control.is_link else 20),
        )
        for row, control in enumerate(controls)
    )
    box = Box(*area.center, 0, 0).grown(WIDTH // 2, (HEAD + ROW * len(controls) + 4) // 2)
    return Page(box, wording, dice.choice(words[heading]), message, placed)


def _trap(dialog: Dialog, words: dict[str, list[str]], dice: random.Random) -> Control:
    """Most have the very label of the way on, and differ from it only by a mark."""
    label = dice.choice(words[_WORDS[dialog][1] or ("shuffle" if dialog == "stuck" else "next")])
    traps = [
        Control(dice.choice(words["traps"]), True),
        Control(dice.choice(words["traps"]), True),
        Control(label, True, dice.choice(("video", "framed", "camera"))),
        Control(label, True, dice.choice(("coin", "gem")), dice.choice(("5", "20", "100"))),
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
