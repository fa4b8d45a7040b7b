"""What windows of our own, such as the app's, share with the thread that plays."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event

from bot.devices.protocol import Frame
from bot.pixels import Box, Point


@dataclass
class Controls:
    """Boxes are on the screen. Each field is replaced whole, so any thread may read it."""

    pause: Event = field(default_factory=Event)  # play rests while it is set; F8 sets and clears it too
    own_windows: tuple[Box, ...] = ()  # these are blanked in frames, and the mouse may be used on them
    game_area: Box | None = None  # where the last frame was taken; the desktop's device sets it
    person_plays: bool = False  # the mouse is theirs, so nothing that they do with it is an interruption
    watch: Callable[[Frame], object] | None = None  # is shown each frame, in the thread that plays
    taps: SimpleQueue[Point] = field(default_factory=SimpleQueue)  # the person's, on the frames so shown
