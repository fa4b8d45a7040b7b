"""The spacing of cells: every tile has a twin, a whole number of cells away."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from bot.pixels import Floats, Mask
from bot.vision.detect.repeats import Repeats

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


def find_pitches(repeats: Repeats) -> Iterator[tuple[Floats, Repeats]]:
    """Spacings (across, down), each with the repeats that it explains. Each is the best for what is left."""
    repeats = repeats.only(np.abs(repeats.offsets).max(axis=1) >= MIN_PITCH)
    tried_down: list[float] = []
    for _ in range(ROUNDS):
        if len(repeats.weight) < MIN_PAIRS or (pitch := _best_pitch(repeats)) is None:
            return
        for _ in range(2):
            pitch = _fitted(repeats.only(_explained(repeats, pitch)), pitch)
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
        pitch = _fitted(repeats.only(_explained(repeats, pitch)), pitch)
    # A comb's harmonics are as strong as its period, so the winner may be a fraction of the true pitch.
    pitch = _likeliest(repeats, *np.outer(pitch, range(1, 7)).tolist())
    return None if pitch is None else _usual_shape(repeats.only(_explained(repeats, pitch)), pitch)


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
