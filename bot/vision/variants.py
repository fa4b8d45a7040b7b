"""Tiles that show another tile's icon, though not its pixels: on another backing, tinted, or with a badge.

Each of these is tried as the cause of a difference, and what it leaves unexplained is measured. Two such
tiles would otherwise pass for a kind of their own, with every count still even.
"""

from __future__ import annotations

from typing import TypeAlias

import cv2
import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.metrics import (
    CORE,
    DRAWING,
    LOCAL_SCALE,
    MAX_LOCAL_SLIP,
    REACH,
    SIZE,
    contrasts,
    edge_distances,
    motions,
    norms,
)

# As local distances. The nearest look-alikes leave 0.16 or more, and most variants under 0.08.
EXPLAINED, EXPLAINED_IF_ODD = 0.11, 0.19
NEARLY_EXPLAINED = 0.21
SAME_INSIDE = 0.04  # as two blanks are, of which one has a frame round it
EXCUSED = 0.15  # what was explained away still counts for this much
TIE = 0.03  # between two kinds that fit this nearly as well, parity decides
MOST_ALTERED = 3  # tiles of one kind with the same tint or badge

SAME, DIFFERENT = 20.0, 28.0  # grey levels
HOSTS = 2  # kinds tried for each tile, by each of two quick measures
MOST_DIFFERING, MOST_EDGE_DISTANCE = 0.55, 0.68  # the limits of those measures
UNUSUAL = 0.015  # the share of the margin that even a small badge changes

SEEDS = 10  # samples of the backing
BROAD = 0.2  # a colour with less of the margin belongs to the icon
MOST_CONTRAST = 230.0  # between an icon's edge and its backing
MIN_SHARED = 0.04  # of the drawing: the least that an icon takes
GAINS = (0.3, 3.3)  # of one tile's contrast against the other's, of which either may be tinted
BADGE = 0.02  # the least share of a cell that one takes

_PLACES = (np.indices((SIZE, SIZE)) - (SIZE - 1) / 2) / SIZE
# Each reaches from a corner to just past the cell's middle lines, and is rounded off there.
_CORNERS = np.array(
    [
        (np.hypot(*np.maximum(0.3 - _PLACES * np.reshape(way, (2, 1, 1)), 0)) < 0.34).ravel()
        for way in ((-1, -1), (-1, 1), (1, -1), (1, 1))
    ]
)
_FITTED = np.flatnonzero((CORE > 0) & (np.indices(CORE.shape).sum(axis=0) % 2 == 0))
_STIFFNESS = np.array([200, 200, 200, 1, 0.01, 0.01, 0.01], np.float32)  # a flat face must not drift

Links: TypeAlias = list[tuple[int, int]]


def find_variants(faces: Floats, labels: Indices) -> tuple[Links, Links]:
    """Pairs of tiles that are of one kind after all, and pairs that may be.

    Tiles that plainly look the same share a label.
    """
    names, firsts, sizes = np.unique(labels, return_index=True, return_counts=True)
    if len(names) < 2:
        return [], []
    means = np.tensordot(((labels == names[:, None]) / sizes[:, None]).astype(np.float32), faces, 1)
    margin, odd = _margin(faces), sizes % 2 == 1
    altered, hosts = _candidates(means, sizes, margin)
    if not len(altered):
        return [], []
    plain, backed, covered = _unexplained(means[altered], means[hosts], margin)
    left = np.minimum(backed, np.where(sizes[altered] <= MOST_ALTERED, covered, np.inf))
    limit = np.where(odd[altered] & odd[hosts] & (2 * covered < backed), EXPLAINED_IF_ODD, EXPLAINED)
    fits = ((left < limit) & (2 * left < plain)) | (plain < SAME_INSIDE)
    # A backing or a badge may hide what parts two kinds, so a tile joins only the likeliest.
    ranks = np.where(fits, left + EXCUSED * plain + TIE * (odd[altered] != odd[hosts]), np.inf)
    links = [np.where(altered == group, ranks, np.inf).argmin() for group in np.unique(altered[fits])]
    ends = list(zip(firsts[altered].tolist(), firsts[hosts].tolist(), strict=True))
    nearly = np.flatnonzero((left < NEARLY_EXPLAINED) & (2 * left < plain))
    return [ends[link] for link in links], [ends[link] for link in nearly]


def _margin(faces: Floats) -> Mask:
    """The part of the cell that icons leave free. There a tile mostly agrees with the next, of any kind."""
    some = faces[:41]
    free = (norms(some[1:] - some[:-1]) < SAME).mean(axis=0) > 0.65
    return np.asarray((free & (REACH > 0.28) & (REACH < 0.47)) | (np.abs(_PLACES).min(axis=0) > 0.42))


def _candidates(means: Floats, sizes: Indices, margin: Mask) -> tuple[Indices, Indices]:
    """The pairs of groups that are worth the work. The smaller or more unusual of each comes first."""
    rims = means[:, margin][:, :: 1 + margin.sum() // 100]
    possible = (norms(rims[:, None] - rims) > SAME).mean(axis=2) > UNUSUAL
    possible |= np.outer(sizes % 2, sizes % 2) > 0
    middles = means[:, 8:-8:2, 8:-8:2].reshape(len(means), -1, 3)
    differing = (norms(middles[:, None] - middles) > SAME).mean(axis=2)
    chosen = np.zeros_like(possible)
    for apart, limit in ((differing, MOST_DIFFERING), (edge_distances(means), MOST_EDGE_DISTANCE)):
        np.fill_diagonal(apart, np.inf)
        ranks = apart.argsort(axis=1).argsort(axis=1)
        near = (apart < limit) & (ranks < HOSTS)
        chosen |= np.where(sizes[:, None] <= MOST_ALTERED, near | (possible & (ranks == 0)), near & possible)
    unusual = np.minimum(norms(rims - np.median(rims, axis=0)), 2 * DIFFERENT).mean(axis=1)
    order = np.argsort(np.lexsort((unusual, sizes <= MOST_ALTERED)))
    altered, hosts = np.nonzero((chosen | chosen.T) & (order[:, None] > order))
    return altered, hosts


def _unexplained(faces: Floats, hosts: Floats, margin: Mask) -> tuple[Floats, Floats, Floats]:
    """The distances as they are; after the backings; and after a tint or a badge too."""
    icons = _icons(hosts, margin)
    inside, around = _resized(icons, cv2.MORPH_ERODE), _resized(icons, cv2.MORPH_DILATE)
    moved, tinted = _fitted(faces, hosts), _fitted(faces, hosts, inside)
    # A bare sprite is tinted without its backing, and in part along its edge.
    change = tinted - moved
    share = np.vecdot(faces - moved, change) / (norms(change) ** 2 + 1)
    sprite = moved + change * np.clip(share, inside, around)[..., None]
    past_sprite = np.where(inside[..., None], faces - sprite, _past_backing(faces, sprite, margin))
    lefts = faces - moved, _past_backing(faces, moved, margin), faces - tinted, past_sprite
    own = contrasts(faces, DRAWING)
    scales = [LOCAL_SCALE / (own + contrasts(host, DRAWING)) for host in (moved, tinted)]
    marks = [_strengths(left) * scales[n // 2][:, None] for n, left in enumerate(lefts)]
    plain, backed, *washed = (each.max(axis=1) for each in marks)
    badged = map(_past_badge, marks[1:], lefts[1:])
    return np.sqrt(plain), np.sqrt(backed), np.sqrt(np.min([*washed, *badged], axis=0))


def _icons(faces: Floats, margin: Mask) -> Mask:
    """Where each icon lies, with the parts of it that have the backing's colour."""
    drawn = (norms(faces - np.median(faces[:, margin], axis=1)[:, None, None]) > DIFFERENT) & ~margin
    behind = [
        np.rot90(np.logical_or.accumulate(np.rot90(drawn, turn, (1, 2)), axis=1), -turn, (1, 2))
        for turn in range(4)
    ]
    return np.asarray(np.all(behind, axis=0))


def _resized(masks: Mask, how: int) -> Mask:
    sheet = cv2.morphologyEx(masks.reshape(-1, SIZE).astype(np.uint8), how, np.ones((5, 5), np.uint8))
    return np.asarray(sheet.reshape(masks.shape) > 0)


def _fitted(faces: Floats, hosts: Floats, icons: Mask | None = None) -> Floats:
    """Each host moved to agree with its face in as much of the middle as it can. Given icons, tinted too."""
    tinted = icons is not None
    cared = np.float32(1) if icons is None else icons.reshape(len(hosts), -1)[:, _FITTED] + np.float32(0.03)
    ways = list(motions(hosts))
    if tinted:
        ways += [hosts - 128, *(np.broadcast_to(channel, hosts.shape) for channel in np.eye(3, dtype="f"))]
    wanted, *columns = (each.reshape(len(hosts), -1, 3)[:, _FITTED] for each in (faces - hosts, *ways))
    basis, stiffness = np.stack(columns, axis=1).reshape(len(hosts), len(ways), -1), _STIFFNESS[: len(ways)]
    left = 0 * wanted if tinted else wanted
    for _ in range(4 if tinted else 2):
        weighted = basis * (cared / (1 + (norms(left) / (0.7 * SAME)) ** 2) ** 2).repeat(3, axis=1)[:, None]
        normal = weighted @ basis.swapaxes(1, 2) + np.diag(stiffness)
        amounts = np.linalg.solve(normal, weighted @ wanted.reshape(len(hosts), -1, 1))
        left = wanted - (amounts.swapaxes(1, 2) @ basis).reshape(wanted.shape)
    amounts[:, :3] = np.clip(amounts[:, :3], -MAX_LOCAL_SLIP, MAX_LOCAL_SLIP)
    amounts[:, 3:4] = np.clip(amounts[:, 3:4], GAINS[0] - 1, GAINS[1] - 1)
    return np.asarray(hosts + sum(way * amounts[:, n, None, None] for n, way in enumerate(ways)))


def _past_backing(faces: Floats, hosts: Floats, margin: Mask) -> Floats:
    """Their difference, less what comes of two backings that show around one icon and through its edge."""
    seeds = np.random.default_rng(0).permutation(np.flatnonzero(margin))[:SEEDS]
    result = (faces - hosts).reshape(len(faces), -1, 3)
    differ = (norms(result[:, seeds]) > SAME / 2).mean(axis=1) > BROAD
    if not differ.any():
        return result.reshape(faces.shape)
    left, both = result[differ], [each.reshape(result.shape)[differ] - 128 for each in (faces, hosts)]
    # Pairs x seeds x samples: how far each sample's colour is from each seed's.
    one, other = (
        np.sqrt(np.abs(norms(x)[:, None] ** 2 + norms(x[:, seeds, None]) ** 2 - 2 * x[:, seeds] @ x.mT))
        for x in both
    )
    away = np.maximum(one, other)
    broad = (away[:, :, margin.ravel()] < DIFFERENT).mean(axis=2, keepdims=True) > BROAD
    changes = left[:, seeds] * broad
    lengths, along = norms(changes)[..., None] ** 2 + 1, changes @ left.mT
    bare = (broad & (away < DIFFERENT + 0.2 * np.sqrt(lengths))).any(axis=1)
    beside = _resized(bare, cv2.MORPH_DILATE)[:, None]
    showing = np.clip(along / lengths, 0, np.maximum(1.1 - away / MOST_CONTRAST, 0) * beside)
    best = (showing * (2 * along - showing * lengths)).argmax(axis=1)[:, None]
    explained = np.take_along_axis(showing, best, axis=1).mT * np.take_along_axis(changes, best.mT, axis=1)
    icon = ((np.minimum(one, other) > SAME) | ~broad).all(axis=1) & (norms(left) < SAME)
    shared = icon @ DRAWING.ravel() > MIN_SHARED * DRAWING.sum()
    result[differ] -= explained * shared[:, None, None]
    return result.reshape(faces.shape)


def _past_badge(marks: Floats, left: Floats) -> Floats:
    """The strongest mark outside a corner that is covered."""
    covered = (norms(left) > DIFFERENT).reshape(marks.shape).astype("f") @ _CORNERS.T > BADGE * SIZE**2
    rest = np.stack([marks[:, ~corner].max(axis=1) for corner in _CORNERS], axis=1)
    return np.asarray(rest.min(axis=1, where=covered, initial=np.inf))


def _strengths(left: Floats) -> Floats:
    """The squared difference around each sample. Colour is blurred more, as JPEG keeps less of it."""
    sheet = (left * DRAWING[..., None]).reshape(-1, SIZE, 3)
    colour = np.square(cv2.blur(sheet, (3, 3)))
    brightness = np.abs(cv2.blur(np.square(sheet[..., 0]), (2, 2)))
    return np.asarray(brightness + colour[..., 1] + colour[..., 2]).reshape(len(left), -1)
