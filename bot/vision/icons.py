"""Signs that games use in place of words: a coin, a gem, a video, an arrow, a cross."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from bot.pixels import Box, Indices, Picture, whole
from bot.vision.controls import overlap, strokes

ICON_SCALE = 48  # a label's height, when its icons are looked at
INK = 48  # the difference from the plate, in any colour
OTHER_COLOUR = 70  # likewise from the letters
SMALLEST_SIGN, LARGEST_SIGN = 10, 72  # pixels
_GOLD = (13, 90, 140), (33, 255, 255)  # the least and the most hue, saturation and value
_GEM_HUES = (34, 84), (80, 128), (125, 180), (0, 12)
_THICK = np.ones((ICON_SCALE // 5,) * 2, np.uint8)  # thicker than any letter's stroke


def shows_paid_icon(picture: Picture, control: Box, label: Box) -> bool:
    """Whether the control has a screen, a camera, a coin or a gem on it, or a play sign in a frame."""
    # An icon beside a link may be taller than its letters.
    control = control.grown(0, max(0, round(1.1 * label.height - control.height / 2)))
    around = control.grown(label.height, label.height).within(whole(picture))
    scale = ICON_SCALE / label.height
    view = cv2.resize(around.cut(picture), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    control, label = (
        Box(*(round(side * scale) for side in box.moved(-around.left, -around.top))).within(whole(view))
        for box in (control, label)
    )
    return _has_framed_triangle(view, control) or any(
        _is_paid_icon(colours, shape) for colours, shape in _icons(view, control, label)
    )


def _has_framed_triangle(view: Picture, control: Box) -> bool:
    """A bare triangle means "go on". In a frame or on a badge of its own, it means a video."""
    for channel in cv2.split(view):
        for level in range(40, 240, 32):
            outlines, family = cv2.findContours(
                np.asarray(channel > level, np.uint8), cv2.RETR_TREE, cv2.CHAIN_APPROX_SIMPLE
            )
            for index, outline in enumerate(outlines):
                box, parent = Box(*cv2.boundingRect(outline)), family[0][index][3]
                if parent < 0 or not control.grown(ICON_SCALE // 2, ICON_SCALE // 2).contains(box.center):
                    continue
                if _is_frame_of(outlines[parent], box) and _is_play_sign(outline, box):
                    return True
    return False


def _is_frame_of(outline: Indices, sign: Box) -> bool:
    """A small box or disc with the sign in its middle. The outline of a hollow triangle is neither."""
    frame = Box(*cv2.boundingRect(outline))
    off_centre = abs(frame.center[0] - sign.center[0]) / frame.width
    return (
        1.6 * sign.width < frame.width < min(2.2 * ICON_SCALE, 6 * sign.width)
        and off_centre < 0.25
        and cv2.contourArea(outline) > 0.66 * frame.width * frame.height
    )


def _is_play_sign(outline: Indices, box: Box) -> bool:
    shaped = 0.55 < box.width / box.height < 1.4 and cv2.contourArea(outline) < 0.64 * box.width * box.height
    if box.height < ICON_SCALE / 4.5 or not shaped:
        return False  # a smaller one may be the eye of an e
    shape, ideal = np.zeros((2, box.height, box.width), np.uint8)
    cv2.drawContours(shape, [outline], 0, (1,), cv2.FILLED, offset=(-box.left, -box.top))
    corners = [(0, 0), (box.width, box.height // 2), (0, box.height - 1)]
    cv2.fillConvexPoly(ideal, np.array(corners, np.int32), (1,))
    return bool((shape & ideal).sum() > 0.72 * (shape | ideal).sum())


def _icons(view: Picture, control: Box, label: Box) -> Iterator[tuple[Picture, Indices]]:
    """The colours and the filled shape of each mark that is no letter: of another colour, or solid."""
    part, label = control.cut(view), label.within(control).moved(-control.left, -control.top)
    # Row by row, as a plate's colour changes from top to bottom; and beside the label, if there is room.
    beside = np.delete(part, np.s_[label.left : label.right], axis=1)
    ground = np.median(beside if beside.shape[1] > ICON_SCALE / 2 else part, axis=1, keepdims=True)
    contrast = np.abs(part - ground).max(axis=2)
    ink = np.asarray(contrast > INK, np.uint8)
    if not label.cut(ink).any():
        return
    strokes = label.cut(contrast) >= np.median(label.cut(contrast)[label.cut(ink) > 0])
    letters = np.median(label.cut(part)[strokes], axis=0)
    for outline in cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box(*cv2.boundingRect(outline))
        sized = 0.4 <= box.height / ICON_SCALE <= 1.8 and 0.4 <= box.width / ICON_SCALE <= 2.2
        cut_off = box.grown(1, 1).within(whole(part)) != box.grown(1, 1)
        is_hole = cv2.contourArea(outline, oriented=True) >= 0
        if cut_off or is_hole or not sized:
            continue
        shape = np.zeros((box.height, box.width), np.uint8)
        cv2.drawContours(shape, [outline], 0, (1,), cv2.FILLED, offset=(-box.left, -box.top))
        colours = box.cut(part)[(shape & box.cut(ink)) > 0]
        unlike = np.mean(np.abs(colours - letters).max(axis=1) > OTHER_COLOUR) > 0.7
        core = cv2.erode(shape * (box.cut(contrast) > 0.6 * box.cut(contrast).max()), _THICK)
        if core.mean() > 0.15 or (unlike and box.cut(ink)[shape > 0].mean() > 0.7):
            yield box.cut(part), shape


def _is_paid_icon(colours: Picture, shape: Indices) -> bool:
    (height, width), fill = shape.shape, shape.mean()
    _, saturation, value = cv2.cvtColor(colours, cv2.COLOR_BGR2HSV)[shape > 0].T
    screen = fill > 0.7 and 1.22 < width / height < 2
    clapperboard = fill > 0.65 and np.mean((saturation < 70) & (value < 130)) > 0.35 and value.std() > 35
    return bool(screen or clapperboard or _is_coin(colours, shape) or _is_gem(shape))


def find_money(picture: Picture) -> list[Box]:
    """The coins and gems in a picture. A heart passes for a gem, and games charge in those too."""
    colours = cv2.cvtColor(picture, cv2.COLOR_BGR2HSV)
    bands = [_GOLD, *(((low, 45, 90), (high, 255, 255)) for low, high in _GEM_HUES)]
    # By colour, a sign parts from the number that it touches. By its rim, from a plate of its own colour.
    masks = [
        *(cv2.inRange(colours, np.array(low), np.array(high)) for low, high in bands),
        strokes(picture),
        strokes(picture, 20),
    ]
    found: list[Box] = []
    for mask in masks:
        for box, shape in _solid_shapes(mask):
            part = box.cut(picture)
            vivid = np.mean(box.cut(colours)[shape > 0][:, 1] > 45) > 0.5
            # On a golden plate a coin has the colour of its ground too, but unlike a letter it has no ink.
            near = box.grown(3, 3).within(whole(picture)).cut(colours)
            on_gold = np.mean((near[..., 0] < 36) & (near[..., 1] > 70) & (near[..., 2] > 130)) > 0.95
            is_money = (on_gold or not (_is_hollow(part) or _is_an_eye(picture, box))) and (
                _is_coin(part, shape) or (vivid and _is_gem(shape))
            )
            if is_money and not any(overlap(box, each) for each in found):
                found.append(box)
    return found


def _solid_shapes(mask: Indices) -> Iterator[tuple[Box, Indices]]:
    """Each outline of a sign's size that has no deep notch, filled."""
    for outline in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box(*cv2.boundingRect(outline))
        if not SMALLEST_SIGN <= box.height <= LARGEST_SIGN or not 0.6 < box.width / box.height < 1.6:
            continue
        hull = cv2.convexHull(outline)
        if -cv2.contourArea(outline, oriented=True) > 0.88 * cv2.contourArea(hull):  # a hole's is negative
            shape = np.zeros((box.height, box.width), np.uint8)
            cv2.drawContours(shape, [hull], 0, (1,), cv2.FILLED, offset=(-box.left, -box.top))
            yield box, shape


def _is_hollow(sign: Picture) -> bool:
    """The ground shows through a letter. A pale sign on a pale ground differs little, but everywhere."""
    middle = whole(sign).grown(-(sign.shape[1] // 4), -(len(sign) // 4)).cut(sign)
    apart = np.abs(middle - sign[-1, 0].astype(int)).max(axis=2)
    return bool(np.mean(apart < 0.3 * np.median(apart) + 2) > 0.15)


def _is_an_eye(picture: Picture, box: Box) -> bool:
    """The inside of an O: it has the colour that lies above or below the letter, and ink all around."""
    middle = box.grown(-(box.width // 4), -(box.height // 4)).cut(picture)
    column = (
        Box(box.center[0], box.top, 1, box.height)
        .grown(1, box.height // 2)
        .within(whole(picture))
        .cut(picture)
    )
    beyond = np.abs(column[[0, -1]] - np.median(middle, axis=(0, 1))).max(axis=(1, 2)).min()
    inked = np.abs(column - np.median(middle, axis=(0, 1))).max(axis=(1, 2)) > 2 * INK
    return bool(beyond < 25 and inked[: len(inked) // 2].any() and inked[len(inked) // 2 :].any())


def _is_coin(colours: Picture, shape: Indices) -> bool:
    """A golden disc. A smiling face has dark eyes, and the letter O a hole."""
    height, width = shape.shape
    hsv = cv2.cvtColor(colours, cv2.COLOR_BGR2HSV)
    golden = cv2.inRange(hsv, *map(np.array, _GOLD)) > 0
    middle = whole(shape).grown(-(width // 5), -(height // 5))
    is_disc = 0.7 < shape.mean() < 0.87 and 0.8 < width / height < 1.25
    plain = middle.cut(golden).mean() > 0.7 and np.mean(middle.cut(hsv)[..., 2] < 100) < 0.05
    return bool(is_disc and plain and golden[shape > 0].mean() > 0.6)


def _is_gem(shape: Indices) -> bool:
    """It is widest above its middle, but not at its very top, and ends in a point."""
    height, rows = len(shape), shape.mean(axis=1)
    return bool(
        0.48 < shape.mean() < 0.74
        and 0.1 * height < rows.argmax() < 0.55 * height
        and rows[-height // 6 :].mean() < 0.3
        and np.mean(shape == shape[:, ::-1]) > 0.88
        and np.all(np.diff(rows[height // 2 :: 3]) < 0)
    )


def find_badges(picture: Picture, control: Box) -> list[Box]:
    """Small patches of a vivid colour that sit on the edge of a control, as "AD" and a count of uses do."""
    around = control.grown(2 * control.height, control.height).within(whole(picture))
    part, own = around.cut(picture), np.median(control.cut(picture), axis=(0, 1))
    colours = cv2.cvtColor(part, cv2.COLOR_BGR2HSV)
    vivid = (colours[..., 1] > 130) & (colours[..., 2] > 150) & (np.abs(part - own).max(axis=2) > INK)
    _, _, stats, _ = cv2.connectedComponentsWithStats(vivid.astype(np.uint8))
    patches = (
        Box(*row[:4].tolist()).moved(around.left, around.top)
        for row in stats[1:]
        if row[4] > 0.55 * row[2] * row[3]
    )
    sized = (
        box
        for box in patches
        if SMALLEST_SIGN <= box.height < 0.75 * control.height and 0.8 < box.width / box.height < 3.5
    )
    return [
        box for box in sized if overlap(box, control.grown(4, 4)) and box.within(control.grown(-5, -5)) != box
    ]


def sign_on(picture: Picture, control: Box) -> str:
    """ "→" for an arrow to the right, "×" for a cross, and "" for anything else that a control may show."""
    part = control.cut(picture)
    if min(part.shape[:2]) < SMALLEST_SIGN:
        return ""
    rim = np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]])
    contrast = np.abs(part - np.median(rim, axis=0)).max(axis=2)
    ink = np.asarray(contrast > max(INK, contrast.max() / 2), np.uint8)
    shape = Box(*cv2.boundingRect(ink)).cut(ink)
    if min(shape.shape) < 7 or not 0.45 < shape.shape[1] / shape.shape[0] < 2.6:
        return ""
    square = cv2.resize(shape.astype(np.float32), (15, 15), interpolation=cv2.INTER_AREA)
    if np.abs(square - square[::-1]).sum() > 0.4 * square.sum():
        return ""
    diagonals = (square.diagonal(), square[::-1].diagonal())
    sides = square[[0, 1, 7, 7, 13, 14, 7, 7], [7, 7, 0, 1, 7, 7, 13, 14]]
    if (
        all(each.mean() > 0.6 for each in diagonals)
        and sides.max() < 0.3
        and shape.shape[1] < 1.4 * len(shape)
    ):
        return "×"
    # Its right-hand outline is a wedge: furthest out in the middle row, and further back in each next one.
    reach = np.array([np.flatnonzero(row > 0.3).max(initial=0) for row in square[:8]])
    return "→" if reach[7] >= 13 and reach[1] <= 11 and reach[1] < reach[3] < reach[5] < reach[7] else ""
