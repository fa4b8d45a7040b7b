"""The practice game off screen, with a phone's delays on its clock."""

from __future__ import annotations

from dataclasses import replace

from bot.devices.protocol import Frame
from bot.pixels import Box, Point
from bot.practice.device import PracticeDevice
from bot.practice.settings import Settings


class PracticePhone(PracticeDevice):
    """A frame is taken early in its time and so shows the past, and a tap lands at the end of its own."""

    def __init__(self, settings: Settings, frame_time: float = 0.3, tap_time: float = 0.05) -> None:
        super().__init__(settings)
        self.frames = 0
        self._frame_time, self._tap_time = frame_time, tap_time

    def grab(self, box: Box | None = None) -> Frame:
        self.frames += 1
        self._spend(0.1 * self._frame_time)
        frame = super().grab(box)
        self._spend(0.9 * self._frame_time)
        return replace(frame, time=self.game.time)

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._spend(self._tap_time)
        super().click(point, hold)

    def hover(self, point: Point) -> None:
        """The last tile that was tapped goes on looking hovered, as it does in a phone's browser."""
