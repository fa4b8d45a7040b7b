"""What mss and pyautogui leave to each operating system: its windows, and what the person is doing."""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol, TypeAlias

from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Point

Button: TypeAlias = Literal["left", "middle", "right"]


class NoPermission(Unsupported):
    """There is a screen, but the system does not let us read it or click on it."""


class Window(NamedTuple):
    id: int
    title: str


class Place(NamedTuple):
    """Where a window's client area is."""

    box: Box
    shown: bool  # not minimised, hidden or on another workspace


class Keys(NamedTuple):
    """Whether each key is down, or was tapped since the last look."""

    stop: bool
    pause: bool
    other: bool = False  # any other key has gone down; which one is not kept


class Pointer(NamedTuple):
    point: Point
    pressed: bool


class System(Protocol):
    """Places are in the screen's own units, which may be negative.

    `keys`, `pointer`, `take_press`, `is_locked` and `stay_awake` are called from two threads, one at a time;
    all else from the first thread only.
    """

    name: str
    knows_scaling: bool  # false if the system gives us made-up places on scaled monitors
    double_click_step: int  # a click nearer than this to the last may arrive as a double click in its place

    def permissions(self) -> Text:
        """What we are allowed, for `llk doctor`."""

    def windows(self) -> list[Window]:
        """The programs' windows, front first; minimised ones too, where `bring_to_front` restores them."""

    def place(self, window: Window) -> Place | None:
        """None once the window is gone."""

    def window_at(self, point: Point) -> Window | None:
        """The window that a click there would go to."""

    def is_on_top(self, window: Window, point: Point) -> bool:
        """Whether a click there would go to this window."""

    def is_dialog_of(self, window: Window, owner: Window) -> bool:
        """Whether the owner's program opened this window for it."""

    def is_same_program(self, window: Window, other: Window) -> bool: ...

    def windows_over(self, window: Window) -> list[tuple[Window, Box]]:
        """All that show in front of it, menus and notifications too, each with its outer frame."""

    def retitled(self, window: Window) -> Window:
        """The window with the title that it has now."""

    def is_left_out_of_captures(self, window: Window) -> bool:
        """Whether screenshots show what lies behind it, as some chat programs ask."""

    def program(self, window: Window) -> str:
        """The name of its program, such as "chrome.exe" or "Firefox". It is empty if that is not known."""

    def has_focus(self, window: Window) -> bool:
        """Whether typed keys go to this window."""

    def bring_to_front(self, window: Window) -> None: ...

    def is_our_terminal(self, window: Window) -> bool: ...

    def outranks_us(self, window: Window) -> bool:
        """Whether the system would drop our clicks because the window's program has more rights."""

    def primary_button(self) -> Button:
        """The button to press so that programs see an ordinary click."""

    def keys(self) -> Keys: ...

    def pointer(self) -> Pointer: ...

    def take_press(self) -> Point | None:
        """Where the mouse button last went down, if it has since the last call, however briefly."""

    def is_locked(self) -> bool:
        """Whether the system has taken the screen and the mouse, to ask for a password or for consent."""

    def stay_awake(self) -> None:
        """Start the screen's idle time afresh."""

    def is_disconnection(self, failure: BaseException) -> bool:
        """Whether a call, here or in pyautogui, failed so because the screen has gone away."""

    def close(self) -> None: ...
