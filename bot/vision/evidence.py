"""Whether twins on a grid are a game's board, or text, a menu or wallpaper."""

from __future__ import annotations

import numpy as np

from bot.vision.arrays import Floats, Indices
from bot.vision.faces import CORE, mean_colour
from bot.vision.field import Field
from bot.vision.grouping import Kinds, group
from bot.vision.looks import frame_scores
from bot.vision.twins import Twins

LETTER_PITCH = 24  # pixels; cells smaller than this could be letters, which repeat by chance
MIN_EVIDENCE = 1.4  # two clear pairs, one of them askew
MIN_EVIDENCE_IF_SMALL = 3.2
MIN_FILL, MIN_FILL_IF_SMALL = 0.02, 0.08
MAX_ECHO = 0.35
MAX_ODD_SHARE = 0.2  # of kinds; chance makes half of them odd
PLAIN_FRAME = 0.6
COLOURFUL = 5.0  # spread of the tiles' hues; text in one ink has next to none


def weigh_evidence(field: Field, twins: Twins) -> float:
    """Roughly the number of kinds that are beyond doubt, or 0 if this is no board."""
    if twins.cells.sum() < 4:
        return 0.0
    kinds, places = group(twins.apart), field.places[twins.cells]
    count = kinds.count()
    clarity = _clarity(twins.apart, kinds.labels)
    askew = ((kinds.labels[:, None] == kinds.labels) & (places[:, None] != places).all(axis=2)).any(axis=1)
    evidence = float(np.sum(clarity * np.where(askew, 1, 0.5) / kinds.sizes))
    small = min(field.grid.pitch) < LETTER_PITCH
    needed = MIN_EVIDENCE_IF_SMALL + kinds.count(kinds.odd) if small else MIN_EVIDENCE
    ragged = kinds.count(kinds.odd) > max(1, MAX_ODD_SHARE * count)
    refused = (
        evidence < max(needed, 0.3 * count)
        or twins.cells.sum() < (MIN_FILL_IF_SMALL if small else MIN_FILL) * field.outline(twins.cells).sum()
        or (count == 2 and kinds.sizes.max() > 2 * kinds.sizes.min())  # a level picker: done and locked
        or _echo(places, kinds) > MAX_ECHO + 0.7 / count
        or (ragged and not (evidence > 3 and _has_art(field, twins)))
    )
    return 0.0 if refused else evidence


def _clarity(apart: Floats, labels: Indices) -> Floats:
    """For each tile: 1 if it is far nearer its twin than any other kind, down to 0 if hardly nearer."""
    same = labels[:, None] == labels
    own = np.where(same, apart, 1).min(axis=1)
    other = np.where(same, 1, apart).min(axis=1)
    return np.asarray(np.clip((other / (own + 0.02) - 1.5) / 3, 0, 1))


def _echo(places: Indices, kinds: Kinds) -> float:
    """How often twins have twins for neighbours. Words and wallpaper do, and shuffled tiles do not."""
    table = np.full(places.max(axis=0) + 2, -1)
    rows, cols = places.T
    table[rows, cols] = kinds.labels
    pairs = (kinds.labels[:, None] == kinds.labels) & ~np.eye(len(places), dtype=bool)
    echoes = []
    for neighbours in (table[rows, cols + 1], table[rows + 1, cols]):
        counted = (neighbours >= 0) & (neighbours != np.bincount(kinds.labels).argmax())  # not walls
        weights = (pairs & counted[:, None] & counted) / kinds.sizes**2
        echoes.append(weights[neighbours[:, None] == neighbours].sum() / (weights.sum() + 1))
    return float(max(echoes))


def _has_art(field: Field, twins: Twins) -> bool:
    """Whether the twins have frames or colours, and so are tiles even though many lack a partner."""
    faces = field.faces[twins.cells]
    framed = np.median(frame_scores(faces, np.ones(len(faces), bool))) > PLAIN_FRAME
    hues = mean_colour(faces, CORE)[:, 0, 0, 1:]
    colourful = np.median(np.linalg.norm(hues - np.median(hues, axis=0), axis=1)) > COLOURFUL
    return bool(framed and colourful if min(field.grid.pitch) < LETTER_PITCH else framed or colourful)
