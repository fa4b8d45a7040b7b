"""Animals' heads with no tile behind them: eight animals in six coats."""

from __future__ import annotations

from bot.practice.art.pen import INK, WHITE, Colour, Pen, Shape, Sprite, arc, mirrored, oval, poly, soft, star

_COATS = (0xFF9A2E, 0x58B4FF, 0xFF86B8, 0x7FD648, 0xF6F1E7, 0xA678F0)
_BLUSH, _BEAK, _MUZZLE = 0xFF6F86, 0xFFC21F, 0xFFF3DC
_TUFT = [oval(50, 20, 5, 13), *mirrored(oval(39, 23, 5, 12, -35))]

# What lies behind the head, in the coat's colour, and what lies on the face, in its own.
_ANIMALS: tuple[tuple[list[Shape], Colour, list[Shape]], ...] = (
    (mirrored(soft(poly(14, 52, 12, 4, 48, 30), 0.12)), _BLUSH, [poly(46, 66, 54, 66, 50, 71)]),  # cat
    (mirrored(oval(22, 26, 15)), _MUZZLE, [oval(50, 73, 14, 11)]),  # bear
    (mirrored(oval(35, 24, 9, 21, -8)), WHITE, [poly(45, 74, 55, 74, 54, 83, 46, 83)]),  # rabbit
    (_TUFT, _BEAK, [poly(38, 68, 50, 61, 62, 68, 50, 79)]),  # chick
    (mirrored(oval(22, 32, 14, 9, 35)), _BLUSH, [oval(50, 72, 15, 9)]),  # pig
    ([soft(star(50, 54, 50, 37, 11), 0.2)], _MUZZLE, mirrored(oval(43, 73, 7))),  # lion
    (mirrored(oval(15, 54, 10, 28, 12)), INK, [oval(50, 69, 7, 4)]),  # dog
    (mirrored(soft(poly(30, 42, 6, 34, 8, 2, 20, 24, 40, 26), 0.15)), 0xD9A679, [oval(50, 78, 23, 11)]),  # ox
)  # fmt: skip


def critter(index: int) -> Sprite:
    round_, which = divmod(index, len(_ANIMALS))
    coat = _COATS[(round_ + which) % len(_COATS)]
    behind, nose_colour, nose = _ANIMALS[which]
    pen = Pen()
    pen.solid(coat, *behind)
    pen.solid(coat, oval(50, 60, 36, 32))
    for cheek, eye, glint in zip(
        *(mirrored(part) for part in (oval(25, 68, 7, 5), oval(35, 55, 5.5, 6.5), oval(36, 52.5, 2))),
        strict=True,
    ):
        pen.fill(cheek, _BLUSH, alpha=0.6)
        pen.fill(eye, INK)
        pen.fill(glint, WHITE)
    pen.line(arc(50, 72, 8, 6, 30, 150), INK, 2)
    pen.solid(nose_colour, *nose)
    pen.fill(oval(38, 38, 11, 4, -20), WHITE, alpha=0.5)
    return pen.sprite
