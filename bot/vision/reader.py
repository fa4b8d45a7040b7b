"""Reading the board in a picture: with no knowledge of its game, or with stored templates.

Templates name the tiles that they know, and the same survey as for any game finds the rest.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.language.problem import Problem
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board
from bot.pixels import Box, Floats, Indices, Picture, whole
from bot.vision.cells import CellTable, cut_cells
from bot.vision.classify import MIN_MATCH, Match, classify
from bot.vision.cluster import Kinds, sort_kinds
from bot.vision.detect.by_blocks import find_blocks
from bot.vision.detect.by_repeats import Find, find_board, shrink_for
from bot.vision.detect.by_templates import unit_vectors
from bot.vision.detect.pitch import MIN_PITCH, find_pitches, find_repeats
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Doubt, Reading, match_numbers
from bot.vision.survey import FEW_TILES, Survey
from bot.vision.templates import FACE, INNERMOST, MIDDLE, SIDE, Stored, TemplateSet, face, stored_patches
from bot.vision.tiles import find_twins

MIN_REACH = 5.0  # grey levels; resampling alone gives nearly this much
HEADROOM = 1.6  # over the usual distance of a kind's worst tile
MAX_REACH = 18.0

TWO_BOARDS = Problem(
    "two-boards",
    Text("There are two boards, and only one was read."),
    Text("Choose yours with --region."),
    in_app=Text("Choose yours with Drag a region."),
)


def read_board(picture: Picture) -> Reading:
    """The tight outline of the board's tiles. Raises NoBoard."""
    found, survey, doubts = find_board(picture), find_blocks(picture), []
    if found and not (survey and _is_larger(survey, found)):
        survey = Survey.of(found.table, found.twins, found.table.outline(found.twins.cells, margin=2))
        doubts += [Doubt(TWO_BOARDS)] * found.is_one_of_two
    if survey is None or survey.covered.sum() > 2 * survey.tiles.sum():
        raise NoBoard(
            Problem(
                "no-board",
                Text("No board was found."),
                Text("Show all of the game's tiles, or point to them with --region."),
                in_app=Text("Show all of the game's tiles."),
            )
        )
    reading = survey.reading(survey.table.outline(survey.tiles))
    if reading.board.tile_count < FEW_TILES:
        doubts.append(Doubt(Text("Too few tiles are left to be sure of the grid.")))
    return replace(reading, doubts=(*doubts, *reading.doubts))


def _is_larger(blocks: Survey, icons: Find) -> bool:
    """The corners of plain blocks can pass for icons, but those never cover much more than the blocks do."""
    own = blocks.tiles.sum() * np.prod(blocks.table.grid.pitch)
    return bool(1.5 * own > icons.twins.cells.sum() * np.prod(icons.table.grid.pitch))


def read_grid(picture: Picture, grid: Grid) -> Reading:
    """What each cell of a known grid holds. With no twins in it, every cell is empty."""
    table = CellTable.cut(picture, refine_pitch(picture, grid).grown(1, 1))
    inside = np.pad(np.ones((grid.rows, grid.cols), bool), 1).ravel()
    survey = Survey.of(table, find_twins(table, inside), inside)
    return replace(survey.reading(inside), grid=grid)


def refine_pitch(picture: Picture, grid: Grid) -> Grid:
    """The grid with its pitch taken from the picture. A pixel's error at a corner is enough to part twins."""
    part = grid.box.within(whole(picture)).cut(picture)
    if min(part.shape[:2]) < MIN_PITCH:
        return grid
    pitch = next(
        (pitch for pitch, _ in find_pitches(find_repeats(part, shrink_for(part)))), np.array(grid.pitch)
    )
    if not grid.has_pitch(tuple(pitch)):
        return grid
    dx, dy = ((grid.pitch - pitch) * (grid.cols - 1, grid.rows - 1) / 2).tolist()
    return replace(grid.moved(dx, dy), pitch=(float(pitch[0]), float(pitch[1])))


def area_of(picture: Picture, region: Box | None) -> Box:
    """The part of the picture to read."""
    area = (region or whole(picture)).within(whole(picture))
    if not area.width or not area.height:
        height, width = picture.shape[:2]
        raise BadInput(
            Text(
                "The region lies outside the picture, which is {width} x {height} pixels. Check X,Y,W,H.",
                width=width,
                height=height,
            )
        )
    return area


@dataclass(frozen=True)
class KnownReading:
    reading: Reading
    known: int  # tiles and walls that a template matched
    drawn: int  # those of them that are not blank


def match_stored(picture: Picture, grid: Grid, stored: Stored) -> tuple[list[Match], TemplateSet]:
    """Every cell classified, and the templates as they were fitted to this picture's brightness and noise."""
    patches = cut_cells(picture, grid, SIDE)
    tinted, attempts = TemplateSet.load(stored, grid.pitch).retinted(patches), []
    for window in (MIDDLE, INNERMOST):
        examples = zip(tinted.kinds.tolist(), tinted.patches[:, None], strict=True)
        templates = _with_measured_reach(TemplateSet.of(examples, window), patches)
        attempts.append((classify(patches, templates), templates))
    # The innermost part alone finds icons on a new background, but confuses look-alikes more easily.
    usual, inner = (sum(any(match.kinds) for match in matches) for matches, _ in attempts)
    return attempts[inner > 1.2 * usual]


def read_known(
    picture: Picture, grid: Grid, stored: Stored, family: Callable[[int], int], first_free: int
) -> KnownReading | None:
    """All the grid's cells, or None if under two are known. New kinds count up from `first_free`.

    `family` gives WALL for a kind that is one, and else a number that is equal for kinds that match.
    """
    matches, templates = match_stored(picture, grid, stored)
    values = np.array([match.kinds[0] if match.kinds else UNKNOWN for match in matches])
    known = values > 0
    if known.sum() < 2:
        return None
    table = CellTable.cut(picture, grid)
    twins = find_twins(table, values == UNKNOWN, known)
    others = Survey.of(table, twins, table.outline(twins.cells, margin=2) & (values != EMPTY))
    tiles = known | others.tiles
    clusters = others.kinds if (tiles == others.tiles).all() else sort_kinds(table.faces[tiles])
    values[tiles] = _named(clusters.labels, values[tiles], first_free)
    families = np.array([family(kind) if kind > 0 else EMPTY for kind in values.tolist()])
    paired = families > 0
    close = (clusters.close & ~known[tiles])[paired[tiles]]
    unsettled = others.unsettled & ~known
    reading = Survey(table, paired, Kinds(families[paired], close), unsettled).reading(np.ones_like(tiles))
    cells = np.where(families == WALL, WALL, np.where(tiles, values, np.ravel(reading.board.cells)))
    tied = tuple(
        divmod(i, grid.cols) for i, m in enumerate(matches) if known[i] and len({*map(family, m.kinds)}) > 1
    )
    doubts = (
        *reading.doubts,
        *([Doubt(Text("Some tiles look like two of the skin's kinds."), tied)] if tied else []),
    )
    drawn = known & ~np.isin(values, list(templates.blank_kinds))
    board = Board.of(cells.reshape(grid.rows, grid.cols))
    return KnownReading(Reading(grid, board, doubts), int(known.sum()), int(drawn.sum()))


def resemblances(seen: Detection, stored: Stored) -> Floats:
    """How well each of a few of a board's tiles correlates with the best of the templates. It is quick."""
    grid, tiles = seen.reading.grid, [cells[0] for cells in seen.reading.board.kinds().values()][:9]
    # Two grids may frame a tile differently, so each is tried in several places.
    places = sliding_window_view(cut_cells(seen.picture, grid, SIDE, tiles), (FACE, FACE, 3), axis=(1, 2, 3))
    scores = (
        unit_vectors(places[:, 1:-1, 1:-1, 0]) @ unit_vectors(face(stored_patches(stored, (SIDE, SIDE)))).T
    )
    return np.asarray(scores.max(axis=(1, 2, 3)))


def _named(labels: Indices, kinds: Indices, first_free: int) -> Indices:
    """A kind for every tile. One that no template matched takes the kind that its cluster has."""
    numbers = match_numbers(zip((labels + 1).tolist(), kinds.tolist(), strict=True), first_free)
    return np.where(kinds > 0, kinds, [numbers[label + 1] for label in labels])


def _with_measured_reach(templates: TemplateSet, patches: Floats) -> TemplateSet:
    """Noise and backgrounds touch every kind, while a look-alike that has no template touches only one."""
    distances = templates.distances(patches)
    nearest, apart = distances.argmin(axis=1), distances.min(axis=1)
    clear = (
        templates.correlations(patches)[np.arange(len(patches)), nearest] > MIN_MATCH
    ) & ~templates.blank[nearest]
    worst = [apart[clear & (nearest == row)].max() for row in np.unique(nearest[clear])]
    reach = np.clip(HEADROOM * np.median(worst or [0]), MIN_REACH, MAX_REACH)
    return replace(templates, reach=np.where(templates.blank, MIN_REACH, reach))
