"""Where a picture repeats itself: pairs of small patches that look the same."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from bot.pixels import Floats, Indices, Mask, Picture
from bot.vision.cells import shrunk

MAX_SPOTS = 4500  # comparing them all with each other is the cost of this step
MAX_PAIRS = 8000
BLUR = 1.5  # pixels; hides dither, JPEG noise and half-pixel offsets
MIN_STRENGTH = 2.0  # curvature of the faintest spot that is not noise
NEIGHBOURHOOD = 64  # pixels; spots are shared out by squares, so that a page of text cannot take them all
PATCH_SPAN = 14  # pixels; fits inside the smallest tile
MIN_LIKENESS = 0.95
MAX_PARTNERS = 60  # a patch with more is a texture, a letter or the corner of every tile
OFFSET_WEIGHT = 4.0  # past this, one offset's pairs count for less: they are a repeated line or window
IN_LINE_WEIGHT = 0.25  # text and toolbars repeat along a line; twins mostly lie askew


@dataclass(frozen=True)
class Repeats:
    """Pairs of places that look alike, as x, y in the picture's own pixels."""

    first: Floats
    second: Floats
    weight: Floats
    precision: float  # pixels by which an offset may be wrong

    @property
    def offsets(self) -> Floats:
        return np.asarray(self.second - self.first)

    def only(self, chosen: Mask | Indices) -> Repeats:
        return Repeats(self.first[chosen], self.second[chosen], self.weight[chosen], self.precision)


def find_repeats(picture: Picture, shrink: int) -> Repeats:
    """Search the picture at 1/`shrink` of its size."""
    smooth = cv2.GaussianBlur(shrunk(picture, shrink), (0, 0), BLUR)
    spots = _spots(cv2.cvtColor(smooth, cv2.COLOR_BGR2GRAY))
    a, b = _partners(_patches(smooth, spots)) if len(spots) else (np.zeros(0, int), np.zeros(0, int))
    partners = np.bincount(np.concatenate([a, b]), minlength=len(spots))
    weight = 1 / np.maximum(partners[a], partners[b])
    weight[np.abs(spots[a] - spots[b]).min(axis=1) < 2] *= IN_LINE_WEIGHT
    _, offset = np.unique(np.rint(np.abs(spots[a] - spots[b]) / 3) @ (2**16, 1), return_inverse=True)
    weight /= np.sqrt(np.maximum(1, np.bincount(offset, weight) / OFFSET_WEIGHT))[offset]
    # Past the limit, light pairs are thinned out and the survivors carry their weight.
    least = weight.sum() / MAX_PAIRS
    kept = np.random.default_rng(0).random(len(weight)) * least <= weight
    places = (spots + 0.5) * shrink - 0.5
    return Repeats(places[a], places[b], np.maximum(weight, least), 0.5 * shrink + 0.2).only(kept)


def _spots(grey: Picture) -> Floats:
    """Blobs and saddles, to a fraction of a pixel. Unlike edges, they lie at the same place in twins."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (5, 5), 1)
    xx, yy, xy = (cv2.Sobel(smooth, cv2.CV_32F, dx, dy) for dx, dy in ((2, 0), (0, 2), (1, 1)))
    strength = cv2.absdiff(xx * yy, xy * xy)
    peaks = (strength >= cv2.dilate(strength, np.ones((7, 7), np.uint8))) & (strength > MIN_STRENGTH**2)
    y, x = np.divmod(np.flatnonzero(peaks), grey.shape[1])
    inside = (x > 2) & (y > 2) & (x < grey.shape[1] - 3) & (y < grey.shape[0] - 3)
    y, x = y[inside], x[inside]
    chosen = _shared_out(x, y, strength[y, x])
    y, x = y[chosen], x[chosen]
    across = _summit(strength[y, x - 1], strength[y, x], strength[y, x + 1])
    down = _summit(strength[y - 1, x], strength[y, x], strength[y + 1, x])
    return np.stack([x + across, y + down], axis=1)


def _shared_out(x: Indices, y: Indices, strength: Floats) -> Indices:
    """The strongest spot of every neighbourhood, then the second strongest, and so on up to the limit."""
    square = (y // NEIGHBOURHOOD) * 2**16 + x // NEIGHBOURHOOD
    order = np.lexsort((-strength, square))
    rank = np.arange(len(order)) - np.searchsorted(square[order], square[order])
    merit = strength[order] ** 0.25 / (rank + 2)
    return order[np.argsort(-merit, kind="stable")[:MAX_SPOTS]]


def _summit(before: Floats, at: Floats, after: Floats) -> Floats:
    """How far from the middle sample the parabola through three samples peaks."""
    return np.asarray(0.5 * (after - before) / (2 * at - before - after + 1e-6))


def _patches(smooth: Picture, spots: Floats) -> Floats:
    """A unit vector for each spot: the colours around it, less their mean."""
    steps = np.linspace(-PATCH_SPAN / 2, PATCH_SPAN / 2, 5)
    dx, dy = (offsets.ravel() for offsets in np.meshgrid(steps, steps))
    x, y = (spots[:, :1] + dx).astype(np.float32), (spots[:, 1:] + dy).astype(np.float32)
    colours = cv2.remap(smooth, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    # Half of the mean colour stays in, which tells a red blob from a blue one.
    colours -= (colours.mean(axis=1, keepdims=True) + colours.mean(axis=(1, 2), keepdims=True)) / 2
    patches = colours.reshape(len(spots), -1)
    return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1e-6))


def _partners(patches: Floats) -> tuple[Indices, Indices]:
    """The pairs of patches that are alike, and nearly as alike as either is to any other."""
    found = []
    for start in range(0, len(patches), 256):
        likeness = patches[start : start + 256] @ patches[start:].T
        a, b = np.divmod(np.flatnonzero(likeness > MIN_LIKENESS), likeness.shape[1])
        a, b = a[a < b], b[a < b]
        found.append((a + start, b + start, 1 - likeness[a, b]))
    a, b, gap = (np.concatenate(column) for column in zip(*found, strict=True))
    best = np.ones(len(patches), np.float32)
    np.minimum.at(best, a, gap)
    np.minimum.at(best, b, gap)
    close = gap < 3 * np.minimum(best[a], best[b]) + 0.004
    a, b = a[close], b[close]
    partners = np.bincount(np.concatenate([a, b]), minlength=len(patches))
    rare = np.maximum(partners[a], partners[b]) <= MAX_PARTNERS
    return a[rare], b[rare]
