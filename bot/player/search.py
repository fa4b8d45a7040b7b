"""The one search for a board, on any device: wait until a whole deal is in sight, and in front."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from bot.devices.protocol import Frame, View
from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Box, Picture, Point, whole
from bot.player import reasons
from bot.player.between import Between
from bot.player.clicker import SafeClicker
from bot.player.deal import CUT_OFF, is_cut_off, is_readable, objection, see_through
from bot.player.events import Listener, NothingInSight, Noticed
from bot.player.observer import Observer
from bot.player.options import Options
from bot.screens.routes import Routes
from bot.screens.screen import Moment
from bot.screens.watch import Ration
from bot.skins.index import SkinIndex, fits_title
from bot.skins.reader import placed
from bot.skins.skin import Skin
from bot.vision.reading import Detection, Reading

BOARD_WAIT = 20.0  # time to bring the game to the front, and to start it
NEXT_LEVEL_WAIT = 60.0  # the user may have a dialog to answer
FEWEST_DEALT = 12  # fewer tiles may be the stars and badges of a dialog
SMALL_DEAL = 24
QUICKEST_LOOK, SLOWEST_LOOK, LOOKS_PER_WAIT = 0.05, 0.3, 30  # the longer nothing happens, the fewer looks
# Reading costs far more than looking, so it gets only a share of the time: more once a board is sure to come.
FIRST_READING_SHARE, READING_SHARE = 0.04, 0.25
STILLNESS = 0.05  # seconds between two looks at a new board
DEALING = 1.2  # a doubtful board may be half dealt, until it has read the same for so long
ZOOMING = 0.5  # for a page to be laid out anew

Reader: TypeAlias = Callable[[Picture, Skin | None], Reading]


class BoardSearch:
    """It owns what is known of the game before a level starts: its window's title, and its skin."""

    def __init__(
        self,
        observer: Observer,
        clicker: SafeClicker,
        options: Options,
        skins: SkinIndex | None,
        reader: Reader,
        tell: Listener,
    ) -> None:
        self.title: str | None = None
        self.skin = options.skin
        self.between = Between(observer, clicker, options, tell)
        self._observer, self._options = observer, options
        self._skins = None if options.skin else skins
        self._reader, self._tell = reader, tell
        self._levels_found = 0
        self._saw_part = False  # of a board, in this search

    def next_deal(self) -> Detection:
        """The one loop that waits for a board. Raises NoBoard, with its reason, if none comes in time."""
        observer, between, navigator = self._observer, self.between, self.between.navigator
        start, deadline, boards = observer.now, observer.now + self._patience(), self._ration()
        failure, most_tiles, board_in_sight, told = NoBoard(reasons.NO_BOARD_IN_SIGHT), 0, False, False
        while True:
            frame = observer.grab()
            late = observer.now >= deadline or between.is_hopeless
            acted = navigator.watch(frame, between.moment, None if self._levels_found else self._window_at)
            # Whichever is likelier, a screen or a board, is read first.
            emptied = navigator.page is not None and navigator.page.is_emptied(frame.picture)
            acted = acted or (
                emptied and between.after_level(frame, board_in_sight or boards.is_new_scene(frame))
            )
            is_first = boards.picture is None and not self._levels_found
            if not acted and (is_first or boards.is_due(frame) or (late and boards.has_changed(frame))):
                began = observer.now
                try:
                    deal = self._examine(frame)
                except _NotYet as error:
                    failure = error
                    self._saw_part, board_in_sight = True, error.tiles >= FEWEST_DEALT
                    if error.tiles > most_tiles:  # it is being dealt, which is worth the wait and the work
                        most_tiles, late, began = error.tiles, False, math.inf
                        deadline = max(deadline, observer.now + 2 * DEALING)
                except NoBoard as error:
                    failure, board_in_sight = error, False
                    if not self._levels_found:
                        self._tell(NothingInSight())
                else:
                    self._levels_found, self._saw_part = self._levels_found + 1, False
                    return deal
                observer.wait(0)
                boards.spend(frame.picture, observer.now - began, observer.now)
            elif (
                not acted
                and not emptied
                and not (boards.is_new_scene(frame) and observer.now < start + DEALING)
            ):
                acted = (
                    between.after_level(frame, board_in_sight)
                    if self._levels_found
                    else self._start_game(frame)
                )
            if acted:
                start, boards = observer.now, self._ration()
                deadline = max(deadline, start + (NEXT_LEVEL_WAIT if self._levels_found else BOARD_WAIT))
            elif late:
                raise failure
            if not told and observer.now > start + 1 and not (self._levels_found and between.presses):
                self._tell(
                    Noticed(Text("Waiting for a board. Start a game, or close the dialog that covers it."))
                )
                told = True
            observer.wait(min(max((observer.now - start) / LOOKS_PER_WAIT, QUICKEST_LOOK), SLOWEST_LOOK))

    def _ration(self) -> Ration:
        share = READING_SHARE if self._levels_found else FIRST_READING_SHARE
        ration = Ration(self.between.navigator.motion, share, self._observer.now)
        if presses := self.between.navigator.wait.presses:
            ration.picture = presses[-1].screen.picture  # which holds no deal
        return ration

    def _start_game(self, frame: Frame) -> bool:
        """Press a stored step or button that leads to a board, in a window with its game's title."""
        observer, navigator = self._observer, self.between.navigator
        if not self.between.presses:
            return False
        navigator.ask_if_overdue(Moment.START)
        if not (ration := navigator.wait.ration).is_due(frame):
            return False
        began = observer.now
        for skin in self._skins_with_screens(frame.picture):
            navigator.routes = Routes(skin)
            for place in navigator.routes.places_in(frame.picture):
                try:
                    view = observer.focus(place)
                    if skin is self._options.skin or fits_title(skin, view.title):
                        screen = navigator.read(
                            observer.grab().picture, place.moved(-view.box.left, -view.box.top)
                        )
                        if navigator.go_on(screen, Moment.START, page_too=False):
                            return True
                except NoBoard:
                    continue
                finally:
                    observer.focus(None)
        observer.wait(0)
        ration.spend(frame.picture, observer.now - began, observer.now)
        return False

    def _skins_with_screens(self, picture: Picture) -> Sequence[Skin]:
        if self._skins:
            return self._skins.with_buttons(picture)
        return [self._options.skin] if self._options.skin else []

    def _window_at(self, point: Point) -> View | None:
        try:
            return self._observer.focus(Box(*point, 0, 0).grown(8, 8))
        except NoBoard:
            return None
        finally:
            self._observer.focus(None)

    def _patience(self) -> float:
        options = self._options
        if options.levels == 0 or (options.patient and not self._levels_found):
            patience = math.inf
        else:
            patience = NEXT_LEVEL_WAIT if self._levels_found else BOARD_WAIT
        # With no board ever seen, that is the reason to give, not the time limit.
        return patience if self._levels_found or options.timeout is None else min(patience, options.timeout)

    def _examine(self, frame: Frame) -> Detection:
        """The deal in the frame. Anything like a board has its window brought forward, to be read whole."""
        found, between = self._read(frame.picture), self.between
        if self._levels_found:
            if between.is_lost_board(found):
                raise NoBoard(reasons.NO_NEXT_LEVEL)
            found = self._settled(found)
            if between.over_the_deal(found):
                raise NoBoard(reasons.NO_NEXT_LEVEL)
            if between.presses and not between.navigator.is_a_level(found):
                raise _NotYet(reasons.NO_NEXT_LEVEL, found.reading.board.tile_count)
            return found
        view = self._observer.focus(found.reading.grid.box)
        self.title, narrowed = view.title, view.box != frame.area
        try:
            if narrowed:
                # A second reading of the same board would only delay the first click.
                earlier = Detection(
                    view.box.cut(frame.picture), found.reading.moved(-view.box.left, -view.box.top)
                )
                picture = self._observer.grab().picture
                is_whole = view.box.within(frame.area) == view.box and is_readable(earlier.reading)
                same = is_whole and is_unchanged(earlier, picture)
                found = Detection(picture, earlier.reading) if same else self._read(picture)
            found = self._settled(found)
        except NoBoard:
            if narrowed:
                self._observer.focus(None)
            raise
        between.navigator.wait.lesson.narrow(view, found.reading.grid.box)
        if self._skins and not self.skin and (titled := self._skins.by_title(self.title, found)):
            self.skin, found = titled, Detection(found.picture, placed(found.picture, found.reading, titled))
        return found

    def _whole(self, found: Detection) -> Detection:
        """The board with none of it beyond the window. A browser is zoomed out for that."""
        observer = self._observer
        while is_cut_off(found):
            observer.wait(ZOOMING)  # it may only be sliding in
            if not is_cut_off(found := self._read(observer.grab().picture)):
                break
            if self._options.dry_run or not observer.zoom_out():
                self._tell(Noticed(CUT_OFF))
                raise _NotYet(CUT_OFF, found.reading.board.tile_count)
            self._tell(Noticed(Text("The board runs off the page, which is zoomed out until play ends.")))
            observer.wait(ZOOMING)
            found = self._read(observer.grab().picture)
        return found

    def _settled(self, found: Detection) -> Detection:
        """The board once it has been dealt in full: it is still, or it reads the same as it did."""
        observer, found = self._observer, self._whole(found)
        trusted = self._options.trusted or self._options.skin is not None or self._levels_found > 0
        if reason := objection(found, trusted):
            raise _NotYet(reason, found.reading.board.tile_count)
        # A few rows pair up by chance quite often, and so may a board that has been seen to grow.
        whole_deal = (
            found.reading.sure and found.reading.board.tile_count >= SMALL_DEAL and not self._saw_part
        )
        observer.wait(STILLNESS if whole_deal else DEALING)
        picture = observer.grab().picture
        if is_unchanged(found, picture):
            return found
        later = self._read(picture)
        if later.reading.board.tile_count != found.reading.board.tile_count or objection(later, trusted):
            raise _NotYet(
                Text("The board keeps changing. Start again once it is still."),
                later.reading.board.tile_count,
            )
        return later

    def _read(self, picture: Picture) -> Detection:
        if self._skins and not self._levels_found:
            try:
                reading, self.skin = self._skins.recognise(picture)
            except NoBoard:
                raise NoBoard(reasons.NO_BOARD_IN_SIGHT) from None
        else:
            reading = self._reader(picture, self.skin)
        if reading.board.tile_count < FEWEST_DEALT:
            if self._levels_found:
                raise NoBoard(reasons.NO_NEXT_LEVEL)
            if any(any(Routes(skin).places_in(picture)) for skin in self._skins_with_screens(picture)):
                raise NoBoard(reasons.NO_BOARD_IN_SIGHT)
        return Detection(picture, see_through(picture, reading))


class _NotYet(NoBoard):
    """Something like a board is in sight."""

    def __init__(self, message: str, tiles: int) -> None:
        super().__init__(message)
        self.tiles = tiles


def is_unchanged(found: Detection, picture: Picture) -> bool:
    """Whether this picture has the same board and surroundings."""
    grid = found.reading.grid
    # Half a cell shows a row that has been dealt since, and leaves out a clock beside the board.
    box = grid.box.grown(*(round(pitch / 2) for pitch in grid.pitch)).within(whole(found.picture))
    return picture.shape == found.picture.shape and np.array_equal(box.cut(picture), box.cut(found.picture))
