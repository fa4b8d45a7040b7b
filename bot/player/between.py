"""The player's side of the screens between boards: which moment it is, and whether the level is lost."""

from __future__ import annotations

from collections.abc import Collection

from bot.devices.protocol import Frame
from bot.matcher.board import Board
from bot.pixels import Picture, Point
from bot.player import reasons
from bot.player.clicker import SafeClicker
from bot.player.core.causes import MISCOUNT
from bot.player.events import ButtonWanted, Listener, Noticed, Pressed, StepsLearnt
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.result import Defeat, Ended, Outcome
from bot.screens.navigator import Navigator, Press, Request
from bot.screens.refusal import refusal
from bot.screens.routes import Change, Routes
from bot.screens.screen import Moment, Screen
from bot.screens.words import Role, is_praise, says
from bot.skins.skin import Skin
from bot.vision.controls import likeness
from bot.vision.reading import Detection

# Seconds.
WORTH_READING = 1.0  # what goes away sooner is not worth reading
POINTER_STAY = 0.05  # some games ask where the pointer is a frame after the click
ANSWER_WAIT, NIGHT_ANSWER_WAIT = 18.0, 60.0  # for the person
LONGEST_SEARCH = 40.0  # reading is slow on a busy machine


class Between:
    def __init__(self, observer: Observer, clicker: SafeClicker, options: Options, tell: Listener) -> None:
        self.presses = options.buttons and not options.dry_run
        self.navigator = Navigator(observer, self._press, self._report, Routes(options.skin), options.ocr)
        self._observer, self._clicker, self._options, self._tell = observer, clicker, options, tell
        self._deal: Detection | None = None
        self._clicks_at_deal = 0
        self._lost: tuple[Picture, int] | None = None  # the screen, and the tiles that were left
        self._board: Board | None = None  # on which a wait in mid-level began
        self._may_shuffle = False

    @property
    def moment(self) -> Moment:
        """While a board is sought."""
        return Moment.START if self._deal is None else Moment.LOST if self._lost else Moment.WON

    @property
    def is_hopeless(self) -> bool:
        """Our presses did nothing, and the person has not come."""
        wait = self.navigator.wait
        return wait.has_given_up and self._observer.now > wait.asked_at + ANSWER_WAIT

    @property
    def may_yet_shuffle(self) -> bool:
        """Whether a dead end is still worth waiting at."""
        wait = self.navigator.wait
        patience = ANSWER_WAIT if self._options.levels else NIGHT_ANSWER_WAIT
        return (
            self._may_shuffle
            and self._observer.now < min(wait.asked_at, wait.since + LONGEST_SEARCH) + patience
        )

    def game_found(self, title: str | None, skin: Skin | None, taken_names: Collection[str]) -> None:
        self.navigator.routes = Routes(skin, title, taken_names)

    def level_found(self, deal: Detection) -> None:
        self.navigator.level_found(deal)
        self._deal, self._lost, self._clicks_at_deal = deal, None, self._clicker.tile_clicks
        self._board, self._may_shuffle = None, False

    def pair_gone(self) -> None:
        """The first click is not held up any more, so the page can be read while the level is played."""
        navigator = self.navigator
        if self.presses and self._options.levels != 1 and navigator.reads and navigator.page:
            navigator.page.read_ahead()

    def level_ended(self, lost_with: int | None = None) -> None:
        """`lost_with` is the number of tiles left, if it was lost."""
        self._board, self._may_shuffle = None, False
        self.navigator.begin(keep_screen=True)
        self._lost = None if lost_with is None else (self._observer.grab().picture, lost_with)

    def check_for_defeat(self, tiles_went: bool) -> None:
        """Raises Defeat if the screen announces one. `tiles_went`: the last ones were seen to go."""
        if self.navigator.reads and (screen := self.navigator.look(self._observer.grab(), at_once=True)):
            _check(screen, tiles_went)

    def announces_win(self, frame: Frame, tiles_went: bool, none_left: bool) -> bool:
        """Whether the game itself shows that the level is won: it offers the next, or a way on from a win.

        A screen that has led to the next level before counts only if the `tiles_went`,
        as a defeat may look the same. A word of praise alone counts only with `none_left` in sight.
        """
        navigator = self.navigator
        if not navigator.reads and not navigator.routes.skin.steps:
            return False
        navigator.motion.see(frame)
        if (screen := navigator.look(frame)) is None or screen.defeat(tiles_went=False):
            return False
        is_praised = any(says(each.text, "won") for each in screen.items)
        if none_left and not refusal(screen, None) and any(is_praise(each.text) for each in screen.messages):
            return True
        return any(
            each.control.role is Role.NEXT
            or (is_praised and each.control.role)
            or (tiles_went and navigator.knows(each))
            for each in navigator.targets(screen, Moment.WON)
            if not each.is_the_pages and not each.is_way_out
        )

    def is_lost_board(self, found: Detection) -> bool:
        """Whether this is what the lost level has left on the screen, and no new deal."""
        if not self._lost or not self._deal:
            return False
        picture, left = self._lost
        if (
            not self.navigator.wait.has_acted
            and likeness(found.picture, picture, self._deal.reading.grid.box) > 0.9
        ):
            return True
        tiles = found.reading.board.tile_count
        return tiles < self._deal.reading.board.tile_count and abs(tiles - left) <= MISCOUNT

    def after_level(self, frame: Frame, board_in_sight: bool) -> bool:
        """Call with each frame that holds no deal. True if something was just pressed. May raise Defeat."""
        navigator, moment = self.navigator, self.moment
        if not self.presses or navigator.page is None:
            return False
        if screen := navigator.look(frame):
            if moment is Moment.WON and not navigator.wait.has_acted:
                _check(screen, tiles_went=True)
            # A control that was always there may restart a level, so there must be none.
            page_too = moment is Moment.LOST or (
                not board_in_sight and navigator.page.is_emptied(frame.picture)
            )
            if navigator.go_on(screen, moment, page_too):
                return True
        navigator.ask_if_overdue(moment, is_loading=board_in_sight)
        return False

    def over_the_deal(self, found: Detection) -> bool:
        """Press the button of a dialog that hides part of a new board. True if there was one."""
        navigator = self.navigator
        if not self.presses or not self._deal or not navigator.wait.has_acted:
            return False
        if found.reading.sure and found.reading.board.tile_count >= self._deal.reading.board.tile_count:
            return False
        screen = navigator.look(self._observer.grab(), at_once=True)
        return screen is not None and navigator.go_on(screen, self.moment, page_too=False)

    def in_level(self, frame: Frame, board: Board, at_dead_end: bool, covered_for: float) -> bool:
        """Call while a level cannot go on. True if anyone has just pressed something. May raise Defeat."""
        navigator = self.navigator
        if self._deal is None:
            return False
        if board != self._board:
            self._board = board
            navigator.begin()
        # A page that only looks like a game, or a game that ignores us, has no dead end.
        proved = (
            board.tile_count < self._deal.reading.board.tile_count
            or self._clicker.tile_clicks == self._clicks_at_deal
        )
        # With one pair left, a dialog may be the level's end, whose buttons are not ours to press.
        may_press = self.presses and proved and board.tile_count > 2
        self._may_shuffle = at_dead_end and may_press
        moment = Moment.DEAD_END if self._may_shuffle else Moment.COVERED
        if navigator.watch(frame, moment):
            return True
        if covered_for < WORTH_READING and not self._may_shuffle:
            return False
        if screen := navigator.look(frame):
            _check(screen, tiles_went=False, tiles_left=board.tile_count > MISCOUNT)
            if not self._options.levels and covered_for > ANSWER_WAIT and screen.saying("won"):
                raise Ended(Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO)  # or it would wait all night
            if may_press and navigator.go_on(screen, moment, page_too=self._may_shuffle):
                return True
        if self._may_shuffle or (may_press and screen and screen.buttons):
            navigator.ask_if_overdue(moment)
        return False

    def board_is_back(self, board: Board) -> bool:
        """Play goes on. What the person has pressed to have the tiles shuffled or uncovered is learnt.

        True if that has taken time.
        """
        before, navigator = self._board, self.navigator
        if before is None or (board == before and self._may_shuffle):
            return False
        if has_learnt := (
            self.presses
            and (navigator.wait.has_acted or self._may_shuffle)
            and board.tile_count == before.tile_count
        ):
            frame = self._observer.grab()
            navigator.watch(frame, Moment.DEAD_END if self._may_shuffle else Moment.COVERED)
            navigator.board_is_back(frame.picture)
        self._board, self._may_shuffle = None, False
        return has_learnt

    def _press(self, point: Point) -> bool:
        """The pointer is then taken off the board's place, or a tile of the next deal would look hovered."""
        if (pressed := self._clicker.press(point)) and self._deal:
            self._observer.wait(POINTER_STAY)
            self._clicker.withdraw(self._deal.reading.grid, self._observer.area)
        return pressed

    def _report(self, news: str | Request | Press | Change) -> None:
        if isinstance(news, Change):
            self._tell(StepsLearnt(news))
        elif isinstance(news, str):
            self._tell(Noticed(news))
        else:
            self._tell(Pressed(news.message) if isinstance(news, Press) else ButtonWanted(news.message))


def _check(screen: Screen, tiles_went: bool, tiles_left: bool = False) -> None:
    if line := screen.defeat(tiles_went) or (screen.offer_of_another_try() if tiles_left else None):
        raise Defeat(reasons.defeat(line.text))
