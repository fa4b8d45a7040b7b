"""The lines of text and the controls in a part of a picture. Without `ocr`, they have only shapes."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import islice

import cv2
import numpy as np

from bot.pixels import Box, Picture, whole
from bot.screens import words
from bot.screens.screen import Item
from bot.vision import ocr
from bot.vision.controls import EDGE, find_plates, overlap, plate_around, spanning, strokes
from bot.vision.icons import LARGEST_SIGN, find_badges, sign_on
from bot.vision.ink import find_lines, is_number, is_sign, is_stars, is_text

MOST_LINES, MOST_PLATES = 60, 30  # each takes a reading of its own
SPARKS = "十+本车* "  # what the model makes of them
CROWD = 12  # plates
CLOSE_LOOK = 44  # a label's height in pixels, at which its small print is read


def found_in(part: Box, picture: Picture, find: Callable[[Picture], list[Box]]) -> list[Box]:
    return [box.moved(part.left, part.top) for box in find(part.cut(picture))]


def read_items(picture: Picture, part: Box, reads: bool, counts: Callable[[Box], bool]) -> list[Item]:
    """Those at the places that count. With `reads`, it raises Unsupported if the extra does not load."""
    marks = found_in(part, picture, find_lines)
    plates = list(filter(counts, found_in(part, picture, find_plates)))
    lines = list(filter(counts, found_in(part, picture, ocr.find_text))) if reads else []
    # The model misses small print, which is where prices stand.
    missed = (box for box in marks if not any(overlap(box, line) for line in lines))
    lines += [box for box in missed if is_text(picture, box) and counts(box)]
    # It also takes in the rim of a small button, or two such buttons as one line. Those are read one by one.
    lines = [line for line in lines if not any(_spills(line, plate) for plate in plates)]
    # A large letter has a closed outline too.
    plates = [plate for plate in plates if not any(plate.within(line) == plate for line in lines)]
    lines = [piece for line in lines for piece in _pieces(picture, line)]
    lines = _joined(picture, lines, plates, reads)[:MOST_LINES]
    items = [_item(picture, line, _plate(picture, line, lines, plates), reads) for line in lines]
    tiles = _tiles(picture, plates)
    items = [
        each
        for each in items
        if words.names_a_price(each.text) or not any(overlap(each.box, tile) for tile in tiles)
    ]
    plates = [plate for plate in plates if plate not in tiles]
    items = [each for each in items if _is_more_than_a_spark(each, picture)]
    unread = (plate for plate in plates if not any(plate.contains(each.box.center) for each in items))
    items += [
        _item(picture, _label_on(picture, plate), plate, reads) for plate in islice(unread, MOST_PLATES)
    ]
    crosses = (box for box in marks if max(box[2:]) <= LARGEST_SIGN and sign_on(picture, box) == "×")
    items += [
        Item("×", box)
        for box in crosses
        if counts(box) and not any(overlap(box, each.shape) for each in items)
    ]
    return _one_to_a_plate(items)


def small_print(picture: Picture, control: Item) -> list[Item]:
    """The badges, captions and lone signs that a close look at a control shows."""
    height = control.box.height
    around, scale = control.shape.grown(height, height).within(whole(picture)), max(1.0, CLOSE_LOOK / height)
    view = cv2.resize(around.cut(picture), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    found = []
    for box in ocr.find_text(view):
        place = Box(*(round(side / scale) for side in box)).moved(around.left, around.top)
        is_whole = box.grown(2, 2).within(whole(view)) == box.grown(2, 2) or overlap(place, control.shape)
        if is_whole and not control.box.contains(place.center):
            found.append(Item(ocr.read_line(box.cut(view)), place))
    under = Box(control.shape.left, control.shape.bottom + 2, control.shape.width, 2 * height).within(
        whole(picture)
    )
    marks = found_in(under, picture, find_lines) if min(under[2:]) > 8 else []
    signs = [
        Item("", box)
        for box in marks
        if box.bottom < under.bottom and box.height > height / 2 and is_sign(picture, box)
    ]
    shape = control.plate or control.box.grown(height, height // 3).within(whole(picture))
    badges = [
        Item(ocr.read_line(_with_a_margin(box.cut(picture))), box) for box in find_badges(picture, shape)
    ]
    return [each for each in found if each.text] + signs + badges


def _with_a_margin(badge: Picture) -> Picture:
    inner = badge[1:-1, 2:-2]
    return cv2.copyMakeBorder(
        inner, 2, 2, 2, 2, cv2.BORDER_CONSTANT, value=np.median(inner, axis=(0, 1)).tolist()
    )


def _item(picture: Picture, box: Box, plate: Box | None, reads: bool) -> Item:
    """The model makes any letter of a star, an arrow or a cross, so those are told by their shapes."""
    if not plate and is_stars(picture, box):
        return Item("★", box)
    face = box.within(plate.grown(-(plate.height // 8), -1)) if plate else box
    text = ocr.read_line(face.cut(picture)) if reads else ""
    if len(text) < 3 and box.width < 2.5 * box.height <= 2.5 * LARGEST_SIGN and not text.isdigit():
        text = sign_on(picture, box) or text
    return Item(text, box, plate)


def _is_more_than_a_spark(item: Item, picture: Picture) -> bool:
    is_a_sliver = item.box.width < 0.35 * item.box.height  # of a frame
    if is_a_sliver or (item.text and not item.plate and not item.text.strip(SPARKS)):
        return False
    if len(item.text) > 1 or item.plate or item.text.isdigit() or item.text in ("×", "★"):
        return True
    return is_text(picture, item.box) or (item.text == "→" and item.box.height >= LARGEST_SIGN / 2)


def _tiles(picture: Picture, plates: list[Box]) -> list[Box]:
    """Many plates of one size are the next board, behind the screen. A picker's cells have numbers."""
    squares = [box for box in plates if box.width < 1.3 * box.height]
    crowd = [box for box in squares if sum(abs(each.height - box.height) <= 3 for each in squares) >= CROWD]
    return [box for box in crowd if not is_number(picture, box.grown(-(box.height // 5), -(box.height // 5)))]


def _spills(line: Box, plate: Box) -> bool:
    shared = line.within(plate)
    return shared.height > 0.85 * plate.height > 0.55 * line.height and shared.width > 0.6 * plate.width


def _plate(picture: Picture, line: Box, lines: list[Box], plates: list[Box]) -> Box | None:
    """The button behind a line. A shape that holds another button, or is far from snug, is a panel."""
    outlined = (each for each in plates if each.contains(line.center) and each.width > 0.8 * line.width)
    if (plate := next(outlined, None) or plate_around(picture, line)) is None:
        return None
    inside = [line, *(each for each in lines if plate.contains(each.center))]
    text = spanning(inside)
    nested = any(each.height < 0.7 * plate.height and plate.contains(each.center) for each in plates)
    off_centre = abs(text.center[1] - plate.center[1]) > plate.height / 5
    return None if nested or off_centre or text.height > 2.3 * min(each.height for each in inside) else plate


def _label_on(picture: Picture, plate: Box) -> Box:
    """Without the plate's outline, which would be read as a letter."""
    face = plate.grown(-(plate.height // 6), -(plate.height // 6))
    part = face.cut(picture)
    ink = strokes(part, max(40, int(part.max()) - int(part.min())) // 3)
    return Box(*cv2.boundingRect(ink)).moved(face.left, face.top).grown(3, 3).within(face.grown(2, 2))


def _pieces(picture: Picture, line: Box) -> list[Box]:
    """Counters side by side are found as one line, and their numbers would be read as one."""
    inked = np.flatnonzero(strokes(line.cut(picture), EDGE).any(axis=0))
    runs = np.split(inked, np.flatnonzero(np.diff(inked) > 1.2 * line.height) + 1)
    if len(runs) < 2:
        return [line]
    spans = (Box(line.left + int(run[0]), line.top, int(run[-1] - run[0]), line.height) for run in runs)
    return [box.grown(4, 0).within(line) for box in spans]


def _joined(picture: Picture, boxes: list[Box], plates: list[Box], reads: bool) -> list[Box]:
    """A label with wide gaps is found in pieces. Two buttons or two counters side by side stay two."""

    def belong_together(left: Box, right: Box) -> bool:
        height = min(left.height, right.height)
        return (
            abs(left.center[1] - right.center[1]) < height / 3
            and max(left.height, right.height) < 1.5 * height
            and right.left - left.right < height
            and all(plate.contains(left.center) == plate.contains(right.center) for plate in plates)
            and not (
                reads and all(re.search("[0-9]", ocr.read_line(each.cut(picture))) for each in (left, right))
            )
        )

    lines: list[Box] = []
    for box in sorted(boxes):
        start = next((line for line in lines if belong_together(line, box)), None)
        lines = [line for line in lines if line != start] + [spanning([start or box, box])]
    return lines


def _one_to_a_plate(items: list[Item]) -> list[Item]:
    """All that stands on one button is its label, such as a price at its far end."""
    labels, taken = [], set[Item]()
    for item in sorted(items, key=lambda each: -len(each.text)):
        if item not in taken:
            on_it = [each for each in items if item.plate and item.plate.contains(each.box.center)] or [item]
            taken.update(on_it)
            text = " ".join(each.text for each in sorted(on_it, key=lambda each: each.box))
            # Two buttons may pass for one plate, so the press goes to the words that give it its role.
            role = words.role_of(text)
            telling = item if item.role is role else next((each for each in on_it if each.role is role), item)
            labels.append(Item(text.strip(), telling.box, item.plate))
    return labels
