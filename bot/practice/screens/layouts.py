"""Layouts that suit any ordinary screen. To add one, write a function and list it in LAYOUTS.

A layout places every control of the screen, and its cross, in an area of at least 900 by 640.
It lists the parts from back to front.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TypeAlias

from bot.pixels import Box
from bot.practice.screens.parts import Mark, Part, Screen
from bot.practice.screens.stacking import (
    Style,
    body,
    buttons,
    centred,
    content,
    cross,
    heading,
    height,
    moved,
    stacked,
)

Arrange: TypeAlias = Callable[[Screen, Style, Box], list[Part]]


def panel(screen: Screen, style: Style, area: Box) -> list[Part]:
    parts = content(screen, style, style.width - 90, style.px(14))
    frame = centred(area, style.width, height(parts) + 56, style.drift)
    return [Mark("panel", frame), *moved(parts, frame.left + 45, frame.top + 26), *cross(screen, frame)]


def crowned(screen: Screen, style: Style, area: Box) -> list[Part]:
    """A framed panel with a ribbon across its top edge."""
    width, top = style.width - 60, style.px(50)
    parts = stacked(style.px(18), body(screen, style, width), buttons(screen, style, width))
    frame = centred(area, style.width, height(parts) + top + 34, style.drift + 10)
    ribbon = heading(screen, replace(style, heading="ribbon"), width - 40)
    return [
        Mark("framed-panel", frame),
        *moved(ribbon, frame.left + 50, frame.top - style.px(26)),
        *moved(parts, frame.left + 30, frame.top + top),
        *cross(screen, frame.moved(20, -20), "pill"),
    ]


def whole_page(screen: Screen, style: Style, area: Box) -> list[Part]:
    return [Mark("backdrop", area), *_loose(screen, style, area)]


def overlay(screen: Screen, style: Style, area: Box) -> list[Part]:
    """No panel: the words lie straight on the darkened board."""
    return [Mark("shade", area), *_loose(screen, style, area)]


def band(screen: Screen, style: Style, area: Box) -> list[Part]:
    """A strip from side to side."""
    parts = content(screen, replace(style, in_row=True), 640, style.px(8))
    frame = centred(area, area.width, height(parts) + 44, style.drift)
    inside = moved(parts, (area.width - 640) // 2, frame.top + 20)
    return [Mark("panel", frame.grown(30, 0)), *inside, *cross(screen, frame)]


def sheet(screen: Screen, style: Style, area: Box) -> list[Part]:
    """A card that has risen from the bottom edge."""
    width = style.width + 120
    parts = content(screen, style, width - 100, style.px(10))
    frame = Box((area.width - width) // 2, area.height - height(parts) - 56, width, height(parts) + 100)
    return [Mark("panel", frame), *moved(parts, frame.left + 50, frame.top + 24), *cross(screen, frame)]


def _loose(screen: Screen, style: Style, area: Box) -> list[Part]:
    parts = content(screen, style, style.width + 80, style.px(28))
    frame = centred(area, style.width + 80, height(parts), style.drift)
    return [*moved(parts, frame.left, frame.top), *cross(screen, area)]


LAYOUTS: dict[str, Arrange] = {
    "panel": panel,
    "crowned": crowned,
    "page": whole_page,
    "overlay": overlay,
    "band": band,
    "sheet": sheet,
}
