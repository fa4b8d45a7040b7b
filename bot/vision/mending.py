"""Strays: tiles that miss their kind because they are selected, iced or under the pointer."""

from __future__ import annotations

import numpy as np

from bot.vision.arrays import Floats
from bot.vision.grouping import Kinds

CLEARLY = 0.8  # a stray must be this much nearer its kind than any other
TINTED = 1.4  # pixels this much further apart than the drawings mean a tint, not another drawing
LAST_RESORT = 0.75  # the furthest apart that the only two odd groups are joined, with a doubt


def mend(kinds: Kinds, drawings: Floats, pixels: Floats) -> Kinds:
    """Join odd groups to the kinds whose drawing they show. Joins stand only if they make a kind even.

    `drawings` and `pixels` are distances, the first of them blind to whatever made the strays.
    """
    labels, close = kinds.labels.copy(), kinds.close.copy()
    between = np.where(labels[:, None] == labels, 1, drawings)
    lookalikes = between[~kinds.odd][:, ~kinds.odd].min(initial=0.8)
    order = np.lexsort((between.min(axis=1), kinds.sizes))
    odd = list(dict.fromkeys(labels[order][kinds.odd[order]]))
    for label in odd:
        stray = labels == label
        if stray.sum() % 2 == 0:
            continue
        reach = np.where(stray, np.inf, drawings[stray].min(axis=0))
        host, distance = labels == labels[reach.argmin()], reach.min()
        rival = reach[~host & (kinds.sizes > 1)].min(initial=0.8)
        tinted = pixels[stray][:, host].min() > TINTED * distance
        clear = distance < CLEARLY * (rival if tinted else min(rival, lookalikes))
        if clear or (len(odd) == 2 and host.sum() % 2 and distance < LAST_RESORT):
            labels[stray] = labels[host][0]
            close[stray | host] = not clear
    failed = Kinds(labels, close).odd
    return Kinds(np.where(failed, kinds.labels, labels), np.where(failed, kinds.close, close), kinds.gap)
