"""A recording as the loop's device.

A loop that makes the recorded calls gets the recorded answers, exactly. One that looks or waits otherwise
gets the frames between two recorded clicks by their times, as it would have from the game.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from bot.devices.protocol import Frame, GameClosed, Stopped, View, Withheld
from bot.pixels import Box, Picture, Point, whole
from bot.player.events import Finished
from bot.player.result import Outcome
from bot.replay.canvas import Canvas
from bot.replay.steps import Click, Grab, Halt, Standing, Step, Visible, Wait, Zoom

# Once the frames before a click are used up, the last one stays on show, and time passes at these rates.
GRAB_COST, WORK_COST = 0.004, 0.002
LONGEST_OVERSTAY = 30.0  # more than the loop's own patience, so that it can give its reason first


class OutOfFrames(Exception):
    """The recording stops before the game did."""


class Overstayed(Exception):
    """The loop goes on waiting, long after the recorded one had acted."""


class RecordedDevice:
    def __init__(self, steps: Sequence[Step], judge: Callable[[Point, Click | None], None]) -> None:
        """`judge` is shown each click, with the recorded one that is due, and raises if they differ."""
        self.position = 0  # of the next step
        self.standing = Standing()  # as it was recorded, at that position
        self.halted = False
        self._steps, self._judge = steps, judge
        self._canvas = Canvas()
        self._shown: tuple[Box, Picture] | None = None
        times = (step.time for step in steps if isinstance(step, Grab | Wait) and step.time is not None)
        self._recorded_time = self._clock = next(times, 0.0)
        self._lag = 0.0  # of our clock behind or ahead of the recording's
        self._work_owed = 0
        self._visible = True
        self._clicked: Point | None = None

    def grab(self, box: Box | None = None) -> Frame:
        while isinstance(step := self._next_call(), Wait):
            self._advance()
        if isinstance(step, Grab):
            self._advance()
            self._clock = max(self._clock, step.time + self._lag)
        else:
            self._overstay(step)
        area = whole(self._canvas.picture)
        box = area if box is None else box.within(area)
        if self._shown is None or self._shown[0] != box:
            self._shown = box, box.cut(self._canvas.picture).copy()
        clicked, self._clicked = self._clicked, None
        return Frame(self._shown[1], box, area, self._clock, clicked)

    def click(self, point: Point, hold: float = 0.0) -> None:
        due = self.skip_to_click()
        if not isinstance(due, Click):
            self._raise_if_over(due)
        self._judge(point, due if isinstance(due, Click) else None)
        self._advance()
        self._lag, self._work_owed = self._clock - self._recorded_time, 0
        if isinstance(due, Click) and due.withheld is not None:
            raise Withheld(due.withheld)

    def press(self, point: Point, hold: float = 0.0) -> None:
        self.click(point, hold)

    def hover(self, point: Point) -> None:
        """Its effect, if it had any, is in the frames."""

    def focus(self, board: Box | None) -> View:
        """A recording begins where the search last changed its view, so there is nothing to narrow."""
        return View(None, whole(self._canvas.picture))

    def zoom_out(self) -> bool:
        return isinstance(step := self._answer(Zoom), Zoom) and step.done

    def is_visible(self, points: Sequence[Point]) -> bool:
        """The recorded answer if one is due, or else the last."""
        self._answer(Visible)
        return self._visible

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        step = self._next_call()
        if isinstance(step, Wait) and step.seconds == seconds:
            self._advance()
            self._clock = (
                self._clock + seconds if step.time is None else max(self._clock, step.time + self._lag)
            )
        elif isinstance(step, Wait | Grab):
            self._clock += seconds
            self._catch_up()
        else:
            self._raise_if_over(step)
            self._clock += seconds
            self._work_owed += max(1, round(min(seconds, LONGEST_OVERSTAY) / WORK_COST))
        calls, self._work_owed = self._work_owed, 0
        while calls and work and work():
            calls -= 1
        return self._clock

    def skip_to_click(self) -> Click | Halt | None:
        """Pass over the frames before the next recorded click, or before the end."""
        while isinstance(step := self._next_call(), Wait | Grab):
            self._advance()
        return step

    def _answer(self, kind: type[Visible | Zoom]) -> Step | None:
        """Pass over the next such step, if it comes before any other call."""
        while self.position < len(self._steps):
            if isinstance(step := self._steps[self.position], Grab | Wait | Click | Halt):
                break
            self._advance()
            if isinstance(step, kind):
                return step
        return None

    def _catch_up(self) -> None:
        """Pass over the frames that came and went during a wait."""
        while isinstance(step := self._next_call(), Wait | Grab):
            if isinstance(step, Grab) and step.time + self._lag >= self._clock:
                return
            self._advance()

    def _next_call(self) -> Grab | Wait | Click | Halt | None:
        while self.position < len(self._steps):
            if isinstance(step := self._steps[self.position], Grab | Wait | Click | Halt):
                return step
            self._advance()
        return None

    def _advance(self) -> None:
        step = self._steps[self.position]
        self.position += 1
        if isinstance(step, Grab):
            if step.patches or step.area != whole(self._canvas.picture):
                self._canvas.paint(step)
                self._shown = None
            self._recorded_time, self._clicked = step.time, step.clicked or self._clicked
        elif isinstance(step, Wait):
            self._work_owed += step.work
            self._recorded_time = self._recorded_time if step.time is None else step.time
        elif isinstance(step, Visible):
            self._visible = step.answer
        else:
            self.standing = self.standing.after(step)

    def _overstay(self, due: Click | Halt | None) -> None:
        self._raise_if_over(due)
        self._clock += GRAB_COST
        if self._clock - self._lag > self._recorded_time + LONGEST_OVERSTAY:
            raise Overstayed

    def _raise_if_over(self, due: Click | Halt | None) -> None:
        if isinstance(due, Halt):
            self.halted = True
            raise GameClosed(due.message) if due.closed else Stopped(due.message)
        last = self._steps[-1]
        # Ctrl-C may strike between two calls, and then leaves no step of its own.
        if due is None and not (isinstance(last, Finished) and last.result.outcome is not Outcome.STOPPED):
            raise OutOfFrames
