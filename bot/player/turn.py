"""Taking one pair: two quick clicks, and slow single ones if those did not do it."""

from __future__ import annotations

from itertools import cycle, islice

from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.player.effect import Effect, Expectation, Fate
from bot.player.events import Listener, Retried
from bot.player.eyes import Eyes
from bot.player.hand import Hand
from bot.player.knowledge import Knowledge
from bot.player.pace import LONG_HOLD, Pace
from bot.vision.tracking.sight import Sight

HOVER_FADE = 0.2
# Whatever was selected, and whatever a game does on a second or a wrong click, three clicks on the two
# tiles in turn take a valid pair. The fourth allows for one being lost.
SINGLE_CLICKS = 4


class Turns:
    def __init__(self, eyes: Eyes, hand: Hand, pace: Pace, tell: Listener) -> None:
        self.pace = pace
        self.selection_known = True  # that nothing is selected
        self.answered = False  # whether the clicks of the last turn left any mark on the game
        self._eyes = eyes
        self._hand = hand
        self._tell = tell

    def take(self, sight: Sight, board: Board, move: Move, knowledge: Knowledge) -> Effect:
        """`sight` is the last frame. STAYED means that the game refuses the pair."""
        quick, self.selection_known, self.answered = self.selection_known, False, False
        if not quick:
            effect = self._singly(Expectation(sight, board, move, knowledge), move.a, move.b)
        else:
            self._hand.click_tile(sight, board, move.a, self.pace.hold)
            expected = Expectation(sight, board, move, knowledge)  # worked out while the game draws
            effect = self._finish_quickly(expected)
            if effect.fate is Fate.STAYED:
                effect = self._retry(expected)
        self.selection_known = effect.fate is Fate.GONE
        self.answered |= effect.fate is not Fate.STAYED or self.pace.shows_selection is False
        return effect

    def _finish_quickly(self, expected: Expectation) -> Effect:
        before, board, move = expected.before, expected.board, expected.move
        sight, selection_time = self._await_selection(before, move.a)
        if selection_time is None and self.pace.shows_selection:
            self.pace = self.pace.slower()
            self._tell(Retried(move))
            self._hand.click_tile(sight, board, move.a, self.pace.hold)
            sight, selection_time = self._await_selection(before, move.a)
        self.answered = selection_time is not None
        expected.selected = None if selection_time is None else sight.cells[move.a]
        self._hand.click_tile(sight, board, move.b, self.pace.hold)
        effect = expected.watch(self._eyes, self.pace.link_wait)
        if effect.fate is Fate.GONE:
            self.pace = self.pace.after_pair(effect.link_time, selection_time)
        return effect

    def _await_selection(self, before: Sight, cell: Cell) -> tuple[Sight, float | None]:
        """Waiting also keeps the pointer in place for games that ask where it is a frame later."""
        start = self._eyes.now
        for sight in self._eyes.watch(self.pace.selection_wait):
            if sight.differs(before, cell):
                return sight, self._eyes.now - start
        return sight, None

    def _retry(self, expected: Expectation) -> Effect:
        a, b = expected.move.a, expected.move.b
        self._tell(Retried(expected.move))
        self._hand.withdraw()
        self._eyes.wait(HOVER_FADE)
        sight = self._eyes.look()
        marked = {cell for cell in (a, b) if sight.differs(expected.before, cell)}
        self.answered |= bool(marked)
        first_pair = self.pace.link_time is None
        effect = self._singly(expected, *((b, a) if marked == {a} else (a, b)))
        if effect.fate is Fate.GONE and not first_pair:
            self.pace = self.pace.slower()
        elif effect.fate is Fate.GONE and not marked:  # nothing was hurried, so the clicks were too short
            self.pace = self.pace.holding()
        return effect

    def _singly(self, expected: Expectation, first: Cell, second: Cell) -> Effect:
        """Any of these clicks may be the one that takes the pair, so each is given time to."""
        for cell in islice(cycle((first, second)), SINGLE_CLICKS):
            before = self._eyes.look()
            if not expected.stays(before):  # a slow game has acted on the last click after all
                return expected.watch(self._eyes, 0.0)
            if not before.exposes(cell, expected.board[cell]):  # a selected blank face is past knowing
                cell = second if cell == first else first
            self._hand.click_tile(before, expected.board, cell, max(LONG_HOLD, self.pace.hold))
            effect = expected.watch(self._eyes, self.pace.link_wait)
            if effect.fate is Fate.GONE:
                self.pace = self.pace.timed(effect.link_time + LONG_HOLD)
            if effect.fate is not Fate.STAYED:
                break
            self.answered |= self._eyes.look().differs(before, cell)
        return effect
