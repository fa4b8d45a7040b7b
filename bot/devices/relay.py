"""Clicks that the person makes on a picture of the game, such as the app's while the game is out of sight."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from bot.devices.controls import Controls
from bot.devices.protocol import Device, Frame, View, Withheld
from bot.pixels import Box, Point


def relayed(device: Device, controls: Controls | None) -> Device:
    return ClickRelay(device, controls.taps, controls.watch) if controls and controls.watch else device


class ClickRelay:
    """A device that passes such clicks on to the game, and reports them as the person's own.

    Any thread may put a point into `clicks`, in the pixels of the game's area. `watch` is shown each frame.
    """

    def __init__(
        self, device: Device, clicks: SimpleQueue[Point], watch: Callable[[Frame], object] | None = None
    ) -> None:
        self._device, self._clicks, self._watch = device, clicks, watch

    def grab(self, box: Box | None = None) -> Frame:
        frame = self._device.grab(box)
        if self._watch:
            self._watch(frame)
        if not self._clicks.empty() and frame.area.contains(point := self._clicks.get()):
            with suppress(Withheld):
                self._device.press(point)
                return replace(frame, clicked=point)
        return frame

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
