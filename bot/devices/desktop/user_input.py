"""The person at the machine, who may stop the bot, pause it, type or take the mouse at any moment."""

from __future__ import annotations

import contextlib
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence

from bot.devices.controls import Controls
from bot.devices.desktop.clicker import stopped_in_corner
from bot.devices.desktop.monitors import in_corner
from bot.devices.desktop.system import System
from bot.devices.protocol import Stopped
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point

POLL_SECONDS = 0.02  # shorter than a finger's tap
STILL_SECONDS = 1.0  # longer than the rests of a hand that is still at work
TYPING_SECONDS = 3.0  # likewise, in the middle of a sentence
NUDGE = 3  # pixels: a knock on the desk is not a hand on the mouse
ECHO_SECONDS = 0.1  # the system may report our own press for a moment after its release
WAKE_SECONDS = 30.0  # the shortest idle time that systems offer is a minute


class UserInputMonitor:
    """A thread looks at the keys and the mouse; the thread that plays hears of it in `poll`."""

    def __init__(
        self,
        system: System,
        monitors: Sequence[Box],
        notify: Callable[[Text], object],
        stop: threading.Event,
        controls: Controls,
    ) -> None:
        self._system, self._monitors, self._notify = system, monitors, notify
        self._stop, self.controls = stop, controls
        self._lock = threading.RLock()  # guards all below, and the system's keys and pointer
        self._news: deque[Text] = deque()
        self._ending: Exception | None = None
        self._pause_key = system.keys().pause  # this also forgets taps from before the start
        self._paused_at: float | None = None
        self._paused_for = 0.0
        self._pause_asked = False
        self._rest_from = -math.inf  # when the screen was last locked, or a hand was on our own window
        self._typed_at = self._our_keys_until = -math.inf
        self._was_locked = self._is_asked = False
        self._resting_at = system.pointer().point
        self._mouse_used_at = -math.inf
        self._our_press_until = -math.inf
        self._pointer_is_ours = False  # no hand has moved it since we did
        self._click: Point | None = None
        self._woken_at = -math.inf
        self.keeps_screen_awake = False
        self.interruptions = 0  # grows with every stop, pause and use of the mouse
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._watch, name="llk-keys", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def time(self) -> float:
        """Seconds, with pauses left out."""
        with self._lock:
            return (self._paused_at or time.monotonic()) - self._paused_for

    def poll(self) -> None:
        """Pass on the news, sit out a pause, and raise Stopped if that was asked for."""
        while True:
            while self._news:
                self._notify(self._news.popleft())
            if self._ending:
                raise self._ending
            if self._paused_at is None:
                return
            nap(POLL_SECONDS)

    def wait(self, seconds: float) -> None:
        until = self.time() + seconds
        self.poll()
        while (left := until - self.time()) > 0:
            nap(left)
            self.poll()

    def has_mouse(self) -> bool:
        with self._lock:
            self._look_at_mouse()
            return time.monotonic() < self._mouse_used_at + STILL_SECONDS

    def is_locked_out(self) -> bool:
        """Whether the system has the screen. If so, play rests from now on."""
        with self._lock:
            if locked := self._system.is_locked():
                if not self._was_locked:
                    self._news.append(
                        Text("Paused until the screen is unlocked, or the prompt on it is answered.")
                    )
                self._rest_from = time.monotonic()
                self._follow_pause()
            self._was_locked = locked
            return locked

    def took_mouse(self) -> None:
        with self._lock:
            if time.monotonic() >= self._mouse_used_at + STILL_SECONDS and self._paused_at is None:
                self._news.append(
                    Text("You have the mouse. Play goes on once it has been still for a second.")
                )
            self._mouse_used_at = time.monotonic()
            self.interruptions += 1

    def take_click(self) -> Point | None:
        """Where the person last clicked, if they have since the last call."""
        with self._lock:
            click, self._click = self._click, None
            return click

    def pointer(self) -> Point:
        with self._lock:
            return self._system.pointer().point

    @contextlib.contextmanager
    def our_move(self, target: Point) -> Iterator[None]:
        """Meanwhile the pointer's moves are ours. Anywhere but at the target, it was moved by a hand."""
        with self._lock:
            yield
            self._resting_at, self._pointer_is_ours = target, True

    @contextlib.contextmanager
    def our_press(self) -> Iterator[None]:
        self._our_press_until = math.inf
        try:
            yield
        finally:
            self._our_press_until = time.monotonic() + ECHO_SECONDS

    @contextlib.contextmanager
    def our_keys(self) -> Iterator[None]:
        self._our_keys_until = math.inf
        try:
            yield
        finally:
            self._our_keys_until = time.monotonic() + ECHO_SECONDS

    @contextlib.contextmanager
    def asking(self) -> Iterator[Callable[[], None]]:
        """Meanwhile the clock rests, and typing is the answer. The function that it gives raises Stopped."""

        def check_for_stop() -> None:
            if self._ending:
                raise self._ending

        self._is_asked = True
        try:
            yield check_for_stop
        finally:
            self._our_keys_until, self._is_asked = time.monotonic() + ECHO_SECONDS, False

    def _watch(self) -> None:
        try:
            while not self._closed.wait(POLL_SECONDS):
                with self._lock:
                    self._look_at_keys()
                    self._look_at_mouse()
                    self._follow_pause()
                    self._keep_awake()
        except Exception as error:  # play must not go on without its stop key
            with self._lock:
                self._end(error)

    def _keep_awake(self) -> None:
        now = time.monotonic()
        if self.keeps_screen_awake and self._paused_at is None and now > self._woken_at + WAKE_SECONDS:
            self._woken_at = now
            self._system.stay_awake()

    def _look_at_keys(self) -> None:
        keys = self._system.keys()
        if keys.stop:
            self._end(Stopped(Problem("stopped", Text("Stopped with Esc."))))
        if self._stop.is_set():
            self._end(
                Stopped(
                    Problem(
                        "stopped", Text("Stopped, as the terminal was closed or the program was told to end.")
                    )
                )
            )
        if keys.pause and not self._pause_key:
            pause = self.controls.pause
            (pause.clear if pause.is_set() else pause.set)()
        self._pause_key = keys.pause
        now = time.monotonic()
        if keys.other and now > self._our_keys_until and not (self.controls.person_plays or self._is_asked):
            if self._paused_at is None:
                self._news.append(Text("You are typing. Play goes on a few seconds after you stop."))
            self._typed_at = now

    def _follow_pause(self) -> None:
        """Play also rests while the screen is locked, or the person types or works our own window."""
        asked, now = self.controls.pause.is_set(), time.monotonic()
        if asked and not self._pause_asked:
            self._news.append(Text("Paused. Press F8 to go on, or Esc to stop."))
        elif self._pause_asked and not asked:
            self._news.append(Text("Going on."))
            self._rest_from = -math.inf
        self._pause_asked = asked
        resting = (
            asked
            or self._is_asked
            or now < max(self._rest_from + STILL_SECONDS, self._typed_at + TYPING_SECONDS)
        )
        if resting and self._paused_at is None:
            self._paused_at = now
            self.interruptions += 1
        elif not resting and self._paused_at is not None:
            self._paused_for += now - self._paused_at
            self._paused_at = None
            self.interruptions += 1

    def _look_at_mouse(self) -> None:
        if self.is_locked_out():
            return
        press = self._system.take_press()  # first, so that the move that led to it is seen with it
        point, pressed = self._system.pointer()
        moved = math.dist(point, self._resting_at) > NUDGE
        if moved:
            self._resting_at, self._pointer_is_ours = point, False
        if press and not self._pointer_is_ours:
            self._click = press
        in_use = moved or (pressed and time.monotonic() > self._our_press_until)
        if not in_use or self.controls.person_plays:
            return
        if moved and in_corner(point, self._monitors):
            self._end(stopped_in_corner())
        elif any(box.contains(point) for box in self.controls.own_windows):
            self._rest_from, self._mouse_used_at = time.monotonic(), -math.inf
            self._follow_pause()
        else:
            self.took_mouse()

    def _end(self, ending: Exception) -> None:
        self._ending = self._ending or ending
        self.interruptions += 1


def nap(seconds: float) -> None:
    """Sleep, but no longer than until there may be something new to poll for."""
    time.sleep(min(seconds, POLL_SECONDS))
