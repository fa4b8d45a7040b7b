"""Draws a worded page in its look."""

from __future__ import annotations

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor, ImageDraw

from bot.pixels import Box
from bot.practice.art.icons import draw_icon
from bot.practice.art.lettering import FINE, font
from bot.practice.art.pen import Sprite, scaled
from bot.practice.screens.parts import VIDEO_SIGNS, Control, Icon, Mark, Page

WHITE, BLACK, GREY = "#ffffff", "#000000", "#8d8a99"


class _Look(NamedTuple):
    panel: str
    ink: str
    plates: tuple[str, ...]
    label: str
    radius: int
    trim: str  # frames and ribbons


_LOOKS = {
    "paper": _Look("#fff6e3", "#5a3d1e", ("#35a04a", "#2f7de5", "#e2711d"), WHITE, 12, "#d2452f"),
    "night": _Look("#1d1a38", "#e8e4ff", ("#7a3fe0", "#d6248f", "#11788f"), WHITE, 20, "#4f46c8"),
    "wood": _Look("#8a5226", "#ffeebb", ("#9fdc5a", "#f7e9c8", "#8fd3f4"), "#3b2410", 8, "#4f2a0e"),
    "system": _Look("#f3f3f3", "#202020", ("#d8d8d8", "#cfe0f7", "#d8d8d8"), "#101010", 3, "#2b5fad"),
    "candy": _Look("#ffe3f1", "#8a1f5c", ("#ee3d8f", "#1d9fd8", "#45a828"), WHITE, 24, "#a63fd6"),
    "jade": _Look("#12483f", "#f6efcf", ("#f2c14e", "#f09a5a", "#bfe6c8"), "#3a2205", 6, "#b3261e"),
}
_POSTER = "#34208c"
# Mirrored ovals, in hundredths of a box: from the middle, from the top, two radii, and the colour.
_PANDA = (
    (32, 20, 16, 16, "#55505f"),
    (0, 56, 48, 42, WHITE),
    (33, 70, 8, 5, "#ffb3c1"),
    (20, 50, 11, 13, "#38343f"),
    (18, 48, 4, 4, WHITE),
    (0, 77, 7, 6, "#e0566b"),
    (0, 65, 6, 4, "#38343f"),
)


@lru_cache(maxsize=8)
def page(shown: Page) -> Sprite:
    easel = _Easel(shown)
    for mark in shown.marks:
        easel.mark(mark)
    for control in shown.controls:
        easel.control(control)
    pixels = np.asarray(easel.image.convert("RGBa"))  # a sprite's colours are multiplied by alpha
    return np.ascontiguousarray(scaled(pixels, shown.box.width, shown.box.height)[..., [2, 1, 0, 3]])


def _mix(a: str, b: str, share: float) -> str:
    pairs = zip(ImageColor.getrgb(a), ImageColor.getrgb(b), strict=True)
    return "#" + "".join(f"{round(x + (y - x) * share):02x}" for x, y in pairs)


class _Easel:
    def __init__(self, shown: Page) -> None:
        self.image = Image.new("RGBA", (shown.box.width * FINE, shown.box.height * FINE))
        self._draw = ImageDraw.Draw(self.image)
        self._look, self._language = _LOOKS[shown.look], shown.language
        self._ink, self._paper = self._look.ink, self._look.panel

    def mark(self, mark: Mark) -> None:
        look, box = self._look, mark.box
        match mark.shape:
            case "panel":
                self._plate(box, look.radius, look.panel)
            case "framed-panel":
                self._plate(box, look.radius + 8, look.trim, _mix(look.trim, WHITE, 0.4))
                self._plate(box.grown(-9, -9), look.radius, look.panel)
            case "bubble":
                self._ink, self._paper = look.ink, look.panel
                self._bubble(box)
            case "backdrop":
                self._rays(box, look.panel, _mix(look.panel, look.trim, 0.14))
            case "shade":
                self._ink, self._paper = WHITE, "#181430"
                self._plate(box, 0, "#0c081cb0")
            case "poster":
                self._ink, self._paper = WHITE, _POSTER
                self._rays(box, _POSTER, "#4a2fb5")
            case "window":
                self._plate(box, 0, look.panel, look.trim)
                self._plate(box._replace(height=28), 0, look.trim)
                corner = (box.left + 10) * FINE, (box.top + 14) * FINE
                self._draw.text(corner, mark.text, WHITE, font(self._language, mark.size), "lm")
            case "text":
                self._write(box, mark.text, mark.size, self._ink, self._paper, mark.icon)
            case "title":
                self._write(box, mark.text, mark.size + 6, "#ffe45c", edge=_mix(look.trim, BLACK, 0.45))
            case "ribbon":
                self._ribbon(box)
                self._write(box.grown(-36, 0).moved(0, -4), mark.text, mark.size - 3, WHITE)
            case "badge":
                self._plate(box, 4, "#ffd23a")
                self._write(box, mark.text, mark.size, BLACK)
            case "dot":
                self._plate(box, box.height, _mix(look.panel, look.ink, 0.5))
            case "mascot":
                self._mascot(box)
            case "icon":
                self._write(box, "", round(box.height / 1.2), self._ink, self._paper, mark.icon)

    def control(self, control: Control) -> None:
        box, radius, size = control.box, self._look.radius, control.size
        ink, plate = self._look.label, GREY if control.colour < 0 else self._look.plates[control.colour]
        match control.shape:
            case "link":
                ink, plate = self._ink, self._paper
            case "outline":
                ink, plate = self._ink, self._paper
                self._plate(box, radius, plate, ink)
            case "pill":
                self._plate(box, box.height, plate, _mix(plate, WHITE, 0.6))
            case "glossy":
                self._plate(box, radius, _mix(plate, BLACK, 0.35))
                box = box._replace(height=box.height - 5)
                self._plate(box, radius, plate)
                self._plate(
                    box.grown(-5, -3)._replace(height=box.height // 2), radius, _mix(plate, WHITE, 0.16)
                )
            case "plaque":
                ink = "#ffe45c"
                self._plate(box, radius + 12, "#f2c14e", "#8a5a00")
                self._plate(box.grown(-9, -9), radius + 4, self._look.trim, "#8a5a00")
            case "plate":
                self._plate(box, radius, plate)
        if control.text:
            box = box.grown(-box.height // 5, 0)
        self._write(box, control.text, size, ink, plate, control.icon, control.number)
        self._extras(control)

    def _extras(self, control: Control) -> None:
        box = control.box
        if control.badge:
            badge = Box(box.right - 30, box.top - 7, 38, 19)
            self._plate(badge, 4, "#e02030")
            self._write(badge, control.badge, 12, WHITE)
        size, tall = (control.size - 4, control.size + 8) if control.caption_icon else (11, 14)
        under = Box(box.left, box.bottom, box.width, tall)
        self._write(under, control.caption, size, self._ink, self._paper, control.caption_icon)

    def _plate(self, box: Box, radius: int, fill: str, edge: str | None = None) -> None:
        if box.width:
            corners = box.left * FINE, box.top * FINE, box.right * FINE - 1, box.bottom * FINE - 1
            self._draw.rounded_rectangle(
                corners, min(radius, box.height // 2 - 1) * FINE, fill, edge, 2 * FINE
            )

    def _rays(self, box: Box, fill: str, ray: str) -> None:
        sheet = Image.new("RGBA", (box.width * FINE, box.height * FINE), fill)
        x, y, reach = sheet.width / 2, sheet.height / 3, sheet.width + sheet.height
        for n in range(0, 28, 2):
            angles = n * math.pi / 14, (n + 1) * math.pi / 14
            ends = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle in angles]
            ImageDraw.Draw(sheet).polygon([(x, y), *ends], ray)
        self.image.paste(sheet, (box.left * FINE, box.top * FINE))

    def _ribbon(self, box: Box) -> None:
        top, middle, bottom = box.top + 12, box.center[1] + 6, box.bottom
        for x, inward in ((box.left, 1), (box.right, -1)):
            tail = [(0, top), (50, top), (50, bottom), (0, bottom), (14, middle)]
            points = [((x + inward * dx) * FINE, y * FINE) for dx, y in tail]
            self._draw.polygon(points, _mix(self._look.trim, BLACK, 0.3))
        self._plate(Box(box.left + 28, box.top, box.width - 56, box.height - 8), 4, self._look.trim)

    def _bubble(self, box: Box) -> None:
        """Its tail points to the left, from near the bottom."""
        self._plate(box, 30, self._look.panel, self._look.ink)
        tail = [
            ((box.left + dx) * FINE, (box.bottom - dy) * FINE) for dx, dy in ((2, 66), (-32, 26), (2, 36))
        ]
        self._draw.polygon(tail, self._look.panel)
        self._draw.line(tail, self._look.ink, 2 * FINE)

    def _mascot(self, box: Box) -> None:
        """A panda's head."""
        for x, y, across, down, fill in _PANDA:
            for middle in (50 - x, 50 + x):
                left, right = ((box.left + box.width * (middle + d) / 100) * FINE for d in (-across, across))
                top, bottom = ((box.top + box.height * (y + d) / 100) * FINE for d in (-down, down))
                self._draw.ellipse((left, top, right, bottom), fill)

    def _write(
        self,
        box: Box,
        text: str,
        size: int,
        ink: str,
        behind: str = BLACK,
        icon: Icon | None = None,
        number: str = "",
        edge: str | None = None,
    ) -> None:
        """Text, an icon and a number in the middle of a box, made smaller if they would not fit."""
        # A sign follows a label, but leads a bare number. A video sign always leads.
        leads = icon in VIDEO_SIGNS or text.lstrip("+").isdigit()
        before, after = ("", text) if icon and leads else (text, number)
        while True:
            letters, sign, gap = font(self._language, size), 1.2 * size * FINE, 0.4 * size * FINE
            first, last = (self._draw.textlength(each, letters) for each in (before, after))
            sign_at = first + gap * bool(before)
            width = sign_at + sign + gap * bool(after) + last if icon else first
            if width <= box.width * FINE or size <= 8:
                break
            size -= 1
        x, y = (box.left + box.width / 2) * FINE - width / 2, (box.top + box.height / 2) * FINE
        outline = 3 * FINE if edge else 0
        self._draw.text((x, y), before, ink, letters, "lm", stroke_width=outline, stroke_fill=edge)
        if icon:
            draw_icon(self._draw, icon, x + sign_at, y, sign, ink, behind)
            self._draw.text((x + width - last, y), after, ink, letters, "lm")
