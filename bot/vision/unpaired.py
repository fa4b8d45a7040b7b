"""Tiles that no twin gives away: blank faces, flowers drawn once, the selected tile."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.pixels import Floats, Mask
from bot.vision.cells import CellTable, subset
from bot.vision.features import backing_shares, frame_scores, spill
from bot.vision.metrics import CORE, RIM, contrasts, distances, edge_distances, mean_colour
from bot.vision.twins import BOLD_ICON, MAX_SPILL, TWIN, Twins

SAME_RIM = 0.75  # holes and scenery are 0.9 or more from every tile's rim
SAME_DRAWING = 0.55  # as a shape distance; scenery is 0.7 or more from everything
CLEAR_FRAME = 0.7  # a hole among tiles borrows their edges, and may score 0.65
SOME_FRAME = 0.35  # a blank face scores 0.45 or more
HAS_FRAME = 0.45  # the usual score on a board whose tiles have frames
SAME_FACE = 6.0  # grey levels
SAME_BACKING = 0.4  # a large flower leaves this much of the paper bare
STRONG = 0.45  # of a faint tile's contrast; less is a star in the sky or the pointer


@dataclass(frozen=True)
class Unpaired:
    framed: Mask  # an icon in a tile's frame
    backed: Mask  # an icon on a tile's paper
    redrawn: Mask  # an icon that another cell shows too, on another backing or under a tint
    blank: Mask  # a frame with no icon


def find_unpaired(table: CellTable, twins: Twins, allowed: Mask) -> Unpaired:
    seen = twins.cells | (allowed & table.visible)
    if not twins.cells.any() or (seen == twins.cells).all():
        return Unpaired(*[np.zeros_like(seen)] * 4)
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
    # One straight stroke is an icon too, unless it runs on into the next cell.
    drawn = marked & (bold | (rims < SAME_RIM) | (spills < MAX_SPILL))
    strong = drawn & inside & (contrast > STRONG * np.quantile(contrast[known], 0.1))
    framed = (rims < SAME_RIM) | (edged & (frames > max(CLEAR_FRAME, 0.75 * usual)))
    # A hole in paper-coloured ground borrows a rim from its neighbours, but a worse one than a blank has.
    blank = ~marked & (rims < min(SAME_RIM, 2 * rims[~marked].min() + 0.2))
    blank &= inside | (frames > HAS_FRAME)
    sure = known | (drawn & inside & (rims < SAME_RIM))
    redrawn = _redrawn(faces, sure, marked, strong & (frames > 0.4 * usual))
    return Unpaired(
        framed=subset(seen, drawn & framed),
        backed=subset(seen, strong & (backing_shares(faces, known) > SAME_BACKING)),
        redrawn=subset(seen, redrawn),
        blank=subset(seen, _all_blanks(blank, ~known & ~marked & inside, edged, faces)),
    )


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


def _all_blanks(blank: Mask, flat: Mask, edged: Mask, faces: Floats) -> Mask:
    """Add the flat cells of the blanks' very colour whose rim is unusual: selected, or at a corner."""
    if not blank.any():
        return blank
    colours = mean_colour(faces, CORE)[:, 0, 0]
    apart = np.where(flat, np.linalg.norm(colours - np.median(colours[blank], axis=0), axis=1), np.inf)
    blank = blank | (edged & (apart < SAME_FACE / 4))
    apart[blank] = np.inf
    if blank.sum() % 2 and apart.min() < SAME_FACE:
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
