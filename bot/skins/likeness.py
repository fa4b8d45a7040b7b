"""How far cells are from looks, leaving out what scaling and placing a tile change."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.skins.cells import FACE, RIM, Array, faces, nudged_faces

SHORTLIST = 4  # looks that are compared in full with each cell
BLOCK = 4  # samples; differences are pooled in squares of this side
# What may be taken out of a difference: half a sample's move across and down, and some blur.
SLACK = np.array([0.7, 0.7, 0.5], np.float32)
BATCH = 200  # cells compared at once, which bounds memory


@dataclass(frozen=True, eq=False)
class Nearest:
    """For each cell, its nearest looks in order."""

    looks: Array  # indices
    distances: Array  # in grey levels


def nearest(cells: Array, looks: Array, shortlist: int = SHORTLIST) -> Nearest:
    flat = faces(looks).reshape(len(looks), -1)
    tangents = _tangents(looks)
    solvers = np.linalg.solve(tangents @ tangents.swapaxes(1, 2) + np.eye(3, dtype=np.float32), tangents)
    parts = [
        _nearest(cells[start : start + BATCH], flat, tangents, solvers, shortlist)
        for start in range(0, len(cells), BATCH)
    ]
    return Nearest(np.vstack([looks for looks, _ in parts]), np.vstack([distances for _, distances in parts]))


def _nearest(cells: Array, looks: Array, tangents: Array, solvers: Array, length: int) -> tuple[Array, Array]:
    count = len(cells)
    nudged = nudged_faces(cells).reshape(count * 9, -1)
    squares = np.einsum("ij,ij->i", nudged, nudged)[:, None] - 2 * nudged @ looks.T + (looks**2).sum(axis=1)
    squares = squares.reshape(count, 9, -1)
    shortlist = np.argsort(squares.min(axis=1), axis=1, kind="stable")[:, :length]
    nudges = np.take_along_axis(squares.argmin(axis=1), shortlist, axis=1)
    differences = nudged[np.arange(count)[:, None] * 9 + nudges] - looks[shortlist]
    for look in np.unique(shortlist):
        pairs = shortlist == look
        amounts = np.clip(differences[pairs] @ solvers[look].T, -SLACK, SLACK)
        differences[pairs] -= amounts @ tangents[look]
    distances = _pooled(differences)
    order = np.argsort(distances, axis=1, kind="stable")
    return np.take_along_axis(shortlist, order, axis=1), np.take_along_axis(distances, order, axis=1)


def _tangents(looks: Array) -> Array:
    """looks x 3 x samples: how each face changes with a move across, a move down, and blur."""

    def moved(down: int, across: int) -> Array:
        return looks[:, RIM + down : RIM + down + FACE, RIM + across : RIM + across + FACE]

    left, right, above, below = moved(0, -1), moved(0, 1), moved(-1, 0), moved(1, 0)
    blur = left + right + above + below - 4 * moved(0, 0)
    return np.stack([(right - left) / 2, (below - above) / 2, blur], axis=1).reshape(len(looks), 3, -1)


_BLOCKS = np.add.outer(np.arange(FACE) // BLOCK * (FACE // BLOCK), np.arange(FACE) // BLOCK).repeat(3)
_POOL = np.eye((FACE // BLOCK) ** 2, dtype=np.float32)[_BLOCKS] / BLOCK**2


def _pooled(differences: Array) -> Array:
    """A fourth-power mean, in which one changed stroke counts for more than noise all over."""
    blocks = (differences**2).reshape(-1, differences.shape[-1]) @ _POOL
    return np.asarray(((blocks**2).mean(axis=1) ** 0.25).reshape(differences.shape[:-1]))
