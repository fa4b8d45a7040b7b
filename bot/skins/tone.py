"""Making a skin's looks as bright, or as dim, as they are in one picture."""

from __future__ import annotations

import numpy as np

from bot.skins.cells import Array, faces, soft_cells

SAMPLES = 16  # tiles, which is plenty for two unknowns
LOWEST, HIGHEST = (0.4, -70.0), (1.8, 70.0)  # gain and offset
_STEPS = np.array([0.02, 2.0])  # of gain and offset, for the slopes


def toned(looks: Array, seen: Array, seen_looks: Array) -> Array:
    """The 8-bit looks as cells, under the gain and offset that bring those of `seen_looks` nearest to `seen`.

    The fit is not linear, because a brighter picture loses all that was near white.
    """
    chosen = np.linspace(0, len(seen) - 1, min(len(seen), SAMPLES)).astype(int)
    wanted, sample = faces(seen[chosen]), looks[seen_looks[chosen]]
    tone = np.array([1.0, 0.0])
    for _ in range(3 if len(seen) else 0):
        made = faces(_lit(sample, tone))
        errors = (wanted - made).reshape(len(sample), -1)
        slopes = np.stack([faces(_lit(sample, tone + step)) - made for step in np.diag(_STEPS)])
        # A selected tile, or a look-alike of another colour, must not set the tone.
        sizes = np.abs(errors).mean(axis=1)
        usual = sizes <= 1.5 * np.median(sizes)
        slopes = slopes[:, usual].reshape(2, -1)
        tone += _STEPS * np.linalg.solve(slopes @ slopes.T + np.eye(2), slopes @ errors[usual].ravel())
        tone = np.clip(tone, LOWEST, HIGHEST)
    return _lit(looks, tone)


def _lit(looks: Array, tone: Array) -> Array:
    return soft_cells(np.clip(looks * np.float32(tone[0]) + np.float32(tone[1]), 0, 255))
