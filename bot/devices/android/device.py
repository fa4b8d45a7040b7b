"""A phone's screen as the loop's device. It needs no display, and leaves the mouse alone."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from threading import Event
from typing import TypeVar

from bot.devices.android.capture import Capture, is_black
from bot.devices.android.choice import choose_phone
from bot.devices.android.phones import Phone
from bot.devices.android.server import AdbServer
from bot.devices.android.shell import Disconnected, Shell
from bot.devices.clock import Clock
from bot.devices.protocol import Frame, GameClosed, View, Withheld
from bot.errors import BadInput, Unsupported
from bot.language import Text
from bot.language.problem import Problem, code_of
from bot.pixels import Box, Picture, Point, whole

T = TypeVar("T")

BLACK_SECONDS = 4.0  # a game that is loading shows black too, but not for so long
OUTAGE_SECONDS = 600.0  # with no link or no picture, in mid-game
OUTAGE_SECONDS_AT_START = 4.0  # the person is still there, and wants to know what is wrong
HICCUP_SECONDS = 1.5  # an outage this short is not worth a word, and the adb server mends it by itself
RETRY_SECONDS = 0.2, 5.0  # between tries: at first, and at most
WAKE_SECONDS = 10.0  # the shortest screen timeout is 15 s

LOCKED = Problem(
    "phone-locked",
    Text("The phone's screen is off or locked."),
    Text("Unlock it, and keep the game in front."),
)
BLACK = Problem(
    "no-picture",
    Text("The phone gives only black pictures."),
    Text(
        "If its screen is off, wake it. If not, the app forbids screenshots: play it in an "
        "emulator's window, without --adb."
    ),
    in_app=Text(
        "If its screen is off, wake it. If not, the app forbids screenshots: play it in an "
        "emulator, and use Pick a window."
    ),
)
NO_PICTURE = Problem(
    "no-picture",
    Text("The phone gives no picture."),
    Text("The app may forbid screenshots: play it in an emulator's window, without --adb."),
    in_app=Text("Play it in an emulator, and use Pick a window."),
)
LINK_LOST = Text("The link to the phone is lost. Play goes on as soon as it is back.")
PICTURE_LOST = Text("The phone gives no picture. Play goes on as soon as it does.")


class NoPicture(Unsupported):
    """The phone answers, but its screenshots are empty."""


class AndroidDevice:
    """The phone with this serial, or else the only one. `region` is in the pixels of its screenshots.

    `notify` is told what the person may need to know. From any thread, setting `stop` ends play, and play
    rests while `pause` is set.
    """

    def __init__(
        self,
        serial: str | None = None,
        region: Box | None = None,
        notify: Callable[[Text], object] | None = None,
        stop: Event | None = None,
        pause: Event | None = None,
    ) -> None:
        self._region, self._notify = region, notify or (lambda _: None)
        self._clock = Clock(stop, pause)
        server = AdbServer(self._clock.check_stop)
        self.shell = Shell(server, choose_phone(server, serial))
        self.shell.check_playable()
        self.capture = Capture(self.shell)
        self.keeps_screen_awake = False
        self._touched_at = time.monotonic()
        self._screen = Box(0, 0, 0, 0)  # as of the last frame
        self._override: tuple[Point, Point] | None = None
        self._playing = False  # a board has been found, in this level or an earlier one
        self._app: str | None = None  # that showed the board
        self._black_since: float | None = None
        self._told: Text | None = None

    @property
    def phone(self) -> Phone:
        return self.shell.phone

    def screenshot(self) -> Picture:
        """One picture of the area, for a person to look at. Raises Unsupported if it would be black."""
        while True:
            picture = self.grab().picture
            if self._black_since is None:
                return picture
            self.wait(0.2)

    def grab(self, box: Box | None = None) -> Frame:
        self._clock.poll()
        screen = self._patiently(self._look)
        self._clock.frame_is_stale = False
        shown = self._shown.cut(screen)
        part = whole(shown) if box is None else Box(*map(int, box)).within(whole(shown))
        # A copy, or each frame that is kept would hold on to the whole screen.
        return Frame(part.cut(shown).copy(), part, whole(shown), self._clock.time())

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._clock.poll()
        if self._clock.frame_is_stale:
            raise Withheld(Text("A tap was held back, as play was interrupted."))
        shown = self._shown
        target = shown.left + int(point[0]), shown.top + int(point[1])
        if not shown.contains(target):
            raise Withheld(Text("The point is outside the game."))
        try:
            self.shell.tap(touch_point(target, self._screen, self._override), hold)
        except Disconnected as error:
            # The tap may have landed, so it is not sent again. The next frame waits for the link, and tells.
            self._clock.frame_is_stale = True
            raise Withheld(LINK_LOST) from error
        self._touched_at = time.monotonic()

    def press(self, point: Point, hold: float = 0.0) -> None:
        self.click(point, hold)

    def hover(self, point: Point) -> None:
        """A finger leaves no pointer behind."""

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        return self._clock.wait(seconds, work)

    def focus(self, board: Box | None) -> View:
        """A game has the whole screen, so this only notes which app it is."""
        self._playing |= board is not None
        self._app = self._patiently(self.shell.front).app if board else None
        return View(None, self._shown._replace(left=0, top=0))

    def zoom_out(self) -> bool:
        return False

    def is_visible(self, points: Sequence[Point]) -> bool:
        locked, app = self._patiently(self.shell.front)
        if locked:
            self._tell(LOCKED)
        return not locked and (app is None or self._app in (None, app))

    @property
    def _shown(self) -> Box:
        return (self._region or self._screen).within(self._screen)

    def _look(self) -> Picture:
        if not self._screen.width and self.shell.front().locked:
            raise Unsupported(LOCKED)
        if self.keeps_screen_awake and time.monotonic() > self._touched_at + WAKE_SECONDS:
            self.shell.stay_awake()
            self._touched_at = time.monotonic()
        screen = self.capture.grab()
        if screen is None:
            self.shell.check_connected()  # an unplugged phone just ends its answer early
            raise NoPicture(LOCKED if self.shell.front().locked else NO_PICTURE)
        if whole(screen) != self._screen:
            self._resize(whole(screen))
        self._note_black(is_black(screen))
        return screen

    def _patiently(self, ask: Callable[[], T]) -> T:
        """Ask until the phone answers. An outage counts as a pause, or the loop would learn a slow pace."""
        began = self._clock.time()
        while True:
            asked = self._clock.time()
            try:
                answer = ask()
            except (Disconnected, NoPicture) as outage:
                self._clock.frame_is_stale = True
                self._sit_out(outage, self._clock.time() - began)
            else:
                self._clock.left_out += asked - began
                return answer

    def _sit_out(self, outage: Disconnected | NoPicture, lasted: float) -> None:
        """Until the next try. A phone that stays away ends a game with a result, as a closed window does."""
        if not self._playing and lasted > OUTAGE_SECONDS_AT_START:
            raise outage
        if lasted > OUTAGE_SECONDS:
            raise GameClosed(outage.message) from outage
        if lasted > HICCUP_SECONDS:
            if isinstance(outage, Disconnected):
                self._tell(LINK_LOST)
                self.shell.reconnect()
            else:
                self._tell(LOCKED if code_of(outage.message) == "phone-locked" else PICTURE_LOST)
        shortest, longest = RETRY_SECONDS
        self.wait(min(shortest + lasted / 10, longest))

    def _resize(self, screen: Box) -> None:
        """The first frame has come, or the phone has been turned."""
        if self._region and not self._screen.width and self._region.within(screen) != self._region:
            raise BadInput(
                Text(
                    "The region {region} is not all on the screen. Choose one within {screen}.",
                    region=",".join(map(str, self._region)),
                    screen=",".join(map(str, screen)),
                )
            )
        panel, override = self.shell.sizes()
        self._screen, self._override = screen, (panel, override) if panel and override else None

    def _note_black(self, black: bool) -> None:
        """Black frames end the search for a game. In mid-game they may pass, so the person is only told."""
        if not black:
            self._black_since = self._told = None
        elif self._black_since is None:
            self._black_since = self._clock.time()
        elif self._clock.time() > self._black_since + BLACK_SECONDS and self._told is None:
            cause = LOCKED if self.shell.front().locked else BLACK
            if not self._playing:
                raise Unsupported(cause)
            self._tell(cause)

    def _tell(self, message: Text) -> None:
        if message != self._told:
            self._notify(message)
        self._told = message


def touch_point(point: Point, screen: Box, override: tuple[Point, Point] | None) -> Point:
    """Where to tap for a pixel of a frame.

    Taps count in the size that apps see. A frame that has the panel's size instead shows that picture scaled
    to fit, and centred. Neither size is given with regard to rotation.
    """
    size = screen.width, screen.height
    if override is None or override[0] not in (size, size[::-1]):
        return point
    width, height = override[1] if override[0] == size else override[1][::-1]
    scale = max(width / screen.width, height / screen.height)
    return (
        round(width / 2 + (point[0] - screen.width / 2) * scale),
        round(height / 2 + (point[1] - screen.height / 2) * scale),
    )
