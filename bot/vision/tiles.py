"""Which cells hold tiles, in a picture of a game that has never been seen.

Twins are sure: they show an icon, and another cell shows the same. They then show what a tile looks like,
which finds those with no twin: blanks, flowers that are drawn once, and the selected tile.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.pixels import Floats, Mask
from bot.vision.cells import CellTable, subset
from bot.vision.cluster import FEW_ALTERED, components
from bot.vision.metrics import (
    CORE,
    DRAWING,
    RIM,
    backing_shares,
    body_shares,
    contrasts,
    distances,
    edge_distances,
    frame_scores,
    halved,
    mean_colour,
    spill,
    thickness,
    twin_reach,
)

MIN_ICON = 1.2  # fainter is noise or paper grain
# As shares of a strong tile's icon. The fainter, the likelier it is a shadow, a texture or a watermark.
FAINT_ICON, BOLD_ICON, STRONG_ICON = 0.12, 0.22, 0.4
TIGHT = 0.15  # twins this close are as good as any
TWIN = 0.4  # no two parts of a photo are this alike
MOST_CELLS = 4200  # compared with each other: a board of 80 x 50, and what lies around it
SAMPLE = 400  # cells; many more are compared only if a sample looks like tiles
MAX_SPILL = 0.3
MIN_BODY = 0.35  # of the usual; clouds and flowers have 0.2 or less, and a pale sprite 0.55
NO_BODY = 0.06  # of a cell; a hole that is open on some side has less
THIN = 0.6  # of the usual thickness; a line of text across the cells has less
MAX_LEAP = 4  # cells from the board to a pair of bare sprites that belongs to it
SPARSE, FEW = 0.35, 12  # a board this empty, or of so few tiles, no longer shows where it ends

SAME_RIM = 0.75  # holes and scenery are 0.9 or more from every tile's rim
SAME_DRAWING = 0.55  # as an edge distance; scenery is 0.7 or more from everything
CLEAR_FRAME = 0.7  # a hole among tiles borrows their edges, and may score 0.65
SOME_FRAME = 0.35  # a blank face scores 0.45 or more
HAS_FRAME = 0.45  # the usual score on a board whose tiles have frames
ART_FRAME, COLOURED_ART_FRAME = 0.75, 0.5
COLOURFUL = 4.0  # spread of the tiles' hues; text in one ink has next to none
SAME_FACE = 6.0  # grey levels
SAME_BACKING = 0.4  # a large flower leaves this much of the tile background bare
STRONG = 0.45  # of a faint tile's contrast; less is a star in the sky or the pointer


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
    if not 2 <= drawn.sum() <= MOST_CELLS or (
        drawn.sum() > 3 * SAMPLE and not _looks_like_tiles(table, drawn)
    ):
        return Twins(np.zeros_like(drawn), np.zeros((0, 0)))
    twins = Twins(drawn, distances(table.faces[drawn], DRAWING))
    twins = twins.only((twins.apart.min(axis=1) < TWIN) | known[drawn])
    return twins.only(_of_the_board(table, twins, known[twins.cells])) if twins.cells.any() else twins


def _looks_like_tiles(table: CellTable, drawn: Mask) -> bool:
    sample = np.flatnonzero(drawn)[(drawn.sum() - SAMPLE) // 2 :][:SAMPLE]
    faces = table.faces[sample]
    return has_art(faces, strict=False) and bool(np.median(distances(faces, DRAWING).min(axis=1)) < TIGHT)


def has_art(faces: Floats, strict: bool) -> bool:
    """Whether these are pictures, and no letters: they have frames or, unless `strict`, many colours."""
    hues = mean_colour(faces, CORE)[:, 0, 0, 1:]
    colourful = np.median(np.linalg.norm(hues - np.median(hues, axis=0), axis=1)) > COLOURFUL
    frame = np.median(frame_scores(faces, np.ones(len(faces), bool)))
    return bool(frame > ART_FRAME or (colourful and (frame > COLOURED_ART_FRAME or not strict)))


def _of_the_board(table: CellTable, twins: Twins, known: Mask) -> Mask:
    """Start from the plainest cases, and take in what looks like them or lies among them."""
    faces, icon, places = table.faces[twins.cells], table.icon[twins.cells], table.places[twins.cells]
    nearest = twins.apart.min(axis=1)
    linked = twins.apart < np.minimum(TWIN, twin_reach(twins.apart))
    linked |= linked.T
    down, across = (np.abs(line[:, None] - line) for line in places.T.astype(np.int16))
    steps = np.maximum(down, across)
    askew = (linked & (down > 0) & (across > 0)).any(axis=1)  # bars and skylines repeat only in line
    core = known if known.any() else _core(icon, nearest, askew, linked, steps <= 1)
    weight = icon / np.quantile(icon[core], 0.75)
    leap = steps[:, core].min(axis=1)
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
    bodies = body_shares(halved(faces))
    kept &= known | framed | (contained & tight) | (bodies > MIN_BODY * np.median(bodies[core]))
    kept |= linked[:, kept].any(axis=1) & (inside | (weight > BOLD_ICON))
    thick, wall = thickness(faces), tight & (bodies > THIN * np.median(bodies[core]))
    return np.asarray(kept & (known | framed | contained | wall | (thick > THIN * np.median(thick[core]))))


def _core(icon: Floats, nearest: Floats, askew: Mask, linked: Mask, touching: Mask) -> Mask:
    """The largest cluster of bold icons with a close twin in another row and column."""
    variety = icon / np.sqrt(linked.sum(axis=1))
    order = np.argsort(icon)
    typical = icon[order][np.searchsorted(np.cumsum(variety[order]), variety.sum() / 2)]
    solid = icon > 0.35 * typical
    solid &= nearest < 3 * np.quantile(nearest[solid], 0.25) + TIGHT
    if (solid & askew).any():
        solid &= askew
    clusters = components((linked | touching)[solid][:, solid])
    return subset(solid, clusters == np.bincount(clusters, variety[solid]).argmax())


def find_unpaired(table: CellTable, twins: Twins, allowed: Mask) -> tuple[Mask, Mask, Mask, Mask]:
    """The cells that look like tiles though they have no twin, by four signs. They are: an icon in a tile's
    frame; an icon on a tile's background; a twin's icon under a tint; and a frame with no icon, a blank.
    """
    seen = twins.cells | (allowed & table.visible)
    if not twins.cells.any() or (seen == twins.cells).all():
        return (np.zeros_like(seen),) * 4
    faces, known, icon = table.faces[seen], twins.cells[seen], table.icon[seen]
    inside = table.outline(twins.cells)[seen]
    frames = frame_scores(faces, known)
    usual = np.median(frames[known])
    edged = ~known & (frames > max(SOME_FRAME, 0.5 * usual)) & (usual > HAS_FRAME)
    rims = _rim_distances(faces, known, edged, twins.apart)
    contrast = contrasts(faces, CORE)
    plain = contrast < BOLD_ICON**2 * np.median(contrast[known]) + 2 * contrast.min()
    weight, spills = icon / np.quantile(icon[known], 0.75), spill(faces)
    bold = weight > BOLD_ICON
    marked = ~known & (bold | ~plain)
    bodies = body_shares(halved(faces))
    solid = bodies > MIN_BODY * np.median(bodies[known])
    # One straight stroke is an icon too, unless it runs on into the next cell.
    drawn = marked & solid & (bold | (rims < SAME_RIM) | (spills < MAX_SPILL))
    strong = drawn & inside & (contrast > STRONG * np.quantile(contrast[known], 0.1))
    framed = (rims < SAME_RIM) | (edged & (frames > max(CLEAR_FRAME, 0.75 * usual)))
    # A hole of the tiles' own colour borrows a rim from its neighbours, but a worse one than a blank has.
    blank = ~marked & (rims < min(SAME_RIM, 2 * rims[~marked].min() + 0.2))
    blank &= inside | (frames > HAS_FRAME)
    sure = known | (drawn & inside & (rims < SAME_RIM))
    redrawn = _redrawn(faces, sure, marked & solid, strong & (frames > 0.4 * usual))
    if (
        plausible := ~known & bold & inside & solid
    ).sum() > 2:  # walls on a photo are alike only in their middles
        redrawn |= subset(plausible, (distances(faces[plausible], CORE) < TIGHT).sum(axis=1) >= 2)
    backing = backing_shares(faces, known) > SAME_BACKING
    thick = thickness(faces)
    text = ~edged & (thick < THIN * np.median(thick[known]))
    backed = (strong | (drawn & edged & inside)) & backing & ~text
    backed &= (frames > SOME_FRAME) | (usual < ART_FRAME)
    # Among bare sprites a cloud has a rim too, but they have no face of its colour.
    blank &= usual > ART_FRAME or (blank & backing).any()
    flat = ~known & ~marked & inside & (frames > SOME_FRAME / 2) & (bodies > NO_BODY)
    blank = _all_blanks(blank, flat, edged, faces, badged=int(np.sum(marked & plain & inside & backing)))
    lit = flat & framed & ~blank
    blank |= lit & (blank.any() and lit.sum() <= FEW_ALTERED)
    return subset(seen, drawn & framed), subset(seen, backed), subset(seen, redrawn), subset(seen, blank)


def _rim_distances(faces: Floats, known: Mask, edged: Mask, apart: Floats) -> Floats:
    """From each edged cell's rim to the nearest known tile's; infinite if kinds are never that far apart."""
    result = np.full(len(faces), np.inf)
    if edged.any():
        both = edged | known
        rims = distances(faces[both], RIM)[:, known[both]]
        between_kinds = np.where(apart < TWIN, 1, rims[known[both]]).min(axis=1)
        nearest = rims[edged[both]].min(axis=1)
        result[edged] = np.where(nearest < 1.2 * np.quantile(between_kinds, 0.9) + 0.2, nearest, np.inf)
    return result


def _all_blanks(blank: Mask, flat: Mask, edged: Mask, faces: Floats, badged: int) -> Mask:
    """Add the flat cells of the blanks' very colour whose rim is unusual: selected, or at a corner."""
    if not blank.any():
        return blank
    colours = mean_colour(faces, CORE)[:, 0, 0]
    apart = np.where(flat, np.linalg.norm(colours - np.median(colours[blank], axis=0), axis=1), np.inf)
    blank = blank | (edged & (apart < SAME_FACE / 4))
    apart[blank] = np.inf
    if (blank.sum() + badged) % 2 and apart.min() < SAME_FACE:
        blank[apart.argmin()] = True
    return blank


def _redrawn(faces: Floats, known: Mask, drawn: Mask, likely: Mask) -> Mask:
    """The drawn faces that show a known tile's icon, and the likely ones that show each other's."""
    if not drawn.any():
        return drawn
    both = known | drawn
    same = (edge_distances(faces[both]) < SAME_DRAWING) | (distances(faces[both], CORE) < TWIN)
    return drawn & subset(
        both, same[:, known[both]].any(axis=1) | (likely[both] & same[:, likely[both]].any(axis=1))
    )
