"""What looks tell of obstacles, and which moves deal with them.

A wall, a crate or a face-down tile is a kind of its own. Ice, a lock or a badge is a coat on an ordinary
tile, which then has its kind's edges but not its colours.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable

import numpy as np

from bot.matcher.board import EMPTY, SIDES, WALL, Board, Cell
from bot.matcher.rules import Move, Rules
from bot.matcher.shift import origins
from bot.pixels import Floats, Indices, Mask
from bot.vision.cells import cut_cells
from bot.vision.metrics import SIZE
from bot.vision.reading import Detection
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Observation
from bot.vision.variants import MOST_ALTERED
from bot.vision.walls import look_like_walls

SAME_ICON = 0.45  # the similarity of a coated tile to its plain twin; other kinds seldom reach it
USUAL_SIZE = 0.25  # of the kinds
MOST_OBSTACLES = 5  # kinds: walls, crates, backs and coats. If more look unusual, that is the game's art
MOST_TURNED = 8  # the neighbours of a pair


def unlike_kinds(
    found: Detection, templates: TemplateSet, sign: Callable[[Floats, Indices], Mask] = look_like_walls
) -> frozenset[int]:
    """The kinds that do not look like the tiles, less those that are a tile under a coat."""
    values = np.ravel(found.reading.board.cells)
    kinds = values[values > 0]
    if not kinds.size:
        return frozenset()
    flags = sign(cut_cells(found.picture, found.reading.grid, SIZE)[values > 0], kinds)
    others = {kind for kind in set(kinds.tolist()) if flags[kinds == kind].mean() > 0.5}
    usual = set(kinds.tolist()) - others
    few = (kind for kind in others if np.sum(kinds == kind) <= MOST_ALTERED)
    return frozenset(others) - {kind for kind in few if any(same_icon(templates, kind, k) for k in usual)}


def of_unusual_size(board: Board, kinds: Iterable[int]) -> frozenset[int]:
    """Some games give a few tiles a backing of their own, but they deal them as often as the others."""
    sizes = {kind: len(cells) for kind, cells in board.kinds().items()}
    usual = {size for size, count in Counter(sizes.values()).items() if count >= USUAL_SIZE * len(sizes)}
    return frozenset(kind for kind in kinds if sizes[kind] % 2 or sizes[kind] not in usual)


def likely_walls(board: Board, unlike: Iterable[int]) -> frozenset[int]:
    """A single tile may be a flower, so it counts only if no odd kind is left for it to match."""
    places, unusual = board.kinds(), of_unusual_size(board, unlike)
    several = frozenset(kind for kind in unusual if len(places[kind]) > 1)
    odd = sum(len(cells) % 2 for kind, cells in places.items() if kind not in several)
    return unusual if odd == 1 else several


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
    holes = [cell for cell in changed if board[cell] == EMPTY]
    return [
        cell
        for cell in changed
        if board[cell] > 0
        and len(neighbours([cell]) & changed) < 2
        and all(math.dist(cell, hole) > 1.5 for hole in holes)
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
