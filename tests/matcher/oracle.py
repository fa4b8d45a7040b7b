"""The rules once more, by other methods, and small boards to try them on."""

from functools import cache
from itertools import combinations, pairwise
from random import Random

from hypothesis import strategies as st

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.shift import SHIFTS
from bot.matcher.text import parse_board

borders = st.integers(0, 15).map(Border)
any_rules = st.builds(
    Rules, st.sampled_from(list(SHIFTS)), borders, st.sampled_from([(), (frozenset({1, 2}),)])
)


@st.composite
def boards(draw, side=6, kinds=4):
    rows, cols = draw(st.integers(1, side)), draw(st.integers(1, side))
    values = [EMPTY] * draw(st.integers(0, 8)) + [WALL, UNKNOWN, *range(1, kinds + 1), *range(1, kinds + 1)]
    random = Random(draw(st.integers(0, 10**6)))
    return Board.of([random.choice(values) for _ in range(cols)] for _ in range(rows))


def drawn(picture):
    """A board from text with / between its rows."""
    return parse_board(picture.replace("/", "\n")).board


def deal(rows, cols, seed, copies=4, extra=()):
    values = [*extra, *(tile // copies + 1 for tile in range(rows * cols - len(extra)))]
    Random(seed).shuffle(values)
    return Board.of(values[r * cols : (r + 1) * cols] for r in range(rows))


def is_free(board, cell, border):
    if cell in board:
        return board[cell] == EMPTY
    r, c = cell
    sides = {
        Border.TOP: -r,
        Border.BOTTOM: r + 1 - board.rows,
        Border.LEFT: -c,
        Border.RIGHT: c + 1 - board.cols,
    }
    return all(beyond <= (side in border) for side, beyond in sides.items())


def best_walk(board, a, b, border):
    """The fewest turns, and then steps, of any walk from a to b with at most two turns. Else None."""
    found = []

    def walk(cell, heading, turns, steps):
        for step in {(0, 1), (1, 0), (0, -1), (-1, 0)} - {(-heading[0], -heading[1])}:
            there, turned = (cell[0] + step[0], cell[1] + step[1]), turns + (step != heading)
            if turned <= 2 and there == b:
                found.append((turned, steps + 1))
            elif turned <= 2 and there != a and is_free(board, there, border):
                walk(there, step, turned, steps + 1)

    if a != b:
        walk(a, (0, 0), -1, 0)
    return min(found, default=None)


def measure(board, path, border):
    """The turns and steps of a path, which must run straight between its points, over free cells."""
    cells = [path[0]]
    for (r, c), end in pairwise(path):
        assert (r == end[0]) != (c == end[1])
        while (r, c) != end:
            r, c = r + (end[0] > r) - (end[0] < r), c + (end[1] > c) - (end[1] < c)
            cells.append((r, c))
    assert all(is_free(board, cell, border) for cell in cells[1:-1])
    return len(path) - 2, len(cells) - 1


def play(board, rules, moves):
    """The board after the moves, each of which must be legal and have the best path."""
    for move in moves:
        assert rules.link(board, move.a, move.b)
        assert (move.path[0], move.path[-1]) == (move.a, move.b)
        assert measure(board, move.path, rules.border) == best_walk(board, move.a, move.b, rules.border)
        board = rules.after(board, move)
    return board


def fewest_left(board, rules):
    """By trying every move in every position, with none of the search's short cuts."""

    @cache
    def fewest(board):
        return min(
            (fewest(rules.after(board, move)) for move in rules.moves(board)), default=board.tile_count
        )

    return fewest(board)


def all_pairs(board):
    return combinations([cell for cell, _ in board.items()], 2)
