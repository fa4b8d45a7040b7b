"""The looks of a control that no template describes: where it ends, and whether it is new."""

from __future__ import annotations

from functools import reduce

import cv2
import numpy as np

from bot.pixels import Box, Floats, Indices, Picture, Point, whole
from bot.vision.cells import shrunk

EDGE = 14  # between a pixel's neighbours, in any colour; a gradient or a faint texture has less
STROKE = 40  # likewise, for the edge of a letter or a sign
PLATE_SHARE = 0.12  # of a label's box, which each part of a glossy plate fills at least
TALLEST_PLATE, WIDEST_MARGIN = 4.5, 12  # in heights of its label
SMALLEST_PLATE, PANEL, TALLEST_BUTTON = 18, 80, 130  # heights in pixels
BLOCK, SHRINK = 12, 4  # pictures are compared in blocks of so many pixels, after shrinking so many times
SAME_SHAPES = 0.75  # correlation
DIMMED = 0.7  # of the former contrast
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


def find_plates(picture: Picture) -> list[Box]:
    """Closed shapes of a button's size with something drawn in their middle, the largest first."""
    shapes = []
    for outline in cv2.findContours(strokes(picture, EDGE), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box = Box(*cv2.boundingRect(outline))
        sized = SMALLEST_PLATE <= box.height <= TALLEST_BUTTON and 0.85 <= box.width / box.height <= 10
        if sized and cv2.contourArea(outline) > 0.72 * box.width * box.height and _has_a_sign(picture, box):
            shapes.append(box)
    plates: list[Box] = []
    for box in sorted(shapes, key=lambda box: -box.width * box.height):
        around = [each for each in plates if box.within(each) == box]
        # Within a button, a shape is its gloss, its face or an icon. A box that is much taller is a panel.
        if all(
            each.height > max(PANEL, 2.2 * box.height) and box.width > 1.4 * box.height for each in around
        ):
            plates = [each for each in plates if each not in around] + [box]
    return plates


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


def kept_share(earlier: Picture, picture: Picture, but_for: Box | None = None) -> float:
    """Of the blocks in which `earlier` has any detail, the share that `picture` shows, however it is lit."""
    counted = np.ones(earlier.shape[:2], np.uint8)
    if but_for:
        but_for.cut(counted)[:] = 0
    then, now = (_blocks(cv2.cvtColor(each, cv2.COLOR_BGR2GRAY)) for each in (earlier, picture))
    then, now = then - then.mean(axis=1, keepdims=True), now - now.mean(axis=1, keepdims=True)
    detailed = (then.std(axis=1) > 3) & (_blocks(counted).min(axis=1, initial=1) > 0)
    alike = (then * now).mean(axis=1) > 0.6 * then.std(axis=1) * now.std(axis=1) + 0.1
    return float(alike[detailed].mean()) if detailed.any() else 0.0


def edge_share(picture: Picture) -> float:
    return 1 - float(_smooth(picture).mean()) if picture.size else 0.0


def spanning(boxes: list[Box]) -> Box:
    left, top = min(box.left for box in boxes), min(box.top for box in boxes)
    return Box(left, top, max(box.right for box in boxes) - left, max(box.bottom for box in boxes) - top)


def overlap(box: Box, other: Box) -> bool:
    shared = box.within(other)
    return bool(shared.width and shared.height)


def strokes(picture: Picture, least: int = STROKE) -> Indices:
    """1 where a pixel differs by so much from its neighbour, and else 0."""
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return np.asarray(reduce(cv2.max, cv2.split(steps)) >= least, np.uint8)


def _blocks(grey: Picture) -> Floats:
    """A row of pixels for each block of the picture."""
    small = shrunk(grey, SHRINK).astype(np.float32)
    rows, cols = (side // BLOCK for side in small.shape)
    return (
        small[: rows * BLOCK, : cols * BLOCK]
        .reshape(rows, BLOCK, cols, BLOCK)
        .swapaxes(1, 2)
        .reshape(-1, BLOCK**2)
    )


def _smooth(picture: Picture) -> Indices:
    return 1 - strokes(picture, EDGE)


def _centred(picture: Picture) -> Floats:
    grey = cv2.GaussianBlur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3), 0).astype(np.float32).ravel()
    return np.asarray(grey - grey.mean())


def _is_drawn_on(smooth: Indices, box: Box) -> bool:
    middle = box.grown(-max(box.height // 4, box.width // 4), -(box.height // 4))
    return bool(middle.width > 0 and 1 - middle.cut(smooth).mean() >= LEAST_INK)


def _has_a_sign(picture: Picture, plate: Box) -> bool:
    """Something stands out in its middle, and leaves a margin. The shapes in scenery run into each other."""
    face = plate.grown(-(plate.height // 7), -(plate.height // 9))
    ink = strokes(face.cut(picture))
    if not _is_drawn_on(1 - ink, whole(ink)):
        return False
    return bool(
        ink.mean() >= LEAST_INK / 2 and max(ink[:, :2].mean(), ink[:, -2:].mean(), ink[0].mean()) < 0.2
    )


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
        and _is_drawn_on(smooth, box)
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
