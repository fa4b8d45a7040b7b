import random

import pytest

from bot.matcher.board import Board
from bot.matcher.rules import Rules
from bot.matcher.shift import SHIFTS
from bot.matcher.text import parse_board
from bot.replay.screenshots.changes import explain_change


def board(text):
    return parse_board(text.replace("/", "\n")).board


def deal(seed):
    tiles = [kind for kind in range(1, 13) for _ in range(4)]
    random.Random(seed).shuffle(tiles)
    return Board.of(tiles[row * 8 : row * 8 + 8] for row in range(6))


@pytest.mark.parametrize("shift", SHIFTS)
@pytest.mark.parametrize("pairs", [1, 2, 7])
def test_the_pairs_are_counted_and_the_true_shift_is_among_those_that_fit(shift, pairs):
    rules, dice = Rules(shift), random.Random(0)
    before = after = deal(1)
    for _ in range(pairs):
        after = rules.after(after, dice.choice(list(rules.moves(after))))
    change = explain_change(before, after)
    assert (change.kind, change.pairs) == ("pairs", pairs)
    assert shift in change.shifts
    assert pairs < 7 or change.shifts == (shift,)


def test_a_shift_that_has_fitted_so_far_is_preferred():
    before, after = board("1 1 2/3 3 2"), board(". . 2/3 3 2")
    assert "Nothing slid" in explain_change(before, after).message
    assert "Shift: Tiles fall down" in explain_change(before, after, ("down", "up")).message


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("1 1/2 2", "1 1/2 2", "nothing"),
        ("1 2 3/1 2 3", "3 1 2/2 3 1", "reshuffle"),
        ("1 2 3 4/1 2 3 4", ". 4 2 3/. 3 4 2", "reshuffle"),
        ("1 . . ./1 . . .", "1 2 3 4/1 2 3 4", "level"),
        ("1 2/1 2", ". 2/1 2", "impossible"),  # one tile
        ("1 2/1 2", ". ./1 2", "impossible"),  # unlike tiles
        ("1 ./1 .", "1 2/1 2", "impossible"),  # a pair is back
        ("1 2/1 2", "1 1/1 2", "impossible"),  # a tile has turned into another
        ("1 2/2 1", ". 2/2 .", "impossible"),  # no path
        ("1 2 3 4 5 6/1 2 3 4 5 6", "2 1 3 4 5 6/1 2 3 4 5 6", "impossible"),
        ("1 2/3 3", ". ./3 3", "pairs"),  # two flowers
        ("1 1/# ./2 2", ". ./# ./2 2", "pairs"),
    ],
)
def test_what_happened(before, after, kind):
    assert explain_change(board(before), board(after)).kind == kind
