"""The cells that are surely tiles: they show a figure, and another cell shows the same."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.vision.arrays import Floats, Indices, Mask
from bot.vision.faces import DRAWING, distances
from bot.vision.field import Field, subset
from bot.vision.looks import frame_scores, spill, twin_reach

MIN_FIGURE = 1.2  # fainter is noise or paper grain
# As shares of a strong tile's figure. The fainter, the likelier it is a shadow, a texture or a watermark.
FAINT_FIGURE, BOLD_FIGURE, STRONG_FIGURE = 0.12, 0.22, 0.4
TIGHT = 0.15  # twins this close are as good as any
TWIN = 0.4  # no two parts of a photo are this alike
LOOSE = 0.25  # faint twins further apart than this are alike by chance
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


def find_twins(field: Field, allowed: Mask) -> Twins:
    """The board's twins, without the buttons, letters and ornaments that repeat in step with it by chance."""
    drawn = allowed & field.visible & (field.figure > MIN_FIGURE)
    if not 2 <= drawn.sum() <= MAX_CELLS:
        return Twins(np.zeros_like(drawn), np.zeros((0, 0)))
    twins = Twins(drawn, distances(field.faces[drawn], DRAWING))
    twins = twins.only(twins.apart.min(axis=1) < TWIN)
    return twins.only(_of_the_board(field, twins)) if twins.cells.any() else twins


def _of_the_board(field: Field, twins: Twins) -> Mask:
    """Start from the plainest cases, and take in what looks like them or lies among them."""
    faces, figure, places = field.faces[twins.cells], field.figure[twins.cells], field.places[twins.cells]
    nearest = twins.apart.min(axis=1)
    linked = twins.apart < np.minimum(TWIN, twin_reach(twins.apart))
    linked |= linked.T
    steps = np.abs(places[:, None] - places)
    askew = (linked & (steps.min(axis=2) > 0)).any(axis=1)  # bars and skylines repeat only in line
    core = _core(figure, nearest, askew, linked, steps.max(axis=2) <= 1)
    weight = figure / np.quantile(figure[core], 0.75)
    leap = steps.max(axis=2)[:, core].min(axis=1)
    frames, contained = frame_scores(faces, core), spill(faces) < MAX_SPILL
    usual = np.median(frames[core])
    framed, akin, bare = frames > max(0.45, 0.6 * usual), frames > 0.3 * usual, contained & (usual < 0.8)
    fair = nearest < max(2 * np.quantile(nearest[core], 0.9) + 0.05, TIGHT)
    striking = (weight > STRONG_FIGURE) & (akin | (nearest < TIGHT))  # two clouds are bold, but neither
    fair &= askew | contained | striking | (frames > 0.85 * max(usual, 0.7))
    fair &= (weight > STRONG_FIGURE) | (nearest < max(LOOSE, 2.5 * np.median(nearest[core])))

    sprite = bare & (leap <= MAX_LEAP) & (akin | (weight > STRONG_FIGURE))
    kept = core | (fair & (weight > BOLD_FIGURE) & (framed | sprite))
    if kept.sum() < max(FEW, SPARSE * field.outline(subset(twins.cells, kept)).sum()):
        kept |= fair & (weight > STRONG_FIGURE) & (leap <= np.where(akin, 2 * MAX_LEAP, 1))
    inside, tight = field.outline(subset(twins.cells, kept))[twins.cells], nearest < TIGHT
    least = np.select([contained | (tight & akin), tight], [FAINT_FIGURE, BOLD_FIGURE], STRONG_FIGURE)
    kept |= inside & fair & (framed | (weight > least))
    return np.asarray(kept | (linked[:, kept].any(axis=1) & (inside | (weight > BOLD_FIGURE))))


def _core(figure: Floats, nearest: Floats, askew: Mask, linked: Mask, touching: Mask) -> Mask:
    """The largest cluster of bold figures with a close twin in another row and column."""
    variety = figure / np.sqrt(linked.sum(axis=1))
    order = np.argsort(figure)
    typical = figure[order][np.searchsorted(np.cumsum(variety[order]), variety.sum() / 2)]
    solid = figure > 0.35 * typical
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
