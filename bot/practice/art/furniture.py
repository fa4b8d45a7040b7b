"""The status bar, buttons, dialogs and sparks. They use signs and digits, and so suit any language."""

from __future__ import annotations

import random
from functools import lru_cache

import numpy as np

from bot.practice.art.pen import (
    INK,
    WHITE,
    Colour,
    Pen,
    Shape,
    Sprite,
    arc,
    mix,
    oval,
    poly,
    rounded,
    scaled,
    soft,
    star,
)

_GOLD, _GREEN, _BLUE, _RED = 0xFFCB1F, 0x35B44A, 0x2F86F5, 0xF5334F
_FINE = 3  # drawn this many times too large

# Strokes in a box 10 wide and 16 high.
_DIGITS = (
    oval(5, 8, 5, 8),
    poly(2, 3, 6, 0, 6, 16),
    np.vstack([arc(5, 4.5, 4.5, 4.5, 190, 400), poly(0, 16, 10, 16)]),
    np.vstack([arc(5, 4, 4, 4, 200, 450), arc(5, 12, 4.6, 4, 270, 520)]),
    poly(8, 16, 8, 0, 0, 11, 10, 11),
    np.vstack([poly(9, 0, 2, 0), arc(4.6, 11, 5, 5, 230, 510)]),
    np.vstack([poly(7, 0), arc(5, 11, 5, 5, 205, 565)]),
    poly(0, 0, 10, 0, 3, 16),
    np.vstack([arc(5, 3.7, 4, 3.7, 90, 450), arc(5, 11.7, 5, 4.3, 270, 630)]),
    np.vstack([poly(3, 16), arc(5, 5, 5, 5, 25, 385)]),
)
# A colour, and strokes about the button's middle.
_SIGNS: dict[str, tuple[Colour, list[Shape]]] = {
    "start": (_GREEN, [poly(-6, -9, 9, 0, -6, 9, -6, -9)]),
    "next": (_GREEN, [poly(-11, -8, -3, 0, -11, 8), poly(3, -8, 11, 0, 3, 8)]),
    "ok": (0xFF8A1E, [poly(-10, 0, -3, 7, 10, -7)]),
    "shuffle": (_BLUE, [poly(-13, y, -6, y, 4, -y, 13, -y, 9, -1.7 * y) for y in (-6, 6)]),
}


def _done(pen: Pen) -> Sprite:
    return scaled(pen.sprite, pen.sprite.shape[1] // _FINE, pen.sprite.shape[0] // _FINE)


@lru_cache(maxsize=256)
def block(width: int, height: int, colour: Colour, alpha: float) -> Sprite:
    pen = Pen(width, height, 1)
    pen.fill(poly(-2, -2, width + 2, -2, width + 2, height + 2, -2, height + 2), colour, alpha=alpha)
    return pen.sprite


@lru_cache(maxsize=512)
def counter(sign: str, number: int) -> Sprite:
    """A star for the level or a tile for the tiles left, and the number."""
    pen = Pen(104, 36, _FINE)
    pen.fill(rounded(0, 0, 104, 36, 18), WHITE, alpha=0.16)
    if sign == "level":
        pen.fill(soft(star(21, 19, 14, 7), 0.12), _GOLD, 0xFF9A1E)
    else:
        pen.fill(rounded(12, 8, 30, 28, 4), WHITE, 0xFFD9A8)
    for place, digit in enumerate(str(number)):
        pen.line(_DIGITS[int(digit)] + (42 + 14 * place, 10), WHITE, 2.5)
    return _done(pen)


@lru_cache(maxsize=16)
def button(sign: str, width: int, height: int) -> Sprite:
    colour, strokes = _SIGNS[sign]
    pen = Pen(width, height, _FINE)
    pen.fill(rounded(0, 2, width, height, 12), mix(colour, INK, 0.45))
    pen.fill(rounded(0, 0, width, height - 4, 12), mix(colour, WHITE, 0.3), colour)
    for stroke in strokes:
        pen.line(stroke + poly(width / 2, height / 2 - 2), WHITE, 3.5)
    return _done(pen)


@lru_cache(maxsize=8)
def panel(happy: bool, width: int, height: int) -> Sprite:
    """A dialog without its button: stars, or a warning."""
    pen, middle = Pen(width, height, _FINE), width / 2
    pen.fill(rounded(0, 0, width, height, 22), 0xE9B57C, 0xC98B4E)
    pen.fill(rounded(5, 5, width - 5, height - 7, 18), WHITE, 0xFFEFD6)
    if happy:
        for x, y, size in ((-72, 68, 28), (72, 68, 28), (0, 58, 40)):
            pen.solid(_GOLD, soft(star(middle + x, y, size, size / 2), 0.12))
    else:
        pen.solid(_RED, oval(middle, 58, 34))
        pen.line(poly(middle, 39, middle, 61), WHITE, 8)
        pen.fill(oval(middle, 76, 5), WHITE)
    return _done(pen)


@lru_cache(maxsize=2)
def toast(width: int, height: int) -> Sprite:
    pen = Pen(width, height, _FINE)
    pen.fill(rounded(0, 0, width, height, 20), 0x4A3A70, 0x2A2044)
    pen.solid(_GOLD, soft(star(40, height / 2 + 2, 24, 12), 0.12))
    pen.line(poly(80, 26, width - 26, 26), WHITE, 7)
    pen.line(poly(80, 46, width - 80, 46), 0xB9AEDC, 7)
    return _done(pen)


@lru_cache(maxsize=128)
def figures(number: int, width: int, height: int) -> Sprite:
    """A frame counter on a dark, half transparent strip. Its last two digits are `number`."""
    pen, scale = Pen(width, height, _FINE), height / 22
    pen.fill(rounded(0, 0, width, height, 2), 0, alpha=0.45)
    count = int(width / (14 * scale))
    for place, digit in enumerate(f"{'6048' * count}{number:02}"[-count:]):
        pen.line((_DIGITS[int(digit)] + (2 + 14 * place, 3)) * scale, WHITE, 2.5 * scale)
    return _done(pen)


@lru_cache(maxsize=64)
def sparks(size: int, age: float) -> Sprite:
    """A burst, at an age from 0 to 1."""
    pen, dice = Pen(scale=1.5), random.Random(0)
    pen.fill(oval(50, 50, 22), 0xFFE27A, alpha=0.8 * (1 - age), blur=4)
    for x, y in oval(0, 0, 14 + 26 * age)[::4]:
        reach, radius = dice.uniform(0.5, 1), dice.uniform(6, 11) * (1 - 0.6 * age)
        colour = dice.choice((WHITE, _GOLD, 0xFF8A1E))
        pen.fill(star(50 + x * reach, 50 + y * reach, radius, radius / 3, 4), colour)
    return scaled(pen.sprite, size, size)


@lru_cache(maxsize=4)
def sparkle(size: int, phase: int) -> Sprite:
    pen, reach = Pen(scale=1), (22, 36, 48, 34)[phase]
    pen.fill(star(50, 50, reach, reach / 4, 4), WHITE, _GOLD)
    return scaled(pen.sprite, size, size)


@lru_cache(maxsize=8)
def spinner(turn: int, width: int, height: int) -> Sprite:
    """A ring of eight dots, of which the one at `turn` is brightest."""
    pen = Pen(width, height, _FINE)
    pen.fill(rounded(0, 0, width, height, 14), INK, alpha=0.8)
    for place, (x, y) in enumerate(oval(width / 2, height / 2, width * 0.3)[::6]):
        pen.fill(oval(x, y, width / 15), WHITE, alpha=1 - (turn - place) % 8 / 9)
    return _done(pen)
