"""The system's fonts, by language."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import TypeAlias

from PIL import ImageFont

from bot.errors import Unsupported
from bot.language import Text

Font: TypeAlias = ImageFont.FreeTypeFont | ImageFont.ImageFont

FINE = 2  # pages are drawn this many times too large
_ALL_OF_ASIA = ("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "wqy-microhei.ttc", "Arial Unicode.ttf")
_LATIN = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf")
_FONTS = {
    "zh": ("msyh.ttc", *_ALL_OF_ASIA),
    "zh-tw": ("msjh.ttc", *_ALL_OF_ASIA),
    "ja": ("YuGothB.ttc", "msgothic.ttc", *_ALL_OF_ASIA),
    "ko": ("malgun.ttf", *_ALL_OF_ASIA),
}


@cache
def font(language: str, size: int) -> Font:
    """Raises Unsupported if the system has none for the language."""
    for name in _FONTS.get(language, _LATIN):
        with suppress(OSError):
            return ImageFont.truetype(name, size * FINE)
    if language == "en":
        return ImageFont.load_default(size * FINE)
    raise Unsupported(
        Text("No font for {language!r} was found. Install one, or choose en.", language=language)
    )
