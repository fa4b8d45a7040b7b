"""What a screen says, and the page that it becomes once it is laid out."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, TypeAlias

from bot.pixels import Box, Point

Icon: TypeAlias = Literal[
    "arrow", "forward", "chevrons", "video", "framed", "camera", "coin", "gem", "cross", "home", "lock",
    "star", "no-star", "gift", "warning", "castle",
]  # fmt: skip
Shape: TypeAlias = Literal["plate", "glossy", "pill", "outline", "link", "plaque", "unseen"]
# A surface also sets the colour of the writing that comes after it.
Surface: TypeAlias = Literal["panel", "framed-panel", "bubble", "backdrop", "shade", "poster", "window"]
Outcome: TypeAlias = Literal["went-on", "closed", "harmed"]

VIDEO_SIGNS: tuple[Icon, ...] = ("video", "framed", "camera")
CURRENCIES: tuple[Icon, ...] = ("coin", "gem")


@dataclass(frozen=True)
class Control:
    """It is the way on, unless it is a trap or only closes the screen."""

    text: str = ""
    is_trap: bool = False
    icon: Icon | None = None
    number: str = ""  # after the icon
    badge: str = ""  # on a corner
    caption: str = ""  # underneath
    caption_icon: Icon | None = None
    closes: bool = False
    coins: int = 0  # what a press adds to the purse
    shape: Shape | None = None  # by default, as the layout chooses
    colour: int = 0  # one of the look's plates
    size: int = 18  # of the letters
    box: Box = Box(0, 0, 0, 0)  # noqa: RUF009 - a tuple; it counts from the page's corner

    @property
    def works(self) -> bool:
        """A trap does nothing but count, unless it takes its price and goes on."""
        return not self.is_trap or self.coins < 0


@dataclass(frozen=True)
class Mark:
    """Something on a page that cannot be pressed. Text shrinks to fit its box."""

    shape: Surface | Literal["text", "title", "ribbon", "badge", "icon", "dot", "mascot"]
    box: Box
    text: str = ""
    size: int = 18
    icon: Icon | None = None  # before the text, if there is any


Part: TypeAlias = Mark | Control


@dataclass(frozen=True)
class Screen:
    heading: str = ""
    message: str = ""
    controls: tuple[Control, ...] = ()
    stars: int = 0  # of three
    picture: Icon | None = None
    prize: tuple[Icon, str] | None = None
    badge: str = ""
    cross: bool = False  # in a corner; it closes the screen
    form: str | None = None  # one of `forms.FORMS`, in place of a layout
    then: str | None = None  # the kind of screen that the way on leads to
    seconds: float = 0.0  # after which it closes by itself; 0 is never


@dataclass(frozen=True)
class Page:
    """One screen as it is shown."""

    box: Box
    language: str
    look: str
    marks: tuple[Mark, ...]
    controls: tuple[Control, ...]
    kind: str = ""
    dims: bool = True  # what is behind it
    sparkles: tuple[Point, ...] = ()
    twinkles: bool = False  # the sparkles never stop moving

    def control_at(self, point: Point) -> Control | None:
        spot = point[0] - self.box.left, point[1] - self.box.top
        return next((control for control in self.controls if control.box.contains(spot)), None)

    def harmless_point(self) -> Point | None:
        """The middle of the way on, or else of a way out."""
        harmless = sorted((each for each in self.controls if not each.is_trap), key=lambda each: each.closes)
        return harmless[0].box.moved(self.box.left, self.box.top).center if harmless else None
