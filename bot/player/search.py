"""The one search for a board, on any device: wait until a whole deal is in sight, and in front."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from bot.devices.protocol import Frame
from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Box, Picture, whole
from bot.player import reasons
from bot.player.buttons.moments import Buttons
from bot.player.clicker import SafeClicker
from bot.player.deal import objection, see_through
from bot.player.events import Listener, Noticed
from bot.player.observer import Observer
from bot.player.options import Options
from bot.skins.index import SkinIndex, fits_title
from bot.skins.reader import placed
from bot.skins.skin import Skin
from bot.vision.buttons import find_button
from bot.vision.controls import changed_share
from bot.vision.reading import Detection, Reading

BOARD_WAIT = 10.0  # time to bring the game to the front
NEXT_LEVEL_WAIT = 60.0  # the user may have a dialog to answer
FEWEST_DEALT = 12  # fewer tiles may be the stars and badges of a dialog
SMALL_DEAL = 24
LOOK_INTERVAL = 0.4
# Reading costs far more than looking, so it gets only a share of the time spent waiting, and some seconds in
# advance: more for a screen that has changed a lot and come to rest, since that is how a board appears.
READING_SHARE, ADVANCE, NEW_SCENE_ADVANCE = 0.04, 0.5, 4.0
NEW_SCENE = 10_000  # pixels: the smallest board, and more than a clock or a cursor
NEW_PAGE = 0.06  # of the game's area
SAMPLING = 4
BEFORE_A_DEAL = ("level-end", "start")  # moments of a skin's buttons
STILLNESS = 0.05  # seconds between two looks at a new board
DEALING = 1.2  # a doubtful board may be half dealt, until it has read the same for so long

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
        self.buttons = Buttons(observer, clicker, options, tell)
        self._observer, self._options = observer, options
        self._skins = None if options.skin else skins
        self._reader, self._tell = reader, tell
        self._levels_found = 0
        self._saw_part = False  # of a board, in this search
        self._unrecognised: Picture | None = None  # the last picture that showed no stored game's dialog

    def next_deal(self) -> Detection:
        """Raises NoBoard, with the best reason that it has, if none comes in time."""
        observer, start = self._observer, self._observer.now
        deadline, spent, most_tiles = start + self._patience(), 0.0, 0
        told = board_in_sight = False
        barren: Picture | None = None  # the last picture that held no deal
        frame = previous = observer.grab()
        self.buttons.see(frame)
        while True:
            late = observer.now >= deadline or self.buttons.is_hopeless
            if (
                barren is None
                or _worth_reading(frame.picture, previous.picture, barren, observer.now - start, spent, late)
                or (self._levels_found and _is_new_page(frame.picture, previous.picture, barren))
            ):
                began = observer.now
                try:
                    deal = self._examine(frame)
                except _NotYet as error:
                    failure: NoBoard = error
                    self._saw_part, board_in_sight = True, error.tiles >= FEWEST_DEALT
                    if error.tiles > most_tiles:  # it is being dealt, which is worth the wait and the work
                        most_tiles, deadline, late = (
                            error.tiles,
                            max(deadline, observer.now + 2 * DEALING),
                            False,
                        )
                        began = math.inf
                except NoBoard as error:
                    failure, board_in_sight = error, False
                else:
                    self._levels_found, self._saw_part = self._levels_found + 1, False
                    return deal
                observer.wait(0)
                barren, spent = frame.picture, spent + max(0.0, observer.now - began)
                frame = observer.grab()
            if changed_share(frame.picture, barren) > NEW_PAGE and spent < NEW_SCENE_ADVANCE:
                acted = self.buttons.see(frame)  # it may be a board, which is quicker to read than text
            else:
                acted = self._press(frame, board_in_sight)
            if acted:
                start, spent, late = observer.now, 0.0, False
                deadline = max(deadline, start + (NEXT_LEVEL_WAIT if self._levels_found else BOARD_WAIT))
            if late:
                raise failure
            if not told and observer.now > start + 1 and not (self._levels_found and self.buttons.are_on):
                self._tell(
                    Noticed(Text("Waiting for a board. Start a game, or close the dialog that covers it."))
                )
                told = True
            observer.wait(LOOK_INTERVAL)
            previous, frame = frame, observer.grab()

    def _press(self, frame: Frame, board_in_sight: bool) -> bool:
        """True if a button was just pressed, so that a board may follow."""
        if self._levels_found:
            return self.buttons.between_levels(frame, board_in_sight)
        if self._options.skin or not self._skins:
            return self.buttons.before_first_level(frame, self._options.skin, board_in_sight)
        return self.buttons.are_on and self._press_stored_game(frame, self._skins, board_in_sight)

    def _press_stored_game(self, frame: Frame, skins: SkinIndex, board_in_sight: bool) -> bool:
        """Recognise one of the user's games by a button of its dialog, in a window of the right title."""
        if self._unrecognised is not None and _changed_pixels(frame.picture, self._unrecognised) < NEW_SCENE:
            return False
        for skin in skins.with_buttons(frame.picture):
            if box := _button_before_a_deal(frame.picture, skin):
                view = self._observer.focus(box)
                try:
                    if fits_title(skin, view.title):
                        return self.buttons.before_first_level(self._observer.grab(), skin, board_in_sight)
                finally:
                    if view.box != frame.area:
                        self._observer.focus(None)
        self._unrecognised = frame.picture
        return False

    def _patience(self) -> float:
        options = self._options
        patience = math.inf if options.levels == 0 else NEXT_LEVEL_WAIT if self._levels_found else BOARD_WAIT
        # With no board ever seen, that is the reason to give, not the time limit.
        return patience if self._levels_found or options.timeout is None else min(patience, options.timeout)

    def _examine(self, frame: Frame) -> Detection:
        """The deal in the frame. Anything like a board has its window brought forward, to be read whole."""
        found = self._read(frame.picture)
        if self._levels_found:
            if self.buttons.is_lost_board(found):
                raise NoBoard(reasons.NO_NEXT_LEVEL)
            found = self._settled(found)
            if self.buttons.over_the_deal(found):
                raise NoBoard(reasons.NO_NEXT_LEVEL)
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
                same = view.box.within(frame.area) == view.box and is_unchanged(earlier, picture)
                found = Detection(picture, earlier.reading) if same else self._read(picture)
            found = self._settled(found)
        except NoBoard:
            if narrowed:
                self._observer.focus(None)
            raise
        if self._skins and not self.skin and (titled := self._skins.by_title(self.title)):
            self.skin, found = titled, Detection(found.picture, placed(found.picture, found.reading, titled))
        return found

    def _settled(self, found: Detection) -> Detection:
        """The board once it has been dealt in full: it is still, or it reads the same as it did."""
        observer = self._observer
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
            skins: Sequence[Skin | None] = (
                self._skins.with_buttons(picture) if self._skins else [self._options.skin]
            )
            if any(skin and _button_before_a_deal(picture, skin) for skin in skins):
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


def _button_before_a_deal(picture: Picture, skin: Skin) -> Box | None:
    names = (name for name, moments in skin.buttons.items() if set(moments) & set(BEFORE_A_DEAL))
    return next(filter(None, (find_button(picture, skin.art.buttons[name]) for name in names)), None)


def _worth_reading(
    picture: Picture, previous: Picture, barren: Picture, waited: float, spent: float, last_chance: bool
) -> bool:
    change = _changed_pixels(picture, barren)
    new_scene = change >= NEW_SCENE > _changed_pixels(picture, previous)
    allowance = READING_SHARE * waited + (NEW_SCENE_ADVANCE if new_scene else ADVANCE)
    return change > 0 and (spent < allowance or last_chance)


def _is_new_page(picture: Picture, previous: Picture, barren: Picture) -> bool:
    """Much has changed and come to rest, but for sparks or confetti. In a game, that may be a deal."""
    change = changed_share(picture, barren)
    return change > NEW_PAGE and changed_share(picture, previous) < change / 5


def _changed_pixels(picture: Picture, other: Picture) -> float:
    if picture.shape != other.shape:
        return math.inf
    return SAMPLING**2 * int(
        np.count_nonzero(picture[::SAMPLING, ::SAMPLING, 1] != other[::SAMPLING, ::SAMPLING, 1])
    )
