import pytest

from bot.matcher.board import Board
from bot.replay.compare import mismatch
from bot.vision.grid import Grid
from bot.vision.reading import Reading


def reading(rows, center=(50, 50), pitch=(40, 40)):
    return Reading(Grid(center, pitch, len(rows), len(rows[0])), Board.of(rows))


EXPECTED = reading([[0, 1, 2, -1], [0, 1, 2, -2]])


@pytest.mark.parametrize(
    "found",
    [
        reading([[0, 7, 3, -1], [0, 7, 3, -2]]),
        reading([[1, 2, -1], [1, 2, 2]], center=(92, 49), pitch=(40.5, 40)),
        reading([[0, 1, 2, 9], [0, 1, 2, 0]]),
    ],
)
def test_numbers_and_empty_edges_do_not_count(found):
    assert mismatch(EXPECTED, found) is None


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        ([[0, 1, 1, -1], [0, 1, 1, 0]], ((0, 2), (1, 2))),
        ([[0, 1, 2, -1], [0, 1, 3, 0]], ((1, 2),)),
        ([[0, 1, 2, -1], [0, -2, 2, 0]], ((1, 1),)),
        ([[0, 1, 2, 0], [0, 1, 2, 0]], ((0, 3),)),
        ([[0, 1, 2, 2], [0, 1, 2, 0]], ((0, 3),)),
        ([[0, 1, 2, -1, 5], [0, 1, 2, 0, 0]], ((0, 4),)),
    ],
)
def test_the_cells_that_differ_are_named(rows, cells):
    assert mismatch(EXPECTED, reading(rows)).cells == cells


@pytest.mark.parametrize("grid", [{"center": (70, 50)}, {"pitch": (80, 40)}])
def test_another_lattice_differs(grid):
    assert "board at" in mismatch(EXPECTED, reading(EXPECTED.board.cells, **grid)).found
