"""Layouts that belong to one kind of screen."""

from __future__ import annotations

import math
from dataclasses import replace

from bot.pixels import Box
from bot.practice.screens.layouts import Arrange, whole_page
from bot.practice.screens.parts import Control, Mark, Part, Screen
from bot.practice.screens.stacking import (
    Style,
    centred,
    content,
    cross,
    dressed,
    heading,
    height,
    moved,
    stars,
)

BAR_HEIGHT = 56


def _plaque(screen: Screen, style: Style, area: Box) -> list[Part]:
    box = centred(area, style.width * 4 // 5, style.px(130), style.drift)
    plaque = replace(screen.controls[0], shape="plaque", colour=style.colour, size=style.px(40), box=box)
    return [plaque, *moved(stars(screen.stars, box.center[0], style.px(56)), 0, box.top - style.px(74))]


def _system(screen: Screen, style: Style, area: Box) -> list[Part]:
    frame = centred(area, style.px(380), 156, style.drift)
    left = frame.right - 110 if style.in_row else frame.center[0] - 44
    return [
        Mark("window", frame, screen.heading, 14),
        Mark("text", Box(frame.left + 16, frame.top + 52, frame.width - 32, 30), screen.message, 15),
        replace(screen.controls[0], shape="outline", size=15, box=Box(left, frame.bottom - 46, 88, 30)),
    ]


def _advert(screen: Screen, style: Style, area: Box) -> list[Part]:
    parts = content(screen, replace(style, heading="title", in_row=False), style.width, style.px(20))
    inside = centred(area, style.width, height(parts))
    frame = area if style.in_row else inside.grown(50, 44)
    return [
        Mark("poster", frame),
        Mark(
            "badge", Box(frame.left + 10, frame.top + 10, 24 + 11 * len(screen.badge), 24), screen.badge, 14
        ),
        *moved(parts, inside.left, inside.top),
        *cross(screen, frame),
    ]


def _bar(screen: Screen, style: Style, area: Box) -> list[Part]:
    """Buttons at the right of the status bar."""
    right, parts = area.width, list[Part]()
    for place, control in enumerate(screen.controls[::-1] if style.reverse else screen.controls):
        button = dressed(control, replace(style, scale=0.72), style.colour + place, 200)
        right -= button.box.width + 16
        parts += moved([button], right, 10)
    return parts


def _cell(control: Control, style: Style, x: int, y: int, half: int) -> Control:
    shape = "glossy" if style.shape == "outline" else style.shape
    return replace(control, shape=shape, size=30, box=Box(x, y, 0, 0).grown(half, half))


def _map(screen: Screen, style: Style, area: Box) -> list[Part]:
    def spot(step: float) -> tuple[int, int]:
        return round(area.center[0] + 170 * step), round(area.center[1] + 130 * math.sin(1.3 * step))

    parts: list[Part] = [Mark("backdrop", area)]
    parts += [Mark("dot", Box(*spot(step / 8), 0, 0).grown(5, 5)) for step in range(-22, 23)]
    for step, control in enumerate(screen.controls, -2):
        parts.append(_cell(control, replace(style, shape="pill"), *spot(step), 36 if step else 48))
    x, y = spot(-1)
    return [*parts, *moved(stars(screen.stars, x, 28), 0, y - 76)]


def _picker(screen: Screen, style: Style, area: Box) -> list[Part]:
    x, y = area.center
    cells = [
        _cell(control, style, x + (n % 5 - 2) * 116, y + (n // 5 - 1) * 116 + 40, 44)
        for n, control in enumerate(screen.controls)
    ]
    return [Mark("backdrop", area), *moved(heading(screen, style, 500), x - 250, y - 230), *cells]


def _shop(screen: Screen, style: Style, area: Box) -> list[Part]:
    """The scene draws the goods, as it does tiles."""
    bar = Box(0, 0, area.width, BAR_HEIGHT)
    return [
        Mark("panel", bar.grown(30, 0)),
        Mark("text", bar, screen.message, 22),
        Control(is_trap=True, shape="unseen", box=area),
    ]


def _spinner(screen: Screen, style: Style, area: Box) -> list[Part]:
    """The scene draws it, since it moves."""
    return []


FORMS: dict[str, Arrange] = {
    "plaque": _plaque,
    "system": _system,
    "advert": _advert,
    "bar": _bar,
    "map": _map,
    "picker": _picker,
    "menu": whole_page,
    "shop": _shop,
    "spinner": _spinner,
}
