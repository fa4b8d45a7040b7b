"""The game's area as last seen, and the rectangles in which one look differs from the one before."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from bot.devices.protocol import Frame
from bot.pixels import Box, Picture, whole
from bot.replay.steps import Grab

BLOCK = 16  # changes closer together than this share a rectangle
MOST_PATCHES = 48  # past this, as with sparks or noise, one large picture costs less than many small ones


@dataclass(frozen=True)
class Cutting:
    """A patch that is held in memory."""

    box: Box
    change: Picture


class Canvas:
    def __init__(self) -> None:
        self.picture: Picture = np.zeros((0, 0, 3), np.uint8)

    def paint(self, grab: Grab) -> None:
        self._fit(grab.area)
        for patch in grab.patches:
            patch.box.cut(self.picture)[:] ^= patch.change

    def take(self, frame: Frame) -> Grab:
        """Paint the frame, and return the grab that would do the same to another canvas."""
        self._fit(frame.area)
        old, patches = frame.box.cut(self.picture), []
        for box in changed_boxes(old, frame.picture):
            new = box.cut(frame.picture)
            patches.append(Cutting(box.moved(frame.box.left, frame.box.top), box.cut(old) ^ new))
            box.cut(old)[:] = new  # at once, as the boxes may overlap
        return Grab(frame.time, frame.box, frame.area, tuple(patches), frame.clicked)

    def _fit(self, area: Box) -> None:
        if whole(self.picture) != area:
            self.picture = np.zeros((area.height, area.width, 3), np.uint8)


def changed_boxes(old: Picture, new: Picture) -> list[Box]:
    """Rectangles that hold every pixel that differs."""
    if not new.size or not cv2.norm(old, new, cv2.NORM_INF):
        return []
    height, width = new.shape[:2]
    change = cv2.copyMakeBorder(
        cv2.absdiff(old, new), 0, -height % BLOCK, 0, -width % BLOCK, cv2.BORDER_CONSTANT
    )
    bands = change.reshape(-1, BLOCK, change.shape[1] * 3).max(axis=1)
    blocks = bands.reshape(len(bands), -1, BLOCK * 3).max(axis=2)
    outlines, _ = cv2.findContours(blocks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    shapes = outlines if len(outlines) <= MOST_PATCHES else [blocks]
    boxes = (Box(*(BLOCK * side for side in cv2.boundingRect(shape))) for shape in shapes)
    return [box.within(whole(new)) for box in boxes]
