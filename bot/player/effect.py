"""Never trust a click: watch until the pair has gone and the tiles have settled, or until it is clear that
they will not."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from bot.matcher.board import EMPTY, Board, Cell
from bot.matcher.rules import Move
from bot.player.evidence import contradicts, counts, lone_hidden, rearranged
from bot.player.eyes import Eyes
from bot.player.knowledge import Knowledge
from bot.player.pace import Pace
from bot.vision.classify import Match
from bot.vision.tracker import Observation

LATE_SHIFT = 0.5  # tiles may start to slide this long after the pair has gone
SECOND_SHIFT = 0.05  # or slide again, when two rules begin alike
SETTLING = 1.5  # the longest that sliding tiles and their effects keep a board unreadable
SURPRISE = 0.8  # a board that fits no prediction for so long is not on its way to one
EARLY, AMPLE = 0.6, 1.25  # of the time that pairs usually take to go
NEW_DEAL = 6  # so many tiles, after the last pair, are the next level's


class Fate(Enum):
    GONE = auto()
    STAYED = auto()
    UNCLEAR = auto()  # the frames fit neither


@dataclass(frozen=True)
class Effect:
    fate: Fate
    board: Board  # as seen; if unclear, the best guess
    link_time: float = 0.0


class Expectation:
    """What a move should do to the board, under each shift that is still in question."""

    def __init__(self, before: Observation, board: Board, move: Move, knowledge: Knowledge) -> None:
        self.before = before
        self.board = board
        self.move = move
        self.blank = any(board[cell] in before.templates.blank_kinds for cell in (move.a, move.b))
        self.selected: Match | None = None  # how the first tile looked once it was clicked
        self._unshifted = board.without(move.a, move.b)
        self._outcomes = list(dict.fromkeys(knowledge.predict(board, move, s) for s in knowledge.shifts))
        self._certain = len(self._outcomes) == 1 and knowledge.trusted

    def watch(self, eyes: Eyes, pace: Pace) -> Effect:
        start = seen_at = stayed_until = eyes.now
        patience = pace.link_wait
        judged: Observation | None = None
        seen: Board | None = None
        stays, surprising = True, False
        for sight in eyes.watch(patience + SETTLING + LATE_SHIFT):
            if sight is not judged:
                judged, stays = sight, self.stays(sight)
                board = None if stays else self._board_shown(sight)
                odd = not (stays or board) and all(contradicts(sight, each) for each in self._outcomes)
                if (board, odd) != (seen, surprising):
                    seen, surprising, seen_at = board, odd, eyes.now
            if surprising and eyes.now >= seen_at + SURPRISE:
                break
            due = max(start + self._least_time(seen_at - start, pace), seen_at + self._steady_time(seen))
            if seen and eyes.now >= due:
                return Effect(Fate.GONE, seen, stayed_until - start)
            if stays:
                stayed_until = eyes.now
                if eyes.now >= start + patience:
                    lone = lone_hidden(sight, self.board)
                    both = all(c == lone or self._remains(sight, c) for c in (self.move.a, self.move.b))
                    return Effect(Fate.STAYED if both or self.blank else Fate.UNCLEAR, self.board)
        return Effect(Fate.UNCLEAR, self._outcomes[0])

    def stays(self, sight: Observation) -> bool:
        """Whether the pair is still on the board, selected or not, and nothing has moved."""
        pair = (self.move.a, self.move.b)
        if self._unshifted.tile_count == 0 and self._scene_changed(sight):
            return False
        if not any(self._remains(sight, cell) for cell in pair) or contradicts(sight, self.board):
            return False
        # A tile of the same kind may have slid into the pair's place.
        return not any(self._fits(sight, outcome) for outcome in self._outcomes)

    def _board_shown(self, sight: Observation) -> Board | None:
        if self._unshifted.tile_count == 0:
            return self._unshifted
        if fitting := next((outcome for outcome in self._outcomes if self._fits(sight, outcome)), None):
            return fitting if self._rules_out_the_rest(sight, fitting) else None
        board = rearranged(sight, self._unshifted)
        return board if counts(board) == counts(self._unshifted) else None

    def _fits(self, sight: Observation, outcome: Board) -> bool:
        if contradicts(sight, outcome):
            return False
        changed = [(cell, kind) for cell, kind in outcome.items() if kind != self.board[cell]]
        if any(kind == EMPTY and self._remains(sight, cell) for cell, kind in changed):
            return False
        # Sparks may hide some of the tiles that have slid. If the rule is known, the others prove enough.
        arrived = [sight.present(cell, kind) for cell, kind in changed if kind > 0]
        return 2 * sum(arrived) >= len(arrived) if self._certain else all(arrived)

    def _rules_out_the_rest(self, sight: Observation, outcome: Board) -> bool:
        """Tiles in mid-slide are seen nowhere, and so contradict nothing."""
        return all(
            any(
                kind > 0 and kind != rival[cell] and sight.present(cell, kind)
                for cell, kind in outcome.items()
            )
            for rival in self._outcomes
            if rival is not outcome
        )

    def _remains(self, sight: Observation, cell: Cell) -> bool:
        kind = self.board[cell]
        if kind > 0 and sight.present(cell, kind):
            return True
        # A blank face has no edges to outlast a tint.
        tinted = (
            self.selected
            if kind in sight.templates.blank_kinds and cell in (self.move.a, self.move.b)
            else None
        )
        return tinted is not None and sight.resembles(cell, tinted)

    def _scene_changed(self, sight: Observation) -> bool:
        """After the last pair some games deal again at once, and some freeze under a dimmed page."""
        changed = sum(sight.differs(self.before, cell) for cell in sight.cells)
        dealt = sum(self.board[cell] == EMPTY for cell in sight.tiles)
        # The fading lines of earlier pairs change many cells too, but they dim no tile.
        undimmed = any(sight.matches(cell, self.board[cell]) for cell in (self.move.a, self.move.b))
        return dealt >= NEW_DEAL or (changed > max(NEW_DEAL, len(sight.cells) / 2) and not undimmed)

    def _least_time(self, taken: float, pace: Pace) -> float:
        """A pair that seems to go early may be a blank under a tint, or a thin figure under the line."""
        usual = pace.usual_link_time
        return AMPLE * usual if self.blank or taken < EARLY * usual else 0.0

    def _steady_time(self, seen: Board | None) -> float:
        if not seen or seen.tile_count == 0 or (self._certain and seen in self._outcomes):
            return 0.0
        return SECOND_SHIFT if seen in self._outcomes and seen != self._unshifted else LATE_SHIFT
