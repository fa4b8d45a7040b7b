"""Icons beside a button's label that mean a video or a price: many such buttons say so in no other way."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from bot.pixels import Box, Indices, Picture, whole

ICON_SCALE = 48  # a label's height, when its icons are looked at
INK = 48  # the difference from the plate, in any colour
OTHER_COLOUR = 70  # likewise from the letters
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
    hue, saturation, value = cv2.cvtColor(colours, cv2.COLOR_BGR2HSV)[shape > 0].T
    screen = fill > 0.7 and 1.22 < width / height < 2
    clapperboard = fill > 0.65 and np.mean((saturation < 70) & (value < 130)) > 0.35 and value.std() > 35
    golden = np.mean((hue > 12) & (hue < 34) & (saturation > 110) & (value > 150)) > 0.6
    coin = golden and 0.68 < fill < 0.86 and 0.8 < width / height < 1.25
    # A gem is widest above its middle, and ends in a point.
    rows = shape.mean(axis=1)
    gem = (
        0.48 < fill < 0.72
        and rows.argmax() < 0.55 * height
        and rows[-height // 6 :].mean() < 0.3
        and np.mean(shape == shape[:, ::-1]) > 0.88
        and np.all(np.diff(rows[height // 2 :: 3]) < 0)
    )
    return bool(screen or clapperboard or coin or gem)
