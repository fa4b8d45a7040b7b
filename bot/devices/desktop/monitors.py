"""Where the pointer can be, on one monitor or several."""

from __future__ import annotations

import math
from collections.abc import Sequence

from bot.pixels import Box, Point

CORNER = 3  # pixels: a thrown mouse may bounce back a little


def on_screen(point: Point, monitors: Sequence[Box]) -> bool:
    return any(monitor.contains(point) for monitor in monitors)


def in_corner(point: Point, monitors: Sequence[Box]) -> bool:
    """Whether the screen ends both beside the point and above or below it: not where monitors meet."""
    x, y = point
    sideways = all(on_screen((x + step, y), monitors) for step in (-CORNER, CORNER))
    upright = all(on_screen((x, y + step), monitors) for step in (-CORNER, CORNER))
    return not (sideways or upright)


def off_the_edges(point: Point, monitors: Sequence[Box]) -> Point:
    """The nearest place where the pointer can rest without setting off the fail-safe."""
    places = [
        (min(max(point[0], box.left), box.right - 1), min(max(point[1], box.top), box.bottom - 1))
        for box in (monitor.grown(-CORNER, -CORNER) for monitor in monitors)
    ]
    return min(places, key=lambda place: math.dist(place, point))
