"""A template for each kind, cut from the board itself, and two ways to match a cell against them.

Distance compares colours, and tells kinds apart. Likeness asks how many of a tile's edges are still in
place; it survives a tint, half transparency and a line drawn across, so it tells "selected" from "gone".
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from bot.pixels import Picture
from bot.vision.reading import Reading
from bot.vision.tracking.patches import FACE, NUDGES, Floats, cut_patches, face, slopes, strength

UNSTEADY = 15.0  # copies that differ this much at a pixel show the background there, so it counts for half
FAINT_EDGE = 12.0  # an edge this weak counts for half: noise has a direction too
REAL_EDGE = 30.0
BLANK_SHARE = 0.1  # a face with fewer of its pixels on a real edge is blank, and has no likeness
TELLING_QUARTER = 0.08  # a quarter with a smaller share of the edges says nothing
COLOUR_SLACK = 12.0  # how much further than its own copies a tile may be from its template


@dataclass(frozen=True)
class Templates:
    """Each array has a row for each kind."""

    kinds: tuple[int, ...]
    colours: Floats
    weights: Floats
    edges: Floats
    reach: Floats  # the distance within which a tile looks as usual
    blank: frozenset[int]

    @classmethod
    def cut(cls, picture: Picture, reading: Reading) -> Templates:
        places = reading.board.kinds()
        copies = [cut_patches(picture, reading.grid, cells) for cells in places.values()]
        colours, weights, edges, reach, blank = zip(*map(_template, copies), strict=True)
        return cls(
            tuple(places),
            np.stack(colours),
            np.stack(weights),
            np.stack(edges),
            np.array(reach, np.float32),
            frozenset(kind for kind, is_blank in zip(places, blank, strict=True) if is_blank),
        )

    def distance(self, patches: Floats) -> Floats:
        """Cells x kinds: the weighted root mean square of the difference in colour."""
        faces, weighted = _nudged(patches), self.weights * self.colours
        squares = (faces * faces) @ self.weights.T - 2 * (faces @ weighted.T)
        squares += np.einsum("ij,ij->i", weighted, self.colours)
        return np.asarray(np.sqrt(squares.reshape(len(NUDGES), len(patches), -1).min(axis=0).clip(0)))

    def likeness(self, patches: Floats) -> Floats:
        """Cells x kinds: about 1 for the tile, and about 0 for what has nothing to do with it."""
        scores = _nudged(_directions(patches)) @ self.edges.T
        return np.asarray(scores.reshape(len(NUDGES), len(patches), -1).max(axis=0))

    def worst_quarter(self, patch: Floats, kind: int) -> float:
        """The likeness of the quarter of a face that has least. What covers the middle covers a quarter."""
        edges = self.edges[self.kinds.index(kind)]
        scores = _nudged(_directions(patch[None])) * edges
        quarters = (2, FACE // 2, 2, FACE // 2, -1)
        got = scores[scores.sum(axis=1).argmax()].reshape(quarters).sum(axis=(1, 3, 4))
        due = np.linalg.norm(edges.reshape(quarters), axis=-1).sum(axis=(1, 3))
        telling = due >= TELLING_QUARTER * due.sum()
        return float((got[telling] / due[telling]).min())

    def face(self, kind: int) -> Picture:
        return np.asarray(self.colours[self.kinds.index(kind)], np.uint8).reshape(FACE, FACE, 3)

    def kinship(self, kind: int, other: int) -> float:
        """How alike two kinds' figures are, from -1 to 1."""
        one, two = (self.edges[self.kinds.index(k)] for k in (kind, other))
        return float(one @ two / max(float(np.linalg.norm(one) * np.linalg.norm(two)), 1e-9))


def _template(copies: Floats) -> tuple[Floats, Floats, Floats, float, bool]:
    usual = np.median(copies, axis=0)  # a selected copy is outvoted
    errors = face(copies - usual)
    steady = 1 / (1 + (np.abs(errors).mean(axis=(0, 3), keepdims=True)[0] / UNSTEADY) ** 2)
    weights = np.broadcast_to(steady / (3 * steady.sum()), errors.shape[1:])
    spread = float(np.median(np.sqrt((weights * errors**2).sum(axis=(1, 2, 3)))))

    slope = face(slopes(usual[None]))[0]
    edges = slope * steady**2
    own_score = np.median((face(_directions(copies)) * edges).sum(axis=(1, 2, 3)))
    blank = bool((strength(slope) > REAL_EDGE).mean() < BLANK_SHARE)
    edges = edges / max(float(own_score), 1.0)
    return face(usual).ravel(), weights.ravel(), edges.ravel(), 2 * spread + COLOUR_SLACK, blank


def _directions(patches: Floats) -> Floats:
    slope = slopes(patches)
    return slope / (strength(slope) + FAINT_EDGE)


def _nudged(patches: Floats) -> Floats:
    return np.stack([face(patches, *nudge) for nudge in NUDGES]).reshape(len(NUDGES) * len(patches), -1)
