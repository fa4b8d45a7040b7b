"""The test of a reading: draw each cell as it was read, and see what that leaves unexplained.

Counts stay even when a pair is overlooked or two kinds are merged, so parity cannot warn of either.
"""

from __future__ import annotations

import numpy as np

from bot.pixels import Floats, Mask
from bot.vision.cells import CellTable, subset
from bot.vision.classify import MIN_MATCH
from bot.vision.cluster import FEW_ALTERED, WIDE_GAP, Kinds, components, spanning_tree
from bot.vision.metrics import CORE, backing_shares, body_shares, distances, frame_scores, halved, spill
from bot.vision.poses import SAME_EDGES, best_poses, correlations
from bot.vision.tiles import BOLD_ICON, HAS_FRAME, MAX_SPILL, MIN_ICON, SAME_BACKING
from bot.vision.tracker import PRESENT
from bot.vision.variants import MARK, MOST_ALTERED, margin_of, marked_shares
from bot.vision.walls import look_like_walls

FEWEST_KINDS = 8  # with fewer, chance may deal them evenly
MOST_CELLS = 40  # that are tried in every pose


def drawn(faces: Floats, kinds: Kinds) -> Floats:
    """Each kind's template, in the order of their labels."""
    return np.array([faces[kinds.labels == label].mean(axis=0) for label in np.unique(kinds.labels)])


def overlooked(table: CellTable, tiles: Mask, kinds: Kinds, allowed: Mask) -> Mask:
    """The cells that were read as empty, but that a tile explains: any kind's as it stands, or one that is
    lifted or enlarged, if that is of an odd kind or lies in another such cell.
    """
    gaps = allowed & table.outline(tiles) & table.visible & ~tiles & (table.icon > MIN_ICON)
    if not gaps.any():
        return gaps
    # As in play, a kind's own tiles set the measure. Faint ones on a textured ground correlate little.
    likeness = correlations(table.faces[tiles | gaps], drawn(table.faces[tiles], kinds))
    is_own = kinds.labels[:, None] == np.unique(kinds.labels)
    least = likeness[tiles[tiles | gaps]].min(axis=0, where=is_own, initial=1)
    found = subset(gaps, (likeness[gaps[tiles | gaps]] > np.maximum(SAME_EDGES * least, PRESENT)).any(axis=1))
    gaps &= table.icon > BOLD_ICON * np.median(table.icon[tiles])
    faces, is_tile = table.faces[tiles | gaps], tiles[tiles | gaps]
    frames = frame_scores(faces, is_tile)
    if np.median(frames[is_tile]) > HAS_FRAME:
        is_like = (frames > HAS_FRAME) | (backing_shares(faces, is_tile) > SAME_BACKING)
    else:
        is_like = spill(faces) < MAX_SPILL
    models = subset(tiles, kinds.odd) | (gaps & subset(tiles | gaps, is_like))
    if not (gaps.any() and 0 < models.sum() <= MOST_CELLS):
        return found
    matches = best_poses(table.faces[models], table.faces[gaps])[0] > MIN_MATCH
    matches &= np.flatnonzero(models)[:, None] != np.flatnonzero(gaps)
    matches &= matches.sum(axis=1, keepdims=True) <= MOST_ALTERED  # more show the ground's own pattern
    found |= subset(gaps, matches.sum(axis=0) > 0)
    return found | (gaps & subset(models, matches.sum(axis=1) > 0))


def split_off(faces: Floats, kinds: Kinds) -> Mask:
    """The kinds of one or two tiles that look highlighted, and that another kind explains in part.

    A game highlights one pair. Where more tiles look unusual, that is its art.
    """
    _, which, sizes = np.unique(kinds.labels, return_inverse=True, return_counts=True)
    is_lit = np.zeros(len(sizes), bool)
    if sizes.min() <= 2 < sizes.max():
        templates, shares = drawn(faces, kinds), marked_shares(faces, margin_of(faces))
        bodies = body_shares(halved(faces))  # a frame round a bare sprite takes in the ground too
        for is_marked in (shares > 3 * MARK, bodies > 1.4 * np.median(bodies)):
            few = np.flatnonzero((np.bincount(which, is_marked) == sizes) & (sizes <= 2))[:MOST_ALTERED]
            akin = [k for k in few if np.delete(best_poses(templates[[k]], templates)[0], k).max() > PRESENT]
            is_lit[akin] |= sizes[akin].sum() <= FEW_ALTERED
    return np.asarray(is_lit[which])


def out_of_measure(faces: Floats, kinds: Kinds) -> Mask:
    """Where one kind alone breaks a deal's even measure: the tiles whose looks give a reason for that.

    Games deal n or n + 2 tiles of each kind. One with more may be two kinds, if its tiles fall into two
    groups. One with fewer may be part of another kind, if it looks like that.
    """
    _, which, sizes = np.unique(kinds.labels, return_inverse=True, return_counts=True)
    paired = (sizes % 2 == 0) & (np.bincount(which, look_like_walls(faces, kinds.labels)) < sizes)
    least = max(sizes, key=lambda n: (np.isin(sizes[paired], (n, n + 2)).sum(), (sizes == n).sum()))
    apart, suspects = np.flatnonzero(paired & ~np.isin(sizes, (least, least + 2))), which < 0
    if len(apart) != 1 or paired.sum() < FEWEST_KINDS:
        return suspects
    members = which == apart[0]
    if members.sum() < least:
        templates = drawn(faces, kinds)
        return np.asarray(
            members & (np.delete(best_poses(templates[apart], templates)[0], apart).max() > PRESENT)
        )
    between = distances(faces, CORE)
    widest = [spanning_tree(between[which == k][:, which == k])[-1][0] for k in np.flatnonzero(paired)]
    own = spanning_tree(between[members][:, members])[-1][0]
    groups = components(between[members][:, members] < own)
    if own > WIDE_GAP * np.median(widest) and (smaller := groups != np.bincount(groups).argmax()).sum() > 1:
        suspects[members] = smaller
    return suspects
