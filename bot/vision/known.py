"""Reading a grid with stored templates. They name the tiles that they know, and the survey finds the rest."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from bot.language import Text
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board
from bot.pixels import Floats, Indices, Picture
from bot.vision.cells import CellTable, cut_cells
from bot.vision.classify import MIN_MATCH, Match, classify
from bot.vision.cluster import Kinds, sort_kinds
from bot.vision.detect.by_templates import unit_vectors
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Doubt, Reading, match_numbers
from bot.vision.survey import Survey
from bot.vision.templates import FACE, INNERMOST, MIDDLE, SIDE, Stored, TemplateSet, face, stored_patches
from bot.vision.twins import find_twins

ALIKE = 0.85  # the correlation from which a cell helps to set the brightness
MIN_REACH = 5.0  # grey levels; resampling alone gives nearly this much
HEADROOM = 1.6  # over the usual distance of a kind's worst tile
MAX_REACH = 18.0


@dataclass(frozen=True)
class KnownReading:
    reading: Reading
    known: int  # tiles and walls that a template matched
    drawn: int  # those of them that are not blank


def match_stored(picture: Picture, grid: Grid, stored: Stored) -> tuple[list[Match], TemplateSet]:
    """Every cell classified, and the templates as they were fitted to this picture's brightness and noise."""
    patches = cut_cells(picture, grid, SIDE)
    stored, attempts = _as_bright_as(patches, stored, grid), []
    for window in (MIDDLE, INNERMOST):
        templates = _with_measured_reach(TemplateSet.load(stored, grid.pitch, window), patches)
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
    reading = Survey(table, paired, Kinds(families[paired], close)).reading(np.ones_like(tiles))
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


def resemblance(seen: Detection, stored: Stored) -> float:
    """How well a few of a board's tiles usually correlate with the best of the templates. It is quick."""
    grid, tiles = seen.reading.grid, [cells[0] for cells in seen.reading.board.kinds().values()][:9]
    # Two grids may frame a tile differently, so each is tried in several places.
    places = sliding_window_view(cut_cells(seen.picture, grid, SIDE, tiles), (FACE, FACE, 3), axis=(1, 2, 3))
    scores = (
        unit_vectors(places[:, 1:-1, 1:-1, 0]) @ unit_vectors(face(stored_patches(stored, (SIDE, SIDE)))).T
    )
    return float(np.median(scores.max(axis=(1, 2, 3))))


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


def _as_bright_as(patches: Floats, stored: Stored, grid: Grid) -> Stored:
    """The pictures under the gain and offset that bring them nearest to the cells that resemble them."""
    own, seen = face(stored_patches(stored, grid.pitch)), face(patches)
    scores = unit_vectors(seen) @ unit_vectors(own).T
    lines = []
    for cell in np.flatnonzero(scores.max(axis=1) > ALIKE)[:40]:
        before, after = own[scores[cell].argmax()], seen[cell]
        # A brighter picture loses all that was near white, so only samples with room to spare count.
        unclipped = cv2.cvtColor(after.astype(np.uint8), cv2.COLOR_YCrCb2BGR).max(axis=2) < 240
        if unclipped.sum() > SIDE and before[unclipped, 0].std() > MIN_REACH:
            lines.append(np.polyfit(before[unclipped, 0], after[unclipped, 0], 1))
    gain, offset = np.median(lines, axis=0) if lines else (1, 0)  # a selected tile is outvoted
    table = np.clip(np.arange(256) * gain + offset, 0, 255).round().astype(np.uint8)
    return [(kind, cv2.LUT(picture, table)) for kind, picture in stored]
