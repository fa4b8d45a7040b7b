"""Playing one level: look, believe, click, wait. `Level.play` is the only loop."""

from __future__ import annotations

from dataclasses import replace

from bot.player.between import Between
from bot.player.core.belief import Lead
from bot.player.core.causes import MISCOUNT, TURNED
from bot.player.core.ending import Ending
from bot.player.core.pilot import Pilot
from bot.player.core.standby import Standby
from bot.player.events import BoardChanged, Listener, PairGone
from bot.player.observer import Observer


class Level:
    """Any step may end the game by raising Ended."""

    def __init__(self, observer: Observer, pilot: Pilot, between: Between, tell: Listener) -> None:
        self._observer, self._pilot, self._between, self._tell = observer, pilot, between, tell
        self.follower = follower = pilot.follower
        self.ending = Ending(
            follower, lambda went: between.announces_win(follower.frame, went, not follower.live)
        )
        self._standby = Standby(observer, pilot, self.ending, between)
        self._view, self._told = follower.view, follower.reading  # as the pilot and the listeners know them

    def play(self) -> None:
        """Returns once the level is won."""
        follower, pilot, ending, standby = self.follower, self._pilot, self.ending, self._standby
        while True:
            follower.look(everywhere=standby.is_on or ending.needs_whole)
            while lead := follower.weigh(pilot.clicked()):
                self._believe(lead)
            if ending.is_won(*pilot.last_pair()):
                return self._finish()
            self._catch_up()
            if pilot.steer() or pilot.launch(standby.end):
                standby.is_on = False
            else:
                standby.step()
                self._catch_up()
            self._observer.wait(pilot.next_look(), pilot.strategy.background_work)

    def _believe(self, lead: Lead) -> None:
        for move, board in lead.hypothesis.steps:
            self._pilot.land(move, lead, slid=board != self._told.board.without(move.a, move.b))
            self._told = replace(self._told, board=board)
            self._between.pair_gone()
            self._tell(PairGone(move, board))
        if lead.hypothesis.cause is TURNED:  # which is routine, and no news
            self._told = self.follower.reading
        self._pilot.note_change(lead.hypothesis.cause, expected=self._told.board)

    def _catch_up(self) -> None:
        """Go on from another view or another board, and tell of it."""
        follower, board = self.follower, self._told.board
        if follower.view is not self._view:
            self._view, is_same = follower.view, follower.board == board and follower.view.numbers is None
            self._pilot.note_view(is_same, is_new=follower.board.tile_count > board.tile_count + MISCOUNT)
        if follower.reading != self._told:
            self._told = follower.reading
            self._tell(BoardChanged(self._told))

    def _finish(self) -> None:
        for flight in self._pilot.flights[:1]:
            self.follower.take(flight.move)
            self._tell(PairGone(flight.move, self.follower.board))
