import pytest

from bot.errors import BadInput
from bot.matcher.board import Board


@pytest.mark.parametrize("rows", [[], [[]], [[1], [1, 2]], [[1, -3]]])
def test_what_is_no_board_is_refused(rows):
    with pytest.raises(BadInput):
        Board.of(rows)


def test_walls_and_unknown_cells_are_not_tiles():
    board = Board.of([[1, -1, 0], [-2, 1, 7]])
    assert (board.rows, board.cols, board.tile_count) == (2, 3, 3)
    assert board.kinds() == {1: [(0, 0), (1, 1)], 7: [(1, 2)]}


def test_a_change_leaves_the_board_as_it_was():
    board = Board.of([[1, 1]])
    assert board.without((0, 0)).to_lists() == [[0, 1]]
    assert board.to_lists() == [[1, 1]]
