"""The program's icon: two tiles and the line that links them."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image, ImageDraw

from bot.pixels import Picture


def icon_image() -> Image.Image:
    image = Image.new("RGBA", (256, 256), "#2563eb00")
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((6, 6, 250, 250), 56, "#2563eb")
    pen.line([(80, 80), (176, 80), (176, 176)], "#ffd54a", 22, "curve")
    for left in (36, 132):
        pen.rounded_rectangle((left, left, left + 88, left + 88), 18, "white")
        pen.ellipse((left + 22, left + 22, left + 66, left + 66), "#f43f5e")
    return image


def icon_picture(side: int) -> Picture:
    """With a fourth channel, for its opacity."""
    drawn = cv2.cvtColor(np.asarray(icon_image()), cv2.COLOR_RGBA2BGRA)
    return cv2.resize(drawn, (side, side), interpolation=cv2.INTER_AREA)
