"""The signs on worded screens. They are drawn, since no font can be relied on to have them."""

from __future__ import annotations

from PIL.ImageDraw import ImageDraw

from bot.practice.art.pen import star
from bot.practice.screens.parts import Icon


def draw_icon(draw: ImageDraw, icon: Icon, x: float, y: float, size: float, ink: str, behind: str) -> None:
    """`x` is its left edge, and `y` its middle."""

    def at(*shares: float) -> list[tuple[float, float]]:
        return [(x + a * size, y + b * size) for a, b in zip(shares[::2], shares[1::2], strict=True)]

    play, thin, thick = at(0.38, -0.22, 0.78, 0, 0.38, 0.22), round(size / 11), round(size / 6)
    match icon:
        case "arrow":
            draw.polygon(at(0.25, -0.36, 0.88, 0, 0.25, 0.36), ink)
        case "forward":
            draw.polygon(at(0.5, -0.42, 1, 0, 0.5, 0.42), ink)
            draw.rectangle(at(0, -0.14, 0.55, 0.14), ink)
        case "chevrons":
            for left in (0.1, 0.55):
                draw.line(at(left, -0.36, left + 0.34, 0, left, 0.36), ink, thick, "curve")
        case "video":
            draw.rounded_rectangle(at(0, -0.4, 1.1, 0.4), size / 6, ink)
            draw.polygon(play, behind)
        case "framed":
            draw.rounded_rectangle(at(0, -0.45, 1.1, 0.45), size / 6, None, ink, thin)
            draw.polygon(play, ink)
        case "camera":
            draw.rounded_rectangle(at(0, -0.35, 0.78, 0.35), size / 8, ink)
            draw.polygon(at(0.7, 0, 1.1, -0.32, 1.1, 0.32), ink)
        case "coin":
            draw.ellipse(at(0, -0.48, 0.96, 0.48), "#ffcb1f", "#c98a00", thin)
            draw.ellipse(at(0.24, -0.24, 0.72, 0.24), "#ffe27a", "#e0a500", thin // 2)
        case "gem":
            draw.polygon(at(0.2, -0.4, 0.8, -0.4, 1, -0.12, 0.5, 0.48, 0, -0.12), "#35e0ff", "#0b5f9e")
            draw.polygon(at(0.3, -0.12, 0.7, -0.12, 0.5, 0.42), "#a8f3ff")
        case "cross":
            for side in (-0.34, 0.34):
                draw.line(at(0.16, side, 0.84, -side), ink, thick)
        case "home":
            draw.polygon(at(0, 0, 0.5, -0.46, 1, 0), ink)
            draw.rectangle(at(0.16, 0, 0.84, 0.42), ink)
            draw.rectangle(at(0.4, 0.1, 0.6, 0.42), behind)
        case "lock":
            draw.rounded_rectangle(at(0.26, -0.46, 0.74, 0.2), size / 4, None, ink, thin)
            draw.rounded_rectangle(at(0.12, -0.1, 0.88, 0.46), size / 10, ink)
            draw.ellipse(at(0.42, 0.08, 0.58, 0.26), behind)
        case "star" | "no-star":
            fill, edge = ("#ffcb1f", "#d98200") if icon == "star" else ("#a9a6b4", "#77738a")
            draw.polygon(at(*star(0.5, 0.04, 0.54, 0.27).ravel()), fill, edge, thin // 2)
        case "gift":
            for left in (0.2, 0.5):
                draw.ellipse(at(left, -0.48, left + 0.3, -0.22), None, "#ffcb1f", thin)
            draw.rectangle(at(0.1, -0.1, 0.9, 0.48), "#d92648")
            draw.rectangle(at(0.03, -0.26, 0.97, -0.06), "#f5486a")
            draw.rectangle(at(0.42, -0.26, 0.58, 0.48), "#ffcb1f")
        case "warning":
            draw.polygon(at(0.5, -0.46, 1, 0.42, 0, 0.42), "#ffb81f")
            draw.line(at(0.5, -0.16, 0.5, 0.16), "#402800", thin)
            draw.ellipse(at(0.44, 0.23, 0.56, 0.35), "#402800")
        case "castle":
            draw.rectangle(at(0, 0.05, 1, 0.5), "#cfc8e0")
            for left, top in ((-0.15, -0.1), (0.35, -0.25), (0.85, -0.1)):
                draw.rectangle(at(left, top, left + 0.3, 0.5), "#efeaf8")
                draw.polygon(at(left - 0.06, top, left + 0.15, top - 0.3, left + 0.36, top), "#f5486a")
            draw.rounded_rectangle(at(0.41, 0.18, 0.59, 0.5), size / 14, "#5a3d1e")
