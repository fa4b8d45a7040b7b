"""Hints on a real device: the loop's hints become marks on the screen, which its frames must not show."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from threading import Event as Flag

import numpy as np

from bot.devices.controls import Controls
from bot.devices.protocol import Device, Frame, Withheld
from bot.devices.relay import relayed
from bot.devices.wrapper import Wrapper
from bot.language import Text
from bot.pixels import Box, Picture, Point
from bot.player.events import Event, Finished, Noticed
from bot.player.hints import Hinted, HintListener, give_hints
from bot.player.options import Options
from bot.player.result import ENDINGS, Result, explain_ending
from bot.run.source import Source, open_device
from bot.skins.index import SkinIndex
from bot.vision.marks import UNPROVEN, WINNING, Marks

LINGER = 0.5  # seconds for which marks that were taken down may still show in a capture


def hint_live(
    source: Source, options: Options, listener: HintListener, draw: Callable[[Marks | None], None],
    stop: Flag, controls: Controls,
) -> Result:  # fmt: skip
    """`draw` is given the marks to show: in the screen's pixels, or in a phone's or a page's."""
    options = replace(options, trusted=source.is_pointed_out)
    controls.person_plays = True
    with ExitStack() as opened:
        opened.callback(draw, None)
        try:
            device = opened.enter_context(
                open_device(source, options, lambda message: listener(Noticed(message)), stop, controls)
            )
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            listener(Finished(result))
            return result
        marked = MarkedDevice(relayed(device, controls), draw, controls)

        def tell(event: Event | Hinted) -> None:
            if isinstance(event, Hinted):
                marked.mark(event)
            listener(event)

        return give_hints(marked, options, tell, SkinIndex.stored())


class MarkedDevice(Wrapper):
    """A device with marks over it. They move with its window, and are erased from its frames."""

    def __init__(self, device: Device, draw: Callable[[Marks | None], None], controls: Controls) -> None:
        super().__init__(device)
        self._draw, self._controls = draw, controls
        self._marks: Marks | None = None  # in the area's pixels
        self._drawn: Marks | None = None  # in the screen's
        self._taken_down: deque[tuple[float, Marks]] = deque()
        self._area, self._time = Box(0, 0, 0, 0), 0.0
        self._behind: Picture = np.zeros((0, 0, 3), np.uint8)  # the area, as last seen with no marks

    def mark(self, hint: Hinted) -> None:
        colour = WINNING if hint.winning else UNPROVEN
        self._marks = Marks.of(hint.reading.grid, hint.move, self._area, colour) if hint.move else None
        self._redraw()

    def grab(self, box: Box | None = None) -> Frame:
        frame = self._device.grab(box)
        self._time, on_this_screen = frame.time, self._controls.game_area is not None
        if frame.area != self._area:
            self._area, self._behind = (
                frame.area,
                np.zeros((frame.area.height, frame.area.width, 3), np.uint8),
            )
        while self._taken_down and self._taken_down[0][0] + LINGER < frame.time:
            self._taken_down.popleft()
        left, top = frame.box.moved(*self._origin)[:2]
        picture, behind = frame.picture.copy(), frame.box.cut(self._behind)
        recent = (self._drawn, *(marks for _, marks in self._taken_down))
        for marks in filter(None, recent if on_this_screen else ()):
            marks.moved(-left, -top).erase(picture, behind)
        behind[:] = picture
        self._redraw()
        return replace(frame, picture=picture)

    def click(self, point: Point, hold: float = 0.0) -> None:
        raise Withheld(Text("Hints click nothing."))

    press = click

    def hover(self, point: Point) -> None:
        """The pointer is the person's."""

    def zoom_out(self) -> bool:
        return False  # the game is the person's

    @property
    def _origin(self) -> Point:
        return self._controls.game_area[:2] if self._controls.game_area else (0, 0)

    def _redraw(self) -> None:
        marks = self._marks and self._marks.moved(*self._origin)
        if marks != self._drawn:
            if self._drawn:
                self._taken_down.append((self._time, self._drawn))
            self._drawn = marks
            self._draw(marks)
