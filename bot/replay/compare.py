"""Whether two readings of one picture agree, however each has numbered its kinds and framed its grid."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Cell
from bot.vision.grid import Grid
from bot.vision.reading import Reading

SAME_PITCH = 0.05
SAME_PLACE = 0.3  # of a cell: a click this near its middle still lands on the tile
STRANGER = -3  # a kind that the expected reading does not have


@dataclass(frozen=True)
class Mismatch:
    expected: str
    found: str
    cells: tuple[Cell, ...] = ()  # of the expected reading's grid


def mismatch(expected: Reading | None, found: Reading | None) -> Mismatch | None:
    """An unknown cell may be found to hold anything, and walls may be found as a kind of their own."""
    if expected is None or found is None:
        return None if expected is found else Mismatch(_outline(expected), _outline(found))
    offset = lattice_offset(expected.grid, found.grid)
    if offset is None:
        return Mismatch(_outline(expected), _outline(found))
    old = dict(expected.board.items())
    new = {(r + offset[0], c + offset[1]): kind for (r, c), kind in found.board.items()}
    cells = sorted(cell for cell in old.keys() | new.keys() if old.get(cell) != UNKNOWN)
    contents = {cell: (old.get(cell, EMPTY), new.get(cell, EMPTY)) for cell in cells}
    names = same_kinds(contents.values())
    seen = {cell: names.get(kind, STRANGER) if kind > 0 else kind for cell, (_, kind) in contents.items()}
    wrong = tuple(cell for cell in cells if seen[cell] != contents[cell][0])
    if not wrong:
        return None
    first = _holding(wrong[0], seen[wrong[0]])
    if len(wrong) > 1:
        first = Text("{first}, with {count} cells different in all", first=first, count=len(wrong))
    return Mismatch(_holding(wrong[0], contents[wrong[0]][0]), first, wrong)


def same_kinds(sightings: Iterable[tuple[int, int]]) -> dict[int, int]:
    """The old number for each new one, by a vote of the cells, each of which gives (old, new)."""
    names: dict[int, int] = {}
    for (old, new), _ in Counter(sightings).most_common():
        if new > 0 and new not in names and (old == WALL or (old > 0 and old not in names.values())):
            names[new] = old
    return names


def lattice_offset(grid: Grid, other: Grid) -> Cell | None:
    """Which cell of the grid is the other's first, if both lie on one lattice."""
    if any(abs(a / b - 1) > SAME_PITCH for a, b in zip(grid.pitch, other.pitch, strict=True)):
        return None
    col, row = ((other.first_center[axis] - grid.first_center[axis]) / grid.pitch[axis] for axis in (0, 1))
    aligned = max(abs(row - round(row)), abs(col - round(col))) < SAME_PLACE
    return (round(row), round(col)) if aligned else None


def _outline(reading: Reading | None) -> Text:
    if reading is None:
        return Text("no board")
    grid = reading.grid
    return Text(
        "a {cols} x {rows} board at {point}, with cells of {width:.1f} x {height:.1f} px",
        cols=grid.cols, rows=grid.rows, point=list(grid.center((0, 0))),
        width=grid.pitch[0], height=grid.pitch[1],
    )  # fmt: skip


def _holding(cell: Cell, kind: int) -> Text:
    at = list(cell)
    if kind > 0:
        return Text("kind {kind} at {cell}", kind=kind, cell=at)
    return {
        EMPTY: Text("nothing at {cell}", cell=at),
        WALL: Text("a wall at {cell}", cell=at),
        UNKNOWN: Text("an unknown tile at {cell}", cell=at),
        STRANGER: Text("another kind at {cell}", cell=at),
    }[kind]
