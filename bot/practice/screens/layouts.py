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
    dressed,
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


def drawer(screen: Screen, style: Style, area: Box) -> list[Part]:
    """A tall panel at one side, with the heading at its top and the buttons at its foot."""
    width = style.px(330) + 40
    frame = Box(0 if style.reverse else area.width - width, 0, width, area.height)
    left, inner = frame.left + 22, width - 44
    middle, foot = body(screen, style, inner), buttons(screen, replace(style, in_row=False), inner)
    top, bottom = 56 + style.px(58), frame.bottom - height(foot) - 36
    return [
        Mark("panel", frame.grown(15, 30).moved(-15 if style.reverse else 15, 0)),
        *moved(heading(screen, style, inner), left, 56),
        *moved(middle, left, (top + bottom - height(middle)) // 2),
        *moved(foot, left, bottom),
        *cross(screen, frame),
    ]


def speech(screen: Screen, style: Style, area: Box) -> list[Part]:
    """A mascot says the words in a bubble. The answers lie under it, on the darkened board."""
    size, width = style.px(190), style.width * 9 // 10
    words = stacked(
        style.px(6),
        heading(screen, replace(style, heading="text"), width - 96),
        body(screen, style, width - 96),
    )
    answers = buttons(screen, replace(style, in_row=True), width)
    tall = max(height(words) + 44, style.px(120))
    whole = centred(area, size + 36 + width, tall + 24 + height(answers), style.drift + 50)
    bubble = Box(whole.right - width, whole.top, width, tall)
    return [
        Mark("shade", area),
        Mark("bubble", bubble),
        Mark("mascot", Box(whole.left, bubble.bottom - size * 2 // 3, size, size)),
        *moved(words, bubble.left + 48, bubble.top + (tall - height(words)) // 2),
        # Controls are drawn last, in the writing of the last surface. One of no size makes that light.
        Mark("shade", Box(0, 0, 0, 0)),
        *moved(answers, bubble.left, bubble.bottom + 24),
        *cross(screen, bubble.moved(22, -22), "pill"),
    ]


def corners(screen: Screen, style: Style, area: Box) -> list[Part]:
    """A header and a footer, with the art beside the message between them, and buttons in the corners."""
    margin, half = 36, area.width // 2
    header = Box(0, 0, area.width, style.px(58) + 28)
    footer = Box(0, area.height - style.px(80) - 36, area.width, style.px(80) + 36)
    art = body(replace(screen, message="", prize=None), replace(style, scale=style.scale * 1.4), 340)
    text = body(replace(screen, stars=0, picture=None), replace(style, scale=style.scale * 1.2), 420)
    blocks = [(block, width) for block, width in ((art, 340), (text, 420)) if block]
    left, middle = half - sum(width for _, width in blocks) // 2, (header.bottom + footer.top) // 2
    parts: list[Part] = [Mark("backdrop", area)]
    for bar in (header.moved(0, -15), footer.moved(0, 15)):
        parts.append(Mark("framed-panel", bar.grown(50, 15)))
    title = heading(screen, style, half + 40)
    # A heading that is all there is to say takes the middle.
    parts += moved(title, margin, 9) if blocks else moved(title, half // 2 - 20, middle - height(title) // 2)
    for block, width in blocks:
        parts += moved(block, left, middle - height(block) // 2)
        left += width
    # The first button is at the right, or else at the left. The others line up from the opposite corner.
    taken = {True: margin, False: margin}
    for place, control in enumerate(screen.controls):
        at_right = (place == 0) != style.reverse
        button = dressed(
            control, style, style.colour + at_right, (area.width - 3 * margin) // max(2, len(screen.controls))
        )
        x = area.width - taken[at_right] - button.box.width if at_right else taken[at_right]
        parts += moved([button], x, footer.top + 26)
        taken[at_right] += button.box.width + 16
    return [*parts, *cross(screen, header.moved(-10, 10))]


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
    "drawer": drawer,
    "speech": speech,
    "corners": corners,
}
# A seed chooses among these, so a change here changes every seed's game. The rest are asked for by name.
DEFAULT_LAYOUTS = ("panel", "crowned", "page", "overlay", "band", "sheet")
