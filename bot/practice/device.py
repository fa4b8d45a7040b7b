"""The practice game off screen: a device whose clock moves only when it is used."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bot.devices.protocol import Frame, GameClosed, View, Withheld
from bot.language import Text
from bot.pixels import Box, Picture, Point
from bot.practice.display import Display
from bot.practice.game import Game
from bot.practice.mouse import Mouse, Verdict
from bot.practice.settings import Settings

# Seconds, about what they take on a desktop.
GRAB_COST = 0.004
CLICK_COST = 0.002
WORK_COST = 0.002


class PracticeDevice:
    def __init__(self, settings: Settings) -> None:
        self.game = Game(settings)
        self._mouse, self._display = Mouse(self.game), Display(self.game)
        # The same part of the same picture is the same object, which spares the bot comparing them.
        self._shown: tuple[Picture, Box, Picture] | None = None

    @property
    def verdict(self) -> Verdict:
        return self._mouse.verdict

    def grab(self, box: Box | None = None) -> Frame:
        self._spend(GRAB_COST)
        area = self.game.layout.area
        box = area if box is None else box.within(area)
        picture = self._display.picture(self._mouse.pointer)
        if self._shown is None or picture is not self._shown[0] or box != self._shown[1]:
            self._shown = picture, box, box.cut(picture)
        return Frame(self._shown[2], box, area, self.game.time)

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._spend(CLICK_COST)
        if not self.is_visible([point]):
            raise Withheld(Text("Another window covers the game. Move it away or close it."))
        self._mouse.press(point)
        self._display.advance(self.game.time + hold, point)
        self._mouse.release()

    def press(self, point: Point, hold: float = 0.0) -> None:
        self.click(point, hold)

    def hover(self, point: Point) -> None:
        self._spend(CLICK_COST)
        self._mouse.move(point)

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        for _ in range(max(1, round(seconds / WORK_COST))):
            if work is None or not work():
                break
        self._spend(max(0.0, seconds))
        return self.game.time

    def focus(self, board: Box | None) -> View:
        return View(None, self.game.layout.area)

    def zoom_out(self) -> bool:
        return False

    def is_visible(self, points: Sequence[Point]) -> bool:
        return not (self.game.showing("window") and any(map(self.game.layout.other_window.contains, points)))

    def _spend(self, seconds: float) -> None:
        self._display.advance(self.game.time + seconds, self._mouse.pointer)
        if self.game.closed:
            raise GameClosed(Text("The practice game has closed. Start it again."))
