from itertools import product

import pytest
from hypothesis import given

from bot.matcher.board import EMPTY, UNKNOWN, WALL
from bot.matcher.shift import SHIFTS, origins, shifted
from tests.matcher.oracle import boards, deal, drawn

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
# The way a tile is pulled, by whether it is in the top half and whether it is in the left half.
PULLS = {
    "none": lambda top, left: None,
    "down": lambda top, left: DOWN,
    "up": lambda top, left: UP,
    "left": lambda top, left: LEFT,
    "right": lambda top, left: RIGHT,
    "split-x": lambda top, left: LEFT if left else RIGHT,
    "split-y": lambda top, left: UP if top else DOWN,
    "gather-x": lambda top, left: RIGHT if left else LEFT,
    "gather-y": lambda top, left: DOWN if top else UP,
    "shear-x": lambda top, left: LEFT if top else RIGHT,
    "shear-y": lambda top, left: DOWN if left else UP,
}


def nudged(board, shift):
    """Move one tile by one cell, for as long as any can move."""
    if shift.endswith("-xy"):
        return nudged(nudged(board, shift[:-1]), shift[:-2] + "y")

    def pull(r, c):
        return PULLS[shift](r < board.rows // 2, c < board.cols // 2)

    for (r, c), value in board.items():
        if value not in (EMPTY, WALL) and (way := pull(r, c)):
            there = (r + way[0], c + way[1])
            if there in board and board[there] == EMPTY and pull(*there) == way:
                return nudged(board.changed({(r, c): EMPTY, there: value}), shift)
    return board


def test_tiles_and_unknown_cells_fall_and_walls_stop_them():
    assert shifted(drawn("1 2 / ? . / . # / . ."), "down") == drawn(". . / . 2 / 1 # / ? .")


@given(boards())
def test_every_shift_agrees_with_moving_tiles_a_cell_at_a_time(board):
    for shift in SHIFTS:
        assert shifted(board, shift) == nudged(board, shift)


def test_origins_say_where_each_tile_came_from():
    assert origins(drawn(". 1 . 1"), "left") == {(0, 0): (0, 1), (0, 1): (0, 3)}


@pytest.mark.parametrize("shift", SHIFTS)
def test_the_referee_agrees(referee, shift):
    assert set(SHIFTS) == set(referee.SHIFTS)
    for rows, cols, seed in product((4, 5), (6, 7), range(5)):
        board = deal(rows, cols, seed, extra=[EMPTY] * 9 + [WALL, WALL, UNKNOWN])
        assert shifted(board, shift).to_lists() == referee.shifted(board.to_lists(), shift)
