"""Keeping the board and the rules up to date while the person plays."""

from __future__ import annotations

from collections import Counter

from bot.matcher.board import Cell
from bot.matcher.rules import Move
from bot.player.board_state import SPARKS, TrackedBoard
from bot.player.evidence import MISCOUNT, contradicts, counts, dimmed, hidden, rearranged
from bot.player.expectation import LATE_SHIFT, SECOND_SHIFT
from bot.player.explanation import STEADY_SAME_TILES, TOAST, Explanation
from bot.player.hints.position import MadeMove, Position
from bot.player.observer import Observer
from bot.player.obstacles import of_unusual_size
from bot.player.recovery import FIRST_SEARCH, LAST_SEARCH
from bot.player.rules import LearnedRules, Status
from bot.vision.tracker import Observation

ANSWER_WAIT = 1.5  # a pair that is still there so long after its second click has not been taken
REFUSALS = 2  # one try may have been lost, as games ignore clicks while a link shows


class Follower:
    """It owns the learnt rules. `look` is True whenever they or the board have changed."""

    _position: Position
    _judged: Observation | None
    _change: MadeMove | Explanation | None  # what the frames have shown since `_change_at`
    _change_at: float
    _lost_at: float | None  # since when the frames have disagreed with the board
    _search_at: float

    def __init__(self, observer: Observer, tracked: TrackedBoard, rules: LearnedRules) -> None:
        self.tracked = tracked
        self.rules = self._suspecting(rules)
        self.last_move: MadeMove | None = None  # tiles may yet slide, or its pair come back
        self.pairs = 0
        self._observer, self._given = observer, rules
        self._clicked: tuple[Cell, ...] = ()
        self._clicked_at = 0.0
        self._refusals: Counter[object] = Counter()
        self._made_at = self._slide_wait = 0.0  # when the last move first showed; how late tiles have slid
        self._start_from_here()

    @property
    def is_over(self) -> bool:
        """A game may end its scene before the last pair is seen to go, and with stones on the board."""
        if not self.rules.without_guesses().live_tiles(self.tracked.board):
            return True
        lost = self._lost_at is not None and self._observer.now > self._lost_at + FIRST_SEARCH
        return lost and self.sure_tiles <= 2 and self.tracked.scene_changed(self.tracked.latest)

    @property
    def sure_tiles(self) -> int:
        """How many tiles are left, not counting those that may be stones."""
        return len(self.rules.suspecting(self.tracked.unlike).live_tiles(self.tracked.board))

    @property
    def is_lost(self) -> bool:
        """Whether the board has made no sense for longer than the effects of a pair last."""
        return self._lost_at is not None and self._observer.now > self._lost_at + SPARKS

    def stands(self, move: Move) -> bool:
        """Whether the last frame still has the move to make. One of its tiles may be selected."""
        seen, board = self.tracked.latest, self.tracked.board
        unseen = [cell for cell in (move.a, move.b) if not seen.present(cell, board[cell])]
        if contradicts(seen, board) or dimmed(seen, board) or len(unseen) == 2:
            return False
        return not unseen or self.tracked.is_visible(unseen)

    def note_click(self, cell: Cell) -> None:
        self._clicked, self._clicked_at = (*self._clicked[-1:], cell), self._observer.now

    def look(self, hint: Move | None) -> bool:
        seen, now = self.tracked.look(), self._observer.now
        if seen is not self._judged:
            self._judged, change = seen, self._interpret(seen)
            if change != self._change:
                self._change, self._change_at = change, now
        if (change := self._change) and now >= self._change_at + self._steady(change) and self._take(change):
            self._start_from_here()
            return True
        if self._lost_at is not None and now >= self._search_at and self._search(now - self._lost_at):
            self.last_move = None
            self._start_from_here()
            return True
        return hint is not None and self._is_refused(hint)

    def forget_guesses(self) -> bool:
        """False if there were none."""
        before, self.rules = self.rules, self.rules.without_guesses()
        self._position = Position(self.tracked, self.rules)
        return self.rules != before

    def _suspecting(self, rules: LearnedRules) -> LearnedRules:
        """Kinds that look like stones are not hinted while there is another way."""
        board = self.tracked.board
        return rules.suspecting(
            k for k in of_unusual_size(board, self.tracked.unlike) if counts(board)[k] > 1
        )

    def _start_from_here(self) -> None:
        self.tracked.mark_obstacles(self.rules.fixed_walls, self.rules.kinds(Status.FACE_DOWN))
        self.tracked.before_move(self.tracked.latest)
        self._position = Position(self.tracked, self.rules)
        self._judged = self._change = self._lost_at = None
        self._change_at = self._search_at = self._observer.now

    def _interpret(self, seen: Observation) -> MadeMove | Explanation | None:
        board, last = self.tracked.board, self.last_move
        contradicted = contradicts(seen, board)
        if not contradicted and len(hidden(seen, board)) < 2 and not dimmed(seen, board):
            self._lost_at = None
            return None
        if self._lost_at is None:
            self._lost_at = self._observer.now
            self._search_at = self._lost_at + FIRST_SEARCH
        if made := self._position.move_shown(seen, self._clicked):
            return made
        if last and contradicted:
            if rearranged(seen, last.start.board) == last.start.board:
                return Explanation(last.start.board, STEADY_SAME_TILES)
            again = last.start.move_shown(seen, (last.move.a, last.move.b))
            if again and again.board != board:
                return again
        explanation = self.tracked.explain(seen)
        if explanation and explanation.board == board and not (explanation.tinted or explanation.overlaid):
            self._lost_at = None
            return None
        return explanation

    def _steady(self, change: MadeMove | Explanation) -> float:
        """Where tiles slide late and by no known rule, a hint for the board before that would only flash."""
        if isinstance(change, MadeMove) and not change.slid and not change.start.rules.trusted:
            return max(change.steady, self._slide_wait)
        return change.steady

    def _take(self, change: MadeMove | Explanation) -> bool:
        tracked, last, before = self.tracked, self.last_move, self.tracked.board
        gone = [cell for cell, kind in before.items() if kind > 0 and change.board[cell] != kind]
        if gone and not tracked.is_visible(gone):
            return False
        if isinstance(change, MadeMove):
            start = change.start
            self.rules = start.rules.after_pair(start.board, change.move, change.board)
            if start is self._position:
                self.pairs, self._made_at = self.pairs + 1, self._change_at
            else:
                self._slide_wait = min(LATE_SHIFT, self._change_at - self._made_at + SECOND_SHIFT)
            self.last_move, self._clicked = change, ()
            tracked.after_move(change.board)
            return True
        tracked.adopt(change)
        self.last_move = None
        if last and change.board == last.start.board:
            self.rules, self.pairs = last.start.rules, self.pairs - 1
        elif (counts(change.board) - counts(before)).total() > MISCOUNT:  # a new deal
            self.rules = self._suspecting(self._given)
        elif change.board != before:
            self.rules = self.rules.relocated()
            self.pairs += max(0, before.tile_count - change.board.tile_count) // 2
        return True

    def _search(self, lost_for: float) -> bool:
        """The board may have moved, or been dealt again with other tiles."""
        observer, tracked, before = self._observer, self.tracked, self.tracked.board
        self._search_at = observer.now + min(max(FIRST_SEARCH, lost_for / 2), LAST_SEARCH)
        if (self._change and lost_for < TOAST) or not tracked.is_visible(hidden(tracked.latest, before)):
            return False
        picture = observer.grab().picture
        if tracked.find_moved(picture) or tracked.widen(picture, before.tile_count):
            self.rules = self.rules.relocated()
            return True
        if lost_for < SPARKS or not tracked.read_afresh(picture, last_resort=lost_for > TOAST):
            return False
        is_new = tracked.board.tile_count > before.tile_count + MISCOUNT
        self.rules = self._suspecting(self._given if is_new else self.rules.reread(tracked.numbers))
        return True

    def _is_refused(self, hint: Move) -> bool:
        """Whether the game has kept a hinted pair that rests on a guess, though the person clicked it."""
        seen, board, rules = self.tracked.latest, self.tracked.board, self.rules
        if {*self._clicked} != {hint.a, hint.b} or self._observer.now < self._clicked_at + ANSWER_WAIT:
            return False
        self._clicked, kinds = (), frozenset((board[hint.a], board[hint.b]))
        sides = rules.untried_sides(board, hint)
        proven = not sides and len(kinds) == 1 and rules.status(board[hint.a]) is Status.MATCHED
        if proven or contradicts(seen, board) or not self.stands(hint):
            return False
        self._refusals[sides or kinds] += 1
        if self._refusals[sides or kinds] < REFUSALS:
            return False
        self.rules = rules.after_refusal(board, hint)
        self._start_from_here()
        return True
