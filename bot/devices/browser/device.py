"""A page in a browser of our own as the loop's device. It needs neither the screen nor the mouse."""

from __future__ import annotations

import base64
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import cv2
import numpy as np

from bot.devices.background.presses import PersonsPresses
from bot.devices.browser.address import checked, profile_of, site_of
from bot.devices.browser.program import find_browser, running
from bot.devices.browser.tab import Tab
from bot.devices.claim import claimed
from bot.devices.clock import POLL_SECONDS, Clock
from bot.devices.protocol import Frame, View, Withheld
from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Picture, Point, whole

ZOOMS = (0.9, 0.8, 0.75, 0.67, 0.5)  # below half the size, tiles are too small to tell apart
LARGEST_RIM = 20  # pixels
MEASURE_SECONDS = 1.0  # between two questions about the page's title and zoom


@contextmanager
def open_browser(
    address: str, region: Box | None, notify: Callable[[Text], object], clock: Clock,
    *, closes_alerts: bool = True, profile: Path | None = None,
) -> Iterator[BrowserDevice]:  # fmt: skip
    address, presses = checked(address), None
    profile, program = profile or profile_of(address), find_browser()
    with ExitStack() as opened:
        opened.enter_context(claimed(f"browser {profile}"))
        tab = Tab(opened.enter_context(running(program, profile)), clock, closes_alerts)
        tab.open(address)
        with suppress(Unsupported):  # as on Wayland, where a button is shown in the app's picture instead
            presses = opened.enter_context(closing(PersonsPresses()))
        yield BrowserDevice(tab, region, notify, clock, presses)


class BrowserDevice:
    """`region` is in the pixels of the page's picture."""

    def __init__(
        self, tab: Tab, region: Box | None, notify: Callable[[Text], object], clock: Clock,
        presses: PersonsPresses | None,
    ) -> None:  # fmt: skip
        self._tab, self._region, self._notify = tab, region, notify
        self._clock, self._presses = clock, presses
        self._decoded: tuple[str, Picture] = "", np.zeros((0, 0, 3), np.uint8)
        self._zooms, self._natural = iter(ZOOMS), Box(0, 0, 0, 0)
        self._measured_at, self._is_behind = -math.inf, False
        self._told: Text | None = None

    @property
    def title(self) -> str | None:
        """A page that has none is given its address, which may hold what is private."""
        return None if self._tab.title in self._tab.address else self._tab.title

    def grab(self, box: Box | None = None) -> Frame:
        self._poll()
        while not self._tab.picture:
            self.wait(POLL_SECONDS)
        if (latest := self._tab.picture) is not self._decoded[0]:
            self._decoded = (
                latest,
                np.asarray(cv2.imdecode(np.frombuffer(base64.b64decode(latest), np.uint8), cv2.IMREAD_COLOR)),
            )
        self._clock.frame_is_stale, shown = False, self._shown.cut(self._decoded[1])
        part = whole(shown) if box is None else Box(*map(int, box)).within(whole(shown))
        picture = np.ascontiguousarray(part.cut(shown))
        return Frame(
            picture, part, whole(shown), self._clock.time(), self._persons_click(), self._is_elsewhere
        )

    def click(self, point: Point, hold: float = 0.0) -> None:
        self._poll()
        if self._clock.frame_is_stale:
            raise Withheld(Text("A click was held back, as play was interrupted."))
        if not self._shown.moved(-self._shown.left, -self._shown.top).contains(point):
            raise Withheld(Text("The point is outside the game."))
        if self._tab.dialog:
            raise Withheld(Text("The game has a question. Answer it in the browser."))
        if not self._is_behind:
            self._is_behind = True
            self._tab.step_behind()
        self._mouse("mouseMoved", point)
        self._mouse("mousePressed", point, button="left", buttons=1, clickCount=1)
        try:
            self._clock.wait(hold)
        finally:
            self._mouse("mouseReleased", point, button="left", clickCount=1)

    def press(self, point: Point, hold: float = 0.0) -> None:
        if self._is_elsewhere:
            raise Withheld(Text("The game's window shows another page, so nothing is pressed there."))
        self.click(point, hold)

    def hover(self, point: Point) -> None:
        self._mouse("mouseMoved", point)

    def wait(self, seconds: float, work: Callable[[], bool] | None = None) -> float:
        self._poll()
        return self._clock.wait(seconds, work)

    def focus(self, board: Box | None) -> View:
        """The game has the whole page. From now on the tab is kept on its site."""
        if board:
            self._tab.home = site_of(self._tab.address)
        return View(self.title, self._shown._replace(left=0, top=0))

    def zoom_out(self) -> bool:
        """The page is laid out larger and drawn smaller, so that its picture keeps its size."""
        if self._region or (zoom := next(self._zooms, None)) is None:
            return False
        size = self._natural = self._natural if self._natural.width else whole(self._decoded[1])
        self._tab.lay_out(round(size.width / zoom), round(size.height / zoom), zoom)
        return True

    def is_visible(self, points: Sequence[Point]) -> bool:
        return self._tab.dialog is None

    @property
    def _shown(self) -> Box:
        page = whole(self._decoded[1])
        return (self._region or page).within(page)

    @property
    def _is_elsewhere(self) -> bool:
        return self._tab.home not in (None, site_of(self._tab.address))

    def _mouse(self, kind: str, point: Point, **button: object) -> None:
        """No answer is awaited: none comes while a dialog that the click has opened is up."""
        x, y = (
            (at + start) / self._tab.zoom for at, start in zip(map(int, point), self._shown[:2], strict=True)
        )
        self._tab.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **button)

    def _poll(self) -> None:
        self._clock.poll()
        self._tab.check_open()
        self._tab.settle()
        while self._tab.news:
            if (news := self._tab.news.popleft()) != self._told:
                self._notify(news)
            self._told = news
        if self._clock.time() > self._measured_at + MEASURE_SECONDS:
            self._measured_at = self._clock.time()
            self._tab.measure()

    def _persons_click(self) -> Point | None:
        """The page fills the bottom of its window, inside a rim that is alike on three sides."""
        if not self._presses or not (press := self._presses.take()):
            return None
        (x, y), window, box = press
        page, rim = whole(self._decoded[1]), (box.width - self._decoded[1].shape[1]) // 2
        point = x - box.left - rim, y - box.bottom + rim + page.height
        is_ours = self._tab.title in window.title and 0 <= rim <= LARGEST_RIM and self._shown.contains(point)
        return (point[0] - self._shown.left, point[1] - self._shown.top) if is_ours else None
