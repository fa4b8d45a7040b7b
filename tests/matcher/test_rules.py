import pytest

from bot.errors import BadInput
from bot.matcher.link import Border
from bot.matcher.rules import Move, Rules
from tests.matcher.oracle import drawn


def test_an_unknown_shift_is_refused_with_the_choices():
    with pytest.raises(BadInput, match=r"sideways.*gather-xy"):
        Rules("sideways")


def test_moves_are_all_the_legal_pairs():
    moves = Rules(border=Border.NONE).moves(drawn("1 1 2 / 2 1 3"))
    assert {(move.a, move.b) for move in moves} == {((0, 0), (0, 1)), ((0, 1), (1, 1))}


def test_a_move_makes_a_new_settled_board():
    board = drawn("2 3 / 1 1")
    assert Rules("down").after(board, Move((1, 0), (1, 1), ())) == drawn(". . / 2 3")
    assert board == drawn("2 3 / 1 1")


def test_unlike_kinds_match_within_a_group_only():
    rules = Rules(groups=(frozenset({1, 2}), frozenset({3, 4})))
    assert rules.link(drawn("1 2"), (0, 0), (0, 1))
    assert not rules.link(drawn("2 3"), (0, 0), (0, 1))


def test_groups_that_share_a_kind_are_one():
    rules = Rules(groups=(frozenset({1, 2}), frozenset({3, 4}), frozenset({2, 3})))
    assert rules.link(drawn("1 4"), (0, 0), (0, 1))
