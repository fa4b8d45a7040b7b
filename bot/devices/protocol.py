"""All that the loop sees of a game: pictures, a mouse and the passing of time.

The desktop, the practice game and a recording each provide this. The loop has no clock but the times that
the device returns, so the same answers always lead to the same decisions.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from bot.errors import BotError
from bot.pixels import Box, Picture, Point

BLANK = (72, 62, 56)  # stands in a picture for whatever is not the game's own


@dataclass(frozen=True)
class Frame:
    """One look at the game. Pixels count from the top left of the game's area, wherever that has moved."""

    picture: Picture  # never changed afterwards
    box: Box  # the part of the area that the picture shows
    area: Box  # the whole area: 0, 0 and its present size
    time: float  # seconds, from any start; time spent paused is left out
    clicked: Point | None = None  # where the person last clicked on the game, if since the frame before
    is_elsewhere: bool = False  # the game's window is known to show another page


@dataclass(frozen=True)
class View:
    """The area that a device shows from now on."""

    title: str | None  # of its window
    box: Box  # where it lies, in the pixels of the area that was shown before


class Device(Protocol):
    """Any method may raise GameClosed or Stopped."""

    def grab(self, box: Box | None = None) -> Frame:
        """The game's whole area, or as much of `box` as lies inside it."""

    def click(self, point: Point, hold: float = 0.0) -> None:
        """Press the button for `hold` seconds, leaving the pointer there. May raise Withheld."""

    def press(self, point: Point, hold: float = 0.0) -> None:
        """Click a button. Unlike a tile, it may be in a dialog that the game's program has opened.

        Raises Withheld also if the window has turned to another page since the game was focused.
        """

    def hover(self, point: Point) -> None:
        """Move the pointer without clicking."""

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        """Let time pass, and return the time, as on a frame. So `wait(0)` reads the clock.

        Meanwhile it calls `work`, a short step, again and again until that returns False.
        """

    def focus(self, board: Box | None) -> View:
        """Show only the game whose board lies here, and bring it to the front. None shows all again."""

    def zoom_out(self) -> bool:
        """Make the game a step smaller until play ends. False if that cannot be done."""

    def is_visible(self, points: Sequence[Point]) -> bool:
        """Whether frames show the game or its own dialogs at all these points, and no other program."""


class GameClosed(BotError):
    """The game's window is gone."""


class Stopped(BotError):
    """The user asked to stop."""

    exit_status = 130


class Withheld(BotError):
    """No click was made, as it might not have landed on what the last frame showed.

    Another window covers the point, the game has moved, or the person has had the mouse or paused.
    """
