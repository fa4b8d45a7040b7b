"""Reading a board with a skin: its templates go to the vision, and its rules say what the kinds are."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY
from bot.pixels import Box, Picture
from bot.skins.skin import Skin
from bot.vision.detect.by_repeats import widened
from bot.vision.detect.by_templates import ICON_SHARE, SCALES, find_grids
from bot.vision.field import in_field
from bot.vision.grid import Grid
from bot.vision.reader import KnownReading, area_of, read_board, read_known
from bot.vision.reading import Reading, match_numbers

CONVINCING = 12  # known tiles, after which no other scale is tried
MOSTLY = 0.6  # the share of known tiles at which a skin is taken to be the game's


def read_with_skin(picture: Picture, skin: Skin, region: Box | None = None) -> Reading:
    """The board, in the skin's numbers. Kinds that it lacks get numbers above those. Raises NoBoard."""
    box = area_of(picture, region)
    part = box.cut(picture)
    found = search(part, skin)
    # A pair or two may fit a grid of the wrong pitch, and be sure of it.
    if found and found.reading.sure and found.known >= max(CONVINCING, found.reading.board.tile_count):
        reading = found.reading
    else:
        reading = _with_second_opinion(part, skin, found)
    return placed(part, reading, skin).moved(box.left, box.top)


def search(
    picture: Picture, skin: Skin, pitch: tuple[float, float] | None = None, smallest: float = 0.5
) -> KnownReading | None:
    """The board with most of the skin's tiles: at this pitch, or else at any scale from `smallest`."""
    tiles = [(kind, template) for kind, template in skin.art.templates if kind != EMPTY]
    if not tiles:
        return None
    own = skin.pitch or (tiles[0][1].shape[1], tiles[0][1].shape[0])
    scales = [1.0] if pitch else [scale for scale in SCALES if scale >= smallest]
    best: KnownReading | None = None
    for share in (1.0, ICON_SHARE):
        for grid in find_grids(picture, tiles, pitch or own, scales, share):
            found = read_on(picture, skin, widened(grid, picture))
            own_size = np.allclose(grid.pitch, own, rtol=0.01)
            # Blank tiles alone prove little, as any pale corner is like one at some scale.
            if not found or not found.reading.board.tile_count or not (found.drawn >= 2 or own_size):
                continue
            if not best or found.known > best.known:
                occupied = [cell for cell, value in found.reading.board.items() if value != EMPTY]
                best = replace(found, reading=found.reading.reframed(occupied))
            if best.drawn >= 2 and (
                best.known >= CONVINCING or (best.reading.sure and (own_size or best.drawn >= 4))
            ):
                return best
    return best


def read_on(picture: Picture, skin: Skin, grid: Grid) -> KnownReading | None:
    """What the skin makes of exactly these cells."""
    return read_known(picture, grid, skin.art.templates, skin.family, skin.next_kind)


def knows_most_of(found: KnownReading, reading: Reading) -> bool:
    return found.known >= MOSTLY * int(np.count_nonzero(reading.board.cells))


def outweighs(found: KnownReading, plain: Reading) -> bool:
    """Whether the skin's reading is to be believed over the one made without it."""
    own = found.reading
    if not plain.sure:
        return own.sure or found.known >= CONVINCING or knows_most_of(found, plain)
    if own.sure and found.known >= max(CONVINCING, own.board.tile_count):
        return True
    return knows_most_of(found, plain) and (own.sure or own.board.tile_count > plain.board.tile_count)


def in_skin_numbers(plain: Reading, skin: Skin, found: KnownReading | None) -> Reading:
    """A reading made without the skin, with the skin's number for each kind that it knows."""
    votes = (
        (kind, found.reading.at(plain.grid.center(cell)) if found else EMPTY)
        for cell, kind in plain.board.items()
    )
    return plain.renumbered(match_numbers(votes, skin.next_kind))


def placed(picture: Picture, reading: Reading, skin: Skin) -> Reading:
    """The reading on the skin's whole field, where that can be told."""
    rows, cols = skin.rows or reading.grid.rows, skin.cols or reading.grid.cols
    return in_field(picture, reading, rows, cols, skin.art.surround)


def _with_second_opinion(picture: Picture, skin: Skin, found: KnownReading | None) -> Reading:
    """A reading without the skin may do better on what it lacks, which on a new level can be everything."""
    try:
        plain = read_board(picture)
    except NoBoard:
        if found and (knows_most_of(found, found.reading) or found.known >= CONVINCING):
            return found.reading
        raise
    if not (found and knows_most_of(found, plain)):
        # The game may be beyond the scales that were searched, or stretched along with its window.
        sized = search(picture, skin, plain.grid.pitch)
        found = sized if sized and sized.known > (found.known if found else 0) else found
    return found.reading if found and outweighs(found, plain) else in_skin_numbers(plain, skin, found)
