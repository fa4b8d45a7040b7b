"""Which cells hold tiles."""

from __future__ import annotations

import numpy as np

from bot.vision.arrays import Floats, Mask
from bot.vision.faces import REACH, distances, figure_strength, slopes

RIM = REACH > 0.28


def frame_scores(faces, seeds):
    edges = np.concatenate([s[:, RIM].reshape(len(faces), -1) for s in slopes(faces)], axis=1)
    edges = edges / np.sqrt(np.abs(edges) + 2)
    frame = np.median(edges[seeds][:: 1 + seeds.sum() // 64], axis=0)
    weight = np.abs(frame) + 1e-6
    return (edges @ (frame * weight)) / np.sqrt(
        (edges**2 @ weight + 0.05 * weight.sum()) * (frame**2 @ weight) + 1e-9
    )


def find_tiles(faces: Floats, shape) -> Mask:
    figure = figure_strength(faces)
    drawn = figure > 1.0
    nearest = np.full(len(faces), np.inf)
    if drawn.sum() < 2:
        return drawn & False
    nearest[drawn] = distances(faces[drawn]).min(axis=1)
    seeds = nearest < 0.35
    if not seeds.any():
        return seeds
    seeds &= figure > 0.25 * np.median(figure[seeds])
    frame = frame_scores(faces, seeds)
    typical = np.median(frame[seeds])
    global DEBUG
    DEBUG = dict(figure=figure, nearest=nearest, frame=frame, seeds=seeds)
    if typical > 0.6:
        return (frame > 0.75 * typical) | (seeds & (frame > 0.1 * typical))
    return seeds
