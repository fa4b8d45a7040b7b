"""Turns a game's scenes into pictures, redrawing only what has changed."""

from __future__ import annotations

import numpy as np

from bot.pixels import Box, Picture, Point
from bot.practice.art.backgrounds import background
from bot.practice.art.pen import Sprite, over
from bot.practice.game import Game
from bot.practice.scene import Stamp, moment, scene

MANY_CHANGES = 6  # beyond this, one box round them all is quicker than a box each


class Painter:
    def __init__(self, game: Game) -> None:
        self._game, self._area = game, game.layout.area
        settings = game.settings
        self._background = background(settings.background, settings.skin, self._area.width, self._area.height)
        self._picture = self._background
        self.redrawn = self._area  # holds all that the latest picture changed
        self._moment: tuple[int, int] | None = None
        self._shown: dict[Stamp, tuple[Box, Sprite]] = {}

    def picture(self, pointer: Point = (-1, -1)) -> Picture:
        """The game as it looks now. The picture is read-only, and the same object until the look changes."""
        if (now := moment(self._game)) == self._moment:
            return self._picture
        self._moment = now
        return self.paint(scene(self._game, pointer))

    def paint(self, stamps: list[Stamp]) -> Picture:
        before = self._shown
        self._shown = {stamp: before.get(stamp) or _placed(stamp) for stamp in stamps}
        changed = {
            (before.get(stamp) or self._shown[stamp])[0] for stamp in before.keys() ^ self._shown.keys()
        }
        if changed:
            self._picture = self._picture.copy()
            self.redrawn = _around(changed).within(self._area)
            for box in changed if len(changed) <= MANY_CHANGES else [self.redrawn]:
                self._redraw(box.within(self._area))
            self._picture.flags.writeable = False
        return self._picture

    def _redraw(self, dirty: Box) -> None:
        dirty.cut(self._picture)[:] = dirty.cut(self._background)
        left, top, right, bottom = dirty.left, dirty.top, dirty.right, dirty.bottom
        for box, sprite in self._shown.values():
            x, y, width, height = box
            if x < right and y < bottom and x + width > left and y + height > top:
                part = box.within(dirty)
                if part.width and part.height:
                    over(part.cut(self._picture), part.moved(-x, -y).cut(sprite))


def _placed(stamp: Stamp) -> tuple[Box, Sprite]:
    sprite = stamp.draw(*stamp.arguments)
    return Box(stamp.x, stamp.y, sprite.shape[1], sprite.shape[0]), sprite


def _around(boxes: set[Box]) -> Box:
    corners = np.array([(box.left, box.top, box.right, box.bottom) for box in boxes])
    (left, top), (right, bottom) = corners[:, :2].min(0).tolist(), corners[:, 2:].max(0).tolist()
    return Box(left, top, right - left, bottom - top)
