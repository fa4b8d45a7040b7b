import pytest
from hypothesis import given, settings

from bot.matcher.board import UNKNOWN, WALL
from bot.matcher.link import Border, cells_crossed, find_path, sides_used
from bot.matcher.rules import Rules
from tests.matcher.oracle import all_pairs, best_walk, boards, borders, deal, drawn, measure


def path(picture, border=Border.NONE):
    """The path between the two 1s, which must exist from both ends or from neither."""
    board = drawn(picture)
    a, b = board.kinds()[1]
    assert bool(find_path(board, a, b, border)) == bool(find_path(board, b, a, border))
    return find_path(board, a, b, border)


def test_a_straight_line_has_no_corners():
    assert path("1 1") == ((0, 0), (0, 1))
    assert path("1 / . / 1") == ((0, 0), (2, 0))


@pytest.mark.parametrize("blocker", "2#?")
@pytest.mark.parametrize("line", ["1 . . X 1", "1 X . . 1", "1/././X/1", "1/X/././1", "1 X 1"])
def test_a_blocker_next_to_either_tile_is_seen(line, blocker):
    assert path(line.replace("X", blocker)) is None


@pytest.mark.parametrize(
    ("picture", "side", "corners"),
    [
        ("1 2 1 / 2 2 2", Border.TOP, ((-1, 0), (-1, 2))),
        ("2 2 2 / 1 2 1", Border.BOTTOM, ((2, 0), (2, 2))),
        ("1 2 / 2 2 / 1 2", Border.LEFT, ((0, -1), (2, -1))),
        ("2 1 / 2 2 / 2 1", Border.RIGHT, ((0, 2), (2, 2))),
    ],
)
def test_each_edge_is_passed_just_if_it_is_open(picture, side, corners):
    assert path(picture, side)[1:-1] == corners
    assert path(picture, ~side) is None
    assert sides_used(drawn(picture), path(picture, Border.ALL)) == side


def test_the_last_row_and_column_are_inside():
    assert path("1 2 1 / . . .") == ((0, 0), (1, 0), (1, 2), (0, 2))
    assert path("1 . / 2 . / 1 .") == ((0, 0), (0, 1), (2, 1), (2, 0))


@pytest.mark.parametrize("outside", [(0, -1), (-1, 0), (0, 2), (1, 0)])
def test_a_cell_off_the_board_does_not_wrap_round(outside):
    assert find_path(drawn("1 1"), (0, 0), outside) is None
    assert Rules().link(drawn("1 1"), outside, (0, 0)) is None


def test_a_corner_must_be_empty():
    assert path("1 2 / 2 1") is None
    assert path("1 2 1 / 2 . .") is None
    assert path("1 2 1 / . . 2") is None


def test_both_single_corners_are_tried():
    assert path("1 . / 2 1") == ((0, 0), (0, 1), (1, 1))
    assert path("1 2 / . 1") == ((0, 0), (1, 0), (1, 1))


def test_two_corners_are_looked_for_beyond_the_first_candidates():
    assert path("1 . . . / 2 2 2 . / 1 . . .") == ((0, 0), (0, 3), (2, 3), (2, 0))
    assert path(". 1 . . / . 2 2 . / 2 1 . .") == ((0, 1), (0, 3), (2, 3), (2, 1))


def test_corners_lie_in_line_with_the_tiles():
    assert path("1 . 2 / 2 . 2 / 2 . 1") == ((0, 0), (0, 1), (2, 1), (2, 2))
    assert path("1 2 2 / . . . / 2 2 1") == ((0, 0), (1, 0), (1, 2), (2, 2))


def test_three_corners_are_too_many():
    assert path("1 . 2 / 2 . . / 2 2 1") is None
    assert path("1 2 / 2 1", Border.ALL) is None


def test_a_cell_does_not_match_itself():
    assert Rules().link(drawn("1 ."), (0, 0), (0, 0)) is None


@pytest.mark.parametrize("picture", [". .", "# #", "? ?", "1 2", "1 .", "1 ?"])
def test_only_like_tiles_match(picture):
    assert Rules().link(drawn(picture), (0, 0), (0, 1)) is None


def test_cells_crossed_leave_out_the_ends():
    assert cells_crossed(((0, 0), (0, 2), (2, 2))) == [(0, 1), (0, 2), (1, 2)]


@settings(max_examples=60)
@given(boards(side=5), borders)
def test_the_path_is_the_best_of_all_walks(board, border):
    for a, b in all_pairs(board):
        found = find_path(board, a, b, border)
        assert (found and measure(board, found, border)) == best_walk(board, a, b, border)


@pytest.mark.parametrize("border", [Border.ALL, Border.NONE])
def test_the_referee_agrees(referee, border):
    for seed in range(20):
        board = deal(5, 6, seed, copies=8, extra=[0] * seed + [WALL, UNKNOWN])
        for a, b in all_pairs(board):
            linked = referee.linked(board.cells, a, b, bool(border))
            assert bool(Rules(border=border).link(board, a, b)) == linked
