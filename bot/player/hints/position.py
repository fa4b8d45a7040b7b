"""Telling from a frame which move the person has made."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import combinations

from bot.matcher.board import Board, Cell
from bot.matcher.link import find_path
from bot.matcher.rules import Move
from bot.player.board_state import TrackedBoard
from bot.player.evidence import counts, rearranged
from bot.player.expectation import LATE_SHIFT, Expectation
from bot.player.rules import LearnedRules
from bot.vision.tracker import Observation

# Seconds for which a frame must show a move. They can be short, as a move that was misjudged is taken back.
FORESEEN, UNFORESEEN = 0.04, 0.15
MOST_MISSING = 4  # kinds; with more out of sight, tiles are sliding or covered


@dataclass(frozen=True)
class MadeMove:
    start: Position
    move: Move
    board: Board  # after it
    slid: bool
    steady: float


class Position:
    """A board as it stood, with the rules as they were known then."""

    def __init__(self, tracked: TrackedBoard, rules: LearnedRules) -> None:
        self.board, self.rules = tracked.board, rules
        self._tracked, self._seen = tracked, tracked.latest
        self._expected: dict[frozenset[Cell], Expectation | None] = {}

    def move_shown(self, seen: Observation, clicked: Collection[Cell]) -> MadeMove | None:
        """`clicked` are the cells of the person's last two clicks, if the device can tell."""
        found = []
        for expected in self._candidates(seen, clicked):
            board = None if expected.stays(seen) else expected.board_shown(seen)
            if board is None:
                continue
            # Tiles that are out of sight may only be covered, unless others have slid or these were clicked.
            slid, chosen = board != expected.unshifted, set(expected.pair) == set(clicked)
            if slid or chosen or self._tracked.vacated(seen, expected.pair, board):
                steady = FORESEEN if board in expected.outcomes else UNFORESEEN if slid else LATE_SHIFT
                found.append(MadeMove(self, expected.move, board, slid, steady))
        return min(found, key=lambda made: made.steady, default=None)

    def _candidates(self, seen: Observation, clicked: Collection[Cell]) -> Iterator[Expectation]:
        board = self.board
        missing, places = counts(board) - counts(rearranged(seen, board)), board.kinds()
        pairs = [frozenset(clicked)]
        if len(missing) <= MOST_MISSING:
            kinds = [kind for kind, count in missing.items() if count >= 2]
            pairs += [frozenset(pair) for kind in kinds for pair in combinations(places[kind], 2)]
        if len(missing) == missing.total() == 2:
            first, second = missing
            pairs += [frozenset((a, b)) for a in places[first] for b in places[second]]
        for pair in dict.fromkeys(pairs):
            if pair not in self._expected:
                self._expected[pair] = self._expect(pair)
            expected = self._expected[pair]
            if expected and counts(board) - counts(expected.unshifted) <= missing:
                yield expected

    def _expect(self, pair: frozenset[Cell]) -> Expectation | None:
        if len(pair) != 2 or not all(cell in self.board and self.board[cell] > 0 for cell in pair):
            return None
        a, b = sorted(pair)
        path = find_path(self.board, a, b) if self._may_match(pair) else None
        return Expectation(self._seen, self.board, Move(a, b, path), self.rules) if path else None

    def _may_match(self, pair: frozenset[Cell]) -> bool:
        """Unlike tiles may match, as flowers do. But two of even kinds are just selected and hovered."""
        kinds, sizes = {self.board[cell] for cell in pair}, counts(self.board)
        grouped = any(kinds <= group for group in self.rules.groups)
        return len(kinds) == 1 or grouped or all(sizes[kind] % 2 for kind in kinds)
