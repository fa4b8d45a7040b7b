"""A part of the real screen as the loop's device, with the guards that keep clicks inside the game."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from bot.devices.desktop.capture import Capture, black
from bot.devices.desktop.covers import Covers, is_the_games
from bot.devices.desktop.monitors import in_corner, on_screen
from bot.devices.desktop.mouse import Mouse
from bot.devices.desktop.system import Place, System, Window
from bot.devices.desktop.titles import is_our_terminal
from bot.devices.desktop.user_input import UserInputMonitor
from bot.devices.desktop.zoom import Zoom
from bot.devices.protocol import BLANK, Frame, GameClosed, View, Withheld
from bot.errors import NoBoard, Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point, whole
from bot.privacy import game_name

MARGIN = 0.25  # of the board's size, on each side: room for outer paths, and for a field wider than its tiles
GRAB_TRIES = 3  # a window that is being dragged never holds still, and then the picture is black
RAISE_SECONDS = 0.6  # covers the animation of a minimised window; one under its own dialog never gets on top
REPAINT_SECONDS = 0.15  # a window that was covered has to draw itself again
LOCKING_SECONDS = 0.3  # a capture may fail a moment before the system says that the screen is locked

HELD_BACK = Problem("held-back", Text("A click was held back, as you had the mouse or paused."))
OUTRANKED = Problem(
    "clicks-ignored",
    Text("The game runs as administrator, so Windows drops our clicks."),
    Text("Start llk-app.exe or the terminal with 'Run as administrator', or start the game without it."),
)


class Machine(NamedTuple):
    """The parts that all views of one desktop share."""

    system: System
    capture: Capture
    mouse: Mouse
    user: UserInputMonitor
    zoom: Zoom


class _Seen(NamedTuple):
    """How things stood at the last grab."""

    place: Place
    interruptions: int


class DesktopDevice:
    """A window's client area, a region that moves with a window, a fixed region, or all monitors."""

    _window: Window | None

    def __init__(self, machine: Machine, window: Window | None = None, region: Box | None = None) -> None:
        """With a window, `region` counts from the corner of its client area."""
        self._system, self._capture, self._mouse, self._user, self._zoom = machine
        self._covers = Covers(self._system)
        self._asked_for = window, region
        self._seen: _Seen | None = None
        self._raised: set[int] = set()
        self._last_click: Point | None = None
        self._game: str | None = None  # its name in the window's title, once a board has been focused
        self._is_elsewhere = False  # at the last grab
        self._desktop: set[tuple[int, str]] | None = None  # its windows at the last grab, until then
        self._show(window, region)

    @property
    def title(self) -> str | None:
        return (self._window.title or None) if self._window else None

    @property
    def window(self) -> Window | None:
        return self._window

    @property
    def shows_all(self) -> bool:
        return self._window is None and self._region is None

    @property
    def screen_box(self) -> Box:
        """Where on the screen the area was last seen."""
        return self._area(self._place)

    @property
    def origin(self) -> Point:
        return self.screen_box[:2]

    def focus(self, board: Box | None) -> View:
        left, top = self.origin
        if board is None:
            self._show(*self._asked_for)
        elif self._window is None:
            self._show(*self._game_under(board.moved(left, top)))
            # Only once, or a window that is no game would keep jumping in front of the user's work.
            if self._window and self._window.id not in self._raised:
                self._raised.add(self._window.id)
                self.bring_to_front()
        if self._window:  # whose title may have changed since it was chosen
            self._window = self._system.retitled(self._window)
        self._game = None if board is None else game_name(self.title or "")
        return View(self.title, self.screen_box.moved(-left, -top))

    def bring_to_front(self) -> None:
        """Raise the window, and wait until it shows."""
        if self._window is None:
            return
        self._user.poll()  # it takes the keyboard, so this waits while the person types
        was_in_front = self._is_in_front(self._window)
        self._system.bring_to_front(self._window)
        if was_in_front:
            return
        until = self._user.time() + RAISE_SECONDS
        while not self._is_in_front(self._window) and self._user.time() < until:
            self._user.wait(0.01)
        self._user.wait(REPAINT_SECONDS)
        self._follow()

    def uncover(self, window: Window) -> None:
        """Bring a window forward that is thought to hold the game, though no board has been focused yet."""
        self._user.poll()
        self._system.bring_to_front(window)

    @contextmanager
    def at_the_terminal(self) -> Iterator[Callable[[], None]]:
        """While the person is asked something there. The function that it gives raises Stopped."""
        with self._user.asking() as check_for_stop:
            for window in [each for each in self._system.windows() if self._system.is_our_terminal(each)][:1]:
                self._system.bring_to_front(window)
            yield check_for_stop

    def zoom_out(self) -> bool:
        """A region is left alone, as the board would move out of it."""
        self._user.poll()
        return self._window is not None and self._region is None and self._zoom.out(self._window)

    def is_visible(self, points: Sequence[Point]) -> bool:
        self._follow()
        if self._window is None or not self._place.shown:
            return self._place.shown
        # What lies beyond a window that has shrunk is in no frame, and so covers nothing.
        places = filter(self.screen_box.contains, map(self._on_screen, points))
        on_top = set(map(self._system.window_at, places))
        return all(window and is_the_games(self._system, window, self._window) for window in on_top)

    def grab(self, box: Box | None = None) -> Frame:
        try:
            return self._grab(box)
        except Unsupported:
            self._user.wait(LOCKING_SECONDS)  # this sits out the pause
            return self._grab(box)

    def _grab(self, box: Box | None) -> Frame:
        self._user.poll()
        interruptions = self._user.interruptions
        for _ in range(GRAB_TRIES):
            before = self._place
            frame = self._shoot(before, box)
            # Asked after the shot, so that what lay behind a closed or moved window never passes for it.
            self._follow()
            if self._place == before:
                self._seen = _Seen(before, interruptions)
                self._blank_others(frame)
                self._is_elsewhere = not self._is_the_games_page()
                return replace(
                    frame, clicked=self._persons_click(frame.area), is_elsewhere=self._is_elsewhere
                )
        self._seen = None
        return self._shoot(self._place._replace(shown=False), box)

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._click(point, hold, dialogs_too=False)
        if self._window and self._is_elsewhere:  # it has tiles, so the game has only changed its title
            self._game = game_name(self._system.retitled(self._window).title)

    def press(self, point: Point, hold: float = 0.0) -> None:
        self._click(point, hold, dialogs_too=True)

    def _click(self, point: Point, hold: float, dialogs_too: bool) -> None:
        self._user.poll()
        point = self._apart_from_last_click(point)
        target = self._target(point, dialogs_too)
        if self._outranked:
            raise Unsupported(OUTRANKED)
        if self._interrupted() or not self._mouse.move(target):
            self._user.poll()
            raise Withheld(HELD_BACK)
        self._mouse.click(target, hold)
        self._last_click = point
        self._user.poll()

    def _apart_from_last_click(self, point: Point) -> Point:
        """Some windows ignore a double click. A step aside prevents one, and costs no time."""
        last, step = self._last_click, self._system.double_click_step
        if last is None or max(abs(point[0] - last[0]), abs(point[1] - last[1])) >= step:
            return point
        return last[0] + (step if point[0] >= last[0] else -step), point[1]

    def hover(self, point: Point) -> None:
        self._user.poll()
        self._follow()
        if self._place.shown:
            self._mouse.rest_at(self._on_screen(point))
        self._user.poll()

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        self._user.poll()
        until = self._user.time() + seconds
        while work and work() and self._user.time() < until:
            self._user.poll()
        self._user.wait(until - self._user.time())
        return self._user.time()

    def _show(self, window: Window | None, region: Box | None) -> None:
        self._window, self._region = window, region
        self._outranked = window is not None and self._system.outranks_us(window)
        self._place = self._locate()
        self._seen = None

    def _game_under(self, board: Box) -> tuple[Window | None, Box | None]:
        """The window and the region of the game whose board has this place on the screen."""
        window = self._window_under(board)
        place = self._system.place(window) if window else None
        if window is None or place is None:
            margin = board.grown(round(board.width * MARGIN), round(board.height * MARGIN))
            return None, self._region or margin.within(self._capture.screen)
        if self._system.is_left_out_of_captures(window):
            raise NoBoard(
                Problem(
                    "covered",
                    Text(
                        "{title!r} lies over the board, and hides from screenshots.",
                        title=game_name(window.title),
                    ),
                    Text("Move it away."),
                )
            )
        if self._region:
            return window, self._region.moved(-place.box.left, -place.box.top)
        if is_our_terminal(self._system, window):
            raise NoBoard(
                Problem(
                    "no-board",
                    Text("The only board in sight is in this terminal."),
                    Text("Uncover the game, or name it with --window."),
                    in_app=Text("Use Pick a window."),
                )
            )
        return window, None

    def _is_in_front(self, window: Window) -> bool:
        place = self._system.place(window)
        if place is None or not place.shown:
            return False
        visible = place.box.within(self._capture.screen)
        return all(self._system.is_on_top(window, point) for point in _probe_points(visible))

    def _follow(self) -> None:
        """A minimised window keeps the area that it had, whatever the system says of it."""
        place = self._locate()
        self._place = place if place.shown else self._place._replace(shown=False)

    def _locate(self) -> Place:
        if self._window is None:
            return Place(self._capture.screen, shown=True)
        if (place := self._system.place(self._window)) is None:
            raise GameClosed(
                Problem(
                    "game-closed", Text("The game's window was closed."), Text("Open it, and start again.")
                )
            )
        return place

    def _area(self, place: Place) -> Box:
        if self._window and self._region:
            return self._region.moved(place.box.left, place.box.top)
        return self._region or place.box

    def _on_screen(self, point: Point) -> Point:
        left, top = self.origin
        return left + int(point[0]), top + int(point[1])  # NumPy's numbers would upset ctypes

    def _shoot(self, place: Place, box: Box | None) -> Frame:
        left, top, width, height = self._area(place)
        area = Box(0, 0, width, height)
        part = area if box is None else Box(*map(int, box)).within(area)
        picture = self._capture.grab(part.moved(left, top)) if place.shown else black(part)
        self._user.controls.game_area = area.moved(left, top)
        return Frame(picture, part, area, self._user.time())

    def _blank_others(self, frame: Frame) -> None:
        """What lies over the game is none of the bot's business, and must not reach a recording or a skin."""
        area = self.screen_box
        left, top = area.left + frame.box.left, area.top + frame.box.top
        covers = self._covers.over(self._window, area) if self._window and self._place.shown else []
        for boxes, colour in ((covers, BLANK), (self._user.controls.own_windows, (0, 0, 0))):
            for box in boxes:
                box.moved(-left, -top).within(whole(frame.picture)).cut(frame.picture)[:] = colour

    def _persons_click(self, area: Box) -> Point | None:
        """One that has closed a window or turned a page was not made in the game that shows now."""
        before, self._desktop = self._desktop, self._titles() if self._game is None else None
        if (click := self._user.take_click()) is None or (
            before and self._desktop and before - self._desktop
        ):
            return None
        point = click[0] - self.origin[0], click[1] - self.origin[1]
        return (
            point if area.contains(point) and self.is_visible([point]) and self._is_the_games_page() else None
        )

    def _titles(self) -> set[tuple[int, str]]:
        windows = (window for window in self._system.windows() if not is_our_terminal(self._system, window))
        return {
            (w.id, game_name(w.title)) for w in windows if (place := self._system.place(w)) and place.shown
        }

    def _is_the_games_page(self) -> bool:
        return (
            self._window is None or not self._game or self._game in self._system.retitled(self._window).title
        )

    def _target(self, point: Point, dialogs_too: bool) -> Point:
        """The point's place on the screen, if what the last frame showed there would get the click."""
        self._follow()
        if self._seen is None or self._seen.place != self._place:
            raise Withheld(Text("The game's window has moved since it was last seen."))
        target, monitors = self._on_screen(point), self._capture.monitors
        if not self._area(self._place).contains(target):
            raise Withheld(Text("The point is outside the game."))
        if not self._place.shown or not on_screen(target, monitors) or in_corner(target, monitors):
            raise Withheld(Text("The game is minimised or partly off the screen. Bring all of it into view."))
        covered = self._window and not self._system.is_on_top(self._window, target)
        if covered and not (dialogs_too and self.is_visible([point])):
            raise Withheld(Text("Another window covers the game. Move it away or close it."))
        if dialogs_too and not self._is_the_games_page():
            raise Withheld(Text("The game's window shows another page, so nothing is pressed there."))
        return target

    def _interrupted(self) -> bool:
        has_mouse = self._user.has_mouse()  # first, as this takes a fresh look
        return has_mouse or self._seen is None or self._seen.interruptions != self._user.interruptions

    def _window_under(self, board: Box) -> Window | None:
        """The window that shows most of the board. One that cannot hold all of it only lies over it."""
        windows = [w for w, _ in Counter(map(self._system.window_at, _probe_points(board))).most_common()]
        inner = board.grown(-(board.width // 10), -(board.height // 10))
        for window in filter(None, windows):
            place = self._system.place(window)
            if place and inner.within(place.box) == inner and not is_our_terminal(self._system, window):
                return window
        return windows[0]


def _probe_points(box: Box) -> list[Point]:
    """Points spread over the box, near its edges too."""
    shares = (0.5, 0.27, 0.73, 0.04, 0.96)
    return [(int(box.left + box.width * x), int(box.top + box.height * y)) for x in shares for y in shares]
