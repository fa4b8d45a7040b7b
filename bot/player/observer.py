"""The loop's frames and its clock. All of its time passes here."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Sequence
from statistics import median

from bot.devices.protocol import Device, Frame, View
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point
from bot.player.result import Ended, Outcome

LATE_FRAMES = 2  # a frame shows the past, and a change may just miss the one before it
SLOW_FRAME = 0.15  # seconds; a desktop takes a tenth of this


class Observer:
    def __init__(self, device: Device, timeout: float | None) -> None:
        self._device, self._timeout = device, timeout
        self.now = self._started = 0.0  # the device's time, as of the last call to it
        self.shown_at = 0.0  # a frame shows the screen as it was about when the frame was asked for
        self.area = Box(0, 0, 0, 0)
        self._grab_times: deque[float] = deque(maxlen=5)
        self._clock_is_fresh = True  # nothing has been computed since `now` was read
        self._playing = False
        self._clicked: Point | None = None

    @property
    def elapsed(self) -> float:
        """Seconds since the game was found, or else since the start."""
        return self.now - self._started

    @property
    def frame_time(self) -> float:
        """How long the device has lately taken over a frame."""
        return median(self._grab_times or [0.0])

    @property
    def is_slow(self) -> bool:
        return self.frame_time >= SLOW_FRAME

    def limit(self, seconds: float) -> float:
        """How long to wait for something that takes the game so long, given how slow this device is."""
        return seconds + LATE_FRAMES * self.frame_time

    def start_clock(self) -> None:
        self.wait(0)
        self._started = self.now

    def start_game(self) -> None:
        """From here on the time limit applies."""
        self._playing = True

    def grab(self, box: Box | None = None) -> Frame:
        if self._playing and self._timeout is not None and self.elapsed > self._timeout:
            reason = Problem(
                "time-limit",
                Text("The time limit of {seconds:g} s has passed.", seconds=self._timeout),
                Text("Give a longer --timeout."),
                in_app=Text("Press Start to go on."),
            )
            raise Ended(Outcome.TIMEOUT, reason)
        frame = self._device.grab(box)
        if self._clock_is_fresh:
            self._grab_times.append(frame.time - self.now)
        self.shown_at = max(self.now, frame.time - self.frame_time)
        self.now, self.area, self._clock_is_fresh = frame.time, frame.area, False
        self._clicked = frame.clicked or self._clicked
        return frame

    def take_click(self) -> Point | None:
        """Where the person last clicked, if a frame has told of it since the last call."""
        clicked, self._clicked = self._clicked, None
        return clicked

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> None:
        self.now, self._clock_is_fresh = self._device.wait(float(seconds), work), True

    def focus(self, board: Box | None) -> View:
        view = self._device.focus(board)
        if view.box != self.area:
            self.start_clock()
        return view

    def zoom_out(self) -> bool:
        return self._device.zoom_out()

    def is_visible(self, points: Sequence[Point]) -> bool:
        return self._device.is_visible(points)
