"""Tiles that show another tile's icon, though not its pixels: moved, tinted, on another backing, or overlaid.

Each of these is tried as the cause of a difference, and what it leaves unexplained is measured. Two such
tiles would otherwise pass for a kind of their own, with every count still even.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from bot.pixels import Floats, Indices, Mask
from bot.vision.metrics import (
    CORE,
    DRAWING,
    FACE,
    LOCAL_SCALE,
    MAX_LOCAL_SLIP,
    REACH,
    SIZE,
    contrasts,
    edge_distances,
    motions,
    norms,
    slopes,
)
from bot.vision.poses import SAME_EDGES, UPRIGHT, best_poses, correlations, posed

# As local distances. The nearest look-alikes leave 0.16 or more, and most variants under 0.08.
EXPLAINED, EXPLAINED_IF_ODD = 0.11, 0.19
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
MARK = 0.09  # of the margin: the least that a highlight or a badge changes
MOST_HIDDEN = 0.55  # of a tile's detail, under a badge, a link or the pointer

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


@dataclass(frozen=True)
class Variants:
    links: list[tuple[int, int]]  # of two tiles that are of one kind after all
    overlaid: Mask  # such tiles may look more like each other than like their own kinds
    doubtful: Mask  # pairs that are nearly explained, or of which too much is hidden


def find_variants(faces: Floats, labels: Indices) -> Variants:
    """Tiles that plainly look the same share a label."""
    names, firsts, groups, sizes = np.unique(
        labels, return_index=True, return_inverse=True, return_counts=True
    )
    means = np.tensordot(((labels == names[:, None]) / sizes[:, None]).astype(np.float32), faces, 1)
    margin, odd, few = margin_of(faces), sizes % 2 == 1, sizes <= MOST_ALTERED
    is_marked = few * marked_shares(means, margin) > np.where(sizes == 1, MARK / 3, MARK)
    likeness, poses = np.zeros((len(means),) * 2), np.tile(UPRIGHT, (len(means), len(means), 1))
    if (probed := is_marked | (sizes == 1)).any():
        likeness[probed], poses[probed] = best_poses(means[probed], means)
    np.fill_diagonal(likeness, 0)
    altered, hosts = _candidates(means, sizes, margin, 1 - likeness)
    if not len(altered):
        return Variants([], labels < 0, labels < 0)
    # Each is tried where it stands, and where it fits best.
    moved = np.flatnonzero((poses[altered, hosts] != UPRIGHT).any(axis=1))
    shown = np.concatenate([means[altered], posed(means[altered[moved]], poses[altered, hosts][moved])])
    tried = np.append(np.arange(len(altered)), moved)
    altered, hosts = altered[tried], hosts[tried]
    plain, backed, washed, overlaid, bulk = _unexplained(shown, means[hosts], margin, is_marked[altered])
    plain, bare = plain[tried], np.minimum(backed, np.where(few[altered], washed, np.inf))
    left = np.minimum(bare, np.where(few[altered], overlaid, np.inf))
    limit = np.where(odd[altered] & odd[hosts] & (2 * left < backed), EXPLAINED_IF_ODD, EXPLAINED)
    fits = ((left < limit) & (2 * left < plain)) | (plain < SAME_INSIDE)
    # A backing or a badge may hide what parts two kinds, so a tile joins only the likeliest.
    is_hidden = bare >= limit
    oddities = 2 * (odd[altered] != odd[hosts]) + is_hidden * (3 + 3 * is_marked[hosts])
    ranks = np.where(fits, left + EXCUSED * bulk + TIE * oddities, np.inf)
    links = np.array(
        [np.where(altered == group, ranks, np.inf).argmin() for group in np.unique(altered[fits])], int
    )
    is_overlaid, doubtful = np.zeros((2, len(means)), bool)
    doubtful[altered[(bare < EXPLAINED_IF_ODD) & (2 * bare < plain)]] = True
    if not (len(links) and (sizes > 1).any()):
        return Variants([], labels < 0, (doubtful & (sizes == 2))[groups])
    is_overlaid[altered[links]] = is_hidden[links]
    # What is hidden may be all that parts the host from a look-alike.
    rivals = correlations(means[hosts[links]], means[sizes > 1]) > SAME_EDGES
    doubtful[altered[links]] = is_hidden[links] & (rivals.sum(axis=1) > (sizes[hosts[links]] > 1))
    ends = list(zip(firsts[altered[links]].tolist(), firsts[hosts[links]].tolist(), strict=True))
    return Variants(ends, is_overlaid[groups], (doubtful & (sizes == 2))[groups])


def marked_shares(faces: Floats, margin: Mask) -> Floats:
    """How much of each face's margin is unusual, beyond what the background makes so."""
    shares = (norms(faces[:, margin] - np.median(faces[:, margin], axis=0)) > DIFFERENT).mean(axis=1)
    return np.asarray(shares - 2 * np.median(shares))


def margin_of(faces: Floats) -> Mask:
    """The part of the cell that icons leave free. There a tile mostly agrees with the next, of any kind."""
    some = faces[:41]
    free = (norms(some[1:] - some[:-1]) < SAME).mean(axis=0) > 0.65
    return np.asarray((free & (REACH > 0.28) & (REACH < 0.47)) | (np.abs(_PLACES).min(axis=0) > 0.42))


def _candidates(means: Floats, sizes: Indices, margin: Mask, unlike: Floats) -> tuple[Indices, Indices]:
    """The pairs of groups that are worth the work. The smaller or more unusual of each comes first."""
    rims = means[:, margin][:, :: 1 + margin.sum() // 100]
    possible = (norms(rims[:, None] - rims) > SAME).mean(axis=2) > UNUSUAL
    possible |= np.outer(sizes % 2, sizes % 2) > 0
    middles = means[:, 8:-8:2, 8:-8:2].reshape(len(means), -1, 3)
    differing = (norms(middles[:, None] - middles) > SAME).mean(axis=2)
    chosen = np.zeros_like(possible)
    for apart, limit in (
        (differing, MOST_DIFFERING),
        (edge_distances(means), MOST_EDGE_DISTANCE),
        (unlike, 0.55),
    ):
        np.fill_diagonal(apart, np.inf)
        ranks = apart.argsort(axis=1).argsort(axis=1)
        near = (apart < limit) & (ranks < HOSTS)
        chosen |= np.where(sizes[:, None] <= MOST_ALTERED, near | (possible & (ranks == 0)), near & possible)
    unusual = np.minimum(norms(rims - np.median(rims, axis=0)), 2 * DIFFERENT).mean(axis=1)
    order = np.argsort(np.lexsort((unusual, unlike.min(axis=1) < 1, sizes <= MOST_ALTERED)))
    altered, hosts = np.nonzero((chosen | chosen.T) & (order[:, None] > order))
    return altered, hosts


def _unexplained(faces: Floats, hosts: Floats, margin: Mask, is_marked: Mask) -> tuple[Floats, ...]:
    """The distances as they are; past the backings; past a tint; past an overlay; and by the area changed."""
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
    overlaid = np.min([*map(_past_badge, marks[1:], lefts[1:])], axis=0)
    for n in (0, 2) if is_marked.any() else ():
        linked = _past_link(marks[n][is_marked], faces[is_marked], lefts[n][is_marked], margin)
        overlaid[is_marked] = np.minimum(overlaid[is_marked], linked)
    bulk = np.min(
        [np.sum(np.minimum(norms(left) / DIFFERENT, 1) ** 2 * FACE, axis=(1, 2)) for left in lefts], axis=0
    )
    return np.sqrt(plain), np.sqrt(backed), np.sqrt(np.min(washed, axis=0)), np.sqrt(overlaid), bulk / 40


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
    for leeway in (0.7,) * 4 if tinted else (2, 1, 0.7):
        weighted = (
            basis * (cared / (1 + (norms(left) / (leeway * SAME)) ** 2) ** 2).repeat(3, axis=1)[:, None]
        )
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
    """The strongest mark outside a corner in which something solid lies. A look-alike's stroke is thin."""
    solid = _resized(norms(left) > DIFFERENT, cv2.MORPH_ERODE)
    rest = np.stack([marks[:, ~corner].max(axis=1) for corner in _CORNERS], axis=1)
    return np.asarray(rest.min(axis=1, where=solid.reshape(marks.shape) @ _CORNERS.T, initial=np.inf))


def _past_link(marks: Floats, faces: Floats, left: Floats, margin: Mask) -> Floats:
    """The strongest mark beside what reaches in from a tile's edge, and leaves none of its icon bare."""
    changed, hosts = norms(left) > DIFFERENT, faces - left
    sheet = np.pad(changed, ((0, 0), (0, 1), (0, 0))).reshape(-1, SIZE).view(np.uint8)
    parts = cv2.connectedComponents(sheet)[1].astype(int).reshape(len(faces), -1, SIZE)[:, :SIZE]
    link = np.bincount(parts.ravel(), (changed & margin).ravel())[parts] > 4
    backings = np.median(hosts[:, (REACH > 0.2) & (REACH < 0.38)], axis=1)[:, None, None]
    bare = np.sum((norms(faces - backings) < SAME) * link * DRAWING, axis=(1, 2))
    is_foreign = bare <= MOST_HIDDEN / 2 * np.sum(link * DRAWING, axis=(1, 2))
    link = _resized(link, cv2.MORPH_DILATE).reshape(marks.shape)
    detail = ((np.hypot(*map(norms, slopes(hosts))) + 1) * DRAWING).reshape(marks.shape)
    shows = (detail * link).sum(axis=1) < MOST_HIDDEN * detail.sum(axis=1)
    return np.where(is_foreign & shows, (marks * ~link).max(axis=1), np.inf)


def _strengths(left: Floats) -> Floats:
    """The squared difference around each sample. Colour is blurred more, as JPEG keeps less of it."""
    sheet = (left * DRAWING[..., None]).reshape(-1, SIZE, 3)
    colour = np.square(cv2.blur(sheet, (3, 3)))
    brightness = np.abs(cv2.blur(np.square(sheet[..., 0]), (2, 2)))
    return np.asarray(brightness + colour[..., 1] + colour[..., 2]).reshape(len(left), -1)
