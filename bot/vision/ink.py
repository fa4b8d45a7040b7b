"""Lines of text as shapes, with no reading: where they are, and whether another picture has the same words.

Scores and stars change from level to level, so digits and stars do not count as a difference.
"""

from __future__ import annotations

import string
from functools import cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.pixels import Box, Floats, Mask, Picture, whole
from bot.vision.controls import overlap, spanning, strokes

SMALLEST, TALLEST = 7, 90  # a line's height in pixels
PLAIN_GROUND = 0.7  # the share of a line's rim that has one colour; scenery has less
SAME_LETTERS = 0.86  # correlation
GLYPH = 12, 16  # the width and height at which a glyph is compared with digits and letters
LETTER_LEAD = 0.12  # by which a letter must fit better than any digit, as O and 0 differ from font to font
STAR = 0.7  # the overlap of a shape with a star


def find_lines(picture: Picture) -> list[Box]:
    """Rows of marks that have a letter's size. Scenery gives some too, which `is_text` tells apart."""
    _, regions, stats, _ = cv2.connectedComponentsWithStats(strokes(picture))
    rows = np.zeros(picture.shape[:2], np.uint8)
    for index in np.flatnonzero((stats[:, 3] >= SMALLEST) & (stats[:, 3] <= TALLEST)):
        box = Box(*stats[index, :4].tolist())
        middle = box.grown(-(box.height // 5), -(box.height // 5)).cut(regions)
        is_frame = box.width > box.height > 16 and not np.any(middle == index)
        if index and not is_frame:
            # Letters join at their waists, so that lines one under the other stay apart.
            box.grown(box.height // 3 + 1, -(box.height // 4)).within(whole(rows)).cut(rows)[:] = 1
        else:
            stats[index, 3] = 0
    _, numbers = cv2.connectedComponents(rows)
    lines: dict[int, list[Box]] = {}
    for left, top, width, height, _ in stats[1:].tolist():
        if SMALLEST <= height <= TALLEST:
            box = Box(left, top, width, height)
            lines.setdefault(numbers[box.center[::-1]], []).append(box)
    return [spanning(marks).grown(2, 2).within(whole(picture)) for marks in lines.values()]


def is_text(picture: Picture, line: Box) -> bool:
    """Several marks side by side on a plain ground. A spark or a star by itself is none."""
    if not SMALLEST <= line.height <= TALLEST or line.width < 1.2 * line.height:
        return False
    contrast = _contrast(line.cut(picture))
    ink = contrast > contrast.max() / 2
    plain = np.mean(_rim(contrast) < contrast.max() / 4) >= PLAIN_GROUND
    crossings = np.count_nonzero(np.diff(ink[len(ink) // 3 : -len(ink) // 3], axis=1), axis=1).max(initial=0)
    return bool(plain and contrast.max() > 50 and ink.mean() > 0.08 and crossings >= 4)


def is_sign(picture: Picture, box: Box) -> bool:
    """One solid mark on a plain ground."""
    contrast = _contrast(box.cut(picture))
    plain = np.mean(_rim(contrast) < contrast.max() / 4) >= PLAIN_GROUND
    solid = np.mean(contrast[2:-2, 2:-2] > contrast.max() / 2) > 0.5
    return bool(plain and solid and 0.7 < box.width / box.height < 2 and not is_stars(picture, box))


def stands_in(other: Picture, picture: Picture, line: Box) -> bool:
    """Whether `other`, of the same size, has the words of this line at about the same place."""
    around = line.grown(3 * line.height, max(3, line.height // 4)).within(whole(other))
    there, here = _grey(around.cut(other)), _grey(line.cut(picture))
    glyphs = _glyphs(line.cut(picture))
    digits: list[int] = []  # their heights
    for start, end, shape in glyphs:
        # With its neighbour on one side, as any single letter is found in any sentence.
        contexts = (
            here[:, max(0, start - line.height) : end + 1],
            here[:, max(0, start - 1) : end + line.height],
        )
        if any(_shows(there, context) for context in contexts) or _is_star(shape):
            continue
        if _is_digit(shape, line.height):
            digits.append(len(shape))
        elif not (_is_speck(shape, line.height) or (digits and _shows(there, here[:, start : end + 1]))):
            return False
    if not digits:
        return True
    # A number may change, but one that was not there before may be a price. So is a taller sign, such as $.
    before = _digit_heights(around.cut(other), line.moved(-around.left, -around.top))
    return all(any(abs(height - each) <= max(1, each / 12) for each in before) for height in digits)


def is_number(picture: Picture, box: Box) -> bool:
    """Whether the box holds digits or stars, and nothing else."""
    part = box.cut(picture)
    if min(part.shape[:2]) < SMALLEST or _contrast(part).max() < 40:
        return False
    shapes = [shape for _, _, shape in _glyphs(part)]
    height = max(map(len, shapes), default=0)
    marks = [shape for shape in shapes if not _is_speck(shape, height)]
    return bool(marks) and all(_is_digit(shape, height) or _is_star(shape) for shape in marks)


def is_stars(picture: Picture, box: Box) -> bool:
    """Whether most of what the box holds is stars. Sparkles may lie over one."""
    shapes = [shape for _, _, shape in _glyphs(box.cut(picture)) if len(shape) > box.height / 3]
    return 2 * sum(map(_is_star, shapes)) > len(shapes)


def _digit_heights(picture: Picture, place: Box) -> list[int]:
    lines = (line for line in find_lines(picture) if overlap(line, place))
    return [
        len(shape)
        for line in lines
        for _, _, shape in _glyphs(line.cut(picture))
        if _is_digit(shape, line.height)
    ]


def _grey(picture: Picture) -> Picture:
    return cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3), 0)


def _shows(picture: Picture, part: Picture) -> bool:
    """In either polarity, since a label may turn from light to dark under the pointer."""
    if part.shape[0] > picture.shape[0] or part.shape[1] > picture.shape[1] or part.std() < 1:
        return False
    return bool(np.abs(cv2.matchTemplate(picture, part, cv2.TM_CCOEFF_NORMED)).max() >= SAME_LETTERS)


def _rim(picture: Picture) -> Picture:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def _contrast(picture: Picture) -> Floats:
    return np.asarray(np.abs(picture - np.median(_rim(picture), axis=0)).max(axis=2))


def _glyphs(line: Picture) -> list[tuple[int, int, Mask]]:
    """Each run of inked columns: where it starts and ends, and its shape."""
    contrast = _contrast(line)
    ink = contrast > 0.55 * np.percentile(contrast, 98)
    runs = np.flatnonzero(np.diff(ink.any(axis=0), prepend=False, append=False)).reshape(-1, 2)
    return [(start, end, _trimmed(ink[:, start:end])) for start, end in runs.tolist()]


def _trimmed(shape: Mask) -> Mask:
    return Box(*cv2.boundingRect(shape.astype(np.uint8))).cut(shape)


def _is_speck(shape: Mask, line_height: int) -> bool:
    """A comma in a number, or a spark."""
    return bool(shape.shape[1] < line_height / 4 and shape.sum() < line_height**2 / 25)


def _is_digit(shape: Mask, line_height: int) -> bool:
    height, width = shape.shape
    if height < 0.45 * line_height:
        return False
    if width > 1.2 * height:  # bold digits touch
        parts = np.array_split(shape, max(2, round(width / height / 0.75)), axis=1)
        return all(part.any() and _is_digit(_trimmed(part), round(height / 0.45 * 0.9)) for part in parts)
    digit, letter = ((models @ _descriptor(shape)).max() for models in _models())
    stem = shape[:, width // 3 : width - width // 4].mean(axis=0).max()
    is_a_one = width < 0.4 * height or (width < 0.75 * height and stem > 0.9 and shape.mean() < 0.62)
    return bool(width < height and (is_a_one or digit > max(0.4, letter - LETTER_LEAD)))


def _descriptor(shape: Mask) -> Floats:
    small = cv2.resize(shape.astype(np.float32), GLYPH, interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(small, (3, 3), 0).ravel()
    return np.asarray((soft - soft.mean()) / (np.linalg.norm(soft - soft.mean()) + 1e-6))


@cache
def _models() -> tuple[Floats, Floats]:
    """Digits and letters in the font that Pillow brings, in three weights."""
    font = ImageFont.load_default(48)

    def drawn(glyph: str, weight: int) -> Floats:
        image = Image.new("L", (80, 80))
        ImageDraw.Draw(image).text((10, 5), glyph, 255, font, stroke_width=weight)
        return _descriptor(_trimmed(np.asarray(image) > 127))

    digits, letters = (
        np.array([drawn(glyph, weight) for glyph in glyphs for weight in (0, 1, 3)])
        for glyphs in (string.digits, string.ascii_letters + "$")
    )
    return digits, letters


def _is_star(shape: Mask) -> bool:
    """Full or hollow. Stars that touch are taken one by one."""
    height, width = shape.shape
    if width > 1.6 * height >= 1.6 * SMALLEST:
        parts = np.array_split(shape, round(width / height), axis=1)
        return all(part.any() and _is_star(_trimmed(part)) for part in parts)
    if width < 0.8 * height or height < SMALLEST:
        return False
    filled, ideal = np.zeros((2, height, width), np.uint8)
    outlines, _ = cv2.findContours(shape.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    cv2.drawContours(filled, outlines, -1, (1,), cv2.FILLED)
    angles, radii = np.arange(10) * np.pi / 5, np.tile([1, 0.48], 5)
    corners = np.stack([(radii * np.sin(angles) / 0.95 + 1) / 2, (1 - radii * np.cos(angles)) / 1.81], axis=1)
    cv2.fillPoly(ideal, [np.round(corners * (width - 1, height - 1)).astype(np.int32)], (1,))
    return bool((filled & ideal).sum() > STAR * (filled | ideal).sum())
