"""Whether two readings of one picture agree, however each has numbered its kinds and framed its grid."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from bot.language import Text
from bot.language.numbers import cell_names
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Cell
from bot.replay.story import Difference
from bot.vision.reading import Reading, misread_cells


@dataclass(frozen=True)
class Mismatch:
    expected: str
    found: str
    cells: tuple[Cell, ...] = ()  # of the expected reading's grid


def mismatch(expected: Reading | None, found: Reading | None) -> Mismatch | None:
    """An unknown cell may be found to hold anything, and walls may be found as a kind of their own."""
    if expected is None or found is None:
        return None if expected is found else Mismatch(_outline(expected), _outline(found))
    if expected.grid.offset_of(found.grid) is None:
        return Mismatch(_outline(expected), _outline(found))
    if not (wrong := misread_cells(expected, found)):
        return None
    cell, seen = next(iter(wrong.items()))
    now = _holding(cell, seen if seen <= 0 or seen in expected.board.kinds() else None)
    if len(wrong) > 1:
        now = Text("{first}, with {count} cells different in all", first=now, count=len(wrong))
    return Mismatch(_holding(cell, expected.at(expected.grid.center(cell))), now, tuple(wrong))


def _outline(reading: Reading | None) -> Text:
    if reading is None:
        return Text("no board")
    grid = reading.grid
    return Text(
        "a {cols} x {rows} board at {point}, with cells of {width:.1f} x {height:.1f} px",
        cols=grid.cols, rows=grid.rows, point=list(grid.center((0, 0))),
        width=grid.pitch[0], height=grid.pitch[1],
    )  # fmt: skip


def _holding(cell: Cell, kind: int | None) -> Text:
    """None stands for a kind that the expected reading does not have."""
    at = cell_names(cell)
    if kind is None:
        return Text("another kind at {cell}", cell=at)
    if kind > 0:
        return Text("kind {kind} at {cell}", kind=kind, cell=at)
    return {
        EMPTY: Text("nothing at {cell}", cell=at),
        WALL: Text("a wall at {cell}", cell=at),
        UNKNOWN: Text("an unknown tile at {cell}", cell=at),
    }[kind]


def difference(
    kind: Literal["reading", "decision", "outcome"], move: int, frame: int, found: Mismatch
) -> Difference:
    message = Text(
        "Move {move}, frame {frame}. Recorded: {recorded}. Now: {now}.",
        move=move, frame=frame, recorded=found.expected, now=found.found,
    )  # fmt: skip
    return Difference(kind, move, frame, found.expected, found.found, message, found.cells)
