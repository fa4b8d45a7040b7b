"""The cells that are surely tiles: they show an icon, and another cell shows the same."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.cells import CellTable, subset
from bot.vision.features import frame_scores, spill, twin_reach
from bot.vision.metrics import DRAWING, distances

MIN_ICON = 1.2  # fainter is noise or paper grain
# As shares of a strong tile's icon. The fainter, the likelier it is a shadow, a texture or a watermark.
FAINT_ICON, BOLD_ICON, STRONG_ICON = 0.12, 0.22, 0.4
TIGHT = 0.15  # twins this close are as good as any
TWIN = 0.4  # no two parts of a photo are this alike
MAX_CELLS = 1200  # compared with each other; over twice the largest board
MAX_SPILL = 0.3
MAX_LEAP = 4  # cells from the board to a pair of bare sprites that belongs to it
SPARSE, FEW = 0.35, 12  # a board this empty, or of so few tiles, no longer shows where it ends


@dataclass(frozen=True)
class Twins:
    cells: Mask
    apart: Floats  # the distances between those cells

    def only(self, chosen: Mask) -> Twins:
        return Twins(subset(self.cells, chosen), self.apart[chosen][:, chosen])


def find_twins(table: CellTable, allowed: Mask, known: Mask | None = None) -> Twins:
    """The board's twins, without the buttons, letters and ornaments that repeat in step with it by chance.

    Tiles that are `known` by a template count as twins, and show what the board's tiles look like.
    """
    known = np.zeros_like(allowed) if known is None else known & (table.icon > MIN_ICON)
    drawn = known | (allowed & table.visible & (table.icon > MIN_ICON))
    if not 2 <= drawn.sum() <= MAX_CELLS:
        return Twins(np.zeros_like(drawn), np.zeros((0, 0)))
    twins = Twins(drawn, distances(table.faces[drawn], DRAWING))
    twins = twins.only((twins.apart.min(axis=1) < TWIN) | known[drawn])
    return twins.only(_of_the_board(table, twins, known[twins.cells])) if twins.cells.any() else twins


def _of_the_board(table: CellTable, twins: Twins, known: Mask) -> Mask:
    """Start from the plainest cases, and take in what looks like them or lies among them."""
    faces, icon, places = table.faces[twins.cells], table.icon[twins.cells], table.places[twins.cells]
    nearest = twins.apart.min(axis=1)
    linked = twins.apart < np.minimum(TWIN, twin_reach(twins.apart))
    linked |= linked.T
    steps = np.abs(places[:, None] - places)
    askew = (linked & (steps.min(axis=2) > 0)).any(axis=1)  # bars and skylines repeat only in line
    core = known if known.any() else _core(icon, nearest, askew, linked, steps.max(axis=2) <= 1)
    weight = icon / np.quantile(icon[core], 0.75)
    leap = steps.max(axis=2)[:, core].min(axis=1)
    frames, spills = frame_scores(faces, core), spill(faces)
    contained = spills < MAX_SPILL
    usual = np.median(frames[core])
    framed, akin, bare = frames > max(0.45, 0.6 * usual), frames > 0.3 * usual, contained & (usual < 0.8)
    fair = nearest < max(2 * np.quantile(nearest[core], 0.9) + 0.05, TIGHT)
    # Scenery runs on across the cell's edge. A tile has the frame, or keeps to its cell as the others do.
    orderly = framed | contained | (spills < 2 * np.median(spills[core]))
    recurs = linked.sum(axis=1) > 1  # as walls do, which may fill their cells; chance gives only twos
    core &= orderly | recurs | known
    fair &= orderly | (askew & recurs)

    sprite = bare & (leap <= MAX_LEAP) & (akin | (weight > STRONG_ICON))
    kept = core | (fair & (weight > BOLD_ICON) & (framed | sprite))
    if kept.sum() < max(FEW, SPARSE * table.outline(subset(twins.cells, kept)).sum()):
        kept |= fair & (weight > STRONG_ICON) & (leap <= np.where(akin, 2 * MAX_LEAP, 1))
    inside, tight = table.outline(subset(twins.cells, kept))[twins.cells], nearest < TIGHT
    least = np.select([contained | (tight & akin), tight], [FAINT_ICON, BOLD_ICON], STRONG_ICON)
    kept |= inside & fair & (framed | (weight > least))
    return np.asarray(kept | (linked[:, kept].any(axis=1) & (inside | (weight > BOLD_ICON))))


def _core(icon: Floats, nearest: Floats, askew: Mask, linked: Mask, touching: Mask) -> Mask:
    """The largest cluster of bold icons with a close twin in another row and column."""
    variety = icon / np.sqrt(linked.sum(axis=1))
    order = np.argsort(icon)
    typical = icon[order][np.searchsorted(np.cumsum(variety[order]), variety.sum() / 2)]
    solid = icon > 0.35 * typical
    solid &= nearest < 3 * np.quantile(nearest[solid], 0.25) + TIGHT
    if (solid & askew).any():
        solid &= askew
    clusters = _components((linked | touching)[solid][:, solid])
    return subset(solid, clusters == np.bincount(clusters, variety[solid]).argmax())


def _components(linked: Mask) -> Indices:
    """A label for each node of a graph, equal where a path connects them."""
    labels = np.arange(len(linked))
    while True:
        lowest = np.minimum(labels, np.where(linked, labels, len(labels)).min(axis=1))
        if (lowest == labels).all():
            return labels
        labels = lowest[lowest]
