"""Templates of known kinds, cut from a board or stored in a skin, and the two ways to match a cell with them.

Colour distance tells kinds apart. Edge correlation asks how many of a tile's edges are still in place. That
survives a tint, half transparency and a line drawn across, so it tells selected from gone.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TypeAlias

import cv2
import numpy as np

from bot.pixels import Floats, Indices, Mask, Picture, whole
from bot.vision.cells import cut_cells
from bot.vision.grid import Grid
from bot.vision.metrics import FAINT_EDGE, edge_directions, slopes
from bot.vision.reading import Detection

# Pictures of whole cells, each with its kind or EMPTY.
Stored: TypeAlias = Sequence[tuple[int, Picture]]

SIDE = 24  # samples to a cell's side: enough for the stroke that tells 二萬 from 三萬
RIM = 3  # left out of a tile's face, as frames, shadows and neighbours lie there
FACE = SIDE - 2 * RIM
NUDGES = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1)]  # to find a lifted tile

# These are in grey levels.
UNSTEADY = 15.0  # where a kind's tiles differ this much the background shows, so the pixel counts for half
REAL_EDGE = 8.5
COLOUR_SLACK = 12.0  # how much further than its own copies a tile may be from its template
BLANK_SLACK = 3.0  # a blank has only its colour to tell it from a pale hole
BLANK_SHARE = 0.06  # a face with less of its middle on a real edge is blank, and is known by its outline
MANY_KINDS = 5
SAME_SHAPE, OUTLINE_SHOWS = 0.6, 0.5  # edge correlations
UNEXPLAINED = 0.3  # of a face's contrast, as a grid that is a pixel off leaves

# An icon stands in the middle. The corners of its face may be background, which differs between cells.
_RADIUS = np.hypot(*np.meshgrid(*[np.linspace(-1, 1, FACE, dtype=np.float32)] * 2))[..., None]
MIDDLE, INNERMOST = (1 / (1 + (_RADIUS / radius) ** 8) for radius in (0.85, 0.55))


@dataclass(frozen=True, eq=False)
class TemplateSet:
    """Each array has a row for each template. A kind may have several, and EMPTY may have some too."""

    kinds: Indices
    patches: Floats
    weights: Floats  # of each sample of the face, in the colour distance
    edges: Floats  # of the face, scaled so that the kind's own tiles correlate by 1
    outlines: Floats  # likewise of the whole cell, which is all that a blank has
    reach: Floats  # the distance within which a cell looks as usual
    blank: Mask

    @classmethod
    def of(cls, examples: Iterable[tuple[int, Floats]], window: Floats = MIDDLE) -> TemplateSet:
        """A template for each kind and its copies, as `cut_cells` gives them."""
        rows = [(kind, *_template(copies, window)) for kind, copies in examples]
        return cls(*map(np.array, zip(*rows, strict=True)))

    @classmethod
    def cut(cls, seen: Detection) -> TemplateSet:
        """From the tiles of a board, which must have some."""
        grid, places = seen.reading.grid, seen.reading.board.kinds()
        table = cut_cells(seen.picture, grid, SIDE).reshape(grid.rows, grid.cols, SIDE, SIDE, 3)
        doubted = {cell for doubt in seen.reading.doubts for cell in doubt.cells}
        clear = ((kind, [c for c in cells if c not in doubted] or cells) for kind, cells in places.items())
        return cls.of((kind, table[tuple(np.transpose(cells))]) for kind, cells in clear)

    @classmethod
    def load(cls, stored: Stored, pitch: tuple[float, float]) -> TemplateSet:
        """From a skin's pictures, for a game whose cells have this size."""
        return cls.of(zip((kind for kind, _ in stored), stored_patches(stored, pitch)[:, None], strict=True))

    def __add__(self, other: TemplateSet) -> TemplateSet:
        return TemplateSet(
            *(np.concatenate([getattr(s, f.name) for s in (self, other)]) for f in fields(self))
        )

    def only(self, chosen: Mask) -> TemplateSet:
        return TemplateSet(*(getattr(self, each.name)[chosen] for each in fields(self)))

    def only_kinds(self, kinds: Iterable[int]) -> TemplateSet:
        return self.only(np.isin(self.kinds, list(kinds)))

    @cached_property
    def blank_kinds(self) -> set[int]:
        return set(self.kinds[self.blank & (self.kinds > 0)].tolist())

    @cached_property
    def _shared_edges(self) -> Floats:
        return np.asarray(np.median(self.edges, axis=0) * (len(self.edges) >= MANY_KINDS))

    @cached_property
    def icons(self) -> Mask:
        """Templates x FACE x FACE x 1: where each differs from the corners of its face."""
        faces = face(self.patches)
        corners = np.median(faces[:, [0, -1]][:, :, [0, -1]], axis=(1, 2), keepdims=True)
        return _length(faces - corners) > 2 * COLOUR_SLACK

    def outlined(self, correlations: Floats) -> Mask:
        """The blank tiles whose outline a cell shows, from that cell's correlations."""
        return self.blank & (self.kinds > 0) & self.outlines.any(axis=1) & (correlations >= OUTLINE_SHOWS)

    def stored(self) -> Stored:
        """The templates as pictures again, to search for."""
        return list(zip(self.kinds.tolist(), _to_bgr(self.patches), strict=True))

    def retinted(self, patches: Floats) -> TemplateSet:
        """The templates under the tint or dimming that these cells show. Edges tell which tile each is."""
        scores = np.where(self.blank | (self.kinds <= 0), 0, self.correlations(patches))
        # Of kinds that share a shape, the nearest in colour is the likeliest.
        alike = scores >= np.maximum(SAME_SHAPE, scores.max(axis=1, keepdims=True) - 0.05)
        rows, tiles = np.where(alike, self.distances(patches), np.inf).argmin(axis=1), alike.any(axis=1)
        own, lines = _to_bgr(self.patches), []
        for before, after in zip(face(own[rows[tiles]]), face(_to_bgr(patches[tiles])), strict=True):
            # A brighter picture loses all that was near white, so only samples with room to spare count.
            x, y = (each[after.max(axis=-1) < 245] for each in (before, after))
            if len(x) > FACE and x.std(axis=0).min() > BLANK_SLACK:
                line = np.array([np.polyfit(x[:, channel], y[:, channel], 1) for channel in range(3)])
                # What no line explains is not a tint, but another background or another icon.
                if np.abs(x * line[:, 0] + line[:, 1] - y).mean() < UNEXPLAINED * y.std(axis=0).mean():
                    lines.append(line)
        gain, offset = np.median(lines, axis=0).T if lines else (1, 0)  # a selected tile is outvoted
        tinted = np.clip(own * gain + offset, 0, 255).round().astype(np.uint8)
        result = cv2.cvtColor(tinted.reshape(-1, SIDE, 3), cv2.COLOR_BGR2YCrCb).reshape(own.shape)
        return replace(self, patches=result.astype(np.float32))

    def distances(self, patches: Floats) -> Floats:
        """Cells x templates: the weighted root mean square of the difference in colour, at the best nudge."""
        # Small numbers keep single precision exact enough for the subtraction below.
        faces, colours = _nudged(patches - 128), face(self.patches - 128).reshape(len(self.kinds), -1)
        weighted = self.weights * colours
        squares = (faces * faces) @ self.weights.T - 2 * (faces @ weighted.T) + np.vecdot(weighted, colours)
        return np.asarray(np.sqrt(squares.reshape(len(NUDGES), len(patches), -1).min(axis=0).clip(0)))

    def correlations(self, patches: Floats) -> Floats:
        """Cells x templates, by edges: about 1 for the tile, and about 0 for anything unrelated."""
        directions = edge_directions(patches)
        scores = (_nudged(directions) @ self.edges.T).reshape(len(NUDGES), len(patches), -1).max(axis=0)
        outlines = self.outlines[self.blank]
        scores[:, self.blank] = np.where(
            outlines.any(axis=1), directions.reshape(len(patches), -1) @ outlines.T, 1
        )
        return np.asarray(scores)

    def quarter_correlations(self, patch: Floats, kind: int) -> Floats:
        """The edge correlation of each quarter of a face, less those where the kind has hardly an edge."""
        nudged, own = _nudged(edge_directions(patch[None])), self.edges[self.kinds == kind]
        nudge, row = np.unravel_index((nudged @ own.T).argmax(), (len(nudged), len(own)))
        quarters = (2, FACE // 2, 2, FACE // 2, -1)
        found = (nudged[nudge] * own[row]).reshape(quarters).sum(axis=(1, 3, 4))
        due = np.linalg.norm(own[row].reshape(quarters), axis=-1).sum(axis=(1, 3))
        telling = due > due.mean() / 3
        return np.asarray(found[telling] / due[telling])

    def agreement(self, patch: Floats, within: float) -> Floats:
        """Templates x FACE x FACE x 1: where a cell has each one's colours, to within so many grey levels."""
        return _length(face(self.patches - patch)) < within

    def similarity(self, kind: int, other: int) -> float:
        """How alike two kinds' icons are, from -1 to 1. What all kinds share counts for nothing."""
        one, two = (self.edges[np.argmax(self.kinds == each)] - self._shared_edges for each in (kind, other))
        return float(one @ two / max(float(np.linalg.norm(one) * np.linalg.norm(two)), 1e-9))


def two_groups(patches: Floats, one: int, other: int) -> Mask | None:
    """If cells fall into two groups of whole pairs, each of which is like one of these two: the other's."""
    # A highlight spoils the rim of a face, but a stroke may lie out there.
    found = (_two_groups_within(window, patches, one, other) for window in (INNERMOST, np.ones_like(MIDDLE)))
    return next((others for others in found if others is not None), None)


def _two_groups_within(window: Floats, patches: Floats, one: int, other: int) -> Mask | None:
    vectors, *slips = (
        (face(each) * window).reshape(len(each), -1) for each in (patches, *slopes(patches[[one]]))
    )
    # Twins stand a fraction of a pixel apart from their cells, which is no difference.
    basis = np.linalg.qr(np.concatenate(slips).T)[0]
    vectors = vectors - vectors @ basis @ basis.T
    to_one, to_other = (np.linalg.norm(vectors - vectors[each], axis=1) for each in (one, other))
    others, difference = to_other < to_one, np.abs(vectors[one] - vectors[other])
    is_clear = np.minimum(to_one, to_other).max() < 0.6 * to_one[other] and difference.max() > COLOUR_SLACK
    return others if is_clear and others.sum() % 2 == len(others) % 2 == 0 else None


def stored_patches(stored: Stored, pitch: tuple[float, float]) -> Floats:
    """Pictures of cells, brought to the game's size first so that they are blurred just as its cells are."""
    width, height = (max(1, round(size)) for size in pitch)
    sheet = np.hstack([cv2.resize(each, (width, height), interpolation=cv2.INTER_AREA) for _, each in stored])
    return cut_cells(sheet, Grid.over(whole(sheet), 1, len(stored)), SIDE)


def face(patches: Floats, down: int = 0, across: int = 0) -> Floats:
    return patches[..., RIM + down : RIM + down + FACE, RIM + across : RIM + across + FACE, :]


def _template(copies: Floats, window: Floats) -> tuple[Floats, Floats, Floats, Floats, np.float32, bool]:
    usual = np.median(copies, axis=0)  # a selected copy is outvoted
    errors, directions = _length(face(copies - usual)), edge_directions(copies)
    slope = np.concatenate(slopes(usual[None]), axis=-1)[0]
    blank = bool(np.sum((_length(face(slope)) > REAL_EDGE) * MIDDLE**2) < BLANK_SHARE * np.sum(MIDDLE**2))
    steady = 1 / (1 + (errors.mean(axis=0) / UNSTEADY) ** 2)
    weights = steady * window / np.sum(steady * window)
    spread = np.median(np.sqrt((weights * errors**2).sum(axis=(1, 2, 3))))
    edges = _scaled(face(slope) * steady**2 * window, face(directions))
    outline = _scaled(slope * (_length(slope) > FAINT_EDGE) * blank, directions)
    reach = np.float32(2 * min(spread, BLANK_SLACK) + BLANK_SLACK if blank else 2 * spread + COLOUR_SLACK)
    return usual, weights.repeat(3), edges, outline, reach, blank


def _to_bgr(patches: Floats) -> Picture:
    flat = patches.reshape(-1, SIDE, 3).astype(np.uint8)
    return (cv2.cvtColor(flat, cv2.COLOR_YCrCb2BGR) if len(flat) else flat).reshape(patches.shape)


def _scaled(edges: Floats, own_directions: Floats) -> Floats:
    own_score = np.median(own_directions.reshape(len(own_directions), -1) @ edges.ravel())
    return edges.ravel() / max(float(own_score), 1.0)


def _length(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i->...", vectors, vectors))[..., None])


def _nudged(patches: Floats) -> Floats:
    return np.stack([face(patches, *nudge) for nudge in NUDGES]).reshape(len(NUDGES) * len(patches), -1)
