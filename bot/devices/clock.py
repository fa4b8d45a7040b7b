"""The time of a device that leaves the keys alone, so that only other threads stop or pause it."""

from __future__ import annotations

import time
from collections.abc import Callable
from threading import Event

from bot.devices.protocol import Stopped
from bot.language import Text
from bot.language.problem import Problem

POLL_SECONDS = 0.02


class Clock:
    """From any thread, setting `stop` ends play, and play rests while `pause` is set."""

    def __init__(self, stop: Event | None = None, pause: Event | None = None) -> None:
        self._stop, self.pause = stop or Event(), pause or Event()
        self.left_out = 0.0  # seconds, of pauses and outages
        self.frame_is_stale = True  # play was interrupted since the last frame

    def time(self) -> float:
        return time.monotonic() - self.left_out

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        self.poll()
        until = self.time() + seconds
        while work and work() and self.time() < until:
            self.poll()
        while (left := until - self.time()) > 0:
            time.sleep(min(left, POLL_SECONDS))
            self.poll()
        return self.time()

    def poll(self) -> None:
        """Sit out a pause, and raise Stopped if that was asked for."""
        self.check_stop()
        start = time.monotonic()
        if self.pause.is_set():
            while self.pause.is_set() and not self._stop.wait(POLL_SECONDS):
                pass
            self.left_out += time.monotonic() - start
            self.frame_is_stale = True
            self.check_stop()

    def check_stop(self) -> None:
        if self._stop.is_set():
            raise Stopped(
                Problem(
                    "stopped", Text("Stopped, as the terminal was closed or the program was told to end.")
                )
            )
