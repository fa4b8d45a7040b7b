"""What looks tell of obstacles, and which moves deal with them.

A wall, a crate or a face-down tile is a kind of its own. Ice, a lock or a badge is a coat on an ordinary
tile, which then has its kind's edges but not its colours.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator

import numpy as np

from bot.matcher.board import EMPTY, SIDES, WALL, Board, Cell
from bot.matcher.rules import Move, Rules
from bot.matcher.shift import origins
from bot.pixels import Floats
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Observation

SAME_ICON = 0.45  # the similarity of a coated tile to its plain twin; other kinds seldom reach it
CORNER_DEPTHS = 2, 3, 4, 5  # samples from a cell's edge
OTHER_BACKING = 30.0  # grey levels
USUAL_SHARE, STANDS_OUT = 0.7, 2.5  # so many times the difference that this share of the kinds stays within
USUAL_SIZE = 0.25  # of the kinds
MOST_TURNED = 8  # the neighbours of a pair


def likely_obstacles(seen: Observation, board: Board) -> frozenset[int]:
    """Some games give a few tiles a backing of their own, but they deal them as often as the others."""
    sizes = {kind: len(cells) for kind, cells in board.kinds().items()}
    usual = {size for size, kinds in Counter(sizes.values()).items() if kinds >= USUAL_SIZE * len(sizes)}
    return frozenset(
        kind for kind in unlike_kinds(seen, board) if sizes[kind] % 2 or sizes[kind] not in usual
    )


def unlike_kinds(seen: Observation, board: Board) -> frozenset[int]:
    """The kinds whose corners, unlike most, differ from those of their neighbours."""
    apart = {
        kind: np.median(gaps, axis=0)
        for kind, cells in board.kinds().items()
        if (gaps := [gap for cell in cells for gap in _corner_gaps(seen, board, cell)])
    }
    if len(apart) < 4:
        return frozenset()
    limits = np.maximum(OTHER_BACKING, STANDS_OUT * np.quantile(list(apart.values()), USUAL_SHARE, axis=0))
    odd_ones = {kind for kind, gaps in apart.items() if (gaps > limits).any()}
    usual = apart.keys() - odd_ones
    return frozenset(kind for kind in odd_ones if not any(same_icon(seen.templates, kind, k) for k in usual))


def _corner_gaps(seen: Observation, board: Board, cell: Cell) -> Iterator[Floats]:
    """For each neighbour of another kind, the usual difference in colour at each depth of the corners."""

    def corners(patch: Floats) -> Floats:
        return np.array([patch[np.ix_([at, -1 - at], [at, -1 - at])] for at in CORNER_DEPTHS])

    own = corners(seen.cells[cell].patch)
    for other in neighbours([cell]):
        if other in board and board[other] > 0 and board[other] != board[cell]:
            gaps = np.linalg.norm(own - corners(seen.cells[other].patch), axis=-1)
            yield gaps.min(axis=(1, 2))  # an icon may reach into some corners


def same_icon(templates: TemplateSet, kind: int, other: int) -> bool:
    return templates.similarity(kind, other) >= SAME_ICON


def turned(
    seen: Observation, board: Board, matched: Container[int], walls: Container[int]
) -> dict[Cell, int]:
    """The tiles that now show in place of a back, a coat or a cover. Nothing if tiles have moved instead."""
    news = {
        cell: kind
        for cell, kind in seen.tiles.items()
        if not seen.matches(cell, board[cell]) and not (board[cell] == WALL and kind in walls)
    }
    sources = {board[cell] for cell in news}
    moved = EMPTY in sources or not sources.isdisjoint(news.values()) or any(k in matched for k in sources)
    return {} if moved or len(news) > MOST_TURNED else news


def changed_alone(seen: Observation, earlier: Observation, board: Board) -> list[Cell]:
    """The tiles that have changed in place. Sparks and lines change the cells around them too."""
    changed = {cell for cell in seen.cells if seen.differs(earlier, cell)}
    return [
        cell
        for cell in changed
        if board[cell] > 0
        and len(neighbours([cell]) & changed) < 2
        and all(each.present(cell, board[cell]) for each in (seen, earlier))
    ]


def neighbours(cells: Iterable[Cell]) -> set[Cell]:
    return {(row + down, col + across) for row, col in cells for down, across in SIDES}


def freeing_moves(board: Board, rules: Rules, held: Collection[Cell]) -> list[Move]:
    """The moves that take a neighbour from the most tiles that are locked or lie face down."""
    gains = {move: len(neighbours((move.a, move.b)).intersection(held)) for move in rules.moves(board)}
    return sorted((move for move, gain in gains.items() if gain), key=lambda move: -gains[move])


def moves_towards(board: Board, rules: Rules, target: Cell) -> list[Move]:
    """The moves that take a tile, else those after which it can be taken, else those nearest to it."""
    moves = list(rules.moves(board))
    if taking := [move for move in moves if target in (move.a, move.b)]:
        return taking
    twins = [
        cell for cell, kind in board.items() if kind > 0 and rules.family(kind) == rules.family(board[target])
    ]

    def merit(move: Move) -> tuple[bool, float]:
        after, sources = rules.after(board, move), origins(board.without(move.a, move.b), rules.shift)
        places = {source: cell for cell, source in sources.items()}
        opens = any(rules.link(after, places[target], places[twin]) for twin in twins if twin != target)
        return not opens, min(math.dist(end, target) for end in (move.a, move.b))

    return sorted((move for move in moves if move.a not in twins), key=merit)
