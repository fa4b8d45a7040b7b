"""What happened between two boards that share their cells and their numbers for kinds."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import reduce
from itertools import combinations
from typing import Literal

from bot.language import Text
from bot.language.numbers import cell_names
from bot.language.shifts import SHIFT_NAMES
from bot.matcher.board import EMPTY, WALL, Board, Cell
from bot.matcher.link import Border, find_path
from bot.matcher.shift import SHIFTS, lanes, shifted
from bot.player.core.causes import NEW_DEAL, counts

LEAST_RESHUFFLE = 0.25  # the share of tiles that a reshuffle moves, at the very least


@dataclass(frozen=True)
class Change:
    kind: Literal["nothing", "pairs", "reshuffle", "level", "impossible", "unclear"]
    message: str
    pairs: int = 0
    shifts: tuple[str, ...] = ()  # the rules that fit


NEW_LEVEL = Change("level", Text("A new level, or another game."))


def explain_change(before: Board, after: Board, shifts: tuple[str, ...] = tuple(SHIFTS)) -> Change:
    """`shifts` are the rules that have fitted so far. They are preferred."""
    if before == after:
        return Change("nothing", Text("Nothing has changed."))
    gone, come = counts(before) - counts(after), counts(after) - counts(before)
    moved = sum(kind > 0 and kind != before[cell] for cell, kind in after.items())
    if come:
        if come.total() >= NEW_DEAL and (not gone or moved > after.tile_count / 2):
            return NEW_LEVEL
        return _impossible(Text("Tiles have come that were not on the board: {count}.", count=come.total()))
    # Kinds that were odd to begin with may match each other, as mahjong's flowers do.
    if gone.total() % 2 or any(count % 2 and counts(before)[kind] % 2 == 0 for kind, count in gone.items()):
        return _impossible(Text("Tiles have gone that do not make pairs: {count}.", count=gone.total()))
    if not gone:
        if moved < LEAST_RESHUFFLE * after.tile_count:
            return _impossible(Text("No pair went, yet a few tiles or walls have moved."))
        return Change("reshuffle", Text("The tiles were reshuffled."))
    return _removal(before, after, gone, shifts)


def _removal(before: Board, after: Board, gone: Counter[int], preferred: tuple[str, ...]) -> Change:
    pairs = gone.total() // 2
    if pairs == 1:
        ways = _ways_of_one_pair(before, after, gone)
        linked = [(shift, pair) for shift, pair in ways if find_path(before, *pair, Border.ALL)]
        if ways and not linked:
            a, b = ways[0][1]
            return _impossible(
                Text("The pair {a} and {b} has gone, but no path joins it.", a=cell_names(a), b=cell_names(b))
            )
        fitting = tuple(dict.fromkeys(shift for shift, _ in linked))
    else:
        fitting = tuple(shift for shift in SHIFTS if _could_follow(before, after, shift))
    if not fitting:
        return Change(
            "reshuffle", Text("Pairs removed: {pairs}. The rest were reshuffled.", pairs=pairs), pairs
        )
    fitting = tuple(shift for shift in fitting if shift in preferred) or fitting
    if "none" in fitting:
        return Change("pairs", Text("Pairs removed: {pairs}. Nothing slid.", pairs=pairs), pairs, fitting)
    names = reduce(
        lambda one, other: Text("{one} / {other}", one=one, other=other),
        map(SHIFT_NAMES.__getitem__, fitting),
    )
    message = Text("Pairs removed: {pairs}. Shift: {shifts}.", pairs=pairs, shifts=names)
    return Change("pairs", message, pairs, fitting)


def _ways_of_one_pair(before: Board, after: Board, gone: Counter[int]) -> list[tuple[str, tuple[Cell, Cell]]]:
    cells = [cell for cell, kind in before.items() if kind in gone]
    settled = [shift for shift in SHIFTS if shifted(after, shift) == after]
    # Either way, a tile that went has left a changed cell in its row or its column.
    changed = [cell for cell, kind in after.items() if kind != before[cell]]
    rows, cols = {row for row, _ in changed}, {col for _, col in changed}
    pairs = list(combinations([cell for cell in cells if cell[0] in rows or cell[1] in cols], 2))
    return [
        (shift, pair) for shift in settled for pair in pairs if shifted(before.without(*pair), shift) == after
    ]


def _could_follow(before: Board, after: Board, shift: str) -> bool:
    """After many pairs, the tiles are settled, and have neither left their lanes nor overtaken each other."""
    if shifted(after, shift) != after:
        return False
    if shift.endswith("-xy"):  # tiles change lanes, but keep to their quarter of the board
        return not _by_quarter(after) - _by_quarter(before)
    runs = lanes(shift, before.rows, before.cols)
    in_lanes = {cell for lane in runs for cell in lane}
    still = [(cell,) for cell, _ in before.items() if cell not in in_lanes]
    return all(_keeps_order(before, after, lane) for lane in (*runs, *still))


def _keeps_order(before: Board, after: Board, lane: tuple[Cell, ...]) -> bool:
    earlier = (before[cell] for cell in lane)
    return all(after[cell] in earlier for cell in lane if after[cell] != EMPTY)


def _by_quarter(board: Board) -> Counter[tuple[bool, bool, int]]:
    tiles = ((row, col, kind) for (row, col), kind in board.items() if kind not in (EMPTY, WALL))
    return Counter((row < board.rows // 2, col < board.cols // 2, kind) for row, col, kind in tiles)


def _impossible(reason: str) -> Change:
    return Change("impossible", Text("Impossible. {reason}", reason=reason))
