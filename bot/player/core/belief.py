"""The belief: the board as it is taken to be, and a few whole boards that may be replacing it.

Slides and parity tie the cells together, so boards are weighed whole. Nothing here has any state.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bot.matcher.board import EMPTY, Board, Cell
from bot.matcher.rules import Move
from bot.vision.evidence import CLEAR, FAINT, Evidence, around, as_array, cells_of

MOST_CONTRADICTIONS = 1  # a selected tile may look like another kind


@dataclass(frozen=True)
class Cause:
    """A way in which a board changes. The less likely it is, the longer it must show."""

    name: str
    seconds: float  # for which it must lead, if it leads by a decisive margin; by half of that, twice as long
    decisive: float  # a margin of support


@dataclass(frozen=True)
class Hypothesis:
    board: Board
    cause: Cause
    steps: tuple[tuple[Move, Board], ...] = ()  # the moves that lead there, each with the board that it left


@dataclass(frozen=True)
class Lead:
    """A hypothesis that explains the frames better than the board does, and than any that is as simple."""

    hypothesis: Hypothesis
    margin: float
    since: float
    absent_at: float  # the last frame before that

    @property
    def is_clear(self) -> bool:
        """Whether it rests on known looks, such as two holes."""
        return self.margin >= 2 * CLEAR

    @property
    def due(self) -> float:
        """Frames in a row are no independent evidence, so they count by the time that they cover."""
        cause = self.hypothesis.cause
        if self.margin >= cause.decisive:
            return self.since + cause.seconds
        return self.since + min(cause.decisive / self.margin, 4) * max(cause.seconds, 0.1)


@dataclass(frozen=True)
class Belief:
    board: Board
    leads: tuple[Lead, ...] = ()
    missing: tuple[Cell, ...] = ()  # tiles that do not show, and that no clicked pair accounts for
    is_dimmed: bool = False  # then the frame is no evidence of anything
    is_contradicted: bool = False
    lost_at: float = math.inf  # since when the frames have not shown the board

    @property
    def is_surprised(self) -> bool:
        return any(not lead.hypothesis.steps for lead in self.leads)

    def winner(self, time: float) -> Lead | None:
        return next((lead for lead in self.leads if time >= lead.due), None)


def update(belief: Belief, ranks: Iterable[list[Hypothesis]], seen: Evidence, last_time: float) -> Belief:
    """`ranks` are the hypotheses, the simplest first. At most one of each rank leads."""
    board, is_dimmed = belief.board, seen.is_dimmed(belief.board)
    scores, leads = {board: score(board, seen)}, list[Lead]()
    earlier = {lead.hypothesis.board: (lead.since, lead.absent_at) for lead in belief.leads}
    for rank in () if is_dimmed else ranks:
        fresh = {each.board: each for each in reversed(rank) if each.board not in scores}
        scores |= {each: score(each, seen) for each in fresh}
        best, *rivals = sorted(scores, key=scores.__getitem__, reverse=True)
        if (
            best in fresh
            and (margin := scores[best] - scores[rivals[0]]) > FAINT / 3
            and _fits(best, board, seen)
        ):
            # What hides a neighbour too may be no hole, but a cover or a tile on its way.
            emptied = (as_array(best) == EMPTY) & (as_array(board) > 0) & (seen.of(best) < CLEAR)
            if fresh[best].cause.seconds and (around(seen.missing(best)) & emptied).any():
                margin = min(margin, FAINT / 2)
            leads.append(Lead(fresh[best], margin, *earlier.get(best, (seen.time, last_time))))
    missing = cells_of(
        seen.missing(next((each.hypothesis.board for each in leads if each.hypothesis.steps), board))
    )
    is_contradicted = bool(seen.contradictions(board).sum() > MOST_CONTRADICTIONS)
    lost_at = min(belief.lost_at, seen.time) if is_dimmed or is_contradicted or len(missing) > 1 else math.inf
    return Belief(board, tuple(leads), tuple(missing), is_dimmed, is_contradicted, lost_at)


def score(board: Board, seen: Evidence) -> float:
    return float(seen.of(board).sum())


def _fits(board: Board, before: Board, seen: Evidence) -> bool:
    """Whether the frame shows nothing else, and has most of the tiles that have moved in their new places."""
    arrived = seen.of(board)[(as_array(board) > 0) & (as_array(board) != as_array(before))] >= FAINT
    return bool(
        seen.contradictions(board).sum() <= MOST_CONTRADICTIONS and 2 * np.sum(arrived) >= len(arrived)
    )
