"""A display that lags: it shows the game as it was a while ago, as a busy browser does."""

from __future__ import annotations

from collections import deque

from bot.pixels import Picture, Point
from bot.practice.game import Game
from bot.practice.painter import Painter
from bot.practice.scene import Stamp, moment, scene

FRAME = 1 / 60


class Display:
    def __init__(self, game: Game) -> None:
        self._game, self._lag, self._painter = game, game.settings.faults.display_lag, Painter(game)
        self._moment = moment(game)
        self._queue: deque[tuple[float, list[Stamp]]] = deque()  # scenes, each with the time when it shows
        self._picture = self._painter.picture()

    def advance(self, until: float, pointer: Point) -> None:
        """Let the game run, and keep the scenes that are yet to be shown."""
        game = self._game
        while self._lag and game.time < until:
            if (now := moment(game)) != self._moment:
                self._moment = now
                self._queue.append((game.time + self._lag, scene(game, pointer)))
            game.advance(min(until, max(game.time + FRAME, until - self._lag - FRAME)))
        game.advance(until)

    def picture(self, pointer: Point) -> Picture:
        if not self._lag:
            return self._painter.picture(pointer)
        due = None
        while self._queue and self._queue[0][0] <= self._game.time:
            due = self._queue.popleft()[1]
        if due is not None:
            self._picture = self._painter.paint(due)
        return self._picture
