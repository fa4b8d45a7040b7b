"""A window as the loop's device, however much of it is covered. It moves, raises and focuses nothing."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence

from bot.devices.background.answers import Answers, remember, took_clicks
from bot.devices.background.messages import Messenger
from bot.devices.clock import Clock
from bot.devices.desktop.capture import black
from bot.devices.desktop.covers import is_the_games
from bot.devices.desktop.device import OUTRANKED
from bot.devices.desktop.snapshots import Snapshots
from bot.devices.desktop.system import Place, Window
from bot.devices.desktop.user_input import WAKE_SECONDS
from bot.devices.desktop.zoom import BROWSER
from bot.devices.protocol import Frame, GameClosed, View, Withheld
from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point
from bot.privacy import game_name

ANSWER_SECONDS = 1.5  # that even a busy game takes to show a click
# Clicks in a row with no answer. A game that is starting may swallow a pair or two.
IGNORED, IGNORED_AGAIN, FROZEN = 4, 2, 2

MINIMISED = Problem(
    "not-drawn",
    Text("The game is minimised, and so is not drawn."),
    Text("Restore it; other windows may cover it."),
)
IGNORES = Problem(
    "no-background",
    Text("This game ignores clicks that are sent to it in the background, unless it is paused."),
    Text("Play it without --background, which takes the mouse."),
    in_app=Text("Turn off Leave me the mouse."),
)
NOT_DRAWING = Problem(
    "not-drawn",
    Text("The browser stops drawing while it is wholly covered."),
    Text("Leave an edge of it in sight, and play goes on. With --url it may be covered."),
    in_app=Text("Leave an edge of it in sight, and play goes on. With Web game it may be covered."),
)


class BackgroundDevice:
    """`region` counts from the corner of the window's client area."""

    _place: Place

    def __init__(
        self, screen: Snapshots, messenger: Messenger, window: Window, region: Box | None,
        notify: Callable[[Text], object], clock: Clock,
    ) -> None:  # fmt: skip
        self._screen, self._system, self._messenger = screen, screen.system, messenger
        self.window, self._region, self._notify, self._clock = window, region, notify, clock
        self._place = Place(Box(0, 0, 1, 1), shown=False)
        self._place, self._answers = self._locate(), Answers()
        self._may_freeze = self._system.name == "Windows" and BROWSER.search(self._system.program(window))
        self._name = f"{self._system.program(window)} {game_name(window.title)}"
        self._game: str | None = None  # its name in the window's title, once a board has been focused
        self._frame: Frame | None = None
        self._over: tuple[object, list[Window]] = None, []  # the windows over the game, and its dialogs
        self._told: Text | None = None
        self._woken_at, self._took_clicks = -math.inf, took_clicks(self._name)
        if self._system.outranks_us(window):
            raise Unsupported(OUTRANKED)
        if self._took_clicks is False:
            notify(Text("This game ignored clicks in the background the last time. Trying again."))

    @property
    def title(self) -> str | None:
        return self._system.retitled(self.window).title or None

    def grab(self, box: Box | None = None) -> Frame:
        self._clock.poll()
        self._place, self._clock.frame_is_stale = self._locate(), False
        area = self._area._replace(left=0, top=0)
        part = area if box is None else Box(*map(int, box)).within(area)
        on_screen, picture = part.moved(*self._area[:2]), black(part)
        for window, client in self._layers():
            shared = client.within(on_screen)
            if min(shared[2:]) and (own := self._screen.picture(window, client, shared)) is not None:
                shared.moved(-on_screen.left, -on_screen.top).cut(picture)[:] = own
        frame = self._frame = Frame(
            picture, part, area, self._clock.time(), self._persons_click(), self._is_elsewhere
        )
        self._answers.note_frame(frame)
        self._watch_over(frame.time)
        return frame

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._click(point, hold, dialogs_too=False)
        if self._is_elsewhere:  # it has tiles, so the game has only changed its title
            self._game = game_name(self.title or "")

    def press(self, point: Point, hold: float = 0.0) -> None:
        if self._is_elsewhere:
            raise Withheld(Text("The game's window shows another page, so nothing is pressed there."))
        self._click(point, hold, dialogs_too=True)

    def hover(self, point: Point) -> None:
        self._messenger.send(self.window, "move", self._on_screen(point))

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        return self._clock.wait(seconds, work)

    def focus(self, board: Box | None) -> View:
        self._game = None if board is None else game_name(self.title or "")
        return View(self.title, self._area._replace(left=0, top=0))

    def zoom_out(self) -> bool:
        return False  # that takes the keyboard

    def is_visible(self, points: Sequence[Point]) -> bool:
        return self._place.shown and not self._is_frozen

    def note_success(self) -> None:
        """A pair has gone, which is surer than any change of the picture."""
        if not self._took_clicks:
            remember(self._name, taken=True)
        self._took_clicks = True

    def _click(self, point: Point, hold: float, dialogs_too: bool) -> None:
        self._clock.poll()
        target, frame = self._on_screen(point), self._frame
        if frame is None or self._clock.frame_is_stale or self._locate() != self._place:
            raise Withheld(Text("The game's window has moved since it was last seen."))
        if not self.is_visible([point]):
            raise Withheld(NOT_DRAWING if self._place.shown else MINIMISED)
        if not self._area.contains(target):
            raise Withheld(Text("The point is outside the game."))
        receiver = [window for window, client in self._layers() if client.contains(target)][-1]
        if receiver.id != self.window.id and not dialogs_too:
            raise Withheld(Text("Another window covers the game. Move it away or close it."))
        self._messenger.send(receiver, "move", target)
        self._messenger.send(receiver, "press", target)
        try:
            self._clock.wait(hold)
        finally:
            self._messenger.send(receiver, "release", target)
        self._answers.note_click(frame, point, self._clock.time())

    def _watch_over(self, now: float) -> None:
        trouble = MINIMISED if not self._place.shown else NOT_DRAWING if self._is_frozen else None
        if trouble and trouble != self._told:
            self._notify(trouble)
        if self._told and not trouble:
            self._answers.forget()
        self._told = trouble
        is_untried = not (trouble or self._answers.has_answered or self._took_clicks)
        limit = IGNORED if self._took_clicks is None else IGNORED_AGAIN
        if is_untried and self._answers.unanswered(now - ANSWER_SECONDS) >= limit:
            remember(self._name, taken=False)
            raise Unsupported(IGNORES)
        if now > self._woken_at + WAKE_SECONDS:
            self._woken_at = now
            self._system.stay_awake()

    @property
    def _is_frozen(self) -> bool:
        if not self._may_freeze or self._answers.unanswered(self._clock.time() - ANSWER_SECONDS) < FROZEN:
            return False
        box, bare = self._place.box, black(self._place.box)[..., 0]
        for _, over in self._system.windows_over(self.window):
            over.within(box).moved(-box.left, -box.top).cut(bare)[:] = 1
        return bool(bare.all())

    @property
    def _area(self) -> Box:
        box = self._place.box
        return self._region.moved(box.left, box.top).within(box) if self._region else box

    @property
    def _is_elsewhere(self) -> bool:
        return bool(self._game) and str(self._game) not in (self.title or "")

    def _on_screen(self, point: Point) -> Point:
        return self._area.left + int(point[0]), self._area.top + int(point[1])

    def _locate(self) -> Place:
        if (place := self._system.place(self.window)) is None:
            raise GameClosed(
                Problem(
                    "game-closed", Text("The game's window was closed."), Text("Open it, and start again.")
                )
            )
        return place if place.shown else self._place._replace(shown=False)  # it keeps the area that it had

    def _layers(self) -> list[tuple[Window, Box]]:
        """The game's window and then its dialogs, from the back, each with its client area."""
        if not self._place.shown:
            return []
        if (over := self._system.windows_over(self.window)) != self._over[0]:
            self._over = over, [each for each, _ in over if is_the_games(self._system, each, self.window)]
        places = ((each, self._system.place(each)) for each in self._over[1])
        return [(self.window, self._place.box), *((each, at.box) for each, at in places if at and at.shown)]

    def _persons_click(self) -> Point | None:
        self._system.pointer()  # which is when Windows is asked
        if not (press := self._system.take_press()) or not self._area.contains(press):
            return None
        window = self._system.window_at(press)
        is_ours = window and is_the_games(self._system, window, self.window) and not self._is_elsewhere
        return (press[0] - self._area.left, press[1] - self._area.top) if is_ours else None
