"""Tiles that are hard to read: plain blocks, signs that differ by one stroke, and dark photographs."""

from __future__ import annotations

import colorsys
import random

from bot.practice.art.pen import INK, WHITE, Colour, Pen, Sprite, arc, mix, oval, poly, rounded

_HUES = (0.0, 0.33, 0.6, 0.14, 0.8, 0.07, 0.5, 0.92, 0.22, 0.68, 0.43, 0.55)
_SHADES = ((0.85, 0.9), (0.9, 0.5), (0.4, 0.95), (0.5, 0.68))  # saturation and brightness
_RADICALS = (
    [poly(14, 62, 86, 62), poly(50, 50, 50, 94), poly(22, 92, 78, 92)],
    [poly(18, 56, 82, 56, 82, 92, 18, 92, 18, 56)],
    [poly(50, 52, 14, 94), poly(50, 52, 86, 94)],
    [arc(50, 72, 32, 20, 0, 360)],
    [poly(16, 56, 84, 56, 16, 92, 84, 92)],
    [poly(16, 54, 16, 92, 84, 92, 84, 54), poly(50, 58, 50, 92)],
)
_STROKES = (poly(30, 10, 70, 10), poly(30, 32, 70, 32), poly(88, 12, 88, 30))


def _colour(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue, saturation, value))
    return red << 16 | green << 8 | blue


def block(index: int) -> Sprite:
    """Neighbouring kinds differ only in their shade."""
    pen = Pen()
    pen.fill(
        rounded(0, 0, 100, 100, 5), _colour(_HUES[index // 2 % 12], *_SHADES[index % 2 + index // 24 * 2])
    )
    return pen.sprite


def sign(index: int) -> Sprite:
    """Eight kinds share a radical, and have one each of the ways to choose from three strokes."""
    pen = Pen()
    for stroke in _RADICALS[index // 8]:
        pen.line(stroke, 0xB01E28, 8)
    for place, stroke in enumerate(_STROKES):
        if index >> place & 1:
            pen.line(stroke, INK, 6)
    return pen.sprite


def photo(index: int) -> Sprite:
    """A few dull things before the same bright backdrop."""
    pen, dice = Pen(), random.Random(f"photo {index}")
    pen.fill(poly(0, 0, 100, 0, 100, 100, 0, 100), 0x1565C8, 0x041536)
    pen.fill(oval(50, 78, 38, 9), 0, alpha=0.6, blur=3)
    for _ in range(3):
        x, top, half = dice.uniform(34, 66), dice.uniform(18, 56), dice.uniform(9, 20)
        colour = _colour(dice.gauss(0.6, 0.08) % 1, dice.uniform(0.3, 0.9), dice.uniform(0.1, 0.5))
        pen.fill(rounded(x - half, top, x + half, 78, 4), mix(colour, WHITE, 0.15), colour)
        label = oval(x, dice.uniform(top + 6, 72), 0.7 * half, 4, dice.uniform(-30, 30))
        pen.fill(label, mix(colour, WHITE, dice.uniform(0.3, 0.8)), blur=0.6)
    return pen.sprite
