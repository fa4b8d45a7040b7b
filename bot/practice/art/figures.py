"""Glossy figures: sixteen shapes, each in three colours."""

from __future__ import annotations

import numpy as np

from bot.practice.art.pen import (
    INK,
    WHITE,
    Colour,
    Pen,
    Shape,
    Sprite,
    arc,
    mirrored,
    oval,
    poly,
    rounded,
    soft,
    star,
    turned,
)

RED, ORANGE, GOLD, GREEN, TEAL = 0xF5334F, 0xFF8A1E, 0xFFCB1F, 0x4CC23A, 0x14C4BC
BLUE, VIOLET, PINK, CREAM, BROWN = 0x2F86F5, 0x9B55F0, 0xFF72BE, 0xFFEBC8, 0x9A6234

_LEAF = (GREEN, [oval(64, 16, 14, 7, -25)])
_HEART = soft(poly(50, 32, 50, 32, 38, 10, 6, 14, 2, 52, 50, 92, 50, 92, 98, 52, 94, 14, 62, 10))
_MOON = turned(np.vstack([arc(52, 50, 42, 42, 50, 310), arc(74, 50, 30, 31, 275, 85)]), -25)
_CROWN = soft(poly(14, 84, 4, 20, 32, 48, 50, 8, 68, 48, 96, 20, 86, 84), 0.08)
_PETALS = [turned(oval(50, 26, 17, 20), 72 * i) for i in range(5)]
_APPLE = mirrored(oval(38, 59, 27, 33, -12))
_GEM = poly(26, 16, 74, 16, 94, 40, 50, 92, 6, 40)
_WINGS = mirrored(oval(28, 34, 24, 19, 45)) + mirrored(oval(32, 70, 18, 14, -45))
_WRAPPER = [turned(end, -35) for end in mirrored(soft(poly(34, 50, 2, 26, 7, 50, 2, 74), 0.1))]

# A figure is its three colours and its layers, back to front. A layer of no colour takes the figure's own.
_FIGURES: list[tuple[tuple[Colour, Colour, Colour], list[tuple[Colour | None, list[Shape]]]]] = [
    ((RED, TEAL, VIOLET), [(None, [_HEART])]),
    ((GOLD, BLUE, PINK), [(None, [soft(star(50, 54, 52, 25), 0.15)])]),
    ((BLUE, ORANGE, GREEN), [(None, [soft(poly(50, 5, 50, 5, 90, 56, 76, 94, 24, 94, 10, 56))])]),
    ((PINK, BLUE, RED), [(None, _PETALS), (GOLD, [oval(50, 50, 13)])]),
    ((GREEN, RED, GOLD), [(BROWN, [rounded(47, 10, 52, 34, 2)]), (None, _APPLE), _LEAF]),
    ((TEAL, RED, GOLD), [(None, [_GEM]), (None, [poly(50, 16, 70, 40, 50, 90, 30, 40)])]),
    ((RED, VIOLET, TEAL), [
        (CREAM, [rounded(35, 46, 65, 92, 12)]),
        (None, [soft(poly(2, 62, 10, 22, 50, 4, 90, 22, 98, 62))]),
        (WHITE, [oval(52, 26, 7), oval(27, 45, 5), oval(73, 45, 6)]),
    ]),
    ((ORANGE, BLUE, PINK), [
        (None, [soft(poly(60, 50, 98, 20, 90, 50, 98, 80), 0.12), oval(48, 26, 16, 9, -20)]),
        (None, [oval(40, 53, 35, 27)]),
        (INK, [oval(24, 50, 2.5)]),
    ]),
    ((VIOLET, GOLD, TEAL), [(None, [_MOON])]),
    ((GREEN, PINK, ORANGE), [(None, [turned(_HEART * 0.5 + (25, 3), 90 * i) for i in range(4)])]),
    ((GOLD, VIOLET, GREEN), [(None, [_CROWN]), (RED, [oval(50, 65, 7)])]),
    ((VIOLET, ORANGE, BLUE), [(None, _WINGS), (BROWN, [oval(50, 52, 5, 27)])]),
    ((RED, BLUE, GOLD), [
        (GREEN, [poly(28, 60, 52, 12, 74, 60, 52, 14)]),
        (None, [oval(27, 69, 20)]),
        (None, [oval(73, 72, 19)]),
        _LEAF,
    ]),
    ((ORANGE, TEAL, VIOLET), [(None, [soft(poly(66, 2, 12, 58, 44, 58, 32, 98, 88, 40, 56, 40), 0.06)])]),
    ((PINK, GREEN, BLUE), [(None, _WRAPPER), (None, [oval(50, 50, 27, 23, -35)])]),
    ((TEAL, PINK, BROWN), [
        (GOLD, [soft(poly(26, 48, 74, 48, 50, 100), 0.1)]),
        (None, [oval(50, 31, 26, 25), rounded(20, 40, 80, 55, 7)]),
    ]),
]  # fmt: skip


def figure(index: int) -> Sprite:
    variant, which = divmod(index, len(_FIGURES))
    colours, layers = _FIGURES[which]
    pen = Pen()
    for colour, shapes in layers:
        pen.solid(colours[variant] if colour is None else colour, *shapes)
    return glossed(pen.sprite)


def glossed(sprite: Sprite) -> Sprite:
    """With a highlight just inside each edge that faces the top left."""
    body = sprite[..., 3]
    inside, deeper = (np.roll(body, (step, step), (0, 1)) for step in (17, 27))
    shine = np.minimum.reduce([body, np.roll(body, (-12, -12), (0, 1)), inside, ~deeper])
    return np.asarray(sprite + (255 - sprite) * (shine[..., None] / 255 * 0.55), np.uint8)
