"""The one classifier: does a cell show a known tile, known emptiness, or neither?"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

import numpy as np

from bot.matcher.board import EMPTY
from bot.pixels import Floats
from bot.vision.templates import TemplateSet

# Edge correlations.
MIN_MATCH = 0.72  # a pale hole can be near a pale tile in colour, but not in its edges
MIN_BLANK_MATCH = 0.35  # lower, as a blank's outline changes with the tiles beside it
RIVAL_LEAD = 0.2  # if another kind's edges fit so much better, it is that kind under a tint
TIE_RATIO, TIE_LEVELS = 1.2, 1.0  # look-alike kinds this close in distance cannot be told apart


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
    scores[:, blank] = fits[:, blank]  # every tile has a blank's outline, so that proves nothing alone
    kinds = np.unique(templates.kinds)
    by_kind = np.full((len(kinds), len(patches)), -1.0, np.float32)
    np.maximum.at(by_kind, np.searchsorted(kinds, templates.kinds), scores.T)
    names, matches = kinds.tolist(), []
    for patch, fit, apart, own in zip(patches, fits, distances, by_kind.T.tolist(), strict=True):
        found = tuple(dict.fromkeys(templates.kinds[fit][apart[fit].argsort()].tolist()))
        matches.append(Match(patch, found, dict(zip(names, own, strict=True)), float(apart.min())))
    return matches
