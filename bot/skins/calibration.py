"""Making a skin from pictures and their readings, and teaching it more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.pixels import Box, Picture
from bot.skins.cells import SIDE, cell_at, cells_of, cut_box, cut_look, faces, soft_cells, standard
from bot.skins.field import surround_of
from bot.skins.known import MIN_TOLERANCE, match_cells
from bot.skins.likeness import nearest
from bot.skins.names import check_name
from bot.skins.quarry import Quarry
from bot.skins.reader import find_skin_grid, read_cells, read_with_skin, widened
from bot.skins.skin import LevelRules, Skin
from bot.vision.grid import Grid
from bot.vision.reading import Reading

ROUNDS = 12  # of reading the picture back and adding looks for the cells that came out wrong
SAME_CELL = 3.0  # grey levels: a look this near to a cell was cut from it, or from its double
MIN_BUTTON = 8  # pixels on each side
MIN_BUTTON_CONTRAST = 3.0


@dataclass(frozen=True, eq=False)
class Shot:
    """A picture and what it shows."""

    picture: Picture
    reading: Reading
    groups: tuple[frozenset[int], ...] = ()  # kinds seen to match each other, in the reading's numbers


def calibrated(
    skin: Skin,
    shots: Iterable[Shot],
    levels: Mapping[int, LevelRules] | None = None,
    pause: float | None = None,
    hold: float | None = None,
    window: str | None = None,
) -> Skin:
    """The skin with all that is new in these pictures. Start from `Skin(name)` to make one.

    The readings may number their kinds in any way. Whatever the skin already states stands.
    """
    for shot in shots:
        board, numbers = _in_skin_numbers(skin, shot)
        skin = _taught(skin, shot.picture, shot.reading.grid, board)
        for group in shot.groups:
            skin = with_group(skin, {numbers[kind] for kind in group if kind in numbers})
    return replace(
        _with_levels(skin, levels or {}),
        pause=_first(skin.pause, None if pause is None else round(pause, 3)),
        hold=_first(skin.hold, None if hold is None else round(hold, 3)),
        window=skin.window or window,
    )


def learnt_from(skin: Skin, picture: Picture, region: Box | None = None) -> tuple[Skin, Reading]:
    """The skin with all that is new in a picture, and the board that it found there. Raises NoBoard."""
    reading = read_with_skin(picture, skin, region)
    skin = calibrated(skin, [Shot(picture, reading)])
    # With the tiles known, more of them may be found than the first reading had.
    fuller = read_with_skin(picture, skin, region)
    if fuller.sure and fuller.board.tile_count > reading.board.tile_count:
        return calibrated(skin, [Shot(picture, fuller)]), fuller
    return skin, reading


def corrected(skin: Skin, picture: Picture, reading: Reading) -> Skin:
    """A skin that sees this board, which is in the skin's numbers, and no tile around it."""
    skin = _taught(skin, picture, reading.grid, reading.board)
    grid = aligned(skin, picture, reading.grid)
    wide = widened(grid, skin, picture)
    top, left = cell_at(wide, grid.first_center)
    inside = {(r + top, c + left): value for (r, c), value in reading.board.items()}
    board = Board.of([[inside.get((r, c), EMPTY) for c in range(wide.cols)] for r in range(wide.rows)])
    return _with_looks(skin, picture, wide, board)


def _taught(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    """A skin that reads these cells as this board, which is in the skin's numbers.

    Looks that the board contradicts are dropped. Cells that are WALL are sorted into kinds of wall.
    """
    grid = aligned(skin, picture, grid)
    skin = replace(skin, pitch=skin.pitch or (round(grid.pitch[0], 2), round(grid.pitch[1], 2)))
    return _with_field(_with_looks(skin, picture, grid, board), picture, grid)


def _with_looks(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    skin = _without_contradictions(skin, picture, grid, board)
    for kind, cells in board.kinds().items():
        if kind not in skin.art.kinds:
            skin = _with_look(skin, kind, picture, grid, _typical(picture, grid, cells))
    for _ in range(ROUNDS if skin.art.kinds else 0):
        lessons = _lessons(skin, picture, grid, board)
        if not lessons:
            break
        for value, cells in lessons.items():
            if value == WALL:
                value, skin = skin.next_kind, replace(skin, walls=skin.walls | {skin.next_kind})
            skin = _with_look(skin, value, picture, grid, _typical(picture, grid, cells))
    return skin


def with_group(skin: Skin, kinds: set[int]) -> Skin:
    """A skin in which these kinds match each other, and all that any of them matched."""
    joined = frozenset(kinds - skin.walls).union(*(group for group in skin.groups if group & kinds))
    others = tuple(group for group in skin.groups if not group & kinds)
    return replace(skin, groups=(*others, joined)) if len(joined) > 1 else skin


def with_button(skin: Skin, name: str, when: Sequence[str], picture: Picture, box: Box, scale: float) -> Skin:
    """`scale` is the picture's size as a multiple of the skin's."""
    check_name(name)
    if (
        min(box.width, box.height) < MIN_BUTTON
        or box.cut(picture).std(axis=(0, 1)).max() < MIN_BUTTON_CONTRAST
    ):
        raise BadInput(Text("That box is too small or too plain to find again. Box the whole button."))
    art = replace(skin.art, buttons={**skin.art.buttons, name: cut_box(picture, box, scale)})
    return replace(skin, buttons={**skin.buttons, name: tuple(when)}, art=art)


def scale_of(skin: Skin, grid: Grid) -> float:
    """The size of the game on this grid, as a multiple of the skin's."""
    return sum(grid.pitch) / sum(skin.pitch) if skin.pitch else 1.0


def _first(*values: float | None) -> float | None:
    return next((value for value in values if value is not None), None)


def _with_levels(skin: Skin, learnt: Mapping[int, LevelRules]) -> Skin:
    levels = dict(skin.levels)
    for level, rules in learnt.items():
        stated = skin.rules_for(level)
        news = {key: value for key, value in vars(rules).items() if getattr(stated, key) is None}
        if any(value is not None for value in news.values()):
            levels[level] = replace(levels.get(level, LevelRules()), **news)
    return replace(skin, levels=levels)


def aligned(skin: Skin, picture: Picture, grid: Grid) -> Grid:
    """The grid, moved by part of a cell so that new looks are framed as the skin's others are."""
    own = find_skin_grid(picture, skin, min(grid.pitch))
    if own is None or not np.allclose(own.pitch, grid.pitch, rtol=0.03):
        return grid
    first = np.array(grid.first_center)
    steps = np.round((first - own.first_center) / own.pitch)
    if np.allclose(own.pitch, grid.pitch, rtol=1e-4) or own.rows * own.cols * 2 >= grid.rows * grid.cols:
        x, y = own.first_center + steps * own.pitch
        return replace(grid, first_center=(float(x), float(y)), pitch=own.pitch)
    dx, dy = (own.first_center - first + np.array(grid.pitch) / 2) % grid.pitch - np.array(grid.pitch) / 2
    return grid.moved(float(dx), float(dy))


def _in_skin_numbers(skin: Skin, shot: Shot) -> tuple[Board, dict[int, int]]:
    """The shot's board, and its kinds' new numbers. Where the skin knows a cell, the skin is right."""
    board, known = shot.reading.board, {}
    if skin.art.kinds:
        grid = aligned(skin, shot.picture, shot.reading.grid)
        kinds = match_cells(shot.picture, Quarry(skin), grid).kinds.tolist()
        known = {cell: kind for (cell, _), kind in zip(board.items(), kinds, strict=True) if kind != UNKNOWN}
    numbers: dict[int, int] = {}
    for kind, cells in board.kinds().items():
        votes = Counter(known[cell] for cell in cells if known.get(cell))
        numbers[kind] = (
            votes.most_common(1)[0][0] if votes else max([skin.next_kind - 1, *numbers.values()]) + 1
        )
    values = {cell: known.get(cell, numbers.get(value, value)) for cell, value in board.items()}
    return board.changed({cell: WALL if v in skin.walls else v for cell, v in values.items()}), numbers


def _typical(picture: Picture, grid: Grid, cells: Sequence[Cell]) -> Cell:
    """The cell that is most like the others, and so not selected or under the pointer."""
    cells = cells[:12]
    looks = [cut_look(picture, grid, cell, grid.pitch) for cell in cells]
    flat = faces(soft_cells(standard(looks))).reshape(len(cells), -1)
    return cells[int(np.abs(flat[:, None] - flat).sum(axis=(1, 2)).argmin())]


def _with_look(skin: Skin, kind: int, picture: Picture, grid: Grid, cell: Cell) -> Skin:
    art, look = skin.art, cut_look(picture, grid, cell, skin.pitch or grid.pitch)
    if kind == EMPTY:
        return replace(skin, art=replace(art, empties=(*art.empties, look)))
    return replace(skin, art=replace(art, kinds={**art.kinds, kind: (*art.kinds.get(kind, ()), look)}))


def _lessons(skin: Skin, picture: Picture, grid: Grid, board: Board) -> dict[int, list[Cell]]:
    """The cells that the skin reads wrongly or in doubt, by what they are."""
    seen = read_cells(picture, skin, grid).board
    matches = match_cells(picture, Quarry(skin), grid)
    lessons: dict[int, list[Cell]] = {}
    for index, (cell, value) in enumerate(board.items()):
        shaky = value != EMPTY and matches.kinds[index] == UNKNOWN
        new = matches.distances[index] > SAME_CELL
        if value != UNKNOWN and new and (shaky or seen[cell] != value):
            lessons.setdefault(value, []).append(cell)
    return lessons


def _without_contradictions(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    """Drop each look whose very likeness the board has as something else, and nowhere as its own kind."""
    if not skin.art.kinds:
        return skin
    cells = cells_of(picture, grid).reshape(-1, SIDE, SIDE, 3)
    values = np.ravel(board.cells)

    def stands(look: Picture, kind: int) -> bool:
        near = nearest(soft_cells(standard([look])), cells)
        value = values[near.looks[0, 0]]
        return near.distances[0, 0] > MIN_TOLERANCE or value in (
            UNKNOWN,
            WALL if kind in skin.walls else kind,
        )

    kinds = {
        kind: tuple(look for look in looks if stands(look, kind)) for kind, looks in skin.art.kinds.items()
    }
    gone = {kind for kind, looks in kinds.items() if not looks} - set(values.tolist())
    return replace(
        skin,
        walls=skin.walls - gone,
        groups=tuple(group - gone for group in skin.groups if len(group - gone) > 1),
        art=replace(
            skin.art,
            kinds={kind: looks for kind, looks in kinds.items() if looks},
            empties=tuple(look for look in skin.art.empties if stands(look, EMPTY)),
        ),
    )


def _with_field(skin: Skin, picture: Picture, grid: Grid) -> Skin:
    """The field is the largest board seen."""
    rows, cols = max(skin.rows or 0, grid.rows), max(skin.cols or 0, grid.cols)
    surround = skin.art.surround if (rows, cols) == (skin.rows, skin.cols) else None
    if surround is None and (rows, cols) == (grid.rows, grid.cols):
        surround = surround_of(picture, grid)
    return replace(skin, rows=rows, cols=cols, art=replace(skin.art, surround=surround))
