"""Deals that can be won.

A deal is made by playing it: with every tile face down, take any two that a path joins and let the rest
shift, until none is left. Giving each such pair one kind makes that line a win.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from itertools import cycle, islice

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.link import Border
from bot.matcher.shift import shifted
from bot.practice.settings import Settings

CRATE = UNKNOWN  # which blocks paths, is never chosen, and slides
ATTEMPTS = 60  # walls can strand the last tiles, but hardly this many times running

# Whether a cell has a tile, by its distance from the middle: 0 there, and 1 at the edge.
_SHAPES: dict[str, Callable[[float, float], bool]] = {
    "full": lambda x, y: True,
    "diamond": lambda x, y: x + y <= 1.2,
    "ring": lambda x, y: max(x, y) >= 0.4,
    "islands": lambda x, y: x >= 0.2 and y >= 0.2,
    "corners": lambda x, y: x + y <= 1.6,
}


def deal(settings: Settings, level: int = 0) -> tuple[Board, list[tuple[Cell, Cell]]]:
    """A level's board, and the pairs that win it, each where it stands when its turn comes."""
    dice = settings.dice("deal", level)
    for _ in range(ATTEMPTS):
        if line := _play_out(_face_down(settings, dice), settings, level, 0, dice):
            groups = settings.all_levels[level].rules.groups
            line = line[min(int(settings.cleared * len(line)), len(line) - 1) :] if level == 0 else line
            faces = _faces(len(line), settings.kinds, groups, dice)
            return _face_up(line, faces), [(a, b) for _, a, b in line]
    raise BadInput(Text("No deal of this size can be won. Give more rows and columns, or fewer walls."))


def reshuffled(board: Board, settings: Settings, level: int, pairs_gone: int, dice: random.Random) -> Board:
    """The same tiles in the same cells, in an order that can be won if one is found."""
    rules = settings.all_levels[level].rules
    kinds = sorted((kind for _, kind in board.items() if kind > 0), key=rules.family)
    faces = list(zip(kinds[::2], kinds[1::2], strict=False))
    dice.shuffle(faces)
    cells = [cell for cell, kind in board.items() if kind > 0]
    numbered = board.changed({cell: number for number, cell in enumerate(cells, 1)})
    for _ in range(ATTEMPTS):
        if line := _play_out(numbered, settings, level, pairs_gone, dice):
            return _face_up(line, faces)
    for _ in range(ATTEMPTS):  # walls strand some tile whatever the order, so settle for any move
        board = board.changed(dict(zip(cells, dice.sample(kinds, len(kinds)), strict=True)))
        if any(rules.moves(board)):
            break
    return board


def _face_down(settings: Settings, dice: random.Random) -> Board:
    """Walls, crates, and an even number of tiles that each have a number of their own."""
    rows, cols = settings.size
    inside = _SHAPES[settings.shape]
    blank = Board.of([[EMPTY] * cols] * rows)
    cells = [
        (r, c)
        for (r, c), _ in blank.items()
        if inside(abs((2 * c + 1) / cols - 1), abs((2 * r + 1) / rows - 1))
    ]
    dice.shuffle(cells)
    walls, rest = cells[: settings.walls], cells[settings.walls :]
    crates, tiles = rest[: settings.crates], rest[settings.crates :]
    numbers = {cell: number for number, cell in enumerate(tiles[len(tiles) % 2 :], 1)}
    return blank.changed(dict.fromkeys(walls, WALL) | dict.fromkeys(crates, CRATE) | numbers)


def _play_out(
    board: Board, settings: Settings, level: int, pairs_gone: int, dice: random.Random
) -> list[tuple[Board, Cell, Cell]]:
    """Each pair with the board that it was taken from, or nothing if tiles were stranded."""
    border = settings.all_levels[level].rules.border
    line: list[tuple[Board, Cell, Cell]] = []
    while cells := [cell for cell, number in board.items() if number > 0]:
        dice.shuffle(cells)
        pairs = ((a, dice.choice(reach)) for a in cells if (reach := _in_reach(board, a, border)))
        if not (pair := next(pairs, None)):
            return []
        line.append((board, *pair))
        board = shifted(board.without(*pair), settings.shift(level, pairs_gone + len(line) - 1))
    return line


def _in_reach(board: Board, start: Cell, border: Border) -> list[Cell]:
    """The tiles that three straight lines lead to. Neighbours come only as a last resort, being dull."""
    height, width = board.rows, board.cols
    rows = range(-(Border.TOP in border), height + (Border.BOTTOM in border))
    cols = range(-(Border.LEFT in border), width + (Border.RIGHT in border))
    hit: set[Cell] = set()
    corners = {(start, True), (start, False)}
    for _ in range(3):
        rays = [(cell, (0, way) if across else (way, 0)) for cell, across in corners for way in (-1, 1)]
        corners = set()
        for (r, c), (down, right) in rays:
            while (r := r + down) in rows and (c := c + right) in cols:
                if 0 <= r < height and 0 <= c < width and board.cells[r][c] != EMPTY:
                    hit.add((r, c))
                    break
                corners.add(((r, c), not right))
    tiles = sorted(cell for cell in hit - {start} if board[cell] > 0)
    return [(r, c) for r, c in tiles if abs(r - start[0]) + abs(c - start[1]) > 1] or tiles


def _faces(
    pairs: int, kinds: int, groups: Sequence[frozenset[int]], dice: random.Random
) -> list[tuple[int, int]]:
    """The kinds of each pair. A kind in a group is dealt once, as mahjong's flowers are."""
    members = [sorted(group) for group in groups]
    faces = [pair for group in members for pair in zip(group[::2], group[1::2], strict=False)][:pairs]
    plain = [(kind, kind) for kind in range(1, kinds + 1) if not any(kind in group for group in groups)]
    faces += islice(cycle(plain or faces or [(1, 1)]), pairs - len(faces))
    dice.shuffle(faces)
    return faces


def _face_up(line: list[tuple[Board, Cell, Cell]], faces: list[tuple[int, int]]) -> Board:
    kinds: dict[int, int] = {}
    for (board, a, b), face in zip(line, faces, strict=True):
        kinds[board[a]], kinds[board[b]] = face
    return Board.of([kinds.get(number, number) for number in row] for row in line[0][0].cells)
