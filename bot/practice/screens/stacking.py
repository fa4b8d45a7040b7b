"""The blocks that layouts are built from. Sizes are guessed from the letters, so no font changes a game."""

from __future__ import annotations

import math
import random
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal
from unicodedata import east_asian_width

from bot.pixels import Box
from bot.practice.screens.parts import Control, Mark, Part, Screen, Shape


@dataclass(frozen=True)
class Style:
    """What a game's screens have in common."""

    scale: float
    shape: Shape
    heading: Literal["text", "title", "ribbon"]
    in_row: bool  # the buttons, if they fit
    reverse: bool  # the main button comes last
    colour: int
    width: int  # of a panel
    drift: int  # from the middle, downwards

    @classmethod
    def random(cls, dice: random.Random) -> Style:
        scale = dice.uniform(0.8, 1.2)
        return cls(
            scale,
            dice.choice(("plate", "glossy", "glossy", "pill", "pill", "outline")),
            dice.choice(("text", "title", "ribbon")),
            dice.random() < 0.5,
            dice.random() < 0.35,
            dice.randrange(3),
            round(scale * dice.randint(420, 540)),
            dice.randint(-25, 25),
        )

    def px(self, size: float) -> int:
        return round(size * self.scale)


def ems(text: str) -> float:
    return sum(1 if east_asian_width(letter) in "WF" else 0.4 if letter == " " else 0.66 for letter in text)


def moved(parts: Iterable[Part], dx: int, dy: int) -> list[Part]:
    return [replace(part, box=part.box.moved(dx, dy)) for part in parts]


def height(parts: Iterable[Part]) -> int:
    return max((part.box.bottom for part in parts), default=0)


def stacked(gap: int, *blocks: list[Part]) -> list[Part]:
    """Each block has its top left corner at 0, 0, and so has the result."""
    parts: list[Part] = []
    for block in blocks:
        parts += moved(block, 0, height(parts) + gap if parts else 0)
    return parts


def heading(screen: Screen, style: Style, width: int) -> list[Part]:
    box = Box(0, 0, width, style.px(58))
    return [Mark(style.heading, box, screen.heading, style.px(32))] if screen.heading else []


def body(screen: Screen, style: Style, width: int) -> list[Part]:
    """The stars or the picture, the message and the prize."""
    px, art = style.px, list[Part]()
    if screen.picture:
        art = [Mark("icon", Box(width // 2 - px(38), 0, px(76), px(76)), icon=screen.picture)]
    elif screen.stars:
        art = stars(screen.stars, width // 2, px(64))
    prize: list[Part] = []
    if screen.prize:
        prize = [Mark("text", Box(0, 0, width, px(36)), screen.prize[1], px(28), screen.prize[0])]
    return stacked(px(8), art, message(screen.message, px(19), width), prize)


def stars(won: int, middle: int, size: int) -> list[Part]:
    boxes = [Box(middle + (2 * n - 3) * size * 11 // 20, 0, size, size) for n in range(3)]
    return [
        Mark("icon", box.moved(size // 20, (n != 1) * size // 5), icon="star" if n < won else "no-star")
        for n, box in enumerate(boxes)
    ]


def message(text: str, size: int, width: int) -> list[Part]:
    """One line takes the room of two, so that the buttons stay put when the message changes."""
    if not text:
        return []
    count = math.ceil(ems(text) * size / width)
    # Lines of about equal length leave no word alone on the last.
    lines = textwrap.wrap(text, math.ceil(len(text) / count) + (6 if ems(text) < 0.7 * len(text) else 1))
    step = round(1.4 * size) * max(2, len(lines)) // len(lines)
    return [Mark("text", Box(0, n * step, width, step), line, size) for n, line in enumerate(lines)]


def buttons(screen: Screen, style: Style, width: int) -> list[Part]:
    px, gap = style.px, style.px(16)
    ordered = screen.controls[::-1] if style.reverse else screen.controls
    # Colours go by place, so that none marks the traps.
    controls = [dressed(each, style, style.colour + n, width) for n, each in enumerate(ordered)]
    row = sum(each.box.width + gap for each in controls) - gap
    blocks: list[list[Part]] = []
    if row <= width and (style.in_row or not all(each.text for each in controls)):
        x, blocks = (width - row) // 2, [[]]
        for each in controls:
            blocks[0] += _with_room(each, x, px(28))
            x += each.box.width + gap
    else:
        widest = max(each.box.width for each in controls)
        for each in controls:
            wide = replace(each, box=each.box._replace(width=widest)) if each.text else each
            blocks.append(_with_room(wide, (width - wide.box.width) // 2, px(28)))
    return stacked(px(12), *blocks)


def dressed(control: Control, style: Style, colour: int, widest: int) -> Control:
    size, tall = style.px(19 if control.shape == "link" else 22), style.px(52)
    wide = round((ems(control.text + control.number) + 1.7 * bool(control.icon) + 2) * size)
    wide = min(widest, max(wide, style.px(140))) if control.text else tall * 5 // 4
    box = Box(0, 0, wide, tall)
    return replace(control, shape=control.shape or style.shape, colour=colour % 3, size=size, box=box)


def _with_room(control: Control, left: int, below: int) -> list[Part]:
    """A blank line keeps the room under the control for its caption."""
    box = control.box.moved(left, 0)
    blank = [Mark("text", Box(left, box.bottom, box.width, below))] if control.caption_icon else []
    return [replace(control, box=box), *blank]


def cross(screen: Screen, frame: Box, shape: Shape = "link") -> list[Part]:
    """In the frame's top right corner."""
    box = Box(frame.right - 44, frame.top + 10, 34, 34)
    return [Control(icon="cross", closes=True, shape=shape, colour=2, size=16, box=box)] * screen.cross


def content(screen: Screen, style: Style, width: int, gap: int) -> list[Part]:
    return stacked(gap, *(block(screen, style, width) for block in (heading, body, buttons)))


def centred(area: Box, width: int, tall: int, drift: int = 0) -> Box:
    return Box((area.width - width) // 2, (area.height - tall) // 2 + drift, width, tall)
