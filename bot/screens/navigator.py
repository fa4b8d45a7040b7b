"""One look at a time while there is no board to play: press the way on, or wait, or ask and learn."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, TypeAlias

from bot.devices.protocol import Frame, View
from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Picture, Point
from bot.screens import messages, new_grid, steps
from bot.screens.lesson import Click, Lesson
from bot.screens.page import Page
from bot.screens.reading import has_stayed, read_screen
from bot.screens.refusal import Refusal, is_advert, refusal
from bot.screens.routes import Change, Routes
from bot.screens.screen import Moment, Screen
from bot.screens.targets import Target, objection, targets
from bot.screens.watch import Motion, Ration
from bot.skins.samples import known_share, sampled
from bot.skins.skin import Step
from bot.vision.controls import overlap
from bot.vision.reading import Detection

READING_SHARE = 0.3  # of the time spent waiting
# Seconds.
REST = 2.5  # that a press gets to take effect
LATE_BUTTON = 1.2  # "Next" may come in so much later than "Play again"
OWN_MOVE = {Moment.DEAD_END: 1.5, Moment.WON: 4.0}  # many games shuffle or deal by themselves
KNOWN_OWN_MOVE = 0.5  # for a game that has been seen not to
ASK_AFTER = 4.0
LOADING = 12.0  # a level may take so long to come after a press
ADVERT = 45.0  # and an advert to pass
SAME_TILES = 0.5  # the share of a deal's kinds that earlier levels have had
MOST_DUDS = 2  # presses that did nothing
MOST_PRESSES = 8  # screen after screen is getting nowhere too


class Eyes(Protocol):
    now: float

    def grab(self) -> Frame: ...
    def wait(self, seconds: float) -> None: ...
    def limit(self, seconds: float) -> float: ...
    def take_click(self) -> Point | None: ...
    def is_visible(self, points: Sequence[Point]) -> bool: ...


@dataclass(frozen=True)
class Request:
    """The person is wanted."""

    message: Text


@dataclass(frozen=True)
class Press:
    """The bot has made one."""

    message: Text


Report: TypeAlias = Callable[[str | Request | Press | Change], None]


@dataclass
class Wait:
    """From the end of play until a board is in play again."""

    since: float  # its start, or the last press by anyone
    ration: Ration
    screen: Screen | None = None
    found: dict[Moment, list[Target]] = field(default_factory=dict)  # on that screen
    presses: list[Target] = field(default_factory=list)
    shown_at: float = 0.0  # the time of that screen's frame
    duds: int = 0
    favourite: tuple[str, float] = ("", math.inf)  # the best target's name, and since when
    lesson: Lesson = field(default_factory=Lesson)
    asked_at: float = math.inf
    grid: tuple[int, Refusal] | None = None  # the tiles of one that may be no level, and why

    @property
    def has_acted(self) -> bool:
        return bool(self.presses or self.lesson.clicks)

    @property
    def has_given_up(self) -> bool:
        return self.duds >= MOST_DUDS or len(self.presses) >= MOST_PRESSES


class Navigator:
    def __init__(
        self, eyes: Eyes, press: Callable[[Point], bool], report: Report, routes: Routes, reads: bool
    ) -> None:
        """`press` returns False if the click was held back. `reads`: the `ocr` extra is to be used."""
        self.routes, self.reads, self.motion = routes, reads, Motion()
        self.page: Page | None = None
        self._eyes, self._press_at, self._report = eyes, press, report
        self._deals: list[Detection] = []  # the first and the latest
        self._samples: Picture | None = None  # of the tiles of all levels so far
        self._known: set[tuple[frozenset[str], str]] = set()  # screens and labels that have led to a board
        self.wait = self._new_wait()

    def begin(self, keep_screen: bool = False) -> None:
        """A new wait starts. `keep_screen` spares reading again what has just been read."""
        last, self.wait = self.wait, self._new_wait()
        if keep_screen and last.screen:
            self.wait = replace(self.wait, screen=last.screen, found=last.found, shown_at=last.shown_at)
            self.wait.ration.picture = last.screen.picture
        self._eyes.take_click()

    def knows(self, target: Target) -> bool:
        """Whether that press has led to a board before."""
        return target.step is not None or (target.screen.wording, target.name) in self._known

    def targets(self, screen: Screen, moment: Moment) -> list[Target]:
        wait = self.wait
        if screen is not wait.screen:
            wait.screen, wait.found = screen, {}
        if moment not in wait.found:
            wait.found[moment] = targets(screen, moment, self.page, self.routes)
        return wait.found[moment]

    def watch(
        self, frame: Frame, moment: Moment, window: Callable[[Point], View | None] | None = None
    ) -> bool:
        """Call with each frame. True if the person has just clicked. `window` tells which one that was in."""
        wait = self.wait
        self.motion.see(frame)
        if point := self._eyes.take_click():
            if (before := wait.lesson.picture_before(point, frame)) is not None:
                asked = wait.asked_at < math.inf
                wait.lesson.clicks.append(
                    Click(before, point, moment, asked, window(point) if window else None)
                )
            self._expect_news()
        wait.lesson.see(frame)
        return point is not None

    def look(self, frame: Frame, at_once: bool = False) -> Screen | None:
        """The screen as it was last read, and None before that."""
        wait = self.wait
        if frame.is_elsewhere:  # another page is the person's, and is not even read
            return None
        if wait.ration.is_due(frame) or (at_once and wait.ration.has_news(frame)):
            began = self._eyes.now
            wait.screen, wait.found, wait.shown_at = self.read(frame.picture), {}, frame.time
            self._eyes.wait(0)
            wait.ration.spend(frame.picture, self._eyes.now - began, self._eyes.now)
        return wait.screen

    def read(self, picture: Picture, within: Box | None = None) -> Screen:
        try:
            screen = read_screen(picture, self.page, self.reads, within)
        except Unsupported as error:
            self._stop_reading(error)
            return self.read(picture, within)
        if self._eyes.is_visible([each.box.center for each in screen.items]):
            return screen
        # A terminal or a chat in front of the game may say anything.
        return replace(
            screen, items=tuple(each for each in screen.items if self._eyes.is_visible([each.box.center]))
        )

    def go_on(self, screen: Screen, moment: Moment, page_too: bool) -> bool:
        """Press the way on, if it is time to. `page_too`: the page's own controls can do no harm now."""
        wait, now = self.wait, self._eyes.now
        found = [each for each in self.targets(screen, moment) if page_too or not each.is_the_pages]
        if not found or wait.has_given_up:
            return False
        if any(self._has_pressed(each) for each in found) and now < wait.since + self._eyes.limit(REST):
            return False
        target = min(found, key=self._has_pressed)
        if target.name != wait.favourite[0] or wait.favourite[1] > now:
            wait.favourite = target.name, wait.shown_at
        if now < self._earliest(target):
            return False
        if self.routes.costly(screen, target.control):
            wait.found[moment] = []
            self._ask(messages.costly(target.name))
            return False
        return self._press(target)

    def ask_if_overdue(self, moment: Moment, is_loading: bool = False) -> None:
        """`is_loading`: something like a board is in sight."""
        wait, screen = self.wait, self.wait.screen
        waited = self._eyes.now - wait.since
        if wait.has_given_up and waited >= REST and wait.asked_at == math.inf:
            self._report(messages.leads_nowhere(wait.presses[-1].name))
            self._ask(messages.request(moment))
        elif moment is Moment.START and waited >= ASK_AFTER:
            self._ask(messages.request(moment))
        elif screen and waited >= self._patience(screen, is_loading) and wait.asked_at == math.inf:
            self._ask(messages.request(moment, objection(screen)))

    @property
    def is_at_an_advert(self) -> bool:
        """One that may yet pass by itself."""
        wait = self.wait
        return bool(wait.screen and is_advert(wait.screen)) and self._eyes.now < wait.since + ADVERT

    def has_new_tiles(self, found: Detection) -> bool:
        return self.page is not None and known_share(self._samples, found) < SAME_TILES

    def is_a_level(self, found: Detection) -> bool:
        """Whether to play a grid that has followed a level. If not, the person is asked."""
        wait, tiles = self.wait, found.reading.board.tile_count
        if self.page is None:
            return True
        if wait.grid and not wait.grid[1].is_certain and tiles == wait.grid[0] - 2:
            wait.lesson.forget_clicks_in(found.reading.grid.box, 2)  # the person has taken a pair
            return True
        try:
            doubt = new_grid.doubt(found, self.page, self.has_new_tiles(found), self.reads)
        except Unsupported as error:
            self._stop_reading(error)
            return self.is_a_level(found)
        if doubt:
            wait.grid = wait.grid or (tiles, doubt)
            self._ask(messages.request(Moment.WON, doubt) if doubt.is_certain else messages.NO_LEVEL)
        return doubt is None

    def board_is_back(self, picture: Picture) -> None:
        self._learn(picture)
        self.begin()

    def level_found(self, deal: Detection) -> None:
        self._deals = self._deals or [deal]
        self._learn(deal.picture)
        self.page, self._deals = Page(deal.picture, deal.reading.grid), [self._deals[0], deal]
        self._samples = sampled(self._samples, [deal])
        self.begin()

    def _new_wait(self) -> Wait:
        return Wait(self._eyes.now, Ration(self.motion, READING_SHARE, self._eyes.now))

    def _stop_reading(self, error: Unsupported) -> None:
        self.reads = False
        self._report(error.message)

    def _patience(self, screen: Screen, is_loading: bool) -> float:
        if is_advert(screen):
            return ADVERT
        if is_loading or (self.wait.has_acted and not screen.buttons) or any(self.wait.found.values()):
            return LOADING
        return ASK_AFTER

    def _earliest(self, target: Target) -> float:
        is_known = self.knows(target)
        if target.is_the_pages:
            return self.wait.since + (KNOWN_OWN_MOVE if is_known else OWN_MOVE.get(target.moment, ASK_AFTER))
        return self.wait.favourite[1] + (0.0 if is_known or target.is_best else LATE_BUTTON)

    def _has_pressed(self, target: Target) -> bool:
        return any(
            overlap(earlier.control.shape, target.control.shape)
            and (earlier.step == target.step if earlier.step and target.step else earlier.name == target.name)
            and (
                target.screen.wording <= earlier.screen.wording
                or earlier.screen.wording <= target.screen.wording
            )
            for earlier in self.wait.presses
        )

    def _press(self, target: Target) -> bool:
        """Reading has taken time, so the screen must first be seen to be the same."""
        wait = self.wait
        if self._has_pressed(target):
            wait.duds += 1
        if wait.has_given_up:
            return False
        if not has_stayed(target.screen, target.control, self._eyes.grab().picture) or not self._press_at(
            target.point
        ):
            wait.duds -= self._has_pressed(target)
            wait.screen, wait.ration.picture = None, None
            return False
        self._report(Press(messages.pressed(target.name, again=self._has_pressed(target))))
        wait.presses.append(target)
        self._expect_news()
        return True

    def _expect_news(self) -> None:
        wait, now = self.wait, self._eyes.now
        wait.since, wait.favourite, wait.screen = now, ("", math.inf), None
        wait.ration = Ration(self.motion, READING_SHARE, now)

    def _ask(self, request: Text) -> None:
        if self.wait.asked_at == math.inf:
            self.wait.asked_at = self._eyes.now
            self._report(Request(request))

    def _learn(self, board: Picture) -> None:
        """Keep the person's presses as steps. If a purse has fallen, every press on the way is marked."""
        clicks = self.wait.lesson.route(board)
        ours = [each for each in self.wait.presses if not each.is_way_out]
        self._known |= {(each.screen.wording, each.name) for each in self.wait.presses}
        before = [each.screen.picture for each in ours] + [each.picture for each in clicks]
        has_paid = bool(self.page and self.reads and before and self.page.has_paid(before, board))
        added: list[tuple[Step, Picture]] = []
        removed: list[Step] = []
        for click in clicks:
            screen = self.read(click.picture, Box(*click.point, 0, 0).grown(420, 300))
            control = steps.control_under(screen, click.point)
            page = self.page
            is_old = page and control not in screen.items and page.has(click.picture, control.shape)
            if page and is_old and (not click.was_asked_for or page.board.contains(click.point)):
                continue  # a tile, or the page's own switch for the sound
            if (reason := refusal(screen, control)) and reason.is_certain:
                self._report(messages.not_learnt(reason))
                continue
            # What the person has had to show again is replaced, unless it is an earlier press on this screen.
            removed += self.routes.costly(screen, control)
            removed += [
                step
                for step, shown in self.routes.steps_at(click.moment)
                if all(step != each.step for each in ours[:-1]) and steps.locate(step, shown, screen)
            ]
            added.append(steps.cut_step(screen, click.point, click.moment))
        if has_paid:
            added += [steps.cut_step(each.screen, each.point, each.moment) for each in ours]
            added = [(replace(step, costs=True), picture) for step, picture in added]
            self._report(messages.PURSE_FELL)
        if added:
            self._report(self.routes.change(added, removed, self._deals))
