"""Playing one level: a state machine. `TRANSITIONS` lists every way from one state to the next."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto

from bot.devices.protocol import Withheld
from bot.language import Text
from bot.matcher.board import EMPTY, Board, Cell
from bot.matcher.rules import Move
from bot.player import reasons
from bot.player.between import Between
from bot.player.board_state import SPARKS, TrackedBoard
from bot.player.burst import Bursts
from bot.player.clicker import SafeClicker
from bot.player.completion import Completion, Verdict
from bot.player.deal import CUT_OFF, is_cut_off
from bot.player.effect import MoveResult, Turn
from bot.player.events import BoardChanged, Listener, MoveChosen, Noticed, PairGone, Planned
from bot.player.evidence import MISCOUNT, contradicts, counts, dimmed, hidden, lone_hidden
from bot.player.execute import MoveExecutor
from bot.player.explanation import Explanation
from bot.player.guard import Guard
from bot.player.in_view import first_in_view
from bot.player.observer import Observer
from bot.player.obstacles import likely_walls, same_icon, turned
from bot.player.options import Options
from bot.player.pace import Pace
from bot.player.probation import Probation
from bot.player.recovery import Finding, Recovery
from bot.player.result import Ended, Outcome, Stuck
from bot.player.rules import LearnedRules, Status
from bot.player.strategy import Strategy
from bot.vision.reading import Detection
from bot.vision.tracker import Observation

USER_WAIT = 25.0  # for someone to close a dialog or give the mouse back
FRESH_TEMPLATES = 3  # recoveries in a row, after which the board is read anew
BUSY = 25.0  # seconds after a pair, for which a game may swallow clicks
ROCKET_FLIGHT = 1.0
CALM = 0.25  # seconds with no change, after which a pair's effects are over
FADING = 0.75  # a pair that the game is taking itself looks altered, and is gone by then


class State(Enum):
    CHOOSE = auto()  # plan, and pick the moves that keep to the plan
    MOVE = auto()  # make the first of them that is in sight
    RECOVER = auto()  # the screen disagrees with the board: wait until it makes sense
    DEAD_END = auto()  # no move is left: wait for a reshuffle, or try what only a guess forbids
    SECOND_LOOK = auto()  # play is stuck: read the window afresh and forget every guess, or else give up
    CONFIRM = auto()  # no tile is left by our count: look for evidence of a win
    CLEARED = auto()


TRANSITIONS = {
    State.CHOOSE: {State.MOVE, State.DEAD_END, State.CONFIRM},
    State.MOVE: {State.CHOOSE, State.RECOVER, State.CONFIRM, State.SECOND_LOOK},
    State.RECOVER: {State.CHOOSE, State.RECOVER, State.CONFIRM, State.SECOND_LOOK},
    State.DEAD_END: {State.CHOOSE, State.MOVE, State.RECOVER, State.CONFIRM, State.SECOND_LOOK},
    State.SECOND_LOOK: {State.CHOOSE},
    State.CONFIRM: {State.CHOOSE, State.DEAD_END, State.CLEARED},
}


class Level:
    """It owns the learnt rules and the count of pairs. Any state may end the game by raising Ended."""

    def __init__(
        self,
        observer: Observer,
        clicker: SafeClicker,
        probation: Probation,
        deal: Detection,
        rules: LearnedRules,
        pace: Pace,
        between: Between,
        options: Options,
        tell: Listener,
    ) -> None:
        self.rules, self.pairs, self.state = rules, 0, State.CHOOSE
        self._between = between
        self._observer, self._options, self._probation, self._tell = observer, options, probation, tell
        patience = USER_WAIT if options.levels else math.inf
        self.tracked = tracked = TrackedBoard(observer, deal, options.skin)
        self.executor = MoveExecutor(observer, clicker, tracked, probation, pace, tell)
        self._bursts = Bursts(observer, clicker, tracked, self.executor, tell)
        self._strategy = Strategy(observer, lambda kind, other: tracked.templates.similarity(kind, other))
        self._completion = Completion(observer, tracked, USER_WAIT, between.announces_win, tell)
        self._recovery = Recovery(observer, clicker, tracked, between, patience, self._completion, tell)
        self._guard = Guard(observer, tracked.dealt, patience)
        self._choices: list[Move] = []  # for MOVE
        self._stuck_because = ""  # for SECOND_LOOK
        self._told = tracked.reading  # the board as listeners know it
        self._warned = False
        self._pair_gone_at = -math.inf
        self._still, self._still_since = tracked.latest, 0.0  # the last frame that brought a change, and when
        self._last_kind = EMPTY  # of the pair that has just gone
        self._dealt_at = {kind: cells[0] for kind, cells in tracked.board.kinds().items()}
        self._suspect(rules)
        self._rules_when_heard = self.rules  # as of the last pair that went

    @property
    def obstacles(self) -> dict[Cell, str]:
        """Those that have been learnt, each by a cell of the deal."""
        left = self.tracked.board.kinds().keys() | self.rules.fixed_walls
        return {
            self._dealt_at[kind]: name
            for kind, name in self.rules.obstacles.items()
            if kind in self._dealt_at and (kind in left or kind not in self.rules.taken_for_walls)
        }

    def play(self) -> None:
        """Returns once the level is cleared."""
        steps: dict[State, Callable[[], State]] = {
            State.CHOOSE: self._choose,
            State.MOVE: self._move,
            State.RECOVER: self._recover,
            State.DEAD_END: self._dead_end,
            State.SECOND_LOOK: self._second_look,
            State.CONFIRM: self._confirm,
        }
        while self.state is not State.CLEARED:
            try:
                following = steps[self.state]()
            except Stuck as stuck:
                following, self._stuck_because = State.SECOND_LOOK, stuck.reason
            assert following in TRANSITIONS[self.state], (self.state, following)
            self.state = following

    def _choose(self) -> State:
        self._note_turned(self.tracked.latest)
        board, strategy = self.tracked.board, self._strategy
        self.rules = replace(self.rules, coated=self.tracked.coated)
        if self._options.dry_run:
            self._tell(Planned(strategy.plan(board, self.rules)))
            raise Ended(Outcome.DRY_RUN, Text("This was a dry run, so nothing was clicked."))
        if not self.rules.live_tiles(board):
            return State.CONFIRM if self.pairs and not self._guard.has_failed else State.DEAD_END
        tests = self._guard.worth_trying(strategy.tests(board, self.rules))
        if not tests and not self._probation.is_on and (timed := self.tracked.ticking):
            tests = self._guard.worth_trying(strategy.towards(board, self.rules, timed))
        self._choices = tests or strategy.choices(board, self.rules, surest=self._probation.is_on)
        if self._probation.is_running_out:
            inside = [move for move in self._choices if not self.rules.untried_sides(board, move)]
            self._choices = inside or self._choices
        elif not self._probation.is_on and len(self.rules.shifts) == 1:
            # Blanks are the hardest tiles to find again, so they are not left for last.
            self._choices.sort(key=lambda move: board[move.a] not in self.tracked.templates.blank_kinds)
        if self._choices and strategy.hopeless(self.rules) and not self._warned:
            self._warned = True
            self._tell(Noticed(Text("No order of play can win from here. Taking as many pairs as can be.")))
        return State.MOVE if self._choices else State.DEAD_END

    def _move(self) -> State:
        tracked, board = self.tracked, self.tracked.board
        if self.pairs:
            self.executor.rest(self._options.pace, self._strategy.background_work)
        start = self._observer.now
        for seen in tracked.watch(SPARKS, from_last_look=True):
            if self._completion.may_have_ended(seen, self.rules):
                return State.CONFIRM
            if contradicts(seen, board):
                return self._resume(Finding.IN_PLACE) if self._note_turned(seen) else State.RECOVER
            # The last pairs wait until every tile is accounted for, since the game may have taken the others.
            unseen = len(hidden(seen, board))
            if unseen > 1 and len(self.rules.live_tiles(board)) - unseen <= MISCOUNT:
                continue
            if move := first_in_view(self._choices, seen, tracked, self._observer.now >= start + FADING):
                if self.rules.may_be_wall(board[move.a]) and self._sparks_fly(seen):
                    continue  # they would pass for its answer
                return self._resume(Finding.IN_PLACE) if tracked.before_move(seen) else self._take(seen, move)
        # If the one tile that is out of sight is selected, a click on its twin takes the pair.
        lone = None if dimmed(seen, board) else lone_hidden(seen, board)
        for move in self._choices:
            if {cell for cell in (move.a, move.b) if not seen.clickable(cell, board[cell])} == {lone}:
                self.executor.doubt_selection()
                return self._take(seen, move)
        return State.RECOVER

    def _sparks_fly(self, seen: Observation) -> bool:
        now = self._observer.now
        if any(seen.differs(self._still, cell) for cell in seen.cells if cell in self._still.cells):
            self._still, self._still_since = seen, now
        return now < min(self._still_since + CALM, self._pair_gone_at + SPARKS - CALM)

    def _note_turned(self, seen: Observation) -> bool:
        """Take in the tiles that have turned face up or lost a coat. False if something else has happened."""
        tracked, board = self.tracked, self.tracked.board
        news = turned(seen, board, self.rules.kinds(Status.MATCHED), self.rules.kinds(Status.WALL))
        if not news or dimmed(seen, board):
            return False
        backs = {
            board[c]
            for c, kind in news.items()
            if board[c] > 0 and not same_icon(seen.templates, board[c], kind)
        }
        # A neighbour that slides in looks the same, but it is missing from its own place.
        sliding = any(board[cell] not in backs and cell not in news for cell in hidden(seen, board))
        if sliding and backs - self.rules.kinds(Status.FACE_DOWN, Status.UNLIKE):
            return False
        tracked.adopt(Explanation(board.changed(news), 0))
        self._learn(self.rules.after_turning(backs, news))
        self._told = tracked.reading  # which is routine, and no news
        return True

    def _take(self, seen: Observation, move: Move) -> State:
        if not self._options.pace and self._bursts.are_allowed(self.rules):
            plan = self._strategy.plan(self.tracked.board, self.rules)
            if burst := self._bursts.choose(seen, move, plan.moves, self.rules):
                return self._take_burst(seen, burst)
        self._tell(MoveChosen(move))
        self._strategy.expect(move, self.rules)
        try:
            turn = self.executor.take(seen, move, self.rules, self._strategy.background_work)
        except Withheld as withheld:
            self._guard.withheld(withheld)
            self._tell(Noticed(withheld.message))
            return State.RECOVER
        return self._after_turn(move, turn)

    def _take_burst(self, seen: Observation, moves: list[Move]) -> State:
        for move in moves:
            self._strategy.expect(move, self.rules)
        following = State.CHOOSE
        for move, turn in self._bursts.take(seen, moves, self.rules, self._strategy.background_work):
            following = self._after_turn(move, turn)
        return following

    def _after_turn(self, move: Move, turn: Turn) -> State:
        board = self.tracked.board
        self._completion.note_turn(board, turn)
        self._last_kind = EMPTY
        if turn.result is MoveResult.CRACKED and self._guard.allow_crack():
            self._learn(self.rules.after_crack())
            return State.CHOOSE
        if turn.result in (MoveResult.CRACKED, MoveResult.REFUSED, MoveResult.IGNORED):
            before = self.rules
            lesson = before.after_refusal if turn.answered else before.after_no_answer
            self._learn(before.after_silence(turn.silent) if turn.silent else lesson(board, move))
            self._tell(Noticed(reasons.lesson(before, self.rules, move)))
            self._guard.pair_stayed(move, turn.answered)
            return State.CHOOSE
        if turn.board != board:
            self.tracked.after_move(turn.board)
            if turn.result is MoveResult.GONE:
                self._learn(self.rules.after_pair(board, move, turn.board))
            self.pairs, self._told = self.pairs + 1, self.tracked.reading
            self._pair_gone_at, self._last_kind = self._observer.now, board[move.a]
            self._guard.pair_gone(self.tracked.board.tile_count)
            self._rules_when_heard = self.rules
            self._between.pair_gone()
            self._tell(PairGone(move, self.tracked.board))
        if not self.rules.live_tiles(self.tracked.board):
            return State.CHOOSE
        if self._last_kind in self.rules.rockets:  # a tile that is about to be hit must not be clicked
            self._observer.wait(ROCKET_FLIGHT)
            return State.RECOVER
        return State.CHOOSE if turn.result is MoveResult.GONE else State.RECOVER

    def _recover(self) -> State:
        self._guard.recovering()
        tracked, before = self.tracked, self.tracked.board
        if self._guard.recoveries % FRESH_TEMPLATES == 0:
            self._observer.wait(SPARKS)
            tracked.look()
            picture = self._observer.grab().picture
            if tracked.find_moved(picture):
                return self._resume(Finding.MOVED)
            if tracked.read_afresh(picture):
                return self._resume(Finding.REREAD)
        was_dimmed = dimmed(tracked.latest, before)
        finding = self._recovery.regain(self.rules)
        # More tiles before the first pair has gone may mean that the deal was not over when it was read.
        grown = self._probation.is_on and tracked.board.tile_count > before.tile_count
        if grown and finding is Finding.IN_PLACE and tracked.read_afresh(self._observer.grab().picture):
            return self._resume(Finding.REREAD)
        if was_dimmed and finding is Finding.IN_PLACE:  # as when an opening wash has faded
            self._probation.restart()
        if finding is Finding.IN_PLACE and _has_slid(before, tracked.board):
            self.rules = self.rules.after_late_slide()
        if finding is Finding.IN_PLACE and self._last_kind:
            self.rules = self.rules.after_rocket(
                self._last_kind, tracked.board.tile_count < before.tile_count
            )
        self._last_kind = EMPTY
        return self._resume(finding)

    def _dead_end(self) -> State:
        board = self.tracked.board
        self._choices = self._guard.worth_trying(self._strategy.long_shots(board, self.rules))
        if not self._choices:
            self._tell(Noticed(Text("No pair can be linked. Waiting for a reshuffle.")))
        finding = self._recovery.await_reshuffle(self.rules, briefly=bool(self._choices))
        if finding is not Finding.UNCHANGED:
            self._guard.recovering()
            return self._resume(finding)
        if self._choices:
            return State.MOVE
        raise Stuck(reasons.dead_end(board, self.rules, ignored=self._guard.ignored > 0))

    def _second_look(self) -> State:
        is_silent = self._stuck_because == reasons.IGNORING
        busy_for = self._pair_gone_at + BUSY - self._observer.now if is_silent else 0.0
        if busy_for > 0:
            # It has just taken a pair, so it may be waiting for its server. Its silence has taught nothing.
            self._tell(Noticed(Text("The game does not answer. Waiting for it.")))
            self._observer.wait(busy_for)
            self._learn(self._rules_when_heard)
        tracked, picture = self.tracked, self._observer.grab().picture
        if self._guard.allow_second_look():
            guessed, self.rules = self.rules, self.rules.without_guesses()
            self._strategy.forget()
            if tracked.find_moved(picture) or tracked.widen(picture, tracked.dealt):
                return self._resume(Finding.MOVED)
            if tracked.read_afresh(picture, last_resort=True):
                return self._resume(Finding.REREAD)
            if (self.rules != guessed or busy_for > 0) and self._stuck_because != reasons.COVERED:
                return State.CHOOSE
        cut_off = is_cut_off(Detection(picture, tracked.reading)) and not is_silent
        raise Ended(Outcome.STUCK, CUT_OFF if cut_off else self._stuck_because)

    def _confirm(self) -> State:
        verdict = self._completion.confirm(self.rules)
        if verdict is Verdict.WON:
            return State.CLEARED
        if verdict is Verdict.UNPROVEN:
            return State.DEAD_END
        return self._resume(Finding.REREAD if verdict is Verdict.RENUMBERED else Finding.MOVED)

    def _resume(self, finding: Finding) -> State:
        """Go on from what a recovery has found."""
        if finding is Finding.ENDED:
            return State.CONFIRM
        if finding is Finding.RESUMED:
            self._guard.paused()
            return State.RECOVER
        if finding in (Finding.MOVED, Finding.REREAD):
            if finding is Finding.REREAD:
                numbers = self.tracked.numbers
                self._dealt_at = {numbers[kind]: at for kind, at in self._dealt_at.items() if kind in numbers}
                self._suspect(self.rules.reread(numbers))
            self.rules = self._rules_when_heard = self.rules.relocated()
            self._strategy.forget()
        tiles = self.tracked.board.tile_count
        returned = tiles - self._told.board.tile_count
        if returned > 0 and self.pairs and tiles < self.tracked.dealt:  # those had only been out of sight
            self.pairs = min(self.pairs, (self.tracked.dealt - tiles) // 2)
            self.executor.doubt_timing()
        if finding is not Finding.REREAD and tiles < self.tracked.dealt:
            back = counts(self.tracked.board) - counts(self._told.board)
            self.rules = self.rules.after_return({kind for kind, count in back.items() if count > 1})
        if finding is not Finding.REREAD and self._probation.is_on and tiles <= self.tracked.dealt - 2:
            self._probation.pair_gone()  # its going was hidden, but the board has settled without it
        if returned > MISCOUNT:
            self._guard.dealt_again(tiles)
        if self.tracked.reading != self._told:
            self._told = self.tracked.reading
            self._tell(BoardChanged(self._told))
        return State.CHOOSE

    def _suspect(self, rules: LearnedRules) -> None:
        """Go on with these rules, and what the looks of a newly read board tell."""
        board, unlike = self.tracked.board, self.tracked.unlike
        self._learn(replace(rules.suspecting(likely_walls(board, unlike)), unusual=unlike))

    def _learn(self, rules: LearnedRules) -> None:
        self.rules = rules
        self.tracked.mark_obstacles(rules.fixed_walls, rules.kinds(Status.FACE_DOWN))


def _has_slid(before: Board, after: Board) -> bool:
    old, new = ({cell for cell, kind in board.items() if kind == EMPTY} for board in (before, after))
    return len(old) == len(new) and old != new
