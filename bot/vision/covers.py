"""Cells that something hides: a dialog, a banner, another window."""

from __future__ import annotations

import math

import numpy as np

from bot.vision.arrays import Floats, Indices, Mask
from bot.vision.faces import REACH
from bot.vision.field import Field, subset
from bot.vision.grouping import Kinds

SHADE = 8  # colours this close are one colour
SPECK = 0.005  # a shade with less of a side is a star or a letter, not the background
FOREIGN_SHARE = 0.3  # of a cell's middle; a pointer or a link line takes less


def find_covered(field: Field, tiles: Mask, kinds: Kinds) -> Mask:
    """The gaps in the board that hide tiles.

    A hole may show anything, so looks alone cannot tell. But hidden tiles leave kinds odd, in about the
    number that chance predicts, and what hides them has colours that the board's surroundings lack.
    """
    odd = kinds.count(kinds.odd)
    gaps = field.outline(tiles) & field.visible & ~tiles
    if not odd or not gaps.any():
        return np.zeros_like(tiles)
    foreign = subset(gaps, _foreign_shares(field, tiles, gaps) > FOREIGN_SHARE)
    count = kinds.count()
    expected = count / 2 * (1 - math.exp(-2 * foreign.sum() / count))
    return foreign & (odd >= 0.3 * expected)


def _foreign_shares(field: Field, tiles: Mask, gaps: Mask) -> Floats:
    """The share of each gap whose colour is not the background's. That shows on most sides of the board."""
    sides = [side & field.visible for side in field.sides(field.outline(tiles, margin=1))]
    palettes = [_palette(field.faces[side & ~field.outline(tiles)]) for side in sides]
    background = np.sum(palettes, axis=0) >= 2
    return np.asarray(1 - background[_shades(field.faces[gaps])].mean(axis=1))


def _palette(faces: Floats) -> Mask:
    """Which shades the cells show, or nearly show."""
    counts = np.zeros((256 // SHADE,) * 3, int)
    np.add.at(counts, _shades(faces), 1)
    present = counts > SPECK * counts.sum()
    for axis in range(3):
        present = present | np.roll(present, 1, axis) | np.roll(present, -1, axis)
    return np.asarray(present)


def _shades(faces: Floats) -> tuple[Indices, ...]:
    return tuple(np.moveaxis(faces[:, REACH < 0.3].astype(int) // SHADE, -1, 0))
