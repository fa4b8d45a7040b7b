"""Making one move: two quick clicks, watched until the pair has gone; and slow single ones if it has not."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from bot.matcher.board import Cell
from bot.matcher.rules import Move
from bot.player.board_state import TrackedBoard
from bot.player.clicker import SafeClicker
from bot.player.effect import STILL, EffectWatch, MoveResult, Turn
from bot.player.events import Listener, Retried
from bot.player.evidence import may_be_tile
from bot.player.expectation import Expectation
from bot.player.explanation import TOAST
from bot.player.lag import Lag
from bot.player.observer import Observer
from bot.player.pace import LONG_HOLD, Pace
from bot.player.probation import Probation, is_settling
from bot.player.relocation import relocate
from bot.player.rules import LearnedRules, Status
from bot.vision.tracker import Observation

# On probation, after the first click. Some games redraw their tiles up to half a second after a
# click, and lose a press that is held across that.
FIRST_TILE_WATCH = 0.55
WRONG_PAIR_LOCK = 1.0  # a first click makes a wrong pair if a tile was selected, and a game may then be deaf
LONGEST_LOCK = 2.0
DISPLAY_FRAME, LONGEST_DRAWING = 0.035, 0.2
THAW = 3.0  # grey levels
HOVER_FADE = 0.2
# Whatever was selected, and whatever a game does on a second or a wrong click, three clicks on the two
# tiles in turn take a valid pair. A lost one costs two more, as the next may undo the selection.
SINGLE_CLICKS = 5


class MoveExecutor:
    """It owns the pace, and what is known of the game's selection."""

    def __init__(
        self,
        observer: Observer,
        clicker: SafeClicker,
        tracked: TrackedBoard,
        probation: Probation,
        pace: Pace,
        tell: Listener,
    ) -> None:
        self.pace, self.lag = pace, Lag(observer)
        self._observer, self._clicker, self._tracked = observer, clicker, tracked
        self._probation, self._tell = probation, tell
        self._nothing_selected, self._doubts_timing = True, False
        self._work: Callable[[], bool] | None = None
        self._effects = EffectWatch(observer, tracked, self.lag)
        self._waited = 0.0  # for the game's lock, before this move
        self._last_hold = 0.0
        self._last_cell: Cell | None = None
        self._selected_kinds: set[int] | None = set()  # of which a tile may be selected; None for any

    @property
    def may_hurry(self) -> bool:
        """Whether the next pair's two clicks may go together, with no look between them."""
        return self._nothing_selected and self._is_eager

    @property
    def _is_eager(self) -> bool:
        return not self._probation.watches_first_click and self.lag.skips_look(self.pace)

    def doubt_selection(self) -> None:
        """A tile may be selected, so the next move is made click by click."""
        self._nothing_selected, self._selected_kinds = False, None

    def doubt_timing(self) -> None:
        """A pair that seemed to go has come back, so the time that pairs take to go is measured again."""
        self.pace, self._doubts_timing = replace(self.pace, hidden_time=None), True
        self.doubt_selection()

    def rest(self, at_least: float, work: Callable[[], bool] | None) -> None:
        """After a pair, wait until the game will hear the next."""
        self._waited = max(0.0, self._effects.matched_at + self.pace.lock.seconds - self._observer.now)
        # A dialog that the pair brings up is drawn a frame after the pair has gone, and must be seen first.
        drawing = (
            0.0 if self._observer.is_slow else min(2 * self.pace.draw_time + DISPLAY_FRAME, LONGEST_DRAWING)
        )
        unsettled = self._effects.matched_at + drawing - self._observer.now
        if (seconds := max(at_least, self.pace.pause, self._waited, unsettled)) > 0:
            self._observer.wait(seconds, work)

    def take(
        self, seen: Observation, move: Move, rules: LearnedRules, work: Callable[[], bool] | None
    ) -> Turn:
        """`seen` is the last frame. `work` is done while the game is waited for."""
        expected, self._work = Expectation(seen, self._tracked.board, move, rules, self._last_cell), work
        status = rules.status(expected.board[move.a])
        # With no answer, walls are told from lost clicks by trying again. A known tile is no wall.
        wall = status is Status.LIKELY_WALL and expected.board[move.a] in rules.unusual
        patience = SINGLE_CLICKS if status is Status.MATCHED else 1 if wall else 2
        # A held click suits every game, and probation has none to spare.
        doubted = rules.may_be_wall(expected.board[move.a])
        quick = self._nothing_selected and not self._probation.is_on and not doubted
        # A first click can take a pair only if a tile of its kind is selected.
        kinds, earlier = {expected.board[cell] for cell in expected.pair}, self._selected_kinds
        unselected = earlier is not None and earlier.isdisjoint(kinds) and self.pace.shows_selection is True
        self._nothing_selected, self._selected_kinds = False, None
        turn = (
            self._quickly(expected, patience)
            if quick
            else self._singly(expected, move.a, patience, unselected=unselected)
        )
        if turn.result is not MoveResult.UNCLEAR:
            self._selected_kinds = kinds | (earlier or set()) if turn.result is not MoveResult.GONE else set()
        # A tile that loses a stale selection looks like thin ice that breaks.
        cracked = turn.result is MoveResult.CRACKED and bool(expected.coated)
        self._nothing_selected = turn.result is MoveResult.GONE or cracked
        if turn.result is MoveResult.GONE:
            self._probation.pair_gone()
        return turn

    def _quickly(self, expected: Expectation, patience: int) -> Turn:
        seen, (a, b) = expected.before, expected.pair
        gap = min(self._observer.now - self._effects.matched_at, LONGEST_LOCK)
        last_hold = self._last_hold  # a game may count from the press
        self._click(seen, a, self.pace.hold)
        unusual = expected.blank or expected.is_last or bool(expected.coated)
        looks = unusual or not self._is_eager
        selection_time = None
        if looks:
            seen, selection_time = self._await_answer(expected, seen, a)
            if selection_time is None and self.pace.shows_selection:
                return self._retry(expected, patience, gap, clicks_made=1)
        elif (
            self.pace.hold and not self._observer.is_slow
        ):  # after an instant click, the last frame is still new
            seen = self._tracked.look()
        self._click(seen, b, self.pace.hold)
        turn = self._await_effect(expected, hurried=not looks)
        if turn.result is MoveResult.IGNORED:
            answered = selection_time is not None
            if answered and expected.coated and _has_cracked(expected, self._look_without_pointer(), seen, a):
                return Turn(MoveResult.CRACKED, expected.board, answered=True)
            return self._retry(expected, patience, gap, clicks_made=2)
        if turn.result is MoveResult.GONE:
            pace = self.pace.after_link(turn.link_time).after_clean_pair(hurried=not looks)
            pace = replace(pace, lock=pace.lock.after_heard(gap + last_hold, self._waited))
            self.pace = pace.after_selection(selection_time) if looks else pace
        return replace(turn, answered=selection_time is not None or not (looks and self.pace.shows_selection))

    def _retry(self, expected: Expectation, patience: int, gap: float, clicks_made: int) -> Turn:
        a, b = expected.pair
        self._tell(Retried(expected.move))
        seen = self._look_without_pointer()
        if clicks_made == 2 and _has_thawed(expected, seen):
            return Turn(MoveResult.CRACKED, expected.board, answered=True)
        marked = _marked(expected, seen)
        patience = patience if marked or clicks_made == 1 else max(1, patience - 1)
        first, unselected = b if marked == {a} else a, not marked and self.pace.shows_selection is True
        turn = self._singly(expected, first, patience, bool(marked), unselected)
        if turn.result is MoveResult.GONE and not marked and not self.pace.takes_instant_clicks:
            self.pace = self.pace.holding()  # nothing was hurried, so the clicks were too short
        elif turn.result is MoveResult.GONE:
            # Only a mark that outlasts the pointer shows that the first click was heard.
            self.pace = self.pace.after_lost_click(None if a in marked else gap)
        return turn

    def _singly(
        self,
        expected: Expectation,
        cell: Cell,
        patience: int,
        answered: bool = False,
        unselected: bool = False,
    ) -> Turn:
        """Click the two tiles in turn. Any of these clicks may take the pair, so each is given time to.

        It gives up after `patience` clicks if none has been answered. `unselected`: no tile is selected.
        """
        refusals, repeated, both_marked = 0, False, False
        unanswered: list[Cell] = []
        before, wary = self._tracked.look(), self._probation.is_running_out
        for clicks in range(1, SINGLE_CLICKS + 1):
            if covered_too := _is_covered(expected, before, cell):
                before = self._await_uncovering(expected, cell)
            if not expected.stays(before):  # a slow game may have acted on the last click after all
                if (turn := self._await_effect(expected)).result is not MoveResult.IGNORED:
                    return replace(turn, answered=answered)
                before = self._tracked.latest
            if not before.clickable(cell, expected.board[cell]) and not covered_too:
                cell = _other(expected, cell)
            twin = _other(expected, cell)
            self._click(before, cell, max(LONG_HOLD, self.pace.hold), covered_too)
            selects = (unselected and not answered) or (clicks == 1 and self._probation.is_on)
            if selects and self._only_selects(expected, before, cell):
                if wary:
                    self._observer.wait(WRONG_PAIR_LOCK)
                after = self._look_without_pointer() if unselected or wary else self._tracked.latest
            elif (turn := self._await_effect(expected)).result is MoveResult.IGNORED:
                if clicks > 1 and self._probation.is_on and self._has_moved(expected):
                    return Turn(MoveResult.UNCLEAR, expected.board)
                self._probation.check_click(before, self._tracked.latest, expected.board, cell)
                after = self._look_without_pointer()
            else:
                if turn.result is MoveResult.GONE:
                    self.pace = self.pace.after_link(turn.link_time)
                return replace(turn, answered=answered or not self.pace.shows_selection)
            changed = {each for each in expected.pair if after.differs(before, each)}
            twin_was_selected = before.differs(expected.before, twin)
            both_marked |= any(len(_marked(expected, seen)) == 2 for seen in (before, after))
            if cell in changed:
                expected.note_selected(after.cells[cell])
            if answered := answered or bool(changed):
                self._probation.note_answer()
            if (
                clicks > 1
                and twin_was_selected
                and (_has_cracked(expected, after, before, twin) or _has_thawed(expected, after))
            ):
                return Turn(MoveResult.CRACKED, expected.board, answered)
            unanswered = [each for each in unanswered if each != cell] if changed else [*unanswered, cell]
            if answered and unanswered.count(cell) >= (2 if cell in expected.coated else 3):
                return Turn(MoveResult.REFUSED, expected.board, answered, silent=cell)
            # The twin was selected and is so no longer, so the game has seen this very pair.
            refusals += twin_was_selected and not after.differs(expected.before, twin)
            unheard = not answered and clicks >= patience and self.pace.shows_selection is not False
            # Ice takes a pair twice. But a kind that has never matched is not worth so many clicks.
            if unheard or refusals >= (2 if patience == SINGLE_CLICKS else 1):
                break
            # If the twin is still selected and nothing has changed, the click was lost, and is made again.
            unchanged = cell not in changed or not after.differs(expected.before, cell)
            repeated = not repeated and unchanged and after.differs(expected.before, twin)
            cell, before = cell if repeated else twin, after
        if both_marked:
            self._release(expected, after)
        answered |= self.pace.shows_selection is False
        return Turn(MoveResult.REFUSED if answered else MoveResult.IGNORED, expected.board, answered)

    def _await_uncovering(self, expected: Expectation, cell: Cell) -> Observation:
        """A message passes, and must not be clicked. A clock or a line of figures stays."""
        for seen in self._tracked.watch(TOAST):
            if seen.clickable(cell, expected.board[cell]) or not expected.stays(seen):
                break
        return seen

    def _release(self, expected: Expectation, seen: Observation) -> None:
        """A game that has kept both tiles selected would mix them with later pairs."""
        for cell in expected.pair:
            if cell in _marked(expected, seen) and seen.clickable(cell, expected.board[cell]):
                self._click(seen, cell, max(LONG_HOLD, self.pace.hold))
                self._await_answer(expected, seen, cell)
                seen = self._look_without_pointer()

    def _has_moved(self, expected: Expectation) -> bool:
        """A game that is moved or resized has not changed its page."""
        tracked = self._tracked
        if not is_settling(tracked.latest, expected.board):
            return False
        return relocate(self._observer.grab().picture, tracked.reading, tracked.templates) is not None

    def _only_selects(self, expected: Expectation, before: Observation, cell: Cell) -> bool:
        """Whether a first click has left the pair in place. That shows sooner than a pair goes."""
        after, seconds = self._await_answer(expected, before, cell)
        selects = expected.stays(after) and not is_settling(after, expected.board)
        if selects and seconds is not None:
            self.pace = self.pace.after_selection(seconds)
        return selects

    def _click(self, seen: Observation, cell: Cell, hold: float, covered_too: bool = False) -> None:
        self._probation.allow_click()
        self._last_hold, self._last_cell = hold, cell
        self._clicker.click_tile(seen, self._tracked.reading, cell, hold, covered_too=covered_too)
        self._probation.count_click()  # not one that was withheld

    def _look_without_pointer(self) -> Observation:
        """A tile under the pointer may look selected when it is not, or the other way round."""
        self._clicker.withdraw(self._tracked.reading.grid, self._observer.area)
        self._observer.wait(HOVER_FADE + (0.0 if self._observer.is_slow else self.pace.draw_time))
        return self._tracked.look()

    def _await_answer(
        self, expected: Expectation, before: Observation, cell: Cell
    ) -> tuple[Observation, float | None]:
        """The last frame, and how long the click took to show, if it did.

        Waiting also keeps the pointer in place, for games that ask where it is a frame later.
        """
        observer, seconds = self._observer, None
        observer.wait(0)
        start = observer.now
        for seen in self._tracked.watch(self.pace.selection_wait):
            if seen.differs(before, cell):
                seconds = observer.now - start
                break
        if self._probation.watches_first_click:
            *_, seen = (
                self._tracked.watch(start + FIRST_TILE_WATCH - observer.now)
                if self._probation.is_on
                else (seen,)
            )
            if is_settling(seen, expected.board) and self._probation.is_on:
                *_, seen = self._tracked.watch(STILL)
            self._probation.check_click(before, seen, expected.board, cell)
        if seconds is not None:
            expected.note_selected(seen.cells[cell])
            self._probation.note_answer()
        return seen, seconds

    def _await_effect(self, expected: Expectation, hurried: bool = False) -> Turn:
        self._effects.trusts_lingering = not (self._probation.is_on or self._doubts_timing)
        turn, self.pace = self._effects.watch(expected, self.pace, self._work, hurried)
        return turn


def _other(expected: Expectation, cell: Cell) -> Cell:
    return expected.move.b if cell == expected.move.a else expected.move.a


def _marked(expected: Expectation, seen: Observation) -> set[Cell]:
    return {cell for cell in expected.pair if seen.differs(expected.before, cell)}


def _is_covered(expected: Expectation, seen: Observation, cell: Cell) -> bool:
    """A tile that has been hidden all along is not the selected one, if its twin now is."""
    kind = expected.board[cell]
    if any(each.clickable(cell, kind) for each in (expected.before, seen)):
        return False
    is_there = may_be_tile(seen, cell) or seen.through([cell]).matches(cell, kind)
    return is_there and _other(expected, cell) in _marked(expected, seen)


def _has_thawed(expected: Expectation, seen: Observation) -> bool:
    """Whether a tile of the pair is nearer its template than it was, and neither is further, as if selected.

    Thin ice changes a tile too little to be known for a coat beforehand.
    """
    gains = {cell: expected.before.cells[cell].distance - seen.cells[cell].distance for cell in expected.pair}
    thawed = any(gain > THAW for cell, gain in gains.items() if cell != expected.hovered)
    return thawed and min(gains.values()) > -THAW


def _has_cracked(expected: Expectation, seen: Observation, selected: Observation, first: Cell) -> bool:
    """Whether the game has let go of the tile that was clicked first, and a coat has changed."""
    return seen.differs(selected, first) and any(seen.differs(expected.before, c) for c in expected.coated)
