"""The editor's own colours and labels."""

from __future__ import annotations

import colorsys

from bot.matcher.board import UNKNOWN, WALL

GRID, BUTTON = "#00e0ff", "#ffd54a"


def kind_colour(kind: int) -> str:
    if kind < 0:
        return "#d0d5dd"
    return "#{:02x}{:02x}{:02x}".format(*map(round, colorsys.hsv_to_rgb(kind * 0.618 % 1, 0.45, 255)))


def kind_label(kind: int) -> str:
    return {WALL: "#", UNKNOWN: "?"}.get(kind, str(kind))
