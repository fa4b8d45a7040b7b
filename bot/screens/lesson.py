"""What the person presses on the way to a board, each press with the picture from before it."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.devices.protocol import Frame, View
from bot.pixels import Box, Picture, Point, whole
from bot.privacy import game_name
from bot.screens.screen import Moment
from bot.vision.controls import changed_share, likeness

KEPT_FRAMES, FRAME_GAP = 6, 0.3  # reaches back to before the pointer came over the button
MOST_CLICKS = 12  # each holds a picture
SAME_PLACE = 0.85  # correlation around the click
SAME_SCENE, OTHER_SCENE = 0.002, 0.01  # shares of the picture that have changed


@dataclass(frozen=True, eq=False)
class Click:
    picture: Picture
    point: Point
    moment: Moment
    was_asked_for: bool
    window: View | None = None  # before the first board, when the picture may show the whole desktop


class Lesson:
    def __init__(self) -> None:
        self.clicks: deque[Click] = deque(maxlen=MOST_CLICKS)
        self._frames: deque[Frame] = deque(maxlen=KEPT_FRAMES)
        self._last: Frame | None = None

    def see(self, frame: Frame) -> None:
        self._last = frame
        if not self._frames or frame.time >= self._frames[-1].time + FRAME_GAP:
            self._frames.append(frame)

    def picture_before(self, point: Point, now: Frame) -> Picture | None:
        """The earliest picture of the scene that was clicked, as a button lights up under the pointer."""
        if self._last is None or self._last.area != now.area:
            return None
        last, around = self._last.picture, Box(*point, 0, 0).grown(60, 30).within(now.area)
        self._last, frames, self._frames = None, self._frames, deque(maxlen=KEPT_FRAMES)
        same = (
            frame.picture
            for frame in frames
            if likeness(frame.picture, last, around) >= SAME_PLACE
            and changed_share(frame.picture, last) < OTHER_SCENE
        )
        return next(same, last)

    def forget_clicks_in(self, box: Box, most: int) -> None:
        """The last few, if they were made here."""
        for _ in range(most):
            if self.clicks and box.contains(self.clicks[-1].point):
                self.clicks.pop()

    def narrow(self, game: View, board: Box) -> None:
        """Keep only the clicks that were made near the first board, and cut their pictures to its window."""
        near = board.grown(board.width // 2, board.height // 2)
        clicks = [
            replace(click, picture=game.box.cut(click.picture), point=point)
            for click in self.clicks
            if click.window
            and (click.window.box, game_name(click.window.title or ""))
            == (game.box, game_name(game.title or ""))
            and game.box.within(whole(click.picture)) == game.box
            and near.contains(point := (click.point[0] - game.box.left, click.point[1] - game.box.top))
        ]
        self.clicks = deque(clicks, MOST_CLICKS)

    def route(self, board: Picture) -> list[Click]:
        """The clicks that led to this picture, less those that did nothing and any detour."""
        route: list[Click] = []
        pictures = [*(click.picture for click in self.clicks), board]
        for click, (before, after) in zip(self.clicks, pairwise(pictures), strict=True):
            earlier = (
                index for index, each in enumerate(route) if changed_share(each.picture, before) < SAME_SCENE
            )
            del route[next(earlier, len(route)) :]
            if changed_share(before, after) >= SAME_SCENE:
                route.append(click)
        return route
