"""Finding a board of plain blocks of colour. They have no icons, so nothing but their shape repeats."""

from __future__ import annotations

import cv2
import numpy as np

from bot.pixels import Floats, Mask, Picture
from bot.vision.cells import CellTable, shrunk, subset
from bot.vision.cluster import Kinds, group
from bot.vision.detect.by_repeats import is_shuffled, shrink_for
from bot.vision.detect.pitch import MIN_PITCH
from bot.vision.grid import SAME_PLACE, Grid
from bot.vision.metrics import CORE, SAME_COLOUR, box_edges, norms
from bot.vision.survey import FEW_TILES, Survey

FILLED = 0.7  # of its box, a block, which may be round; and of its cell's middle, its one colour
OTHER_COLOUR = 60.0  # grey levels, which count as the distance between unrelated icons


def find_blocks(picture: Picture) -> Survey | None:
    if (grid := _lattice(patches := _blocks(picture))) is None:
        return None
    table = CellTable.cut(picture, grid)
    middles = table.faces[:, CORE > 0]
    colours = np.median(middles, axis=1)
    is_plain = (norms(middles - colours[:, None]) < SAME_COLOUR).mean(axis=1) > FILLED
    # The ground shows at a cell's corners, so a hole has their colour all over.
    corners = table.faces[:, [0, -1]][:, :, [0, -1]].reshape(-1, 4, 3)
    stands_out = np.median(norms(corners - colours[:, None]), axis=1) > SAME_COLOUR / 3
    # A frame or the pointer spoils a block's shape, but then another has its colour.
    has_shape = (
        (table.places[:, None] == [grid.cell_at(patch) for patch in patches[:, :2]]).all(axis=2).any(axis=1)
    )
    is_boxed = box_edges(table.with_surroundings(np.ones_like(is_plain)))[0] > SAME_COLOUR / 4
    blocks = is_plain & stands_out & table.visible & (is_boxed | (is_boxed[has_shape].mean() < FILLED))
    blocks &= (norms(colours[:, None] - colours[blocks & has_shape]) < SAME_COLOUR / 4).any(axis=1)
    if blocks.sum() < FEW_TILES or (table.icon > 0.3 * OTHER_COLOUR / 6)[~is_plain].sum() > blocks.sum():
        return None
    apart = norms(colours[blocks][:, None] - colours[blocks]) / OTHER_COLOUR
    np.fill_diagonal(apart, np.inf)
    kinds = group(apart)
    slots = _slots(colours[blocks], kinds, np.median(corners, axis=(0, 1)))
    tiles, kinds, count = subset(blocks, ~slots), kinds.only(~slots), slots.sum()
    if kinds.count(kinds.sizes > 1) < 3 or np.mean(kinds.sizes > 1) < FILLED or tiles.sum() < FEW_TILES:
        return None
    if not is_shuffled(table.places[tiles], kinds):
        return None
    may_be_a_kind = count % 2 == 0 and count <= 2 * kinds.sizes.max()
    return Survey(
        table, tiles, kinds, subset(blocks, slots) & may_be_a_kind & table.outline(tiles), ~is_plain
    )


def _slots(colours: Floats, kinds: Kinds, ground: Floats) -> Mask:
    """The blocks that mark empty cells: a kind that has nearly the ground's colour, or far outnumbers all."""
    apart = norms(colours - ground)
    nearest = kinds.labels == kinds.labels[np.where(kinds.sizes > 1, apart, np.inf).argmin()]
    is_dull = norms((colours - ground) * (0.3, 1, 1))[nearest].mean() < SAME_COLOUR
    return np.asarray(nearest & (is_dull or nearest.mean() > FILLED))


def _blocks(picture: Picture) -> Floats:
    """The x, y, width and height of the plain patches that have the commonest size."""
    factor = 2 * shrink_for(picture)
    small = shrunk(picture, factor)
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    plain = cv2.inRange(edges, np.zeros(3), np.full(3, SAME_COLOUR / 2))
    _, labels, stats, middles = cv2.connectedComponentsWithStats(plain, connectivity=4)
    sizes, (x, y) = stats[:, 2:4], np.nan_to_num(middles).round().astype(int).T
    is_block = (stats[:, 4] > FILLED * sizes.prod(axis=1)) & (factor * sizes.min(axis=1) >= MIN_PITCH)
    is_block &= (sizes.max(axis=1) < 2 * sizes.min(axis=1)) & (labels[y, x] == np.arange(len(stats)))
    found = np.hstack([middles, sizes])[is_block] * factor - (0.5, 0.5, 0, 0)
    alike = (np.abs(found[:, None, 2:] - found[:, 2:]) <= factor + 0.08 * found[:, 2:]).all(axis=2)
    return np.asarray(found[alike[(alike.sum(axis=1) * found[:, 2]).argmax()]] if len(found) else found)


def _lattice(blocks: Floats) -> Grid | None:
    if len(blocks) < FEW_TILES:
        return None
    places, size = blocks[:, :2], np.median(blocks[:, 2:], axis=0)
    offsets = np.abs(places[:, None] - places)
    is_next = (offsets > size) & (offsets < 1.9 * size) & (offsets < size / 4)[..., ::-1]
    if is_next.sum(axis=(0, 1)).min() < 4:
        return None
    pitch = np.array([np.median(offsets[..., axis][is_next[..., axis]]) for axis in (0, 1)])
    origin = places[np.argmin(offsets.sum(axis=(1, 2)))]
    for reach in (4, 12, np.inf):  # each fit is good for cells that lie further out
        steps = np.rint((places - origin) / pitch)
        fits = (np.abs((places - origin) / pitch - steps) < SAME_PLACE / 2).all(axis=1)
        fits &= np.abs(steps).max(axis=1) <= reach
        if fits.sum() < 4 or not np.ptp(steps[fits], axis=0).all():
            return None
        pitch, origin = np.transpose([np.polyfit(steps[fits, n], places[fits, n], 1) for n in (0, 1)])
    (x, y), (cols, rows) = origin + steps[fits].min(axis=0) * pitch, np.ptp(steps[fits], axis=0) + 1
    is_board = rows * cols < 8 * fits.sum()
    return Grid((float(x), float(y)), tuple(pitch.tolist()), int(rows), int(cols)) if is_board else None
