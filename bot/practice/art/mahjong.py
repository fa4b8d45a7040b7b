"""Mahjong-like faces. Many differ by one dot or one stroke, and one is blank."""

from __future__ import annotations

from bot.practice.art.figures import figure
from bot.practice.art.pen import WHITE, Colour, Pen, Sprite, mix, oval, poly, rounded

RED, GREEN, NAVY = 0xC8202A, 0x157A43, 0x1C3578

# Where the pips of one to nine stand, each as two digits: tenths across and tenths down.
_PIPS = (
    "55", "53 57", "22 55 88", "33 73 37 77", "22 82 55 28 88", "32 72 35 75 38 78",
    "22 52 82 35 75 38 78", "22 52 82 35 75 28 58 88", "22 52 82 25 55 85 28 58 88",
)  # fmt: skip
# Characters as strokes through such points.
_NUMERALS = (
    "15-95", "33-73 17-97", "22-82 35-75 18-98", "12-92-98-18-12 42-45-36 62-66-76",
    "21-81 51-39 25-75-79 19-99", "50-52 13-93 45-29 65-89", "15-93 41-48-59-89", "42-46-19 61-66-99",
    "41-45-19 13-73-68-99-97",
)  # fmt: skip
_MYRIAD = "11-91 41-45-19 44-84-79-58"
_WORDS = (
    (RED, "23-83-86-26-23 50-59"), (GREEN, "22-82 15-95 52-55-47-19 55-67-99"),
    (NAVY, "12-92 40-25-85 54-59-48 37-18 77-98"), (NAVY, "11-91 23-83-89-29-23 41-45-36 61-66-76"),
    (NAVY, "41-49 14-44 18-47 61-68-79-99 93-65"), (NAVY, "51-58 14-18-98-94"),
    (RED, "21-81 35-75 19-99 51-59"), (GREEN, "13-93 50-59 53-36-18 53-76-98"),
    (RED, "31-71-79-39-31 35-75"), (NAVY, "19-37-31-71-79-68 33-73 36-76"),
    (GREEN, "22-82-88-28-22 25-85 52-58"), (NAVY, "50-59-48 13-43-36-18 82-64 53-76-98"),
)  # fmt: skip


def face(index: int) -> Sprite:
    """The blank, three suits that take turns, twelve characters, and then flowers."""
    pen = Pen()
    rank, suit = divmod(index - 1, 3)
    if 1 <= index <= 27:
        (_dots, _bamboo, _number)[suit](pen, rank)
    elif 28 <= index < 40:
        _write(pen, _WORDS[index - 28][1], _WORDS[index - 28][0], 8, 92, 8)
    elif index >= 40:
        pen.place(figure(index - 37), 8, 12, 92, 88)
    return pen.sprite


def _dots(pen: Pen, rank: int) -> None:
    radius = (36, 19, 17, 18, 16, 14, 13.5, 13.5, 13.5)[rank]
    for place, (x, y) in enumerate(_points(_PIPS[rank].split())):
        colour = (NAVY, GREEN, RED)[(place + rank) % 3]
        for share, ring in ((1, colour), (0.66, 0xFFF8E6), (0.42, colour)):
            pen.fill(oval(x, y, radius * share), ring)


def _bamboo(pen: Pen, rank: int) -> None:
    half = (36, 17, 16, 17, 16, 12, 12, 12, 12)[rank]
    for x, y in _points(_PIPS[rank].split()):
        colour = RED if (x, y) == (50, 50) and rank else GREEN
        pen.fill(rounded(x - 6, y - half, x + 6, y + half, 4), mix(colour, WHITE, 0.25), colour)
        for joint in (y - half + 2, y, y + half - 2):
            pen.line(poly(x - 6, joint, x + 6, joint), colour, 4)


def _number(pen: Pen, rank: int) -> None:
    _write(pen, _NUMERALS[rank], NAVY, 3, 47, 6)
    _write(pen, _MYRIAD, RED, 52, 98, 6)


def _write(pen: Pen, strokes: str, colour: Colour, top: float, bottom: float, width: float) -> None:
    for stroke in strokes.split():
        points = poly(*(value for point in _points(stroke.split("-")) for value in point))
        pen.line(points * (0.86, (bottom - top) / 100) + (7, top), colour, width)


def _points(words: list[str]) -> list[tuple[int, int]]:
    return [(10 * int(word[0]), 10 * int(word[1])) for word in words]
