"""Playing one level: a small state machine.

    PLAY ---- the screen disagrees ---> RECOVER --- explained ---> PLAY
    PLAY ---- no move ----------------> DEAD_END -- reshuffled --> PLAY
    PLAY ---- no tile ----------------> CONFIRM --- none shows --> CLEARED

Any state may give up by raising Ended, with the reason.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from enum import Enum, auto

from bot.devices.protocol import Withheld
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, Board
from bot.matcher.rules import Move
from bot.player import reasons
from bot.player.belief import SPARKS, Belief
from bot.player.effect import Fate
from bot.player.events import BoardChanged, Listener, MoveChosen, Noticed, PairGone, Planned
from bot.player.evidence import contradicts, counts, first_in_view, half_in_view
from bot.player.eyes import Eyes
from bot.player.guard import Guard
from bot.player.hand import Hand
from bot.player.knowledge import Knowledge
from bot.player.options import Options
from bot.player.pace import Pace
from bot.player.recovery import Finding, Recovery
from bot.player.result import Ended, Outcome
from bot.player.seeking import Sighting
from bot.player.strategy import Strategy
from bot.player.turn import Turns
from bot.vision.tracker import Observation

PERSON_WAIT = 25.0  # for someone to close a dialog or take a window away
FRESH_TEMPLATES = 3  # recoveries in a row, after which the board is read anew
LAST_TILES = 6  # late, since locks may open; but in time, if the game takes a pair itself


class State(Enum):
    PLAY = auto()
    RECOVER = auto()
    DEAD_END = auto()
    CONFIRM = auto()
    CLEARED = auto()


class Level:
    def __init__(
        self, eyes: Eyes, hand: Hand, sighting: Sighting, knowledge: Knowledge, pace: Pace,
        options: Options, tell: Listener,
    ) -> None:  # fmt: skip
        self.knowledge = knowledge
        self.belief = Belief(eyes, sighting, options.skin)
        self.turns = Turns(eyes, hand, pace, tell)
        self.pairs = 0
        self._eyes, self._hand, self._options, self._tell = eyes, hand, options, tell
        self._strategy = Strategy(eyes)
        self._dealt = self.belief.board.tile_count
        patience = PERSON_WAIT if options.levels else math.inf
        self._recovery = Recovery(eyes, hand, self.belief, patience, tell)
        self._guard = Guard(eyes, self._dealt, patience)
        self._told = self.belief.reading  # the board as listeners know it
        self._warned = False

    def play(self) -> None:
        """Returns once the level is cleared."""
        steps: dict[State, Callable[[], State]] = {
            State.PLAY: self._play,
            State.RECOVER: self._recover,
            State.DEAD_END: self._dead_end,
            State.CONFIRM: self._confirm,
        }
        state = State.PLAY
        while state is not State.CLEARED:
            state = steps[state]()

    def _play(self) -> State:
        board = self.belief.board
        if self._options.dry_run:
            self._tell(Planned(self._strategy.plan(board, self.knowledge)))
            raise Ended(Outcome.DRY_RUN, Text("This was a dry run, so nothing was clicked."))
        if not any(kind > 0 or kind == UNKNOWN for _, kind in board.items()):
            return State.CONFIRM
        choices = self._last_tests(board) or self._strategy.choices(board, self.knowledge)
        if choices and self._strategy.hopeless(self.knowledge) and not self._warned:
            self._warned = True
            self._tell(Noticed(Text("No order of play can win from here. Taking as many pairs as can be.")))
        return self._take_one_of(choices) if choices else State.DEAD_END

    def _last_tests(self, board: Board) -> list[Move]:
        """Likely walls get their second try before the last pair: after it, a click may deal a new game."""
        doubted = self.knowledge.likely_walls
        # A game that takes pairs by itself may have taken the last one already.
        fewest = 4 if self.belief.presumed else 2
        if not doubted or not fewest <= self.knowledge.playable(board).tile_count <= LAST_TILES:
            return []
        shots = self._strategy.long_shots(board, self.knowledge)
        return self._guard.worth_trying([move for move in shots if board[move.a] in doubted])

    def _take_one_of(self, choices: list[Move]) -> State:
        board = self.belief.board
        if self.pairs and (rest := max(self.turns.pace.pause, self._options.pace)):
            self._eyes.wait(rest)
        for sight in self._eyes.watch(SPARKS, from_last_look=True):
            if contradicts(sight, board):
                return State.RECOVER
            if move := first_in_view(sight, board, choices):
                return (
                    self._resume(Finding.IN_PLACE)
                    if self.belief.note_missing(sight)
                    else self._take(sight, move)
                )
        if move := half_in_view(sight, board, choices):
            self.turns.selection_known = False
            return self._take(sight, move)
        return State.RECOVER

    def _take(self, sight: Observation, move: Move) -> State:
        board, self.belief.before_last_move = self.belief.board, sight
        self._tell(MoveChosen(move))
        self._strategy.expect(move, self.knowledge)
        try:
            effect = self.turns.take(sight, board, move, self.knowledge)
        except Withheld as withheld:
            self._guard.withheld(withheld)
            self._tell(Noticed(withheld.message))
            return State.RECOVER
        if effect.fate is Fate.STAYED:
            return self._refused(move)
        if effect.fate is Fate.GONE:
            self.knowledge = self.knowledge.after_pair(board, move, effect.board)
        if effect.board != board:
            self.belief.board = self.knowledge.with_walls(effect.board)
            self.pairs, self._told = self.pairs + 1, self.belief.reading
            self._guard.pair_gone(self.belief.board.tile_count)
            self._tell(PairGone(move, self.belief.board))
        return State.PLAY if effect.fate is Fate.GONE else State.RECOVER

    def _refused(self, move: Move) -> State:
        self._guard.refused(move, self.turns.answered)
        learnt = self.knowledge.after_refusal(self.belief.board, move, self.turns.answered)
        self._tell(Noticed(reasons.lesson(self.knowledge, learnt, move)))
        self.knowledge, self.belief.board = learnt, learnt.with_walls(self.belief.board)
        return State.PLAY

    def _recover(self) -> State:
        self._guard.recovering()
        if self._guard.recoveries % FRESH_TEMPLATES == 0 and self.belief.find_again(
            self._eyes.grab().picture
        ):
            return self._resume(Finding.REREAD)
        before = self.belief.board
        finding = self._recovery.regain(self._may_be_won())
        if finding is Finding.IN_PLACE and _has_slid(before, self.belief.board):
            self.knowledge = self.knowledge.after_late_slide()
        return self._resume(finding)

    def _dead_end(self) -> State:
        shots = self._guard.worth_trying(self._strategy.long_shots(self.belief.board, self.knowledge))
        if not shots:
            self._tell(Noticed(Text("No pair can be linked. Waiting for a reshuffle.")))
        finding = self._recovery.await_reshuffle(self._may_be_won(), briefly=bool(shots))
        if finding is not Finding.UNCHANGED:
            return self._resume(finding)
        if shots:
            return self._take_one_of(shots)
        only_refused = (
            self.knowledge.playable(self.belief.board).tile_count == 0 < len(self.knowledge.refused)
        )
        if not only_refused and self.belief.second_opinion(self._eyes.grab().picture):
            self._guard.recovering()
            return self._resume(Finding.REREAD)
        raise Ended(Outcome.STUCK, reasons.dead_end(self.belief.board, self.knowledge, self.turns.answered))

    def _confirm(self) -> State:
        return self._resume(self._recovery.confirm_cleared(self._dealt))

    def _resume(self, finding: Finding) -> State:
        if finding is Finding.WON:
            return State.CLEARED
        if finding is Finding.REREAD:
            self.knowledge = self.knowledge.reread()
            self._strategy.forget()
        returned = self.belief.board.tile_count - self._told.board.tile_count
        if returned == 2 and self.pairs:  # sparks or a toast had only hidden the last pair
            self.pairs, self.turns.selection_known = self.pairs - 1, False
        elif returned > 2:
            self._guard.dealt_again(self.belief.board.tile_count)
        if self.belief.reading != self._told:
            self._told = self.belief.reading
            self._tell(BoardChanged(self._told))
        return State.PLAY

    def _may_be_won(self) -> bool:
        """Whether the game may count the level as won, though tiles are left by our count."""
        board, knowledge = self.belief.board, self.knowledge
        if not self.pairs or any(kind == UNKNOWN for _, kind in board.items()):
            return False
        live = counts(board).keys() - knowledge.stones - knowledge.suspects
        fresh = self._guard.idle < 2 * SPARKS
        untried_stones = len(live) == 1 and not live & knowledge.matched and board.tile_count > 2
        last_pair = knowledge.playable(board).tile_count == 2
        taken_by_the_game = last_pair and (self.belief.presumed or len(self.belief.missing) >= 2)
        return not live or (fresh and (untried_stones or taken_by_the_game))


def _has_slid(before: Board, after: Board) -> bool:
    old, new = ({cell for cell, kind in board.items() if kind == EMPTY} for board in (before, after))
    return bool(old - new and new - old)
