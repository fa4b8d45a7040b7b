"""A template for each kind, cut from the board itself, and two ways to match a cell against them.

Distance compares colours, and tells kinds apart. Likeness asks how many of a tile's edges are still in
place; it survives a tint, half transparency and a line drawn across, so it tells "selected" from "gone".
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bot.pixels import Picture
from bot.vision.reading import Reading
from bot.vision.tracking.patches import FACE, NUDGES, Floats, cut_patches, face, slopes, strength

UNSTEADY = 15.0  # copies that differ this much at a pixel show the background there, so it counts for half
FAINT_EDGE = 12.0  # an edge this weak counts for half: noise has a direction too
REAL_EDGE = 30.0
BLANK_SHARE = 0.06  # a face with less of its middle on a real edge is blank, and is known by its outline
TELLING_QUARTER = 0.08  # a quarter with a smaller share of the edges says nothing
COLOUR_SLACK = 12.0  # how much further than its own copies a tile may be from its template
BLANK_SLACK = 3.0  # a blank has only its colour to tell it from a pale hole

# A figure stands in the middle. The corners of its face may be background, which differs between cells.
_RADIUS = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, FACE, dtype=np.float32)] * 2))[..., None]
MIDDLE = 1 / (1 + (_RADIUS / 0.85) ** 8)


@dataclass(frozen=True)
class Templates:
    """Each array has a row for each kind."""

    kinds: tuple[int, ...]
    colours: Floats
    weights: Floats
    edges: Floats
    reach: Floats  # the distance within which a tile looks as usual
    blank: Mapping[int, Floats]  # the blank kinds, each with the edges of its whole cell

    @classmethod
    def cut(cls, picture: Picture, reading: Reading) -> Templates:
        places = reading.board.kinds()
        copies = [cut_patches(picture, reading.grid, cells) for cells in places.values()]
        colours, weights, edges, reach = map(np.array, zip(*map(_template, copies), strict=True))
        blank = {kind: _outline(each) for kind, each in zip(places, copies, strict=True) if _is_blank(each)}
        return cls(tuple(places), colours, weights, edges, reach, blank)

    def with_kinds_of(self, earlier: Templates) -> Templates:
        """These, and the earlier ones of the kinds that are no longer on the board."""
        rows = [row for row, kind in enumerate(earlier.kinds) if kind not in self.kinds]
        gone = tuple(earlier.kinds[row] for row in rows)
        return Templates(
            self.kinds + gone,
            np.concatenate([self.colours, earlier.colours[rows]]),
            np.concatenate([self.weights, earlier.weights[rows]]),
            np.concatenate([self.edges, earlier.edges[rows]]),
            np.concatenate([self.reach, earlier.reach[rows]]),
            {**self.blank, **{kind: earlier.blank[kind] for kind in gone if kind in earlier.blank}},
        )

    def distance(self, patches: Floats) -> Floats:
        """Cells x kinds: the weighted root mean square of the difference in colour."""
        faces, weighted = _nudged(patches), self.weights * self.colours
        squares = (faces * faces) @ self.weights.T - 2 * (faces @ weighted.T)
        squares += np.einsum("ij,ij->i", weighted, self.colours)
        return np.asarray(np.sqrt(squares.reshape(len(NUDGES), len(patches), -1).min(axis=0).clip(0)))

    def likeness(self, patches: Floats) -> Floats:
        """Cells x kinds: about 1 for the tile, and about 0 for what has nothing to do with it."""
        directions = _directions(patches)
        scores = (_nudged(directions) @ self.edges.T).reshape(len(NUDGES), len(patches), -1).max(axis=0)
        for kind, outline in self.blank.items():
            scores[:, self.kinds.index(kind)] = (
                directions.reshape(len(patches), -1) @ outline if outline.any() else 1
            )
        return np.asarray(scores)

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


def _template(copies: Floats) -> tuple[Floats, Floats, Floats, np.float32]:
    usual = np.median(copies, axis=0)  # a selected copy is outvoted
    errors = face(copies - usual)
    steady = 1 / (1 + (np.abs(errors).mean(axis=(0, 3))[..., None] / UNSTEADY) ** 2)
    weights = np.broadcast_to(steady * MIDDLE, errors.shape[1:])
    weights = weights / weights.sum()
    spread = np.median(np.sqrt((weights * errors**2).sum(axis=(1, 2, 3))))
    slack = BLANK_SLACK if _is_blank(copies) else COLOUR_SLACK
    edges = _scaled(face(slopes(usual[None]))[0] * steady**2 * MIDDLE, face(_directions(copies)))
    return face(usual).ravel(), weights.ravel(), edges, np.float32(2 * spread + slack)


def _is_blank(copies: Floats) -> bool:
    on_edge = strength(face(slopes(np.median(copies, axis=0)[None]))[0]) > REAL_EDGE
    return bool((on_edge * MIDDLE**2).sum() < BLANK_SHARE * (MIDDLE**2).sum())


def _outline(copies: Floats) -> Floats:
    slope = np.median(slopes(copies), axis=0)
    return _scaled(slope * (strength(slope) > FAINT_EDGE), _directions(copies))


def _scaled(edges: Floats, own_directions: Floats) -> Floats:
    """The edges as a row, scaled so that the kind's own copies have a likeness of 1."""
    own_score = np.median((own_directions * edges).sum(axis=(1, 2, 3)))
    return edges.ravel() / max(float(own_score), 1.0)


def _directions(patches: Floats) -> Floats:
    slope = slopes(patches)
    return slope / (strength(slope) + FAINT_EDGE)


def _nudged(patches: Floats) -> Floats:
    return np.stack([face(patches, *nudge) for nudge in NUDGES]).reshape(len(NUDGES) * len(patches), -1)
