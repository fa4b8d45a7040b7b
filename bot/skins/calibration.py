"""Making a skin from pictures and their readings, and teaching it more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import UNKNOWN, WALL, Board
from bot.pixels import Box, Picture
from bot.skins.cells import cell_at, cut_box
from bot.skins.field import reframed, surround_of
from bot.skins.fit import find_skin_grid, widened
from bot.skins.known import match_cells
from bot.skins.looks import with_looks
from bot.skins.names import check_name
from bot.skins.quarry import Quarry
from bot.skins.reader import read_with_skin
from bot.skins.skin import LevelRules, Skin
from bot.vision.grid import Grid
from bot.vision.reading import Reading

MIN_DEAL = 24  # tiles; a smaller solid block may be the end of a game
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
        pause=_seconds(skin.pause, pause),
        hold=_seconds(skin.hold, hold),
        window=skin.window or window,
    )


def learnt_from(skin: Skin, picture: Picture, region: Box | None = None) -> tuple[Skin, Reading]:
    """The skin with all that is new in a picture, and the board that it found there. Raises NoBoard."""
    reading = _without_outliers(read_with_skin(picture, skin, region))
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
    top, left = cell_at(grid, wide.first_center)
    return with_looks(skin, picture, wide, reframed(reading, (top, left), wide.rows, wide.cols).board)


def _taught(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    grid = aligned(skin, picture, grid)
    skin = replace(skin, pitch=skin.pitch or (round(grid.pitch[0], 2), round(grid.pitch[1], 2)))
    return with_looks(_with_field(skin, picture, grid, board), picture, grid, board)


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


def _without_outliers(reading: Reading) -> Reading:
    """A tile with no twin, beyond all that have one, is an icon beside the board."""
    kinds = reading.board.kinds().values()
    paired = np.array([cell for cells in kinds if len(cells) > 1 for cell in cells])
    if len(paired) < MIN_DEAL:
        return reading
    (top, left), (bottom, right) = paired.min(axis=0).tolist(), paired.max(axis=0).tolist()
    if all(top <= r <= bottom and left <= c <= right for cells in kinds for r, c in cells):
        return reading
    return reframed(reading, (top, left), bottom - top + 1, right - left + 1)


def _seconds(stated: float | None, learnt: float | None) -> float | None:
    return round(learnt, 3) if stated is None and learnt is not None else stated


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
    if own.rows * own.cols * 2 >= grid.rows * grid.cols:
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


def _with_field(skin: Skin, picture: Picture, grid: Grid, board: Board) -> Skin:
    """The field is the largest board seen. But a smaller board that is full shows that its size varies."""
    if skin.art.kinds and not (skin.rows and skin.cols):
        return skin
    rows, cols = max(skin.rows or 0, grid.rows), max(skin.cols or 0, grid.cols)
    is_whole = (rows, cols) == (grid.rows, grid.cols)
    if skin.art.kinds and not is_whole and board.tile_count >= MIN_DEAL and np.all(board.cells):
        return replace(skin, rows=None, cols=None, art=replace(skin.art, surround=None))
    surround = skin.art.surround if (rows, cols) == (skin.rows, skin.cols) else None
    if surround is None and is_whole:
        surround = surround_of(picture, grid)
    return replace(skin, rows=rows, cols=cols, art=replace(skin.art, surround=surround))
