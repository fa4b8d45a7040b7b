"""While nothing can be clicked: seek the board, try the game's buttons, say why, and in the end give up."""

from __future__ import annotations

import math

from bot.language import Text
from bot.language.problem import code_of
from bot.player import reasons
from bot.player.between import Between
from bot.player.core.ending import Ending
from bot.player.core.limits import USER_WAIT
from bot.player.core.pilot import SLOWEST_LOOK, SPARKS, Pilot
from bot.player.deal import CUT_OFF, is_cut_off
from bot.player.observer import Observer
from bot.player.result import Ended, Outcome
from bot.vision.reading import Detection

# Seconds.
RESHUFFLE_WAIT = 5.0
BUSY = 25.0  # after a pair, for which a game may swallow clicks
LONGEST_PAUSE = 600.0  # behind another window


class Standby:
    def __init__(self, observer: Observer, pilot: Pilot, ending: Ending, between: Between) -> None:
        self._observer, self._pilot, self._ending, self._between = observer, pilot, ending, between
        self._follower, self._patience = pilot.follower, pilot.patience
        self.is_on = False
        self._stepped_at = self._helped_at = -math.inf  # by a press, or by the window's coming back

    def end(self) -> bool:
        """Play goes on. True if learning what the person pressed meanwhile has taken time."""
        return self._between.board_is_back(self._follower.board)

    def step(self) -> None:
        follower, pilot, between, now = self._follower, self._pilot, self._between, self._observer.now
        self.is_on = pilot.idle_for >= SLOWEST_LOOK
        if not (self.is_on and follower.is_whole) or now < self._stepped_at + SLOWEST_LOOK:
            return
        if self._stepped_at <= max(pilot.acted_at, self._helped_at):
            pilot.withdraw()
        self._stepped_at, waited = now, min(pilot.idle_for, now - self._helped_at)
        is_dead_end = pilot.has_no_move and not (self._ending.is_near and follower.board.tile_count <= 2)
        if not follower.is_visible(follower.belief.missing):  # the user may be reading the terminal
            pilot.say(reasons.OTHER_WINDOW)
            if pilot.idle_for > max(self._patience.wait, LONGEST_PAUSE * (follower.board.tile_count > 2)):
                raise self._out_of_sight()
            self._helped_at, self._patience.withheld_at = now, math.inf
        elif (
            follower.seek(min(waited, follower.lost_for), may_read=not self._ending.has_ended)
            or follower.belief.leads
        ):
            pass
        elif between.in_level(follower.frame, follower.board, is_dead_end, min(waited, follower.lost_for)):
            self._helped_at = self._observer.now
        elif (
            code_of(self._patience.complaint) == "clicks-ignored"
            and pilot.last
            and now < pilot.last.last.time + BUSY
        ):
            # It may be waiting for its server, and its silence has taught nothing.
            pilot.say(reasons.NO_ANSWER)
            follower.rules = pilot.rules_when_heard
        elif waited < self._limit(is_dead_end) or between.navigator.is_at_an_advert:
            if (is_dead_end or min(waited, follower.lost_for) >= SPARKS) and not self._ending.is_near:
                pilot.say(reasons.NO_PAIR if is_dead_end else reasons.COVERED_FOR_NOW)
        else:
            self._look_again(is_dead_end)

    def _limit(self, is_dead_end: bool) -> float:
        is_hidden = self._follower.lost_for or reasons.has_unknown(self._follower.board)
        if self._patience.complaint:
            return 0.0
        if is_dead_end:
            return math.inf if self._between.may_yet_shuffle else USER_WAIT if is_hidden else RESHUFFLE_WAIT
        return self._patience.wait if is_hidden else USER_WAIT

    def _look_again(self, is_dead_end: bool) -> None:
        """Before giving up, read the window afresh and retry whatever was only guessed."""
        follower, patience, board, rules = (
            self._follower,
            self._patience,
            self._follower.board,
            self._follower.rules,
        )
        reason: Text = reasons.COVERED if follower.lost_for else reasons.UNREADABLE
        reason = patience.complaint or (
            reasons.dead_end(board, rules, patience.ignored > 0) if is_dead_end else reason
        )
        is_ignored = code_of(reason) == "clicks-ignored"
        if not patience.looked_again and board.tile_count:
            follower.rules, self._pilot.flights = rules.without_guesses(), []
            patience.start_again()
            self._pilot.strategy.forget()
            may_retry = is_ignored or (follower.rules != rules and code_of(reason) != "covered")
            if follower.seek(math.inf, may_read=not self._ending.has_ended) or may_retry:
                self._helped_at = self._observer.now - USER_WAIT + RESHUFFLE_WAIT / 2
                return
        is_gone = len(follower.belief.missing) == board.tile_count or (
            self._ending.is_near and self._ending.is_written_on
        )
        if is_gone and not (is_dead_end and follower.live):
            raise self._out_of_sight()
        is_cut = not is_ignored and is_cut_off(Detection(follower.frame.picture, follower.reading))
        raise Ended(Outcome.STUCK, CUT_OFF if is_cut else reason)

    def _out_of_sight(self) -> Ended:
        return Ended(
            Outcome.LOST_GAME, reasons.NOT_SEEN_TO_GO if self._ending.is_near else reasons.OUT_OF_SIGHT
        )
