from dataclasses import replace

from bot.matcher.board import UNKNOWN, WALL, Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.player.groups import guess_groups
from bot.player.rules import LearnedRules, Status

BOARD = Board.of([[1, 2, 3, 1], [4, 4, 2, 3], [5, 6, 6, 5], [7, 7, 8, 8]])
FRESH = LearnedRules.given(None, None)


def move(a, b, board=BOARD):
    return Rules().link(board, a, b)


def test_a_move_leaves_only_the_shifts_that_foretold_it():
    pair = move((2, 1), (2, 2))
    learnt = FRESH.after_pair(BOARD, pair, Rules("down").after(BOARD, pair))
    assert (FRESH.shift, learnt.shifts) == (None, ["down"])


def test_one_reshuffle_does_not_unlearn_the_shift():
    pair = move((2, 1), (2, 2))
    fallen = Rules("down").after(BOARD, pair)
    learnt = FRESH.after_pair(BOARD, pair, fallen)
    shuffled = Board.of([[0, 0, 0, 0], [8, 0, 0, 1], [3, 2, 4, 5], [1, 3, 5, 2]]).changed(
        {(0, 0): 4, (0, 3): 8}
    )
    learnt = learnt.after_pair(fallen, move((3, 0), (3, 1), fallen), shuffled)
    assert (learnt.shift, learnt.trusted) == ("down", False)


def test_an_outer_path_proves_or_closes_only_its_own_side():
    pair = move((0, 0), (0, 3))
    assert FRESH.after_pair(BOARD, pair, BOARD.without(pair.a, pair.b)).open_sides == Border.TOP
    once = FRESH.after_refusal(BOARD, pair)
    assert (once.avoided_sides, once.closed_sides, once.border) == (Border.TOP, Border.NONE, None)
    assert once.without_guesses() == FRESH
    assert once.after_refusal(BOARD, pair).border is False


def test_clicks_that_did_nothing_close_no_side():
    assert FRESH.after_no_answer(BOARD, move((0, 0), (0, 3))).avoided_sides == Border.NONE


def test_a_kind_is_a_wall_only_if_it_is_ignored_before_and_after_the_game_takes_a_pair():
    wall, pair = move((1, 0), (1, 1)), move((2, 1), (2, 2))
    ignored = replace(FRESH, moves_seen=1).after_no_answer(BOARD, wall)
    assert ignored.after_no_answer(BOARD, wall).status(4) is Status.IGNORED
    awake = ignored.after_pair(BOARD, pair, BOARD.without(pair.a, pair.b))
    assert awake.after_no_answer(BOARD, wall).status(4) is Status.WALL


def test_what_is_ignored_before_the_first_pair_may_have_been_under_a_countdown():
    wall, pair = move((1, 0), (1, 1)), move((2, 1), (2, 2))
    awake = FRESH.after_no_answer(BOARD, wall).after_pair(BOARD, pair, BOARD.without(pair.a, pair.b))
    assert awake.status(4) is Status.UNTRIED


def test_a_refused_pair_is_locked_and_a_second_makes_its_kind_stones():
    pair = move((1, 0), (1, 1))
    once = FRESH.after_refusal(BOARD, pair)
    assert once.playable(BOARD)[1, 0] == UNKNOWN
    twice = once.after_refusal(BOARD, pair)
    assert twice.playable(BOARD)[1, 0] == WALL
    assert twice.status(4) is Status.REFUSING  # not beyond doubt: they may be misread look-alikes


def test_odd_kinds_are_grouped_around_what_was_refused():
    board = Board.of([[1, 2, 3, 4, 5, 5]])
    assert guess_groups(board, FRESH, lambda *_: 0) == (frozenset({1, 2, 3, 4}),)
    refused = FRESH.after_refusal(board, Rules(groups=(frozenset({1, 2}),)).link(board, (0, 0), (0, 1)))
    groups = guess_groups(board, refused, lambda *_: 0)
    assert sorted(map(len, groups)) == [2, 2]
    assert frozenset({1, 2}) not in groups


def test_a_tile_read_as_its_own_kind_joins_the_odd_kind_that_it_is_most_like():
    board = Board.of([[1, 1, 1, 2, 3, 3, 3, 4]])
    groups = guess_groups(board, FRESH, lambda a, b: {a, b} in ({1, 4}, {2, 3}))
    assert set(groups) == {frozenset({1, 4}), frozenset({2, 3})}


def test_an_unusual_look_is_no_sign_of_a_wall_if_many_kinds_have_it():
    assert replace(FRESH, unusual=frozenset({1, 2})).may_be_wall(1)
    assert not replace(FRESH, unusual=frozenset(range(1, 9))).may_be_wall(1)
