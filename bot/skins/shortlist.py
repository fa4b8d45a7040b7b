"""Ranking skins by their colours, so that many cost hardly more than one. Only the best get a search."""

from __future__ import annotations

from collections.abc import Iterable

import cv2
import numpy as np

from bot.pixels import Indices, Picture

LEVELS = 32  # of each channel
SAMPLED_PIXELS = 500_000
CHANCE = 20  # shades; any picture has as many of a template's as it has greys


class Palette:
    """The shades that a picture shows."""

    def __init__(self, picture: Picture) -> None:
        step = 1 + int((picture[..., 0].size / SAMPLED_PIXELS) ** 0.5)
        self._shows = np.bincount(_shades(picture[::step, ::step]), minlength=LEVELS**3) > 0

    def fit(self, templates: Iterable[Picture]) -> float:
        """From 0 to 1. One tile that is on show scores well, and each further one adds to that."""
        shares = [self._share(template) for template in templates] or [0.0]
        return (max(shares) + float(np.mean(shares))) / 2

    def _share(self, template: Picture) -> float:
        shades = _shades(cv2.resize(template, (32, 32), interpolation=cv2.INTER_NEAREST))
        distinct = np.unique(shades)
        return float(self._shows[shades].mean() * self._shows[distinct].sum() / (len(distinct) + CHANCE))


def _shades(picture: Picture) -> Indices:
    blue, green, red = (channel.astype(np.uint16) // (256 // LEVELS) for channel in cv2.split(picture))
    return np.asarray((blue * LEVELS + green) * LEVELS + red).ravel()
