"""What lies behind the tiles and shows through the holes."""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import cache

import cv2
import numpy as np

from bot.pixels import Picture
from bot.practice.art.pen import WHITE, Colour, Pen, mix, oval, poly, star

_USUAL = {"candy": "dusk", "ivory": "felt", "critters": "meadow"}
_WIDTH, _HEIGHT = 160, 110
_ALL = poly(-1, -1, 161, -1, 161, 111, -1, 111)


def background(name: str | None, skin: str, width: int, height: int) -> Picture:
    return cv2.resize(
        _drawing(name or _USUAL.get(skin, "paper")), (width, height), interpolation=cv2.INTER_LINEAR
    )


@cache
def _drawing(name: str) -> Picture:
    pen = Pen(_WIDTH, _HEIGHT, scale=6)
    _SCENES[name](pen, random.Random(name))
    return cv2.cvtColor(pen.sprite, cv2.COLOR_BGRA2BGR)


def _hills(pen: Pen, dice: random.Random, top: float, colours: tuple[Colour, ...]) -> None:
    xs = np.linspace(-1, _WIDTH + 1, 120)
    for place, colour in enumerate(colours):
        waves = sum(size * np.sin(xs / (3.7 * size) + dice.uniform(0, 6)) for size in (5, 2))
        ridge = np.stack([xs, top + 13 * place + waves], 1)
        pen.fill(np.vstack([ridge, _ALL[2:]]), colour, mix(colour, 0, 0.25))


def _dusk(pen: Pen, dice: random.Random) -> None:
    pen.fill(_ALL, 0x231A5E, 0xF57F9C)
    for _ in range(70):
        size = dice.uniform(0.3, 1.1)
        pen.fill(star(dice.uniform(0, _WIDTH), dice.uniform(0, 65), size, size / 3, 4), WHITE, alpha=0.8)
    pen.fill(oval(112, 66, 15), 0xFFE9B0, 0xFF9C8A)
    _hills(pen, dice, 74, (0x7A459B, 0x51317F, 0x32225F))


def _felt(pen: Pen, dice: random.Random) -> None:
    pen.fill(_ALL, 0x1C7A58, 0x0C4634)
    grain = np.frombuffer(dice.randbytes(pen.sprite[..., 0].size), np.uint8) >> 6
    pen.sprite[..., :3] += grain.reshape(*pen.sprite.shape[:2], 1)


def _meadow(pen: Pen, dice: random.Random) -> None:
    pen.fill(_ALL, 0x2F7FD0, 0xD8F1FF)
    for _ in range(7):
        x, y = dice.uniform(0, _WIDTH), dice.uniform(16, 42)
        for puff in (-1, 0, 1):
            pen.fill(oval(x + 6 * puff, y + 2 * abs(puff), 6, 5 - 2 * abs(puff)), 0xD5E9FA, blur=0.3)
    _hills(pen, dice, 50, (0x6A9FB5, 0x5AA65A, 0x3F9147, 0x2C7A3F))
    for _ in range(110):
        x, y = dice.uniform(0, _WIDTH), dice.uniform(70, _HEIGHT)
        size = dice.uniform(0.6, 1.4) * (y - 45) / 40
        pen.fill(star(x, y, size, size * 0.6, 6), dice.choice((WHITE, 0xFFD84A, 0xFF8FB0, 0xC9A2FF)))


def _paper(pen: Pen, dice: random.Random) -> None:
    pen.fill(_ALL, 0xFFF8EC, 0xF6E6D2)
    for _ in range(14):
        blot = oval(dice.uniform(0, _WIDTH), dice.uniform(0, _HEIGHT), dice.uniform(6, 22))
        pen.fill(blot, dice.choice((0xFFB3C1, 0xA8DCD1, 0xFFD98A)), alpha=0.18)


_SCENES: dict[str, Callable[[Pen, random.Random], None]] = {
    "dusk": _dusk,
    "felt": _felt,
    "meadow": _meadow,
    "paper": _paper,
    "plain": lambda pen, dice: pen.fill(_ALL, 0x2B3040),
}
