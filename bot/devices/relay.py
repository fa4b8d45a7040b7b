"""Clicks that the person makes on a picture of the game, such as the app's while the game is out of sight."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from queue import SimpleQueue

from bot.devices.controls import Controls
from bot.devices.protocol import Device, Frame, Withheld
from bot.devices.wrapper import Wrapper
from bot.pixels import Box, Point


def relayed(device: Device, controls: Controls | None) -> Device:
    return ClickRelay(device, controls.taps, controls.watch) if controls and controls.watch else device


class ClickRelay(Wrapper):
    """A device that passes such clicks on to the game, and reports them as the person's own.

    Any thread may put a point into `clicks`, in the pixels of the game's area. `watch` is shown each frame.
    """

    def __init__(
        self, device: Device, clicks: SimpleQueue[Point], watch: Callable[[Frame], object] | None = None
    ) -> None:
        super().__init__(device)
        self._clicks, self._watch = clicks, watch

    def grab(self, box: Box | None = None) -> Frame:
        frame = self._device.grab(box)
        if self._watch:
            self._watch(frame)
        if not self._clicks.empty() and frame.area.contains(point := self._clicks.get()):
            with suppress(Withheld):
                self._device.press(point)
                return replace(frame, clicked=point)
        return frame
