"""The game's buttons through a whole run: which moment it is, and what may be done in it."""

from __future__ import annotations

from collections.abc import Collection

from bot.devices.protocol import Frame
from bot.language import Text
from bot.matcher.board import Board
from bot.pixels import Picture
from bot.player import reasons
from bot.player.buttons.choice import Moment
from bot.player.buttons.learning import Click, ClickWatch, new_skin, with_button
from bot.player.buttons.presser import Presser, Target
from bot.player.buttons.screen import Screen
from bot.player.buttons.watch import NEW_SCENE, TextWatch
from bot.player.clicker import SafeClicker
from bot.player.events import ButtonLearnt, Listener, Noticed, PaceLearnt
from bot.player.evidence import MISCOUNT
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.pace import Pace
from bot.player.result import Defeat, Ended, Outcome
from bot.skins.skin import Skin
from bot.vision import ocr
from bot.vision.controls import changed_share, edge_share, is_new, likeness
from bot.vision.reading import Detection

# Seconds from the start of a wait, or from the last press.
OWN_RESHUFFLE = 1.5  # many games shuffle by themselves
TOAST = 2.0  # what goes away sooner is not worth reading
OWN_DEAL = 4.0  # and many deal by themselves, so the page's own buttons wait
ASK_AFTER = 4.0
LONGEST_SEARCH = 40.0  # reading is slow on a busy machine
# Seconds for the person to answer.
ANSWER_WAIT, NIGHT_ANSWER_WAIT = 18.0, 60.0
EMPTIED = 0.6  # of the edges that the board had when it was dealt
MOST_CLICKS = 2  # the person's, for dialogs in a row; with more, some were a detour


class Buttons:
    """It owns the buttons that have been learnt, and the wait that is under way."""

    def __init__(self, observer: Observer, clicker: SafeClicker, options: Options, tell: Listener) -> None:
        self.skin = options.skin
        self.are_on = options.buttons and not options.dry_run
        self._observer, self._clicker, self._options, self._tell = observer, clicker, options, tell
        self._text = TextWatch(observer, ocr.read_text if options.ocr else None, tell)
        self._deal: Detection | None = None
        self._title: str | None = None
        self._taken_names: Collection[str] = ()
        self._clicks_at_deal = 0
        self._lost: tuple[Picture, int] | None = None  # the screen, and the tiles that were left
        self._presser: Presser
        self._begin(None)

    @property
    def is_hopeless(self) -> bool:
        """Our presses did nothing, and the person has not come."""
        return self._presser.has_given_up and self._observer.now > self._presser.asked_at + ANSWER_WAIT

    @property
    def may_yet_shuffle(self) -> bool:
        """Whether a dead end is still worth waiting at."""
        wait = ANSWER_WAIT if self._options.levels else NIGHT_ANSWER_WAIT
        asked_at = min(self._presser.asked_at, self._presser.since + LONGEST_SEARCH)
        return self._may_shuffle and self._observer.now < asked_at + wait

    def game_found(self, title: str | None, skin: Skin | None, taken_names: Collection[str]) -> None:
        self._title, self.skin, self._taken_names = title, skin, taken_names

    def level_found(self, deal: Detection) -> None:
        """A board has followed, so what the person pressed on the way is learnt."""
        if self._deal:
            self._learn_way_to(deal, self._deal)
        self._deal, self._lost, self._clicks_at_deal = deal, None, self._clicker.tile_clicks
        self._begin(None)

    def level_ended(self, lost_with: int | None = None) -> None:
        """`lost_with` is the number of tiles left, if it was lost."""
        self._begin(None)
        self._lost = None if lost_with is None else (self._observer.grab().picture, lost_with)

    def keep_pace(self, pace: Pace) -> None:
        """It goes into the skin that keeps the buttons. Without a title, a new skin would never be found."""
        skin = self.skin or (new_skin(self._title, self._taken_names) if self._title else None)
        if skin and (learnt := pace.kept_in(skin)) != skin:
            self.skin = learnt
            self._tell(PaceLearnt(learnt))

    def check_for_defeat(self, tiles_went: bool) -> None:
        """Raises Defeat if the screen announces one. `tiles_went`: the last ones were seen to go."""
        if self._text.is_on and self._deal:
            self._check(self._text.read(self._observer.grab().picture, self._deal), tiles_went)

    def is_lost_board(self, found: Detection) -> bool:
        """Whether this is what the lost level has left on the screen, and no new deal."""
        if not self._lost or not self._deal:
            return False
        (picture, left), acted = self._lost, self._presser.presses or self._clicks.clicks
        if not acted and likeness(found.picture, picture, self._deal.reading.grid.box) > 0.9:
            return True
        tiles = found.reading.board.tile_count
        return tiles < self._deal.reading.board.tile_count and abs(tiles - left) <= MISCOUNT

    def before_first_level(self, frame: Frame, skin: Skin | None, board_in_sight: bool) -> bool:
        """Press the skin's way to a board. No text is read, as nothing shows yet that this is a game."""
        if not self.are_on or self._presser.is_resting:
            return False
        moments = ("start", "dialog") if board_in_sight else ("level-end", "start", "dialog")
        targets = (self._presser.stored(frame, skin, moment, None) for moment in moments)
        return self._press(next(filter(None, targets), None))

    def between_levels(self, frame: Frame, board_in_sight: bool) -> bool:
        """Call with each frame that holds no deal. True if a button was just pressed, by anyone."""
        deal, presser = self._deal, self._presser
        if not self.are_on or deal is None:
            return False
        if self.see(frame):
            return True
        if presser.is_resting:
            return False
        waited = frame.time - presser.since
        # A control that was always there may restart a level, so there must be none.
        page_too = waited >= OWN_DEAL and (
            self._lost is not None or (not board_in_sight and _is_emptied(frame.picture, deal))
        )
        new_since = None if page_too else deal.picture
        target = None if self._lost else presser.stored(frame, self.skin, "level-end", new_since)
        if not target and (screen := self._text.look(frame, deal)):
            if not self._lost and not presser.presses:
                self._check(screen, tiles_went=True)
            target = presser.labelled(frame, screen, Moment.LOST if self._lost else Moment.WON, page_too)
        searched = self._text.readings or not self._text.is_on
        if not target and searched:
            stored = (presser.stored(frame, self.skin, moment, new_since) for moment in ("start", "dialog"))
            target = next(filter(None, stored), None)
        if self._press(target):
            return True
        # A level may be slow to load, or to be dealt.
        overdue = waited >= ASK_AFTER * (3 if board_in_sight or presser.presses else 1)
        if presser.has_given_up or (searched and not target and overdue):
            presser.ask(reasons.PRESS_RETRY if self._lost else reasons.PRESS_NEXT)
        return False

    def over_the_deal(self, found: Detection) -> bool:
        """Press the button of a dialog that hides part of a new board. True if there was one."""
        if not self.are_on or not self._deal or not self._presser.presses or self._presser.has_given_up:
            return False
        if found.reading.sure and found.reading.board.tile_count >= self._deal.reading.board.tile_count:
            return False
        frame = self._observer.grab()
        target = self._presser.stored(frame, self.skin, "start", self._deal.picture)
        if not target and (screen := self._text.read(frame.picture, self._deal)):
            target = self._presser.labelled(frame, screen, Moment.LOST if self._lost else Moment.WON, False)
        return self._press(target)

    def in_level(self, frame: Frame, board: Board, at_dead_end: bool, covered_for: float) -> bool:
        """Call while a level cannot go on. True if a button was just pressed. May raise Defeat."""
        if (deal := self._deal) is None:
            return False
        if board != self._board:
            self._begin(board)
        presser, waited = self._presser, frame.time - self._presser.since
        # A page that only looks like a game, or a game that ignores us, has no dead end.
        proved = (
            board.tile_count < deal.reading.board.tile_count
            or self._clicker.tile_clicks == self._clicks_at_deal
        )
        # With one pair left, a dialog may be the level's end, whose buttons are not ours to press.
        may_press = self.are_on and board.tile_count > 2
        self._may_shuffle = shuffle = at_dead_end and proved and may_press
        if (shuffle and self.see(frame)) or presser.is_resting:
            return False
        target = None
        if may_press:
            page_too = shuffle and waited >= OWN_RESHUFFLE
            target = presser.stored(frame, self.skin, "dialog", None) or presser.stored(
                frame, self.skin, "dead-end", None if page_too else deal.picture
            )
        worth_reading = covered_for >= TOAST or (shuffle and waited >= OWN_RESHUFFLE)
        if not target and worth_reading and (screen := self._text.look(frame, deal)):
            self._check(screen, tiles_went=False, tiles_left=board.tile_count > MISCOUNT)
            if not self._options.levels and covered_for > ANSWER_WAIT and screen.saying("won"):
                raise Ended(Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO)  # or it would wait all night
            if may_press:
                target = presser.labelled(
                    frame, screen, Moment.DEAD_END if shuffle else Moment.COVERED, shuffle
                )
        if self._press(target):
            return True
        searched = self._text.readings or not self._text.is_on
        if shuffle and (presser.has_given_up or (searched and not target and waited >= ASK_AFTER)):
            presser.ask(reasons.PRESS_SHUFFLE)
        return False

    def board_is_back(self, board: Board) -> None:
        """Play goes on. If the person has just had the tiles shuffled, that button is learnt."""
        before = self._board
        if before is None or board == before:
            return
        if board.tile_count == before.tile_count and self._may_shuffle:
            self.see(self._observer.grab())
            recent = [
                each for each in self._clicks.clicks if self._observer.now < each.time + ANSWER_WAIT / 2
            ]
            for click in recent[-1:]:
                self._learn("shuffle", click, ("dead-end",))
        self._begin(None)

    def see(self, frame: Frame) -> bool:
        """Watch for the person's click. True if there has been one, and the game should get time for it."""
        clicked = self._observer.take_click()
        self._clicks.see(frame, clicked)
        if clicked:
            self._presser.since = frame.time
            self._text.reset()
        return clicked is not None

    def _begin(self, board: Board | None) -> None:
        self._board, self._may_shuffle = board, False
        self._presser = Presser(self._observer, self._clicker, self._text, self._tell)
        self._clicks = ClickWatch()
        self._observer.take_click()

    def _press(self, target: Target | None) -> bool:
        return target is not None and self._presser.press(target)

    def _check(self, screen: Screen | None, tiles_went: bool, tiles_left: bool = False) -> None:
        label = screen and (
            screen.defeat(tiles_went) or (screen.offer_of_another_try() if tiles_left else None)
        )
        if label:
            raise Defeat(reasons.defeat(label.text))

    def _learn_way_to(self, deal: Detection, last_deal: Detection) -> None:
        self.see(Frame(deal.picture, self._observer.area, self._observer.area, self._observer.now))
        clicks = list(self._clicks.clicks)
        afters = [*(each.picture for each in clicks[1:]), deal.picture]
        effective = [
            click
            for click, after in zip(clicks, afters, strict=False)
            if changed_share(click.picture, after) > NEW_SCENE / 4
        ]
        for click in effective if len(effective) <= MOST_CLICKS else effective[-1:]:
            if is_new(click.picture, last_deal.picture, click.box):
                moments = ("start",) if self._lost else ("level-end", "start")
                self._learn("retry" if self._lost else "next", click, moments)
            elif not self._lost and click.time > self._presser.asked_at:
                self._learn("new-game", click, ("level-end",))

    def _learn(self, name: str, click: Click, moments: tuple[str, ...]) -> None:
        if self._presser.shows_trap(click.picture, click.box):
            self._tell(Noticed(Text("That button is not learnt: it seems to show a price or an advert.")))
        elif learnt := with_button(
            self.skin or new_skin(self._title, self._taken_names), name, click, moments
        ):
            self.skin = learnt[0]
            self._tell(ButtonLearnt(*learnt))


def _is_emptied(picture: Picture, deal: Detection) -> bool:
    box = deal.reading.grid.box
    return edge_share(box.cut(picture)) < EMPTIED * edge_share(box.cut(deal.picture))
