"""The looks of a control that no template describes: where it ends, whether it is new, and its icons."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from bot.pixels import Box, Floats, Indices, Picture, Point, whole

EDGE = 14  # between a pixel's neighbours, in any colour; a gradient or a faint texture has less
PLATE_SHARE = 0.12  # of a label's box, which each part of a glossy plate fills at least
TALLEST_PLATE, WIDEST_MARGIN = 4.5, 12  # in heights of its label
SAME_SHAPES = 0.75  # correlation
DIMMED = 0.7  # of the former contrast
ICON_SCALE = 48  # a label's height, when its icons are looked at
LEAST_INK = 0.04  # the share of edges, below which a place is bare


def plate_around(picture: Picture, label: Box) -> Box | None:
    """The button's own shape behind a label. None for text that stands straight on a panel or a page."""
    around = label.grown(WIDEST_MARGIN * label.height, round(TALLEST_PLATE / 2 * label.height))
    around = around.within(whole(picture))
    _, regions, stats, _ = cv2.connectedComponentsWithStats(_smooth(around.cut(picture)), connectivity=4)
    inside = label.moved(-around.left, -around.top).cut(regions)
    shares = np.bincount(inside.ravel(), minlength=2)[1:] / inside.size
    parts = [Box(*stats[1 + index, :4].tolist()) for index in np.flatnonzero(shares >= PLATE_SHARE)]
    if not parts:
        return None
    plate = spanning(parts).grown(1, 1)
    enclosed = plate.within(whole(regions)) == plate
    fits = plate.width >= 0.8 * label.width and 0.8 <= plate.height / label.height <= TALLEST_PLATE
    return plate.moved(around.left, around.top) if enclosed and fits else None


def control_at(picture: Picture, point: Point) -> Box | None:
    """The button, icon or link that was clicked at this point. None if the place is bare."""
    reach = max(60, min(picture.shape[:2]) // 8)
    around = Box(*point, 0, 0).grown(4 * reach, reach).within(whole(picture))
    smooth, spot = _smooth(around.cut(picture)), (point[0] - around.left, point[1] - around.top)
    box = _outlined(smooth, spot) or _inked(smooth, spot)
    if box is None or 1 - box.cut(smooth).mean() < LEAST_INK:
        return None
    return box.moved(around.left, around.top)


def likeness(picture: Picture, other: Picture, box: Box) -> float:
    """How well the shapes in the box agree, from -1 to 1, however they are lit."""
    if picture.shape != other.shape:
        return 0.0
    one, two = (_centred(box.cut(each)) for each in (picture, other))
    return float(one @ two / (np.linalg.norm(one) * np.linalg.norm(two) + one.size))


def is_new(picture: Picture, earlier: Picture, box: Box) -> bool:
    return likeness(picture, earlier, box) < SAME_SHAPES


def is_dimmed(picture: Picture, earlier: Picture, box: Box) -> bool:
    """Whether what both pictures show here now lies behind a dialog's shade, or is greyed out."""
    return bool(_centred(box.cut(picture)).std() < DIMMED * _centred(box.cut(earlier)).std())


def changed_share(picture: Picture, other: Picture) -> float:
    """The share of the pixels that clearly differ."""
    if picture.shape != other.shape or not picture.size:
        return 1.0
    return float(np.mean(cv2.absdiff(picture[::3, ::3], other[::3, ::3]).max(axis=2) > EDGE))


def edge_share(picture: Picture) -> float:
    return 1 - float(_smooth(picture).mean()) if picture.size else 0.0


def shows_paid_icon(picture: Picture, control: Box, label: Box) -> bool:
    """Whether the control has a screen, a camera, a coin or a gem on it, or a play sign in a frame."""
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


def spanning(boxes: list[Box]) -> Box:
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


def _smooth(picture: Picture) -> Indices:
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.asarray(steps.max(axis=2) < EDGE, np.uint8)


def _centred(picture: Picture) -> Floats:
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3), 0).astype(np.float32).ravel()
    return np.asarray(grey - grey.mean())


def _outlined(smooth: Indices, spot: Point) -> Box | None:
    """The smallest closed shape around the spot that is a button's size and has something drawn on it."""
    _, _, stats, _ = cv2.connectedComponentsWithStats(smooth, connectivity=4)
    boxes = (Box(*row[:4].tolist()).grown(2, 2) for row in stats[1:] if row[4] > 0.3 * row[2] * row[3])
    fitting = (
        box
        for box in boxes
        if box.contains(spot)
        and box.within(whole(smooth)) == box
        and min(box.width, box.height) >= 20
        and 1 - box.grown(-(box.width // 6), -(box.height // 5)).cut(smooth).mean() >= LEAST_INK
    )
    return min(fitting, key=lambda box: box.width * box.height, default=None)


def _inked(smooth: Indices, spot: Point) -> Box | None:
    """The strokes at the spot with those beside them, as far as a button's size."""
    _, regions, stats, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(1 - smooth, np.ones((7, 15), np.uint8))
    )
    near = Box(*spot, 0, 0).grown(8, 8).within(whole(smooth)).cut(regions)
    if not near.any():
        return None
    box = Box(*stats[np.bincount(near[near > 0]).argmax(), :4].tolist())
    closed = box.grown(1, 1).within(whole(smooth)) == box.grown(1, 1)
    return box if closed else Box(*spot, 0, 0).grown(48, 24).within(whole(smooth))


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
                frame = Box(*cv2.boundingRect(outlines[parent]))
                if frame.width < min(2.2 * ICON_SCALE, 6 * box.width) and _is_play_sign(outline, box, frame):
                    return True
    return False


def _is_play_sign(outline: Indices, box: Box, frame: Box) -> bool:
    if (
        box.height < ICON_SCALE / 6
        or not 0.55 < box.width / box.height < 1.4
        or frame.width < 1.6 * box.width
    ):
        return False
    shape, ideal = np.zeros((2, box.height, box.width), np.uint8)
    cv2.drawContours(shape, [outline], 0, (1,), cv2.FILLED, offset=(-box.left, -box.top))
    corners = [(0, 0), (box.width, box.height // 2), (0, box.height - 1)]
    cv2.fillConvexPoly(ideal, np.array(corners, np.int32), (1,))
    return bool((shape & ideal).sum() > 0.72 * (shape | ideal).sum())


def _icons(view: Picture, control: Box, label: Box) -> Iterator[tuple[Picture, Indices]]:
    """The colours and the filled shape of each mark that may be no letter: those outside, first or last."""
    part = control.cut(view)
    # Row by row, as a plate's colour changes from top to bottom.
    ground = np.median(part, axis=1, keepdims=True)
    ink = np.asarray(np.abs(part - ground).max(axis=2) > 48, np.uint8)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    marks = [
        (box, outline)
        for outline in outlines
        if 0.4 <= (box := Box(*cv2.boundingRect(outline))).height / ICON_SCALE <= 1.8
        and 0.4 <= box.width / ICON_SCALE <= 2.2
        and cv2.contourArea(outline, oriented=True) < 0  # not a hole's
    ]
    middle = label.moved(-control.left, -control.top).grown(-round(0.9 * ICON_SCALE), ICON_SCALE)
    for box, outline in marks:
        if not middle.contains(box.center):
            shape = np.zeros((box.height, box.width), np.uint8)
            cv2.drawContours(shape, [outline], 0, (1,), cv2.FILLED, offset=(-box.left, -box.top))
            if box.cut(ink)[shape > 0].mean() > 0.75:  # a letter has more gaps
                yield box.cut(part), shape


def _is_paid_icon(colours: Picture, shape: Indices) -> bool:
    (height, width), fill = shape.shape, shape.mean()
    hue, saturation, value = cv2.cvtColor(colours, cv2.COLOR_BGR2HSV)[shape > 0].T
    screen = fill > 0.7 and 1.22 < width / height < 2
    dark_box = fill > 0.65 and np.mean((saturation < 70) & (value < 130)) > 0.35 and value.std() > 35
    golden = np.mean((hue > 12) & (hue < 34) & (saturation > 110) & (value > 150)) > 0.6
    coin = golden and 0.68 < fill < 0.86 and 0.8 < width / height < 1.25
    # A gem is widest above its middle, and ends in a point.
    rows = shape.mean(axis=1)
    gem = (
        0.48 < fill < 0.72
        and rows.argmax() < 0.55 * height
        and rows[-height // 6 :].mean() < 0.25
        and np.mean(shape == shape[:, ::-1]) > 0.88
        and np.all(np.diff(rows[height // 2 :: 3]) < 0)
    )
    return bool(screen or dark_box or coin or gem)
