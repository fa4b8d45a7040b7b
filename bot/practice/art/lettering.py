"""Worded dialogs, drawn with the system's fonts."""

from __future__ import annotations

from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.errors import Unsupported
from bot.language import Text
from bot.practice.art.pen import Sprite, scaled
from bot.practice.dialogs import Control, Icon, Page

Font: TypeAlias = ImageFont.FreeTypeFont | ImageFont.ImageFont

_FINE = 2  # drawn this many times too large
_ALL_OF_ASIA = ("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "Arial Unicode.ttf")
_LATIN = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf")
_FONTS = {
    "en": _LATIN,
    "vi": _LATIN,
    "zh": ("msyh.ttc", *_ALL_OF_ASIA),
    "zh-tw": ("msjh.ttc", *_ALL_OF_ASIA),
    "ja": ("YuGothB.ttc", "msgothic.ttc", *_ALL_OF_ASIA),
    "ko": ("malgun.ttf", *_ALL_OF_ASIA),
}


class _Look(NamedTuple):
    panel: str
    ink: str
    plates: tuple[str, ...]  # by row, so that no colour marks the traps
    label: str
    radius: int


_LOOKS = {
    "paper": _Look("#fff6e3", "#5a3d1e", ("#35a04a", "#2f7de5", "#e2711d"), "#ffffff", 12),
    "night": _Look("#1d1a38", "#e8e4ff", ("#7a3fe0", "#d6248f", "#11788f"), "#ffffff", 20),
    "wood": _Look("#8a5226", "#ffeebb", ("#9fdc5a", "#f7e9c8", "#8fd3f4"), "#3b2410", 8),
    "system": _Look("#f3f3f3", "#202020", ("#d8d8d8", "#cfe0f7", "#d8d8d8"), "#101010", 3),
}


@cache
def font(language: str, size: int) -> Font:
    """Raises Unsupported if the system has none for the language."""
    for name in _FONTS[language]:
        with suppress(OSError):
            return ImageFont.truetype(name, size * _FINE)
    if language == "en":
        return ImageFont.load_default(size * _FINE)
    raise Unsupported(
        Text("No font for {language!r} was found. Install one, or choose en.", language=language)
    )


@lru_cache(maxsize=4)
def page(shown: Page) -> Sprite:
    look, language = _LOOKS[shown.wording.look], shown.wording.language
    width, height = shown.box.width * _FINE, shown.box.height * _FINE
    image = Image.new("RGBA", (width, height))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((0, 0, width - 1, height - 1), look.radius * _FINE, look.panel)
    draw.text((width / 2, 26 * _FINE), shown.heading, look.ink, font(language, 24), "mm")
    draw.text((width / 2, 57 * _FINE), shown.message, look.ink, font(language, 15), "mm")
    for row, control in enumerate(shown.controls):
        _control(draw, control, look, look.plates[row % len(look.plates)], language)
    return scaled(np.asarray(image)[..., [2, 1, 0, 3]], shown.box.width, shown.box.height)


def _control(draw: ImageDraw.ImageDraw, control: Control, look: _Look, plate: str, language: str) -> None:
    left, top, width, height = (side * _FINE for side in control.box)
    ink, letters = (look.ink, font(language, 15)) if control.is_link else (look.label, font(language, 18))
    if not control.is_link:
        draw.rounded_rectangle((left, top, left + width, top + height), look.radius * _FINE, plate)
    size, gap, y = 22 * _FINE, 8 * _FINE, top + height / 2
    text, number = (draw.textlength(each, letters) for each in (control.text, control.number))
    x = left + (width - text - number - (size + gap) * bool(control.icon)) / 2
    if control.icon in ("video", "framed", "camera"):
        _icon(draw, control.icon, x - gap / 2, y, size, ink, plate)
        x += size + gap
    elif control.icon:
        _icon(draw, control.icon, x + text + gap, y, size, ink, plate)
        draw.text((x + text + size + 1.5 * gap, y), control.number, ink, letters, "lm")
    draw.text((x, y), control.text, ink, letters, "lm")
    if control.badge:
        right = left + width
        draw.rounded_rectangle(
            (right - 30 * _FINE, top - 7 * _FINE, right + 8 * _FINE, top + 12 * _FINE), 8, "#e02030"
        )
        draw.text((right - 11 * _FINE, top + 2 * _FINE), control.badge, "#ffffff", font(language, 12), "mm")
    draw.text(
        (left + width / 2, top + height + 7 * _FINE), control.caption, look.ink, font(language, 11), "mm"
    )


def _icon(draw: ImageDraw.ImageDraw, icon: Icon, x: float, y: float, size: int, ink: str, plate: str) -> None:
    def at(*shares: float) -> list[tuple[float, float]]:
        return [(x + a * size, y + b * size) for a, b in zip(shares[::2], shares[1::2], strict=True)]

    play = at(0.38, -0.22, 0.78, 0, 0.38, 0.22)
    match icon:
        case "arrow":
            draw.polygon(at(0.1, -0.3, 0.65, 0, 0.1, 0.3), ink)
        case "video":
            draw.rounded_rectangle(at(0, -0.4, 1.1, 0.4), size / 6, ink)
            draw.polygon(play, plate)
        case "framed":
            draw.rounded_rectangle(at(0, -0.45, 1.1, 0.45), size / 6, None, ink, 2 * _FINE)
            draw.polygon(play, ink)
        case "camera":
            draw.rounded_rectangle(at(0, -0.35, 0.78, 0.35), size / 8, ink)
            draw.polygon(at(0.7, 0, 1.1, -0.32, 1.1, 0.32), ink)
        case "coin":
            draw.ellipse(at(0, -0.48, 0.96, 0.48), "#ffcb1f", "#c98a00", 2 * _FINE)
        case "gem":
            draw.polygon(at(0.2, -0.4, 0.8, -0.4, 1, -0.12, 0.5, 0.48, 0, -0.12), "#35e0ff", "#0b5f9e")
