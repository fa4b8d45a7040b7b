"""Shapes, and a pen that fills them.

A drawing is 100 units square. It is made large and scaled down, which smooths its edges. A sprite's
pixels are blue, green, red and alpha, with the colours already multiplied by alpha.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Shape: TypeAlias = NDArray[Any]  # points: x, y
Sprite: TypeAlias = NDArray[Any]
Colour: TypeAlias = int  # 0xRRGGBB

WHITE, INK = 0xFFFFFF, 0x35263F
_BITS = 4  # of sub-pixel precision


def bgr(colour: Colour) -> tuple[int, int, int]:
    return colour & 255, colour >> 8 & 255, colour >> 16


def mix(a: Colour, b: Colour, share: float) -> Colour:
    channels = (round(x + (y - x) * share) for x, y in zip(bgr(a), bgr(b), strict=True))
    return sum(value << 8 * place for place, value in enumerate(channels))


def poly(*numbers: float) -> Shape:
    return np.array(numbers, float).reshape(-1, 2)


def arc(x: float, y: float, rx: float, ry: float, start: float, end: float) -> Shape:
    """Degrees run clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 48))
    return np.stack([x + rx * np.cos(angles), y + ry * np.sin(angles)], 1)


def oval(x: float, y: float, rx: float, ry: float | None = None, tilt: float = 0) -> Shape:
    return turned(arc(x, y, rx, ry or rx, 0, 360), tilt, x, y)


def turned(shape: Shape, degrees: float, x: float = 50, y: float = 50) -> Shape:
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.asarray((shape - (x, y)) @ np.array([[cos, sin], [-sin, cos]]) + (x, y))


def mirrored(shape: Shape) -> list[Shape]:
    """The shape, and its twin across the middle."""
    return [shape, shape * (-1, 1) + (100, 0)]


def rounded(left: float, top: float, right: float, bottom: float, radius: float) -> Shape:
    xs, ys = (right - radius, left + radius), (bottom - radius, top + radius)
    corners = [(xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1])]
    return np.vstack([arc(x, y, radius, radius, 90 * i, 90 * i + 90) for i, (x, y) in enumerate(corners)])


def star(x: float, y: float, outer: float, inner: float, points: int = 5) -> Shape:
    angles = np.arange(2 * points) * np.pi / points
    radii = np.resize([outer, inner], 2 * points)
    return np.stack([x + radii * np.sin(angles), y - radii * np.cos(angles)], 1)


def soft(shape: Shape, cut: float = 0.25) -> Shape:
    """The outline with its corners rounded off."""
    for share in (cut, 0.25, 0.25):
        step = (np.roll(shape, -1, 0) - shape) * share
        shape = np.stack([shape + step, np.roll(shape, -1, 0) - step], 1).reshape(-1, 2)
    return shape


def over(below: Sprite, above: Sprite) -> None:
    """Lay a sprite on a sprite or a picture of the same size."""
    clear = cv2.merge([~above[..., 3]] * below.shape[2])
    colours = above if below.shape[2] == 4 else cv2.cvtColor(above, cv2.COLOR_BGRA2BGR)
    below[:] = cv2.add(cv2.multiply(below, clear, scale=1 / 255), colours)


def scaled(sprite: Sprite, width: int, height: int) -> Sprite:
    return cv2.resize(sprite, (max(1, width), max(1, height)), interpolation=cv2.INTER_AREA)


class Pen:
    def __init__(self, width: float = 100, height: float = 100, scale: float = 2.56) -> None:
        self.scale = scale
        self.sprite: Sprite = np.zeros((round(height * scale), round(width * scale), 4), np.uint8)

    def fill(
        self, shape: Shape, colour: Colour, bottom: Colour | None = None, alpha: float = 1, blur: float = 0
    ) -> None:
        """Fill with one colour, or with a gradient down to `bottom`."""
        mask = np.zeros(self.sprite.shape[:2], np.uint8)
        cv2.fillPoly(mask, [self._points(shape)], (round(255 * alpha),), cv2.LINE_AA, _BITS)
        spread = cv2.GaussianBlur(mask, (0, 0), blur * self.scale) if blur else mask
        x, y, width, height = cv2.boundingRect(spread)
        if not width:
            return
        ends = [(*bgr(end), 255) for end in (colour, colour if bottom is None else bottom)]
        column = np.linspace(ends[0], ends[1], height).astype(np.uint8)[:, None]
        paint = cv2.resize(column, (width, height), interpolation=cv2.INTER_NEAREST)
        place = np.s_[y : y + height, x : x + width]
        over(self.sprite[place], cv2.multiply(paint, cv2.merge([spread[place]] * 4), scale=1 / 255))

    def line(self, shape: Shape, colour: Colour, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.scale))
        cv2.polylines(
            self.sprite, [self._points(shape)], closed, (*bgr(colour), 255), thickness, cv2.LINE_AA, _BITS
        )

    def solid(self, colour: Colour, *shapes: Shape) -> None:
        """Shapes as one body, lit from above, with a dark outline."""
        for shape in shapes:
            self.line(shape, mix(colour, INK, 0.65), 5, closed=True)
        for shape in shapes:
            self.fill(shape, mix(colour, WHITE, 0.3), mix(colour, INK, 0.12))

    def place(self, sprite: Sprite, left: float, top: float, right: float, bottom: float) -> None:
        x, y, x2, y2 = (round(value * self.scale) for value in (left, top, right, bottom))
        over(self.sprite[y:y2, x:x2], scaled(sprite, x2 - x, y2 - y))

    def _points(self, shape: Shape) -> Shape:
        return np.asarray(np.round((shape * self.scale - 0.5) * 2**_BITS), np.int32)
