"""Looking at the game, and waiting by looking. All the loop's time passes here."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from bot.devices.protocol import Device, Frame
from bot.language import Text
from bot.pixels import Box
from bot.player.result import Ended, Outcome
from bot.vision.tracker import Observation, Tracker

# The longer a wait has lasted, the less often it looks: quick to react, and idle when nothing happens.
QUICKEST_LOOK, SLOWEST_LOOK, LOOKS_PER_WAIT = 0.003, 0.25, 30


class Eyes:
    tracker: Tracker

    def __init__(self, device: Device, timeout: float | None) -> None:
        self.device = device
        self.work: Callable[[], bool] | None = None  # thinking, to be done while waiting
        self.now = 0.0  # seconds from the first frame to the last
        self.area = Box(0, 0, 0, 0)
        self._start: float | None = None
        self._fresh: Observation | None = None  # the last sight, until there is another grab or a wait
        self._timeout = timeout

    def grab(self, box: Box | None = None) -> Frame:
        if self._timeout is not None and self.now > self._timeout:
            reason = Text(
                "The time limit of {seconds:g} s has passed. Give a longer --timeout.", seconds=self._timeout
            )
            raise Ended(Outcome.TIMEOUT, reason)
        frame, self._fresh = self.device.grab(box), None
        if self._start is None:
            self._start = frame.time
        self.now, self.area = frame.time - self._start, frame.area
        return frame

    def tick(self) -> None:
        """Bring `now` up to date by the cheapest of grabs, as frames are the loop's only clock."""
        self.grab(Box(0, 0, 1, 1))

    @property
    def board_box(self) -> Box:
        return self.tracker.grid.box.grown(2, 2)

    def look(self) -> Observation:
        frame = self.grab(self.board_box)
        if not frame.picture.size:  # the window has shrunk away from the board
            frame = self.grab()
        self._fresh = self.tracker.observe(frame.picture, (frame.box.left, frame.box.top))
        return self._fresh

    def watch(self, seconds: float, *, from_last_look: bool = False) -> Iterator[Observation]:
        """A sight now, and more until the time is up. The last one is taken after it is."""
        sight = self._fresh if from_last_look and self._fresh else self.look()
        start = self.now
        yield sight
        while (waited := self.now - start) < seconds:
            self.wait(min(max(waited / LOOKS_PER_WAIT, QUICKEST_LOOK), SLOWEST_LOOK))
            yield self.look()

    def wait(self, seconds: float) -> None:
        self._fresh = None
        self.device.wait(seconds, self.work)
