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
from bot.vision.tracker import Observation

HOVER_FADE = 0.2
# Whatever was selected, and whatever a game does on a second or a wrong click, three clicks on the two
# tiles in turn take a valid pair. A lost one costs two more, as the next may undo the selection.
SINGLE_CLICKS = 5


class Turns:
    def __init__(self, eyes: Eyes, hand: Hand, pace: Pace, tell: Listener) -> None:
        self.pace = pace
        self.selection_known = True  # that nothing is selected
        self.answered = False  # whether the clicks of the last turn left any mark on the game
        self._eyes = eyes
        self._hand = hand
        self._tell = tell

    def take(self, sight: Observation, board: Board, move: Move, knowledge: Knowledge) -> Effect:
        """`sight` is the last frame. STAYED means that the game refuses the pair."""
        quick, self.selection_known, self.answered = self.selection_known, False, False
        expected = Expectation(sight, board, move, knowledge)
        effect = self._quickly(expected) if quick else self._singly(expected, move.a, move.b)
        if quick and effect.fate is Fate.STAYED:
            effect = self._retry(expected)
        self.selection_known = effect.fate is Fate.GONE
        self.answered |= effect.fate is not Fate.STAYED or self.pace.shows_selection is False
        return effect

    def _quickly(self, expected: Expectation) -> Effect:
        sight, board, move = expected.before, expected.board, expected.move
        self._hand.click_tile(sight, board, move.a, self.pace.hold)
        looked, selection_time = expected.blank or not self.pace.eager, None
        if looked:
            sight, selection_time = self._see_selected(expected)
        elif self.pace.hold:  # after an instant click, the last sight is still new
            sight = self._eyes.look()
        self._hand.click_tile(sight, board, move.b, self.pace.hold)
        effect = expected.watch(self._eyes, self.pace)
        if effect.fate is Fate.GONE:
            pace = self.pace.after_link(effect.link_time).after_clean_pair()
            self.pace = pace.after_selection(selection_time) if looked else pace
        return effect

    def _see_selected(self, expected: Expectation) -> tuple[Observation, float | None]:
        """The last frame, and how long the first click took to show. One that was lost is made again."""
        cell = expected.move.a
        sight, seconds = self._await_selection(expected.before, cell)
        if seconds is None and self.pace.shows_selection:
            self.pace = self.pace.slower()
            self._tell(Retried(expected.move))
            self._hand.click_tile(sight, expected.board, cell, self.pace.hold)
            sight, seconds = self._await_selection(expected.before, cell)
        if seconds is not None:
            self.answered, expected.selected = True, sight.cells[cell]
        return sight, seconds

    def _await_selection(self, before: Observation, cell: Cell) -> tuple[Observation, float | None]:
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
        first_pair = not self.pace.link_times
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
                return expected.watch(self._eyes, self.pace)
            if not before.clickable(cell, expected.board[cell]):  # a selected tile may be past knowing
                cell = second if cell == first else first
            self._hand.click_tile(before, expected.board, cell, max(LONG_HOLD, self.pace.hold))
            effect = expected.watch(self._eyes, self.pace)
            if effect.fate is Fate.GONE:
                self.pace = self.pace.after_link(effect.link_time + LONG_HOLD)
            if effect.fate is not Fate.STAYED:
                break
            self.answered |= self._eyes.look().differs(before, cell)
        return effect
