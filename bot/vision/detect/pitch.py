"""The spacing of cells, from where a picture repeats itself: twins are a whole number of cells apart.

Small patches that look the same are paired, and the offsets of the pairs are searched for a period.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from bot.pixels import Box, Floats, Indices, Mask, Picture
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

MIN_PITCH = 13.0  # pixels; 18 px tiles at 75%
MAX_PITCH = 420.0  # 160 px tiles at 250%
MAX_ASPECT = 1.7  # a longer cell is two cells, one of them in an empty row
USUAL_ASPECT = (1.3, 1.5)  # the widest and the tallest that cells commonly are
HANDFUL = 8
PEAKS = 10  # spacings tried along each axis
MIN_PAIRS = 4
BEYOND_CHANCE = 2.5  # times the share of repeats that any comb this fine would catch
ROUNDS = 4
PRIOR = 0.1  # the odds that a repeat comes from twins; more would let a fine comb profit from chance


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

    def on(self, pitch: Floats) -> Repeats:
        """Those that lie a whole number of cells apart."""
        return self.only(_explained(self, pitch))

    def within(self, box: Box) -> Repeats:
        """Those that lie in a part of the picture, in that part's pixels."""
        first, second = self.first - box[:2], self.second - box[:2]
        inside = ((np.minimum(first, second) >= 0) & (np.maximum(first, second) < box[2:])).all(axis=1)
        return Repeats(first, second, self.weight, self.precision).only(inside)

    def parting(self, axis: int, pitch: Floats) -> int | None:
        """The middle of a bare strip, over a cell wide, that has a good share of repeats on each side."""
        askew = self.only(np.flatnonzero((np.abs(self.offsets) > pitch / 2).all(axis=1)))
        if not len(askew.weight):
            return None
        low, high = np.sort([askew.first[:, axis], askew.second[:, axis]], axis=0)
        cuts, shares = (
            np.arange(low.min(), high.max(), pitch[axis] / 2)[:, None],
            askew.weight / askew.weight.sum(),
        )
        near = np.minimum(np.abs(low - cuts), np.abs(high - cuts)) < 0.8 * pitch[axis]
        parts = cuts[
            (near @ shares < 0.015) & (np.minimum((high < cuts) @ shares, (low > cuts) @ shares) > 0.03)
        ]
        return int(parts[len(parts) // 2, 0]) if len(parts) else None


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


def find_pitches(repeats: Repeats) -> Iterator[tuple[Floats, Repeats]]:
    """Spacings (across, down), each with the repeats that it explains. Each is the best for what is left."""
    repeats = repeats.only(np.abs(repeats.offsets).max(axis=1) >= MIN_PITCH)
    tried_down: list[float] = []
    for _ in range(ROUNDS):
        if len(repeats.weight) < MIN_PAIRS or (pitch := _best_pitch(repeats)) is None:
            return
        for _ in range(2):
            pitch = _fitted(repeats.on(pitch), pitch)
        explained = _explained(repeats, pitch)
        if explained.sum() < MIN_PAIRS:
            return
        chance = np.prod(np.minimum(1, 2 * _slack(pitch, repeats.precision) / pitch))
        if repeats.weight[explained].sum() > BEYOND_CHANCE * chance * repeats.weight.sum():
            yield pitch, repeats.only(explained)
        # Lines of text fit any spacing across, and would use up every round.
        if np.isclose(tried_down, pitch[1], rtol=0.005).any():
            explained = _on_comb(repeats, pitch)[:, 1]
        tried_down.append(pitch[1])
        repeats = repeats.only(~explained)


def _best_pitch(repeats: Repeats) -> Floats | None:
    offsets = np.abs(repeats.offsets)
    pitch = _likeliest(repeats, *(_periods(offsets[:, axis], repeats.weight) for axis in (0, 1)))
    if pitch is None:
        return None
    for _ in range(2):
        pitch = _fitted(repeats.on(pitch), pitch)
    # A comb's harmonics are as strong as its period, so the winner may be a fraction of the true pitch.
    pitch = _likeliest(repeats, *np.outer(pitch, range(1, 7)).tolist())
    return None if pitch is None else _usual_shape(repeats.on(pitch), pitch)


def _usual_shape(repeats: Repeats, pitch: Floats) -> Floats:
    """A handful of pairs may all lie an even number of cells apart, which shows as an oddly long cell."""
    _, which = np.unique(np.abs(np.rint(repeats.offsets / pitch)) @ (2**16, 1), return_inverse=True)
    votes = np.bincount(which, repeats.weight)
    if np.sum(votes > 0.1 * votes.max(initial=0)) > HANDFUL:
        return pitch
    return np.where(pitch / pitch[::-1] > USUAL_ASPECT, pitch / 2, pitch)


def _likeliest(repeats: Repeats, across: list[float], down: list[float]) -> Floats | None:
    """The pitch under which the offsets are least of a coincidence. Half of it fits too, but says less."""
    pitches = [(x, y) for x in across for y in down if 1 / MAX_ASPECT < x / y < MAX_ASPECT and x < MAX_PITCH]
    if not pitches:
        return None
    offsets = np.abs(repeats.offsets)
    odds_across = {x: PRIOR * _odds(offsets[:, 0], x, repeats.precision) for x in across}
    odds_down = {y: _odds(offsets[:, 1], y, repeats.precision) for y in down}
    return np.array(
        max(pitches, key=lambda p: np.log1p(odds_across[p[0]] * odds_down[p[1]]) @ repeats.weight)
    )


def _periods(offsets: Floats, weight: Floats) -> list[float]:
    """The strongest periods in the offsets along one axis, and multiples of the very strongest."""
    apart = offsets > MIN_PITCH / 2
    if not apart.any():
        return []
    size = 1 << int(64 * offsets.max()).bit_length()
    spectrum = np.fft.rfft(np.bincount(np.rint(2 * offsets[apart]).astype(int), weight[apart]), size).real
    at = np.arange(max(1, int(size / 2 / MAX_PITCH)), int(size / 2 / MIN_PITCH))
    peaks = at[(spectrum[at] > spectrum[at - 1]) & (spectrum[at] >= spectrum[at + 1])]
    peaks = peaks[np.argsort(-spectrum[peaks], kind="stable")[:PEAKS]]
    before, top, after = spectrum[peaks - 1], spectrum[peaks], spectrum[peaks + 1]
    periods = size / 2 / (peaks + 0.5 * (after - before) / (2 * top - before - after))
    multiples = np.outer(periods[:3], (2, 3)).ravel()
    distinct = {round(period, 1): period for period in [*multiples.tolist(), *periods.tolist()]}
    return [period for period in distinct.values() if period < MAX_PITCH]


def _slack(pitch: Floats, precision: float) -> Floats:
    """Games round their tiles' places to whole pixels, and a picture may have been enlarged since."""
    return np.asarray(2.2 * np.maximum(precision, 0.008 * pitch))


def _odds(offsets: Floats, period: float, precision: float) -> Floats:
    """How much likelier each offset is on a comb of this period than by chance."""
    steps = np.rint(offsets / period)
    fit = np.exp(-0.5 * ((offsets - steps * period) / precision) ** 2)
    return np.asarray(fit * np.where(steps > 0, period / (2.5 * precision), 4), np.float32)


def _on_comb(repeats: Repeats, pitch: Floats) -> Mask:
    """Repeats x axes: whether the offset is a whole number of cells."""
    miss = repeats.offsets - np.rint(repeats.offsets / pitch) * pitch
    return np.asarray(np.abs(miss) < _slack(pitch, repeats.precision))


def _explained(repeats: Repeats, pitch: Floats) -> Mask:
    return np.asarray(_on_comb(repeats, pitch).all(axis=1))


def _fitted(repeats: Repeats, pitch: Floats) -> Floats:
    """The pitch by least squares."""
    steps = np.rint(repeats.offsets / pitch)
    spread = repeats.weight @ steps**2
    return np.where(spread > 0, repeats.weight @ (steps * repeats.offsets) / np.maximum(spread, 1e-9), pitch)
