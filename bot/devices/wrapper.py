"""A device that stands before another, and passes on whatever it does not do itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bot.devices.protocol import Device, Frame, View
from bot.pixels import Box, Point


class Wrapper:
    def __init__(self, device: Device) -> None:
        self._device = device

    def grab(self, box: Box | None = None) -> Frame:
        return self._device.grab(box)

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._device.click(point, hold)

    def press(self, point: Point, hold: float = 0.0) -> None:
        self._device.press(point, hold)

    def hover(self, point: Point) -> None:
        self._device.hover(point)

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        return self._device.wait(seconds, work)

    def focus(self, board: Box | None) -> View:
        return self._device.focus(board)

    def zoom_out(self) -> bool:
        return self._device.zoom_out()

    def is_visible(self, points: Sequence[Point]) -> bool:
        return self._device.is_visible(points)
