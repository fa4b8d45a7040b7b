"""Cells that show none of the skin's looks: holes, and tiles that it lacks."""

from __future__ import annotations

import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN
from bot.pixels import Picture
from bot.skins.cells import Array, are_blank, contrasts, faces, outlines, part_of, shapes
from bot.skins.known import Matches
from bot.skins.likeness import nearest
from bot.skins.pairing import paired_off
from bot.skins.skin import Skin
from bot.vision.reader import read_grid

FRAME_SHARE = 25  # per cent of a face: the samples that vary least from kind to kind
FRAME_SLACK = 5.0  # grey levels
MIN_DRAWING = 0.15  # of the usual look's detail, along both axes; an edge of the window has it along one
MAX_BLANKS = 12  # more plain cells than this are holes
NEARBY = 2  # cells beyond the known tiles
MIN_EDGES, MIN_BLANK_EDGES = 0.6, 0.9  # a hole beside tiles has some of their edges
MIN_CONTRAST = 0.2  # of a usual tile's
MIN_TWINS = 0.75  # correlation; two faint patches of sky are near in colour too


def settle_strangers(picture: Picture, matches: Matches, skin: Skin) -> Array:
    """A kind, or EMPTY, for every cell. Tiles that the skin lacks get numbers above its own."""
    kinds = matches.kinds.copy()
    strange = kinds == UNKNOWN
    kinds[strange] = EMPTY
    if not (kinds > 0).any():
        return kinds
    kinds[strange] = _unknown_tiles(picture, matches, skin)[strange]
    kinds = paired_off(matches, skin, kinds, strange & _near(matches, kinds > 0, NEARBY))
    new = kinds >= skin.next_kind
    kinds[new] = skin.next_kind + np.unique(kinds[new], return_inverse=True)[1]
    return kinds


def _unknown_tiles(picture: Picture, matches: Matches, skin: Skin) -> Array:
    """A kind for each stranger that is a tile, and EMPTY for every other cell."""
    known = matches.kinds > 0
    framed, drawn, edges = _framed(matches), _drawn(matches), _edges(matches)
    cased = framed & (edges >= MIN_EDGES)
    among_known, beside_known = _near(matches, known, 0), _near(matches, known, NEARBY)

    blank = framed & are_blank(matches.cells) & (edges >= MIN_BLANK_EDGES) & among_known
    suspects = (drawn & (framed | beside_known)) | (blank & (blank.sum() <= MAX_BLANKS))
    suspects &= matches.kinds == UNKNOWN
    kinds = np.zeros_like(matches.kinds)
    kinds[suspects] = _kinds_of_doubles(matches, suspects)
    suspects &= kinds == EMPTY

    groups = _groups(matches, suspects)
    twinned = suspects & (np.bincount(groups)[groups] > 1) & _in_reach(matches, skin, suspects, groups)
    tiles = twinned & (cased | (framed & among_known))
    tiles |= suspects & cased & _near(matches, tiles | known, 0)  # alone of its kind, as a flower is
    disputed = twinned & ~tiles & _near(matches, tiles | known, NEARBY)
    tiles |= _seconded(picture, matches, disputed, tiles | known)
    return np.where(tiles, skin.next_kind + groups, kinds)


def _near(matches: Matches, tiles: Array, reach: int) -> Array:
    """The cells in the rectangle around the tiles, or within `reach` of it."""
    rows, cols = np.divmod(np.arange(len(tiles)), matches.grid.cols)
    inside = [(at >= at[tiles].min() - reach) & (at <= at[tiles].max() + reach) for at in (rows, cols)]
    return np.asarray(inside[0] & inside[1])


def _in_reach(matches: Matches, skin: Skin, suspects: Array, groups: Array) -> Array:
    """Ornaments have twins too. A kind seen only beyond the known tiles must pair up and fit the field."""
    known = matches.kinds > 0
    fits = np.bincount(groups)[groups] % 2 == 0
    for at, size in zip(
        np.divmod(np.arange(len(known)), matches.grid.cols), (skin.rows, skin.cols), strict=True
    ):
        first, last = at[known].min(), at[known].max()
        if size:
            fits &= np.maximum(at, last) - np.minimum(at, first) < max(size, last - first + 1)
    return np.asarray(
        np.isin(groups, groups[suspects & _near(matches, known, 0)]) | ~np.isin(groups, groups[~fits])
    )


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

    bold = contrasts(faces(matches.cells)) >= MIN_CONTRAST * np.median(contrasts(faces(matches.looks)))
    return np.asarray(bold & (detail(matches.cells) > MIN_DRAWING * np.median(detail(matches.looks))))


def _edges(matches: Matches) -> Array:
    """How clearly each cell has the edges that the looks share, where a usual known tile has 1."""
    known = matches.kinds > 0
    scores, contrast = (
        outlines(matches.cells) @ outlines(np.median(matches.looks, axis=0)),
        contrasts(matches.cells),
    )
    bold = contrast >= MIN_CONTRAST * np.median(contrast[known])
    return np.asarray(bold * scores / max(float(np.median(scores[known])), 0.01))


def _kinds_of_doubles(matches: Matches, suspects: Array) -> Array:
    """For each suspect, the kind of a known tile in this very picture that it is like, or EMPTY."""
    if not suspects.any():
        return np.zeros(0, int)
    known = matches.kinds > 0
    near = nearest(matches.cells[suspects], matches.cells[known])
    return np.where(near.distances[:, 0] <= matches.tolerance, matches.kinds[known][near.looks[:, 0]], EMPTY)


def _groups(matches: Matches, suspects: Array) -> Array:
    """A number for each cell, shared by suspects that are within the tolerance of each other."""
    groups = np.arange(len(suspects))
    if len(indices := np.flatnonzero(suspects)) > 1:
        cells = matches.cells[indices]
        near = nearest(cells, cells, shortlist=8)
        shape = shapes(cells)
        alike = np.take_along_axis(shape @ shape.T, near.looks, axis=1) >= MIN_TWINS
        for cell, place in np.argwhere(alike & (near.distances <= matches.tolerance)):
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
