"""What looks tell of obstacles, and which moves deal with them.

A wall, a crate or a face-down tile is a kind of its own. Ice, a lock or a badge is a coat on an ordinary
tile, which then has its kind's edges but not its colours.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable

import numpy as np

from bot.matcher.board import EMPTY, SIDES, WALL, Board, Cell
from bot.matcher.rules import Move, Rules
from bot.matcher.shift import origins
from bot.pixels import Floats, Indices, Mask
from bot.vision.cells import cut_cells
from bot.vision.evidence import SURE, Evidence, around, as_array, cells_of
from bot.vision.metrics import SIZE
from bot.vision.reading import Detection
from bot.vision.templates import TemplateSet
from bot.vision.variants import MOST_ALTERED
from bot.vision.walls import backed_otherwise, look_like_walls

SAME_UNDER_COAT = 0.45  # the similarity of a coated tile to its plain twin; other kinds seldom reach it
USUAL_SIZE = 0.25  # of the kinds
MOST_OBSTACLES = 5  # kinds: walls, crates, backs and coats. If more look unusual, that is the game's art
TICKS = 2  # a last spark may change a tile once


def unlike_kinds(
    found: Detection, templates: TemplateSet, sign: Callable[[Floats, Indices], Mask] = look_like_walls
) -> frozenset[int]:
    """The kinds that do not look like the tiles, less those that are a tile under a coat. Blanks are grey."""
    values = np.ravel(found.reading.board.cells)
    kinds = values[values > 0]
    if not kinds.size:
        return frozenset()
    faces = cut_cells(found.picture, found.reading.grid, SIZE)[values > 0]
    flags = np.where(
        np.isin(kinds, list(templates.blank_kinds)), backed_otherwise(faces, kinds), sign(faces, kinds)
    )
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
    return templates.similarity(kind, other) >= SAME_UNDER_COAT


class Coats:
    """What the tiles' looks have told from move to move: which are coated, and which keep changing."""

    def __init__(self, board: Board, seen: Evidence) -> None:
        self._kinds = {board[cell] for cell in cells_of(seen.unusual(board))}
        self.before = seen  # the last move
        self._ticks: Counter[int] = Counter()

    def on(self, board: Board, seen: Evidence) -> frozenset[Cell]:
        """The tiles that have looked unusual since the deal."""
        return frozenset(cell for cell in cells_of(seen.unusual(board)) if board[cell] in self._kinds)

    def ticking(self, board: Board, seen: Evidence) -> Cell | None:
        """A tile that keeps changing, as a timer does. Of its kind, it is the furthest from the template."""
        cells = (cell for cell, kind in board.items() if self._ticks[kind] >= TICKS)
        return max(cells, key=lambda cell: seen.cells.cells[cell].distance, default=None)

    def may_be_going(self, board: Board, seen: Evidence, pair: tuple[Cell, Cell], takes_tiles: bool) -> bool:
        """A pair that the game takes itself is marked or begins to fade, and at first still matches."""
        before = self.before
        altered = [
            cell for cell in board.kinds()[board[pair[0]]]
            if seen.differs(before, cell) and before.of(board)[cell] >= SURE
            and (takes_tiles or not seen.cells.resembles(cell, before.cells.cells[cell]))
        ]  # fmt: skip
        return len(altered) > 1 and not set(pair).isdisjoint(altered)

    def before_move(self, board: Board, seen: Evidence) -> None:
        """Count the tiles that have changed in place. Sparks and lines change the cells around them too."""
        before, self.before, self._kinds = self.before, seen, {board[cell] for cell in self.on(board, seen)}
        changed, is_tile = seen.changed_at > before.time, ~seen.missing(board) & ~before.missing(board)
        holes = changed & (as_array(board) == EMPTY)
        for cell in cells_of(changed & is_tile & (as_array(board) > 0) & ~around(holes, 2)):
            self._ticks[board[cell]] += (
                seen.differs(before, cell) and sum(changed[c] for c in neighbours([cell]) if c in board) < 2
            )


def neighbours(cells: Iterable[Cell]) -> set[Cell]:
    return {(row + down, col + across) for row, col in cells for down, across in SIDES}


def freeing_moves(board: Board, rules: Rules, held: Collection[Cell]) -> list[Move]:
    """The moves that take a neighbour from the most tiles that are locked or lie face down.

    Only a neighbour's going frees such a tile, so it must not slide to where it has none. If any move would
    do that, those that would not are given, even if they free nothing.
    """

    def stranded(move: Move) -> int:
        places = origins(board.without(move.a, move.b), rules.shift)
        still_held = set(held) - neighbours((move.a, move.b))
        free = {to for to, at in places.items() if board[at] != WALL and at not in still_held}
        return sum(neighbours([to]).isdisjoint(free) for to, at in places.items() if at in still_held)

    harm = {move: stranded(move) for move in rules.moves(board)}
    gains = {m: len(neighbours((m.a, m.b)).intersection(held)) for m in harm if harm[m] == min(harm.values())}
    best = [move for move, gain in gains.items() if gain] or [*gains] * (len(gains) < len(harm))
    return sorted(best, key=lambda move: -gains[move])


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
