"""Making a skin from pictures and their readings or a grid given by hand, and checking what it has learnt."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.matcher.board import EMPTY, WALL, Board, Cell
from bot.pixels import Box, Picture
from bot.skins.reader import in_skin_numbers, read_on, read_with_skin, search
from bot.skins.skin import MAX_PITCH, MAX_SIDE, MIN_PITCH, LevelRules, Skin, check_name
from bot.skins.teaching import with_templates
from bot.vision.cells import cut_cells, straighten
from bot.vision.detect.by_repeats import widened
from bot.vision.field import surround_of
from bot.vision.grid import Grid
from bot.vision.reader import MIN_REACH, match_stored, read_grid, refine_pitch
from bot.vision.reading import Detection, Doubt, Reading, match_numbers, misread_cells
from bot.vision.templates import SIDE, TemplateSet

MIN_DEAL = 24  # tiles; a smaller solid block may be the end of a game
MIN_BUTTON = 8  # pixels on each side
MIN_BUTTON_CONTRAST = 3.0


def calibrated(
    skin: Skin,
    shots: Iterable[Detection],
    levels: Mapping[int, LevelRules] | None = None,
    pause: float | None = None,
    hold: float | None = None,
    window: str | None = None,
) -> Skin:
    """The skin with all that is new in these pictures. Start from `Skin(name)` to make one.

    The readings may number their kinds in any way. Whatever the skin already states stands.
    """
    for shot in shots:
        reading = replace(shot.reading, grid=aligned(skin, shot.picture, shot.reading.grid))
        skin = _taught(skin, shot.picture, _in_skin_numbers(skin, shot.picture, reading))
    return replace(
        _with_levels(skin, levels or {}),
        pause=_seconds(skin.pause, pause),
        hold=_seconds(skin.hold, hold),
        window=skin.window or window,
    )


def learnt_from(skin: Skin, picture: Picture, region: Box | None = None) -> tuple[Skin, Reading]:
    """The skin with all that is new in a picture, and the board that it found there. Raises NoBoard."""
    reading = read_with_skin(picture, skin, region)
    skin = calibrated(skin, [Detection(picture, reading)])
    # With the tiles known, more of them may be found than the first reading had.
    fuller = read_with_skin(picture, skin, region)
    if fuller.sure and fuller.board.tile_count > reading.board.tile_count:
        return calibrated(skin, [Detection(picture, fuller)]), fuller
    return skin, reading


def corrected(skin: Skin, picture: Picture, reading: Reading) -> Skin:
    """A skin that sees this board, which is in the skin's numbers, and no tile around it."""
    reading = Reading(aligned(skin, picture, reading.grid), reading.board)
    around = reading.spanning(widened(reading.grid, picture))
    return with_templates(_taught(skin, picture, reading), picture, around)


def read_back(
    skin: Skin, picture: Picture, expected: Reading, region: Box | None = None
) -> tuple[Reading, bool]:
    """The picture as the skin reads it, and whether that is exact. If not, the reading has a doubt on why."""
    try:
        seen = read_with_skin(picture, skin, region)
    except NoBoard:
        return replace(expected, doubts=(Doubt(Text("The skin does not find this board again.")),)), False
    if wrong := misread_cells(expected, seen):
        doubt = Doubt(Text("The skin reads some cells otherwise than it was taught."), tuple(wrong))
        return replace(expected, doubts=(doubt,)), False
    return seen, True


def with_group(skin: Skin, kinds: set[int]) -> Skin:
    """A skin in which these kinds match each other, and all that any of them matched."""
    joined = frozenset(kinds - skin.walls).union(*(group for group in skin.groups if group & kinds))
    others = tuple(group for group in skin.groups if not group & kinds)
    return replace(skin, groups=(*others, joined)) if len(joined) > 1 else skin


def with_obstacles(skin: Skin, shot: Detection, obstacles: Mapping[Cell, str]) -> Skin:
    """`obstacles` names what some cells of a board that the skin knows have proved to be."""
    if not obstacles:
        return skin
    reading = replace(shot.reading, grid=aligned(skin, shot.picture, shot.reading.grid))
    board = _in_skin_numbers(skin, shot.picture, reading).board
    learnt = {board[cell]: name for cell, name in obstacles.items() if board[cell] in skin.art.kinds}
    return replace(skin, obstacles={**learnt, **skin.obstacles})


def with_button(skin: Skin, name: str, when: Sequence[str], picture: Picture, box: Box, scale: float) -> Skin:
    """`scale` is the picture's size as a multiple of the skin's."""
    check_name(name)
    if (
        min(box.width, box.height) < MIN_BUTTON
        or box.cut(picture).std(axis=(0, 1)).max() < MIN_BUTTON_CONTRAST
    ):
        raise BadInput(Text("That box is too small or too plain to find again. Box the whole button."))
    size = max(1, round(box.width / scale)), max(1, round(box.height / scale))
    button = straighten(picture, Grid.over(box), size, soft=False)
    art = replace(skin.art, buttons={**skin.art.buttons, name: button})
    return replace(skin, buttons={**skin.buttons, name: tuple(when)}, art=art)


def scale_of(skin: Skin, grid: Grid) -> float:
    """The size of the game on this grid, as a multiple of the skin's."""
    return sum(grid.pitch) / sum(skin.pitch) if skin.pitch else 1.0


def aligned(skin: Skin, picture: Picture, grid: Grid) -> Grid:
    """The grid, moved by part of a cell so that new templates are framed as the skin's others are."""
    found = search(picture, skin, grid.pitch)
    if found is None or not (own := found.reading.grid).has_pitch(grid.pitch):
        return grid
    moved = own.part(*own.cell_at(grid.first_center), grid.rows, grid.cols)
    # A few known tiles tell the framing, but measure the pitch less well than the whole board does.
    return moved if 2 * own.rows * own.cols >= grid.rows * grid.cols else replace(moved, pitch=grid.pitch)


def _taught(skin: Skin, picture: Picture, reading: Reading) -> Skin:
    grid = reading.grid
    skin = replace(skin, pitch=skin.pitch or (round(grid.pitch[0], 2), round(grid.pitch[1], 2)))
    return with_templates(_with_field(skin, picture, grid, reading.board), picture, reading)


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


def _in_skin_numbers(skin: Skin, picture: Picture, reading: Reading) -> Reading:
    """Where the skin knows a cell, the skin is right."""
    matches = match_stored(picture, reading.grid, skin.art.templates)[0] if skin.art.kinds else []
    seen = zip(dict(reading.board.items()), matches, strict=False)
    known = {cell: WALL if m.kinds[0] in skin.walls else m.kinds[0] for cell, m in seen if m.kinds}
    votes = ((kind, known.get(cell, EMPTY)) for cell, kind in reading.board.items())
    renumbered = reading.renumbered(match_numbers(votes, skin.next_kind))
    return Reading(reading.grid, renumbered.board.changed(known))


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


def grid_in(box: Box, rows: int, cols: int, picture: Picture) -> Grid:
    """The grid that fills this outline."""
    if not (1 <= rows <= MAX_SIDE and 1 <= cols <= MAX_SIDE):
        raise BadInput(Text("A grid has from 1 to {limit} rows and columns.", limit=MAX_SIDE))
    if not (
        MIN_PITCH * cols <= box.width <= MAX_PITCH * cols
        and MIN_PITCH * rows <= box.height <= MAX_PITCH * rows
    ):
        raise BadInput(
            Text(
                "A cell is from {low} to {high} pixels on each side. Check the corners, rows and columns.",
                low=MIN_PITCH,
                high=MAX_PITCH,
            )
        )
    grid = Grid.over(box, rows, cols)
    if max(abs(box.left), abs(box.top)) > max(picture.shape) or grid.within(picture) != grid:
        raise BadInput(Text("The grid reaches outside the picture. Check its corners."))
    return grid


def read_by_hand(picture: Picture, skin: Skin, grid: Grid) -> tuple[Skin, Reading]:
    """The board on this grid, in the skin's numbers, and the skin less all that the grid contradicts."""
    grid = refine_pitch(picture, grid)
    skin = replace(skin, rows=grid.rows, cols=grid.cols, art=replace(skin.art, surround=None))
    if own := search(picture, skin):
        if grid.offset_of(own.reading.grid) and (
            found := read_on(picture, skin, aligned(skin, picture, grid))
        ):
            return skin, found.reading
        skin = skin.without_tiles()  # its templates were cut along a wrong grid
    return skin, in_skin_numbers(read_grid(picture, grid), skin, None)


def doubles_of(picture: Picture, grid: Grid, cells: Collection[Cell]) -> list[Cell]:
    """The cells that no skin could tell from one of these."""
    models = TemplateSet.of((WALL, patch[None]) for patch in cut_cells(picture, grid, SIDE, list(cells)))
    distances = models.distances(cut_cells(picture, grid, SIDE)).min(axis=1)
    return [divmod(index, grid.cols) for index, distance in enumerate(distances) if distance <= MIN_REACH]
