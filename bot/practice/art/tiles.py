"""A skin's tiles at any size, in each of the states that a game shows."""

from __future__ import annotations

import math
from functools import cache, lru_cache
from itertools import pairwise

import numpy as np

from bot.matcher.board import WALL
from bot.practice.art.critters import critter
from bot.practice.art.figures import figure
from bot.practice.art.lookalikes import block, photo, sign
from bot.practice.art.mahjong import face
from bot.practice.art.pen import WHITE, Colour, Pen, Sprite, bgr, oval, over, poly, rounded, scaled, soft
from bot.practice.deal import CRATE

STONE = -3  # a wall that is drawn as a tile
BACK = -4  # of a tile that lies face down
OVERHANG = 0.1  # of a cell on every side, for shadows and glows

_TINTS: dict[str, Colour] = {"tint": 0x3FA0FF, "wrong": 0xFF2020, "ice": 0xA8E6FF, "pulse": 0xFFF07A}


@lru_cache(maxsize=1024)
def tile(
    skin: str, kind: int, pitch: tuple[float, float], look: str = "plain", amount: float = 0.45
) -> Sprite:
    """`amount` is the strength of a tint, or how much of a ghost shows."""
    width, height = (round(side * (1 + 2 * OVERHANG)) for side in pitch)
    if look == "plain":
        return scaled(_drawing(skin, kind), width, height)
    plain = tile(skin, kind, pitch)
    if look == "ghost":
        return (plain * amount).astype(np.uint8)
    if look == "negative":
        alpha = plain[..., 3:]
        return np.dstack([alpha - np.minimum(plain[..., :3], alpha), alpha])
    if look == "mask":
        return scaled(_marker("backing"), width, height)
    if look in ("grow", "swell"):
        zoom, inner = (1.2, "wrong") if look == "grow" else (1.08, "lift")
        large = tile(skin, kind, (zoom * pitch[0], zoom * pitch[1]), inner, 0.6)
        top, left = (len(large) - height) // 2, (large.shape[1] - width) // 2
        return large[top : top + height, left : left + width].copy()
    if look in _TINTS:
        wash = plain[..., 3:] / 255 * (*bgr(_TINTS[look]), 255)
        return np.asarray(plain * (1 - amount) + wash * amount, np.uint8)
    marker = scaled(_marker(look), width, height)
    below, above = (marker, plain) if look == "backing" else (plain.copy(), marker)
    over(below, above)
    return below


@lru_cache(maxsize=32)
def badge(size: int, seconds: int) -> Sprite:
    """A timer, whose hand goes round in ten seconds."""
    pen, turn = Pen(), seconds * math.tau / 10
    pen.solid(0x30343F, oval(50, 50, 44))
    pen.line(poly(50, 50, 50 + 30 * math.sin(turn), 50 - 30 * math.cos(turn)), 0xFF5A3C, 14)
    return scaled(pen.sprite, size, size)


@cache
def _marker(look: str) -> Sprite:
    pen = Pen(120, 120)
    if look == "backing":
        pen.fill(rounded(10, 10, 110, 110, 14), 0xFFB02E, 0xFF7A1A)
    elif look == "bars":
        pen.fill(rounded(12, 12, 108, 108, 12), 0xA8E6FF, alpha=0.35)
        for x in (30, 60, 90):
            pen.line(poly(x, 15, x, 105), 0x55607A, 4)
    else:
        colour, width = (0x2F86F5, 3) if look == "lift" else (0xFF2E63, 7)
        pen.line(rounded(14, 14, 106, 106, 15), colour, width, closed=True)
    return pen.sprite


@cache
def _drawing(skin: str, kind: int) -> Sprite:
    """The cell runs from 10 to 110."""
    pen = Pen(120, 120)
    if kind == WALL:
        _bricks(pen)
        return pen.sprite
    if kind == CRATE:
        _planks(pen)
        return pen.sprite
    pen.sprite[:] = _body(skin)
    if kind == BACK:
        pen.fill(rounded(18, 18, 100, 98, 12), 0x3C8F6A, 0x23664A)
        pen.line(poly(59, 34, 84, 58, 59, 82, 34, 58), 0xBFE8D2, 5, closed=True)
        return pen.sprite
    draw, place = {
        "candy": (figure, (23, 20, 97, 94)),
        "ivory": (face, (20, 17, 94, 97)),
        "critters": (critter, (12, 12, 108, 108)),
        "blocks": (block, (14, 14, 106, 106)),
        "strokes": (sign, (27, 25, 93, 95)),
        "photos": (photo, (13, 13, 107, 107)),
    }[skin]
    pen.place(_rock() if kind == STONE else draw(kind - 1), *place)
    return pen.sprite


@cache
def _body(skin: str) -> Sprite:
    pen = Pen(120, 120)
    if skin == "candy":
        pen.fill(rounded(14, 18, 106, 111, 17), 0x150A30, alpha=0.5, blur=2.2)
        pen.fill(rounded(13, 14, 107, 107, 17), 0xF0C9A0, 0xD9A273)
        pen.fill(rounded(13, 13, 107, 101, 17), WHITE, 0xFFEFD6)
    elif skin == "ivory":
        pen.fill(rounded(16, 16, 115, 115, 10), 0x000000, alpha=0.5, blur=2)
        pen.fill(rounded(15, 15, 110, 110, 10), 0xE8A33C, 0xB86F1C)
        pen.fill(rounded(12, 12, 106, 106, 10), 0xDDD2B4, 0xBFB08A)
        pen.fill(rounded(11, 11, 102, 102, 9), 0xFFFEF8, 0xF1E8CF)
    elif skin in ("strokes", "photos"):
        pen.fill(rounded(11, 11, 109, 109, 3), 0xB8BEC8)
        pen.fill(rounded(14, 14, 106, 106, 2), 0xFAFBFC)
    return pen.sprite


def _bricks(pen: Pen) -> None:
    pen.fill(rounded(11, 11, 109, 109, 6), 0x3A3D4A)
    for row, joints in enumerate(((12, 60, 108), (12, 36, 84, 108), (12, 60, 108))):
        for left, right in pairwise(joints):
            pen.fill(rounded(left + 2, 14 + 32 * row, right - 2, 42 + 32 * row, 4), 0x9AA0B2, 0x6B7184)


def _planks(pen: Pen) -> None:
    pen.fill(rounded(12, 12, 108, 108, 5), 0xB9803F, 0x9A6428)
    for stroke in (
        poly(18, 18, 102, 18, 102, 102, 18, 102, 18, 18),
        poly(18, 18, 102, 102),
        poly(18, 102, 102, 18),
    ):
        pen.line(stroke, 0x5E3A14, 7)


def _rock() -> Sprite:
    pen = Pen()
    pen.solid(0x8D93A3, soft(poly(6, 84, 14, 34, 46, 10, 82, 24, 96, 84), 0.15))
    pen.line(poly(48, 22, 42, 46, 58, 56, 52, 74), 0x4D5160, 3)
    return pen.sprite
