"""The one classifier: does a cell show a known tile, known emptiness, or neither?"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from bot.matcher.board import EMPTY
from bot.pixels import Floats
from bot.vision.metrics import edge_directions, thickness
from bot.vision.templates import (
    BLANK_SLACK,
    COLOUR_SLACK,
    INNERMOST,
    MIDDLE,
    RIM,
    TemplateSet,
    face,
)

# Edge correlations.
MIN_MATCH = 0.72  # a pale hole can be near a pale tile in colour, but not in its edges
MIN_BLANK_MATCH = 0.35  # lower, as a blank's outline changes with the tiles beside it
RIVAL_LEAD = 0.2  # if another kind's edges fit so much better, it is that kind under a tint
TIE_RATIO, TIE_LEVELS = 1.2, 1.0  # look-alike kinds this close in distance cannot be told apart
# Shares that must show in their very colours, with something over the rest.
ICON_SHOWS, BLANK_SHOWS, HOLE_SHOWS = 0.1, 0.5, 0.35
EDGES_SHOW = 0.3  # a correlation
SAME_SHARE = 0.04
FAINTER = 0.6  # of the edges that tiles have


class Content(Enum):
    TILE = auto()
    EMPTY = auto()
    HIDDEN = auto()  # no template fits: it may be covered, highlighted, or background that was never seen


@dataclass(frozen=True, eq=False)
class Match:
    patch: Floats
    kinds: tuple[int, ...]  # those that it matches with nothing amiss, nearest first; seldom more than one
    scores: Mapping[int, float]  # the edge correlation with every kind
    distance: float  # in colour, to the nearest template

    @property
    def content(self) -> Content:
        if not self.kinds:
            return Content.HIDDEN
        return Content.EMPTY if self.kinds[0] == EMPTY else Content.TILE


def classify(patches: Floats, templates: TemplateSet) -> list[Match]:
    distances, scores = templates.distances(patches), templates.correlations(patches)
    blank, empty = templates.blank, templates.kinds == EMPTY
    best = scores.max(axis=1, keepdims=True, where=~blank & ~empty, initial=0)
    least = np.where(blank, MIN_BLANK_MATCH, np.maximum(MIN_MATCH, best - RIVAL_LEAD))
    nearest = distances.min(axis=1, keepdims=True)
    fits = (distances <= np.minimum(templates.reach, nearest * TIE_RATIO + TIE_LEVELS)) & (
        empty | (scores >= least)
    )
    # Every tile has a blank's outline, so that counts only where no icon shows, and never for much.
    is_lit = templates.outlined(scores) & (best < MIN_MATCH - RIVAL_LEAD)
    scores[:, blank] = np.where(fits, 1, is_lit * np.minimum(scores, MIN_MATCH - 0.02))[:, blank]
    kinds = np.unique(templates.kinds)
    by_kind = np.full((len(kinds), len(patches)), -1.0, np.float32)
    np.maximum.at(by_kind, np.searchsorted(kinds, templates.kinds), scores.T)
    ranked = templates.kinds[np.where(fits, distances, np.inf).argsort(axis=1)]
    columns = (each.tolist() for each in (ranked, fits.sum(axis=1), by_kind.T, nearest.ravel()))
    names = kinds.tolist()
    return [
        Match(patch, tuple(dict.fromkeys(order[:count])), dict(zip(names, own, strict=True)), distance)
        for patch, order, count, own, distance in zip(patches, *columns, strict=True)
    ]


def partly_shown(patch: Floats, templates: TemplateSet) -> tuple[int, ...]:
    """The kinds that a hidden cell may hold under a strip of text or a badge, likeliest first."""
    whole, of_icon = _shares(patch, templates)
    edges = templates.correlations(patch[None])[0]
    icon = (of_icon >= ICON_SHOWS) & (edges >= EDGES_SHOW)
    # A blank may show less of its face if it has its outline, which no dialog has.
    blank = whole >= np.where(templates.outlined(edges), BLANK_SHOWS / 2, BLANK_SHOWS)
    shown = np.where(templates.blank, blank, icon) & (templates.kinds > 0)
    shown &= whole >= whole.max() - SAME_SHARE
    return tuple(dict.fromkeys(templates.kinds[shown][np.argsort(-whole[shown])].tolist()))


def shows_icon(patch: Floats, templates: TemplateSet, kind: int) -> bool:
    """Whether most of a kind's icon shows in its very colours. A highlight can reverse its edges."""
    return bool((_shares(patch, templates.only_kinds([kind]))[1] >= 0.5).any())


def edge_share(patches: Floats) -> Floats:
    return np.asarray(np.square(edge_directions(patches)).sum(axis=-1).mean(axis=(1, 2)))


def is_fainter_than_tiles(patch: Floats, templates: TemplateSet) -> bool:
    """Whether a cell shows far less than the game's tiles do, as clouds, hills and a line of text do."""
    patches = np.concatenate([patch[None], templates.patches[templates.kinds > 0]])
    return any(
        own < FAINTER * np.median(tiles) for own, *tiles in (edge_share(face(patches)), thickness(patches))
    )


def is_bare(patch: Floats, tile: Floats) -> bool:
    """Whether a cell's middle shows only colours from the corners of its tile. A highlight has a new one."""
    corners = np.concatenate([tile[:RIM], tile[-RIM:]])[:, np.r_[:RIM, -RIM:0]].reshape(-1, 3)
    middle = patch[2 * RIM : -2 * RIM, 2 * RIM : -2 * RIM].reshape(-1, 1, 3)
    return bool(np.mean(np.linalg.norm(middle - corners, axis=2).min(axis=1) < COLOUR_SLACK) > 0.9)


def has_tile_colours(patch: Floats, templates: TemplateSet) -> bool:
    """Whether half of a cell has the colours of some tile, as one of another kind on the same backing has."""
    return bool((_shares(patch, templates)[0][templates.kinds > 0] >= 0.5).any())


def shows_hole(patch: Floats, templates: TemplateSet) -> bool:
    """Whether a hidden cell's middle shows one of the empty templates, past a line or sparks."""
    same = templates.only_kinds([EMPTY]).agreement(patch, 2 * BLANK_SLACK) * INNERMOST
    return bool((same.sum(axis=(1, 2, 3)) >= HOLE_SHOWS * INNERMOST.sum()).any())


def _shares(patch: Floats, templates: TemplateSet) -> tuple[Floats, Floats]:
    """For each template, how much of its face and how much of its icon the cell has the colours of."""
    same, icons = templates.agreement(patch, COLOUR_SLACK) * MIDDLE, templates.icons
    axes = (1, 2, 3)
    return same.sum(axis=axes) / MIDDLE.sum(), (same * icons).sum(axis=axes) / (
        (MIDDLE * icons).sum(axis=axes) + 1
    )
