"""Cells that show none of the skin's looks: holes, tiles that it lacks, and its own tiles under a tint."""

from __future__ import annotations

from collections import Counter

import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN
from bot.matcher.rules import Rules
from bot.pixels import Picture
from bot.skins.cells import Array, faces, nudged_faces, part_of, shapes
from bot.skins.known import Matches
from bot.skins.likeness import nearest
from bot.skins.skin import Skin
from bot.vision.reader import read_grid

FRAME_SHARE = 25  # per cent of a face: the samples that vary least from kind to kind
FRAME_SLACK = 5.0  # grey levels
MIN_DRAWING = 0.15  # of the usual look's detail, along both axes; an edge of the window has it along one
MAX_BLANKS = 12  # more plain cells than this are holes
NEARBY = 2  # cells beyond the known tiles
MIN_RESEMBLANCE = 0.45  # correlation of outlines; photographs reach about 0.35 by chance


def settle_strangers(picture: Picture, matches: Matches, skin: Skin) -> Array:
    """A kind, or EMPTY, for every cell. Tiles that the skin lacks get numbers above its own."""
    kinds = matches.kinds.copy()
    strange = kinds == UNKNOWN
    kinds[strange] = EMPTY
    if not (kinds > 0).any():
        return kinds
    framed, drawn = strange & _framed(matches), strange & _drawn(matches)
    blank = _blank_tiles(framed & ~drawn & _near(matches, kinds > 0, 0), strange & ~drawn, framed)
    suspects = (drawn & (framed | _near(matches, kinds > 0, NEARBY))) | blank
    groups = _groups(matches, suspects)
    twinned = suspects & (np.bincount(groups)[groups] > 1)
    tiles = framed & twinned
    tiles |= framed & drawn & _near(matches, tiles | (kinds > 0), 0)
    tiles |= _seconded(picture, matches, twinned & ~framed, tiles | (kinds > 0))
    kinds[tiles] = skin.next_kind + groups[tiles]
    _pair_off(matches, skin, kinds, strange & _near(matches, kinds > 0, NEARBY))
    new = kinds >= skin.next_kind
    kinds[new] = skin.next_kind + np.unique(kinds[new], return_inverse=True)[1]
    return kinds


def _near(matches: Matches, tiles: Array, reach: int) -> Array:
    """The cells in the rectangle around the tiles, or within `reach` of it."""
    rows, cols = np.divmod(np.arange(len(tiles)), matches.grid.cols)
    inside = [(at >= at[tiles].min() - reach) & (at <= at[tiles].max() + reach) for at in (rows, cols)]
    return np.asarray(inside[0] & inside[1])


def _framed(matches: Matches) -> Array:
    """Whether each cell has what all the looks share: the tile's frame, and the colour of its face."""
    looks = faces(matches.looks)
    usual = np.median(looks, axis=0)
    variety = np.abs(looks - usual).sum(axis=3).mean(axis=0)
    shared = variety <= np.percentile(variety, FRAME_SHARE)
    misses = np.abs(faces(matches.cells)[:, shared] - usual[shared]).sum(axis=2).mean(axis=1)
    return np.asarray(misses <= 1.5 * np.percentile(misses[matches.kinds > 0], 90) + FRAME_SLACK)


def _drawn(matches: Matches) -> Array:
    """Whether each cell has a drawing in its middle."""

    def detail(cells: Array) -> Array:
        middles = faces(faces(cells))[:, 1:-1, 1:-1]
        across, down = (np.abs(np.diff(middles, axis=axis)).reshape(len(cells), -1) for axis in (2, 1))
        return np.asarray(np.minimum(across.mean(axis=1), down.mean(axis=1)))

    return np.asarray(detail(matches.cells) > MIN_DRAWING * np.median(detail(matches.looks)))


def _blank_tiles(candidates: Array, plain: Array, framed: Array) -> Array:
    """Plain cells with a tile's frame are blank tiles, unless the background has it too."""
    rare = candidates.sum() <= MAX_BLANKS and not (plain & framed & ~candidates).sum() > plain.sum() / 4
    return np.asarray(candidates & rare)


def _groups(matches: Matches, suspects: Array) -> Array:
    """A number for each cell, shared by suspects that are within the tolerance of each other."""
    groups = np.arange(len(suspects))
    if len(indices := np.flatnonzero(suspects)) > 1:
        cells = matches.cells[indices]
        near = nearest(cells, cells, shortlist=8)
        for cell, place in zip(*np.nonzero(near.distances <= matches.tolerance), strict=True):
            one, other = sorted(groups[indices[[cell, near.looks[cell, place]]]])
            groups[groups == other] = one
    return groups


def _seconded(picture: Picture, matches: Matches, disputed: Array, tiles: Array) -> Array:
    """Twins in another frame may be special tiles or a pattern of holes. The skinless reader decides."""
    if not disputed.any():
        return disputed
    inside = _near(matches, disputed | tiles, 0)
    (top, bottom), (left, right) = np.divmod(np.flatnonzero(inside)[[0, -1]], matches.grid.cols)
    grid = part_of(matches.grid, (int(top), int(left)), int(bottom - top + 1), int(right - left + 1))
    occupied = np.zeros_like(disputed)
    try:
        occupied[inside] = np.ravel(read_grid(picture, grid).board.cells) != EMPTY
    except NoBoard:
        return occupied
    return np.asarray(disputed & occupied)


def _pair_off(matches: Matches, skin: Skin, kinds: Array, strange: Array) -> None:
    """Give a kind that lacks a tile the stranger with its outline: one selected, or under the pointer."""
    family = Rules(groups=skin.groups).family

    def is_odd(kind: int) -> bool:
        return kind not in skin.walls and counts[family(kind)] % 2 == 1

    counts = Counter(map(family, kinds.tolist()))
    cells = np.array([cell for cell in np.flatnonzero(strange) if not kinds[cell] or is_odd(kinds[cell])])
    if not len(cells) or not any(map(is_odd, matches.look_kinds)):
        return
    scores = (_outlines(nudged_faces(matches.cells[cells])) @ _outlines(faces(matches.looks)).T).max(axis=1)
    plausible = (scores >= MIN_RESEMBLANCE) & (scores >= 0.85 * scores.max(axis=1, keepdims=True))
    for row, look in sorted(np.argwhere(plausible).tolist(), key=lambda pair: -scores[pair[0], pair[1]]):
        cell, kind = cells[row], int(matches.look_kinds[look])
        if is_odd(kind) and (not kinds[cell] or (kinds[cell] >= skin.next_kind and is_odd(kinds[cell]))):
            counts.update({int(kinds[cell]): -1, family(kind): 1})
            kinds[cell] = kind


def _outlines(patches: Array) -> Array:
    """Fine detail alone, which shows through a tint and over a photograph."""
    sides = patches[..., :-2, 1:-1, :] + patches[..., 2:, 1:-1, :]
    sides += patches[..., 1:-1, :-2, :] + patches[..., 1:-1, 2:, :]
    return shapes(4 * patches[..., 1:-1, 1:-1, :] - sides)
