"""Every kind comes in even numbers. That tells what a tinted tile is, or one under the pointer."""

from __future__ import annotations

from collections import Counter

import numpy as np

from bot.language import Text
from bot.matcher.board import EMPTY, Board
from bot.matcher.rules import Rules
from bot.skins.cells import Array, faces, nudged_faces, outlines
from bot.skins.known import Matches
from bot.skins.skin import Skin
from bot.vision.reading import Doubt

# Correlations of outlines.
MIN_RESEMBLANCE = 0.45  # photographs reach about 0.35 by chance
MIN_RESEMBLANCE_OF_NEW = 0.8  # unlike flowers are alone on the board too, and share their frame
NEAR_BEST = 0.85  # of the cell's best score with any kind


def pairing_doubts(board: Board, skin: Skin) -> list[Doubt]:
    families = Rules(groups=skin.groups).families(board)
    odd = tuple(sorted(cell for cells in families if len(cells) % 2 for cell in cells))
    return [Doubt(Text("Some kinds have an odd number of tiles."), odd)] if odd else []


def paired_off(matches: Matches, skin: Skin, kinds: Array, strange: Array) -> Array:
    """Give each odd kind the stranger that has its outline: a cell taken for empty, or a new odd kind."""
    family, kinds, first_new = Rules(groups=skin.groups).family, kinds.copy(), skin.next_kind
    counts = Counter(map(family, kinds.tolist()))

    def is_odd(kind: int) -> bool:
        return kind != EMPTY and kind not in skin.walls and counts[family(kind)] % 2 == 1

    def is_free(cell: int) -> bool:
        return bool(kinds[cell] == EMPTY or (kinds[cell] >= first_new and is_odd(kinds[cell])))

    cells = np.array([cell for cell in np.flatnonzero(strange).tolist() if is_free(cell)])
    if not len(cells) or not any(map(is_odd, counts)):
        return kinds
    new = kinds >= first_new
    models, model_kinds = (
        np.vstack([matches.looks, matches.cells[new]]),
        np.append(matches.look_kinds, kinds[new]),
    )
    scores = (outlines(nudged_faces(matches.cells[cells])) @ outlines(faces(models)).T).max(axis=1)
    scores[kinds[cells, None] == model_kinds] = 0
    both_new = new[cells, None] & (model_kinds >= first_new)
    plausible = scores >= np.where(both_new, MIN_RESEMBLANCE_OF_NEW, MIN_RESEMBLANCE)
    plausible &= scores >= NEAR_BEST * scores.max(axis=1, keepdims=True)
    for row, model in sorted(np.argwhere(plausible).tolist(), key=lambda pair: -scores[pair[0], pair[1]]):
        cell, kind = cells[row], int(model_kinds[model])
        if is_odd(kind) and is_free(cell):
            kinds[kinds == kinds[cell] if kinds[cell] else cell] = kind
            counts = Counter(map(family, kinds.tolist()))
    return kinds
