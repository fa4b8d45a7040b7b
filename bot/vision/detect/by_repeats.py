"""Finding the board of a game that has never been seen. Each likely pitch is tried, and the best board wins.

Twins on a grid may also be text, a menu or wallpaper, so each candidate's evidence is weighed.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.pixels import Floats, Indices, Picture, whole
from bot.vision.cells import CellTable
from bot.vision.cluster import Kinds, group
from bot.vision.detect.phase import off_center, place_grid
from bot.vision.detect.pitch import MIN_PITCH, Repeats, find_pitches, find_repeats
from bot.vision.grid import Grid
from bot.vision.metrics import body_shares, halved, icon_profiles, norms
from bot.vision.tiles import Twins, find_twins, has_art
from bot.vision.walls import SQUARE

SEARCH_PIXELS = 2_400_000  # a larger picture is shrunk to look for repeats; 1080p is not
CONVINCING = 5.0  # evidence after which only a board of larger tiles is worth a look
MAX_OFF_CENTER = 0.04  # of a cell
MAX_CELLS = 700  # looked at round a board

MIN_EVIDENCE = 1.4  # two clear pairs, one of them askew
TIGHT = 0.12  # twins further apart than this may be chance
LOOSE_COST = 20  # evidence needed for each unit beyond
MIN_CLEAR_SHARE = 0.3
MAX_ECHO = 0.6  # above what chance gives; a small deal may echo, and tiles cut in halves always do
MAX_RHYTHM = 0.2  # likewise
MAX_ALIKE_BESIDE = 0.5  # of neighbours; chance gives that only with two kinds
MIN_FILL = 0.02  # of the outline's cells

# Letters, and pieces of larger things, repeat by chance. Cells that could be either must prove more.
LETTER_PITCH = 24  # pixels
MAX_GUTTER = 0.6  # how much the cells may differ along their edges, against their middles
STRICT_EVIDENCE = 3.2
STRICT_FILL = 0.08
STRICT_ECHO = 0.35

# Chance makes half of all kinds odd, and so does a dialog over a real board. Only art tells them apart.
MAX_ODD_SHARE = 0.2
MIN_TWINNED = 0.8


@dataclass(frozen=True)
class Find:
    table: CellTable
    twins: Twins
    evidence: float
    is_one_of_two: bool = False

    @property
    def grid(self) -> Grid:
        """The outline of the twins."""
        return self.table.grid_of(self.twins.cells)

    @cached_property
    def kinds(self) -> Kinds:
        return group(self.twins.apart)

    @property
    def odd_kinds(self) -> int:
        return self.kinds.count(self.kinds.odd)

    @property
    def boldness(self) -> float:
        return float(np.median(self.table.icon[self.twins.cells]))

    def beats(self, other: Find) -> bool:
        """Of two boards, the player's own is the larger. The other is an opponent's, or a preview.

        Two grids in one place are two ways to cut one board, and the wrong way leaves more kinds odd.
        """
        own, others = self.grid.box, other.grid.box
        shared = own.within(others)
        overlap = 2 * shared.width * shared.height > min(box.width * box.height for box in (own, others))
        return self._merit(overlap) > other._merit(overlap)

    def _merit(self, by_parity: bool) -> float:
        merit = math.sqrt(self.evidence * self.twins.cells.sum()) * min(self.table.grid.pitch)
        return float(merit * (1 - by_parity * self.odd_kinds / (self.kinds.count() + 1)) ** 2)


def find_board(picture: Picture) -> Find | None:
    if min(picture.shape[:2]) < MIN_PITCH:
        return None
    shrink = shrink_for(picture)
    repeats = find_repeats(picture, shrink)
    best = _search(picture, repeats)
    best = _one_of_two(picture, repeats, best) or best
    if best and (best.evidence >= CONVINCING or best.is_one_of_two):
        return best
    # Tiles too small for the first scale show at a finer one, and large soft ones at a coarser.
    return _search(picture, find_repeats(picture, 2 * shrink if shrink == 1 else shrink // 2), best)


def shrink_for(picture: Picture) -> int:
    return math.ceil(math.sqrt(picture.shape[0] * picture.shape[1] / SEARCH_PIXELS))


def _search(picture: Picture, all_repeats: Repeats, best: Find | None = None) -> Find | None:
    support = 0.0
    for pitch, repeats in find_pitches(all_repeats):
        support = max(support, repeats.weight.sum())
        if best and best.evidence >= CONVINCING:
            larger = min(pitch) > 1.2 * min(best.table.grid.pitch)
            if not larger or repeats.weight.sum() < 0.15 * support:
                break
        if (found := _examine(picture, pitch, repeats)) and (not best or found.beats(best)):
            best = found
    return best


def _one_of_two(picture: Picture, repeats: Repeats, best: Find | None) -> Find | None:
    """Of two boards with tiles of one size, the bolder or else the first. Together they spoil the pitch."""
    pitch = np.array(best.table.grid.pitch if best else (LETTER_PITCH,) * 2)
    is_clean = best is not None and best.evidence >= CONVINCING and best.odd_kinds <= 2
    for axis in (0, 1):
        if (cut := (repeats.on(pitch) if is_clean else repeats).parting(axis, pitch)) is None:
            continue
        finds, area = [], whole(picture)
        before = area._replace(height=cut) if axis else area._replace(width=cut)
        for box in (before, area.moved(cut * (1 - axis), cut * axis).within(area)):
            if not (found := _search(box.cut(picture), repeats.within(box))):
                break
            finds.append(replace(found, table=replace(found.table, grid=found.table.grid.moved(*box[:2]))))
        else:
            own, other = finds[::-1] if finds[1].boldness > 1.2 * finds[0].boldness else finds
            if _are_two(own, other):
                return replace(own, is_one_of_two=True)
    return None


def _are_two(own: Find, other: Find) -> bool:
    """Two islands of one board have one lattice and one look, and seldom pair up by themselves."""
    grid, beside = own.grid, other.grid
    if not grid.has_pitch(beside.pitch) or other.twins.cells.sum() < 8:
        return False
    if own.odd_kinds > MAX_ODD_SHARE * own.kinds.count() or _twinned(own.table, own.twins) < MIN_TWINNED:
        return False
    if (offset := grid.offset_of(beside)) is None or own.boldness > 1.4 * other.boldness:
        return True
    gap = max(
        offset[0] - grid.rows, offset[1] - grid.cols, -offset[0] - beside.rows, -offset[1] - beside.cols
    )
    return 2 * gap + own.kinds.count() >= 16 + 4 * max(own.odd_kinds, other.odd_kinds)


def _examine(picture: Picture, pitch: Floats, repeats: Repeats) -> Find | None:
    """Cut the cells and find their twins. Cut again if the twins show that the grid was badly placed."""
    if (grid := place_grid(picture, pitch, repeats)) is None:
        return None
    table = CellTable.cut(picture, widened(grid, picture))
    twins = find_twins(table, table.visible)
    if twins.cells.sum() > STRICT_FILL * table.outline(twins.cells).sum():
        offset = off_center(table.faces[twins.cells], twins.apart)
        wanted = widened(table.grid_of(twins.cells).moved(*(offset * grid.pitch).tolist()), picture)
        at_edge = any(twins.cells[side].any() for side in table.sides(np.ones_like(twins.cells)))
        if np.abs(offset).max() > MAX_OFF_CENTER or (
            at_edge and wanted.box.within(table.grid.box.grown(9, 9)) != wanted.box
        ):
            table = CellTable.cut(picture, wanted)
            twins = find_twins(table, table.visible)
    return Find(table, twins, evidence) if (evidence := weigh_evidence(table, twins)) else None


def widened(grid: Grid, picture: Picture) -> Grid:
    """The grid and its surroundings, where an island may lie that no repeat was found in."""
    options = (grid.grown(margin, margin).within(picture) for margin in range(10, 1, -1))
    wide = next((each for each in options if each.rows * each.cols <= MAX_CELLS), grid.grown(2, 2))
    return wide if wide.rows and wide.cols else grid


def weigh_evidence(table: CellTable, twins: Twins) -> float:
    """Roughly the number of kinds that are beyond doubt, or 0 if this is no board."""
    if twins.cells.sum() < 4:
        return 0.0
    kinds, places, faces = group(twins.apart), table.places[twins.cells], table.faces[twins.cells]
    clarity = _clarity(twins.apart, kinds)
    askew = (kinds.mates & (places[:, :1] != places[:, 0]) & (places[:, 1:] != places[:, 1])).any(axis=1)
    evidence = float(np.sum(clarity * np.where(askew, 1, 0.5) / kinds.sizes))
    gutter = icon_profiles(faces, twins.apart)[:, [0, -1]].min(axis=1).max()
    strict = min(table.grid.pitch) < LETTER_PITCH or gutter > MAX_GUTTER
    looseness = max(0, np.median(twins.apart.min(axis=1)) - TIGHT)
    accepted = (
        evidence >= (STRICT_EVIDENCE if strict else MIN_EVIDENCE) + LOOSE_COST * looseness
        and clarity.mean() >= MIN_CLEAR_SHARE
        and len(places) >= (STRICT_FILL if strict else MIN_FILL) * table.outline(twins.cells).sum()
        and is_shuffled(places, kinds, STRICT_ECHO if strict else MAX_ECHO)
        and not _may_be_words(places, faces, evidence)
        and (_is_tidy(table, twins, kinds) or (evidence > STRICT_EVIDENCE and has_art(faces, strict)))
    )
    return evidence if accepted else 0.0


def _may_be_words(places: Indices, faces: Floats, evidence: float) -> bool:
    """Whether the cells have one ink and no tile under it, and are no more of a board than words can make."""
    rows, cols = np.ptp(places, axis=0) + 1
    if evidence >= CONVINCING and min(rows, cols) > 2 and 2 * len(places) > rows * cols:
        return False
    small = halved(faces)
    inks = small.mean(axis=(1, 2)) - np.median(small[:, ::3, ::3], axis=(0, 1, 2))
    inks /= norms(inks)[:, None] + 1
    is_one_ink = np.linalg.svd(inks, compute_uv=False)[1] < 0.12 * np.sqrt(len(inks))
    return bool(is_one_ink and np.median(body_shares(small)) < SQUARE)


def _clarity(apart: Floats, kinds: Kinds) -> Floats:
    """For each tile: 1 if it is far nearer its own kind than any other, down to 0 if hardly nearer."""
    own = np.where(kinds.mates, apart, 0).sum(axis=1) / np.maximum(kinds.sizes - 1, 1)
    other = np.where(kinds.mates, 1, apart).min(axis=1, initial=1)
    return np.asarray(np.clip((other / (own + 0.02) - 1.3) / 2, 0, 1) * (kinds.sizes > 1))


def is_shuffled(places: Indices, kinds: Kinds, echo: float = MAX_ECHO) -> bool:
    """Whether the tiles lie as a deal's do. Menus, level pickers and wallpaper are in order."""
    count = kinds.count()
    # Most of a deal's tiles stand beside another kind, even if the deal is nothing but adjacent pairs.
    beside = _steps(places) == 1
    if (beside & kinds.mates).sum() > MAX_ALIKE_BESIDE * max(beside.sum(), 2 * len(places)):
        return False
    return _echo(places, kinds) <= echo + 0.7 / count and _rhythm(places, kinds) <= MAX_RHYTHM + 1 / count


def _steps(places: Indices) -> Indices:
    rows, cols = places.T.astype(np.int16)
    return np.asarray(np.abs(rows[:, None] - rows) + np.abs(cols[:, None] - cols))


def _echo(places: Indices, kinds: Kinds) -> float:
    """How often twins have twins for neighbours, as the letters of a repeated word do."""
    table = np.full(places.max(axis=0) + 2, -1)
    rows, cols = places.T
    table[rows, cols] = kinds.labels
    pairs = kinds.mates & (_steps(places) > 1)  # not runs of walls
    echoes = []
    for neighbours in (table[rows, cols + 1], table[rows + 1, cols]):
        counted = (neighbours >= 0) & (neighbours != np.bincount(kinds.labels).argmax())  # not walls
        weights = (pairs & counted[:, None] & counted) / kinds.sizes**2
        echoes.append(weights[neighbours[:, None] == neighbours].sum() / (weights.sum() + 1))
    return float(max(echoes))


def _rhythm(places: Indices, kinds: Kinds) -> float:
    """The largest share of kinds that one offset pairs, as it does the parts of a row of buttons."""
    first, second = np.nonzero(np.triu(kinds.mates))
    offsets = places[second] - places[first]
    far = np.abs(offsets).sum(axis=1) > 1  # easy levels deal twins side by side
    _, which = np.unique(offsets[far] @ (2**16, 1), return_inverse=True)
    return float(np.bincount(which, 1 / kinds.sizes[first[far]]).max(initial=0) / kinds.count())


def _is_tidy(table: CellTable, twins: Twins, kinds: Kinds) -> bool:
    """Whether nearly all kinds are even, and nearly all that is drawn among the twins is a twin."""
    even = kinds.count(kinds.odd) <= MAX_ODD_SHARE * (kinds.count() + 1)
    return bool(even and (_twinned(table, twins) >= MIN_TWINNED or has_art(table.faces[twins.cells], False)))


def _twinned(table: CellTable, twins: Twins) -> float:
    """The twins' share of all that is drawn among them."""
    drawn = table.outline(twins.cells) & (table.icon > 0.5 * np.median(table.icon[twins.cells]))
    return float(twins.cells[drawn].mean())
