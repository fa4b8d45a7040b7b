"""What the clicks on a pair that stays have shown: which tile to click next, and when to give up."""

from __future__ import annotations

import math
from collections.abc import Set
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.player.rules import LearnedRules, Status

# Whatever was selected, and whatever a game does on a second or a wrong click, three clicks on the two
# tiles in turn take a valid pair. The first try takes two, and a lost click costs two more.
MOST_CLICKS = 7


class Answer(Enum):
    """What one click did, as the marks show with the pointer off the tiles."""

    NOTHING = auto()
    SELECTED = auto()  # its tile
    REFUSED = auto()  # the twin was seen selected and is so no longer, so the game has seen this very pair
    BOTH = auto()  # tiles are marked
    CRACKED = auto()  # a coat has changed


class Verdict(Enum):
    """Why a pair stays."""

    REFUSED = auto()
    IGNORED = auto()  # the clicks leave no mark
    SILENT = auto()  # those on one tile leave none, though its twin answers
    CRACKED = auto()  # the game has taken some ice off it
    PARTED = auto()  # its tiles prove to be of two kinds
    KEPT_BOTH = auto()  # each tile took a mark of its own


@dataclass
class Click:
    cell: Cell
    time: float
    twin_was_selected: bool
    showed: bool = False  # its tile changed, if only for the pointer
    lingered: bool = False  # and stayed in sight, so the link does not hide it
    linked_at: float = math.inf  # when it first showed on both tiles
    first_went_at: float = math.inf  # when the first tile was first out of sight, with this one at rest
    withdrawn_at: float = math.inf  # the pointer
    answer: Answer | None = None  # None if it was not waited for, as a pair's first click seldom is
    marks: set[Cell] = field(default_factory=set)  # which gave that answer


def answer_to(clicks: list[Click], coated: Set[Cell], trusts_first: bool) -> Answer:
    """To the last of a pair's clicks."""
    click, was_judged = clicks[-1], len(clicks) > 1 and clicks[-2].answer is not None
    twin_stays = bool(click.marks - {click.cell})
    if click.twin_was_selected and coated & click.marks and (twin_stays or not was_judged):
        return Answer.CRACKED
    if click.twin_was_selected and len(click.marks) == 2:
        return Answer.BOTH
    if click.twin_was_selected and not twin_stays and (was_judged or trusts_first):
        return Answer.REFUSED
    return Answer.SELECTED if click.cell in click.marks else Answer.NOTHING


def verdict_on(
    clicks: list[Click], rules: LearnedRules, board: Board, move: Move, shows_selection: bool
) -> Verdict | None:
    """None while the pair is worth another click. A kind that has matched before gets the most."""
    click, kind, answers = clicks[-1], board[move.a], [each.answer for each in clicks]
    is_known, is_answered = rules.status(kind) is Status.MATCHED, any(each.marks for each in clicks)
    if click.answer in (Answer.CRACKED, Answer.BOTH):
        return Verdict.CRACKED if click.answer is Answer.CRACKED else Verdict.KEPT_BOTH
    if answers.count(Answer.REFUSED) > (is_known and rules.is_routine(board, move)):
        return Verdict.REFUSED
    if is_answered or not shows_selection:
        lost = sum(each.cell == click.cell and each.answer is Answer.NOTHING for each in clicks)
        is_silent = is_answered and lost >= (2 if click.cell in rules.coated else 3)
        return Verdict.SILENT if is_silent else Verdict.REFUSED if len(clicks) >= MOST_CLICKS else None
    # With no answer, walls are told from lost clicks by trying again.
    patience = 5 if is_known else 1 if rules.is_likely_wall(kind) else 2 if rules.may_be_wall(kind) else 4
    return Verdict.IGNORED if len(clicks) >= patience else None


def next_tile(clicks: list[Click], pair: tuple[Cell, Cell], may_repeat: bool) -> Cell:
    """The twin of the one that is selected, or else the two in turn."""
    click = clicks[-1]
    if len(clicks) == 1 and not click.marks and may_repeat:
        return click.cell  # if it was only slow to show, a click on the twin would take the pair unseen
    selected = next(iter(click.marks)) if len(click.marks) == 1 else click.cell
    return pair[1] if selected == pair[0] else pair[0]
