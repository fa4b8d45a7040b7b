"""A step: a screen, and the point pressed on it. It is cut from a screen, and found again in a later one."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from bot.pixels import Box, Picture, Point, whole
from bot.screens import words
from bot.screens.items import found_in
from bot.screens.screen import Item, Moment, Screen
from bot.skins.skin import Step
from bot.vision import ocr
from bot.vision.buttons import find_button
from bot.vision.cells import shrunk
from bot.vision.controls import control_at, find_plates, likeness, overlap, spanning, strokes
from bot.vision.icons import find_money
from bot.vision.ink import find_lines, is_number, is_text, stands_in

MARGIN = 16  # pixels around a screen's picture
SHRINK = 3  # of the pictures in which a screen is first sought
SAME_CONTROL = 0.75  # correlation
MISSING = 0.34  # the share of its lines that a screen may have lost, as "New record!" comes and goes
SAME_COLOUR = 30  # in each channel
FEWEST_IN_A_PICKER = 3


def control_under(screen: Screen, point: Point) -> Item:
    """What was pressed. It may be bare, where a screen takes a tap anywhere."""
    under = (each for each in screen.items if each.shape.grown(3, 3).contains(point))
    if item := min(under, key=lambda each: each.shape.width * each.shape.height, default=None):
        return item
    spot = Box(*point, 0, 0).grown(40, 20).within(whole(screen.picture))
    found = control_at(screen.picture, point)
    return Item("", found if found and found.height < 160 and found.contains(point) else spot)


def cut_step(screen: Screen, point: Point, moment: Moment) -> tuple[Step, Picture]:
    control = control_under(screen, point).shape
    shapes = [each.shape for each in screen.items if screen.stage.contains(each.box.center)]
    if is_number(screen.picture, _middle(control)):  # a picker's locked cells tell which is next
        shapes += _cells(screen.picture, screen.stage)
    box = spanning([control, *shapes]).grown(MARGIN, MARGIN).within(whole(screen.picture))
    place = point[0] - box.left, point[1] - box.top
    return Step(moment.value, place, control.within(box).moved(-box.left, -box.top)), box.cut(
        screen.picture
    ).copy()


def placements(step: Step, shown: Picture, picture: Picture) -> Iterator[Box]:
    """Where the step's screen may lie: where its outlines fit best, or at any size around its control."""
    outlines, wanted = (cv2.blur(shrunk(strokes(each) * 255, SHRINK), (3, 3)) for each in (picture, shown))
    if wanted.shape[0] <= outlines.shape[0] and wanted.shape[1] <= outlines.shape[1] and wanted.any():
        _, score, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(outlines, wanted, cv2.TM_CCOEFF_NORMED))
        if score > 0.25:
            yield whole(shown).moved(SHRINK * x, SHRINK * y)
    control = step.control.within(whole(shown))
    if min(control.width, control.height) >= 8 and (found := find_button(picture, control.cut(shown))):
        scale = found.width / control.width
        left, top = found.left - round(scale * control.left), found.top - round(scale * control.top)
        yield Box(left, top, round(scale * shown.shape[1]), round(scale * shown.shape[0]))


def has_control(step: Step, shown: Picture, place: Box, picture: Picture) -> bool:
    """A quick test of a placement, before its screen is read."""
    control = _placed_control(step, shown, place, picture)
    return control is not None and _in_place(picture, _laid(shown, place, picture), control) is not None


def locate(step: Step, shown: Picture, screen: Screen, level: int | None = None) -> Point | None:
    """Where to press, if the whole of this screen is the step's. `level` is the one just played."""
    for place in placements(step, shown, screen.picture):
        if (control := _placed_control(step, shown, place, screen.picture)) is None:
            continue
        scale, then = place.width / shown.shape[1], _laid(shown, place, screen.picture)
        cells = _cells(then, place) if is_number(then, _middle(control)) else []
        if not _is_same_screen(screen, then, place, cells):
            continue
        if len(cells) >= FEWEST_IN_A_PICKER:
            now = _next_cell(screen, then, place, control, level)
        else:
            now = _control_now(screen, then, control, place)
        if now:
            x, y = (
                round(scale * (at - corner)) for at, corner in zip(step.point, step.control, strict=False)
            )
            return now.left + min(x, now.width - 1), now.top + min(y, now.height - 1)
    return None


def is_control(step: Step, shown: Picture, screen: Screen, control: Item) -> bool:
    """Whether this has the look or the label of the step's control, whatever else the screen shows."""
    look = step.control.within(whole(shown)).cut(shown)
    if min(look.shape[:2]) < 8:
        return False
    if find_button(control.shape.grown(20, 20).within(whole(screen.picture)).cut(screen.picture), look):
        return True
    label = words.masked(control.text)
    return screen.is_read and bool(label) and label in words.masked(ocr.read_line(look))


def _placed_control(step: Step, shown: Picture, place: Box, picture: Picture) -> Box | None:
    scale = place.width / shown.shape[1]
    control = Box(*(round(scale * side) for side in step.control)).moved(place.left, place.top)
    return (
        control
        if min(control.width, control.height) >= 6 and control.within(whole(picture)) == control
        else None
    )


def _laid(shown: Picture, place: Box, picture: Picture) -> Picture:
    """The step's screen where it would now lie, in a picture of the present size."""
    scale = place.width / shown.shape[1]
    move = np.array([[scale, 0, place.left], [0, scale, place.top]], np.float32)
    return cv2.warpAffine(shown, move, picture.shape[1::-1])


def _is_same_screen(screen: Screen, then: Picture, place: Box, cells: list[Box]) -> bool:
    """No word and no coin has come, and few words have gone. Numbers, stars and a picker's cells vary."""
    now, place = screen.picture, place.within(whole(then))

    def counts(box: Box) -> bool:
        return not any(overlap(box, cell) for cell in cells)

    lines = [each for each in screen.items if counts(each.box) and (each.text or is_text(now, each.box))]
    lines = [each for each in lines if overlap(each.box, place) or not is_number(now, each.box)]  # a counter
    if not all(_stood_in(then, screen, each) for each in lines):
        return False
    # Two sparkles side by side pass for a short word.
    before = [box for box in found_in(place, then, find_lines) if box.width > 2 * box.height]
    kept = [stands_in(now, then, box) for box in before if counts(box) and is_text(then, box)]
    coins = [sign for sign in screen.money if counts(sign) and screen.is_among_words(sign)]
    few_gone = kept.count(False) <= max(MISSING * len(kept), screen.is_read and len(kept) > 1)
    return few_gone and len(coins) <= len(find_money(place.cut(then)))


def _stood_in(then: Picture, screen: Screen, line: Item) -> bool:
    if line.text == "★":
        return True
    if not screen.is_read or not line.text:
        return not is_text(screen.picture, line.box) or stands_in(then, screen.picture, line.box)
    # Games vary their praise. Whether the words are harmless is judged apart from this.
    if len(words.masked(line.text)) < 2 or (line.is_about_the_game and not words.says(line.text, "lost")):
        return True
    return stands_in(then, screen.picture, line.box) or words.masked(line.text) == words.masked(
        ocr.read_line(line.box.cut(then))
    )


def _control_now(screen: Screen, then: Picture, control: Box, place: Box) -> Box | None:
    """In its place, or else wherever it has gone, as the marker on a map goes on to the next level."""
    now, look = screen.picture, control.cut(then)
    if not strokes(look).any():  # a bare place, which only the words around it tell
        return control if any(is_text(now, each.box) for each in screen.items) else None
    if there := _in_place(now, then, control):
        return there
    place = place.grown(place.width // 4, place.height // 4).within(whole(now))
    found = find_button(place.cut(now), look)
    return found.moved(place.left, place.top) if found else None


def _in_place(now: Picture, then: Picture, control: Box) -> Box | None:
    look, around = control.cut(then), control.grown(12, 12).within(whole(now))
    if not strokes(look).any():
        return control
    seen, wanted = (
        cv2.GaussianBlur(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY), (3, 3), 0)
        for each in (around.cut(now), look)
    )
    _, _, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(seen, wanted, cv2.TM_CCOEFF_NORMED))
    there = Box(around.left + x, around.top + y, control.width, control.height)
    labels = [box for box in found_in(control, then, find_lines) if is_text(then, box)]
    has_its_label = bool(labels) and all(stands_in(now, then, label) for label in labels)
    has_its_label |= is_number(then, _middle(control)) and is_number(now, _middle(there))
    return (
        there if has_its_label or likeness(there.cut(now), look, _face(whole(look))) >= SAME_CONTROL else None
    )


def _cells(picture: Picture, place: Box) -> list[Box]:
    """The plates that have room for no more than a number or a lock, in the order of reading."""
    cells = [
        box
        for box in found_in(place.within(whole(picture)), picture, find_plates)
        if box.width < 2.4 * box.height
    ]
    return sorted(
        cells,
        key=lambda box: (
            min(each.top for each in cells if abs(each.top - box.top) < box.height / 2),
            box.left,
        ),
    )


def _next_cell(screen: Screen, then: Picture, place: Box, control: Box, level: int | None) -> Box | None:
    """In a picker or on a map, the level to play is the last that looks as the pressed one did."""
    if named := [each.shape for each in screen.buttons if level and each.text == str(level + 1)]:
        return named[0]

    def is_alike(picture: Picture, cell: Box) -> bool:
        colours = (
            np.median(_middle(box).cut(each), axis=(0, 1)) for each, box in ((picture, cell), (then, control))
        )
        sized = 0.85 < cell.height / control.height < 1.2
        return (
            sized
            and np.abs(next(colours) - next(colours)).max() < SAME_COLOUR
            and is_number(picture, _middle(cell))
        )

    before = _cells(then, place)
    alike = [cell for cell in before if is_alike(then, cell)]
    if not alike or not alike[-1].contains(control.center):
        return None  # the looks do not tell which was pressed
    now = [cell for cell in _cells(screen.picture, place) if is_alike(screen.picture, cell)]
    return now[-1] if now and (len(alike) > 1 or len(now) == 1) else None


def _middle(cell: Box) -> Box:
    """What lies inside even a round one."""
    return cell.grown(-(cell.height // 5), -(cell.height // 5))


def _face(plate: Box) -> Box:
    return plate.grown(-(plate.height // 7), -(plate.height // 7))
