"""What empty looks like in one picture, and so which cells are taken by something that is no known tile.

Background runs on from cell to cell, while a wall, a block or a plain tile has an edge all round it. So the
cells that are open on some side show what empty looks like, and so do the gaps between tiles. A closed cell
is occupied if it is unlike them. Parts of a photo are closed too, but no two of them look the same.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.cells import CellTable, subset
from bot.vision.metrics import (
    CORE,
    DRAWING,
    FAINTEST,
    body_shares,
    box_edges,
    contrasts,
    distances,
    edge_distances,
    halved,
    mean_colour,
    spill,
    thickness,
)
from bot.vision.tiles import BOLD_ICON, FAINT_ICON, MAX_SPILL, MIN_BODY, MIN_ICON, SAME_DRAWING, THIN, Twins

SAME_TEXTURE = 0.65
# Grey levels.
EDGE, BLOCK_EDGE = 10.0, 15.0
SAME_COLOUR = 6.0
STANDS_OUT = 24.0  # from the background nearby; an empty slot is drawn fainter
FLAT = 1.25 * FAINTEST
RUNS_ON = 1.1  # spill; with more drawn across its edge than within, a cell shows part of a picture
BLOCK_BODY = 0.46  # of a cell; flowers and clouds in a hole take less
NEARBY = 2  # cells
MOST_PLAIN = 0.3  # of the board's cells; more plain squares are its empty slots
ABOVE_BACKGROUND = 3.0  # how many times more is drawn in a pale sprite's cell


@dataclass(frozen=True)
class Occupied:
    cells: Mask
    unsettled: Mask  # cells that may be plain blocks or empty slots, whichever they were taken for


def find_occupied(table: CellTable, twins: Twins, allowed: Mask) -> Occupied:
    """The allowed cells in and beside the twins' outline that hold no twin, yet do not look empty."""
    outline = table.outline(twins.cells)
    gaps = table.outline(twins.cells, margin=2) & table.visible & ~twins.cells
    if not (gaps & allowed).any():
        return Occupied(gaps & allowed, gaps & allowed)
    faces, inside, near = table.faces[gaps], outline[gaps], table.outline(twins.cells, margin=1)[gaps]
    edges, own_edges = box_edges(table.with_surroundings(gaps))
    boxed, outlined = edges > EDGE, own_edges > STANDS_OUT
    flat = contrasts(faces, DRAWING) < FLAT**2 * np.sum(DRAWING**2)
    background = ~boxed | ~near
    alike = _look_alike(faces, flat)
    counts = alike.sum(axis=1)

    def mostly(cells: Mask) -> Mask:
        return np.asarray(2 * (alike & cells).sum(axis=1) > counts)

    contrast = _from_background(faces, table.places[gaps], background)
    stands_out = mostly(contrast > STANDS_OUT)
    drawn = table.icon[gaps] > FAINT_ICON * np.median(table.icon[twins.cells])
    few = counts <= MOST_PLAIN * outline.sum()
    # A hole among tiles is boxed in by their edges. Unless other holes show, it takes an edge of its own.
    own_thing = mostly(outlined) | (inside & (background | ~stands_out)).any()
    distinct = ~mostly(background) & (stands_out | (~flat & ((counts > 1) | drawn)))
    unlike = distinct & np.where(flat, own_thing & few, (own_thing | few) & mostly(own_edges > EDGE))

    recurring = unlike & (counts > 1) & (inside | (near & outlined & alike[:, inside].any(axis=1)))
    by_chance = np.quantile([0, *own_edges[~inside]], 0.85)  # a photo has edges everywhere
    single = unlike & inside & (own_edges > max(BLOCK_EDGE, 3 * by_chance))
    bold = stands_out & (table.icon[gaps] > BOLD_ICON * np.median(table.icon[twins.cells]))
    contained = spill(faces) < np.where(bold, 2 * RUNS_ON, RUNS_ON)  # a block may reach its cell's edge
    single &= flat | (contained & (body_shares(halved(faces)) > BLOCK_BODY))
    rows = _outer_rows(table, subset(gaps, unlike & ~flat & (counts > 1)), outline)[gaps]
    pale = _pale_pairs(table, gaps, twins.cells)[gaps] & inside
    thin = thickness(faces) < THIN * np.median(thickness(table.faces[twins.cells]))
    text = thin & ~flat & (own_edges <= BLOCK_EDGE)  # the joints of a brick wall are thin too
    taken = ((recurring | single | pale) & ~text) | rows
    blank = _apart(_colours(faces), _tile_backgrounds(table.faces[twins.cells])).min(axis=1) < SAME_COLOUR
    unsettled = taken & np.where(flat, ~blank, ~own_thing | (pale & ~recurring))
    faint = inside & flat & few & mostly(own_edges > EDGE) & mostly(contrast > STANDS_OUT / 2) & (counts > 1)
    return Occupied(subset(gaps, taken) & allowed, subset(gaps, unsettled | (faint & ~taken)) & allowed)


def _colours(faces: Floats) -> Floats:
    return np.asarray(mean_colour(faces, CORE)[:, 0, 0])


def _apart(some: Floats, others: Floats) -> Floats:
    return np.asarray(np.linalg.norm(some[:, None] - others, axis=-1))


def _tile_backgrounds(faces: Floats) -> Floats:
    """The usual colours beside the icon."""
    return np.asarray(np.median(faces[:, [7, -8]][:, :, [7, -8]], axis=0).reshape(-1, 3))


def _look_alike(faces: Floats, flat: Mask) -> Mask:
    """For every two cells, whether they show one thing. A fine texture is seldom sampled twice the same."""
    same = _apart(_colours(faces), _colours(faces)) < SAME_COLOUR
    same &= (flat[:, None] & flat) | (distances(faces, DRAWING) < SAME_TEXTURE)
    return np.asarray(same | np.eye(len(faces), dtype=bool))


def _from_background(faces: Floats, places: Indices, background: Mask) -> Floats:
    """How far each cell's colour is from the nearest that the background has nearby."""
    samples = faces[background][:, [1, 15, -2]][:, :, [1, 15, -2]].reshape(-1, 3)
    nearby = (_apart(places, places[background]) <= NEARBY).repeat(9, axis=1)
    nearby |= ~nearby.any(axis=1, keepdims=True)
    return np.asarray(_apart(_colours(faces), samples).min(axis=1, where=nearby, initial=np.inf))


def _outer_rows(table: CellTable, walls: Mask, outline: Mask) -> Mask:
    """Whole rows or columns of walls beside the board."""
    around = table.outline(outline, margin=1)
    rows = [side & walls for side in table.sides(around) if (side & walls).sum() >= max(3, side.sum() - 2)]
    return np.asarray(np.any([np.zeros_like(walls), *rows], axis=0))


def _pale_pairs(table: CellTable, gaps: Mask, tiles: Mask) -> Mask:
    """Sprites too pale to pass for twins, on a background that has nothing at all drawn on it."""
    drawn = gaps & (table.icon > max(MIN_ICON, ABOVE_BACKGROUND * np.median(table.icon[gaps])))
    faces = table.faces[drawn]
    if len(faces) < 2:
        return np.zeros_like(gaps)
    # Brought to the contrast of the other tiles, they must be as large.
    gains = np.median(table.icon[tiles]) / table.icon[drawn]
    bodies = body_shares(halved(faces) * gains[:, None, None, None])
    usual = np.median(body_shares(halved(table.faces[tiles])))
    drawn = subset(drawn, (spill(faces) < 2 * MAX_SPILL) & (bodies > MIN_BODY * usual))
    if not 2 <= drawn.sum() <= MOST_PLAIN * tiles.sum():
        return np.zeros_like(gaps)
    return subset(drawn, edge_distances(table.faces[drawn]).min(axis=1) < SAME_DRAWING)
