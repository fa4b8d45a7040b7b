"""Screenshots of the practice game that are hard to read, each with its true label."""

from __future__ import annotations

import random
from dataclasses import replace
from typing import Any, TypeAlias

import cv2
import numpy as np

from bot.matcher.board import EMPTY, WALL
from bot.matcher.rules import Rules
from bot.pixels import Picture
from bot.practice.behaviour import Behaviour, Clicks, Faults
from bot.practice.deal import CRATE
from bot.practice.game import Effect, Game
from bot.practice.painter import Painter
from bot.practice.presets import random_settings
from bot.practice.screenshot import label
from bot.practice.settings import SKINS, Settings
from bot.vision.reading import Reading

Labelled: TypeAlias = tuple[Picture, dict[str, Any]]

FAMILIES = ("obstacles", "obstacles", "obstacles", "hovered", "linked", "blocks", "strokes", "photos", "two")


def family_of(seed: int) -> str:
    return FAMILIES[seed % len(FAMILIES)]


def generated(seed: int, family: str | None = None) -> Labelled:
    family = family or family_of(seed)
    dice = random.Random(f"reading {seed}")
    settings = replace(random_settings(seed), behaviour=Behaviour(), faults=Faults())
    if family == "obstacles":
        return _with_obstacles(settings, dice)
    skin = family if family in ("blocks", "strokes", "photos") else dice.choice((*SKINS, "strokes", "photos"))
    settings = replace(settings, skin=skin, walls=0)
    if family == "blocks":
        settings = replace(settings, kinds=min(settings.kinds, dice.randint(4, 16)))
    elif family in ("hovered", "linked"):  # some kinds have one pair, and some have more
        settings = replace(settings, kinds=min(48, round(settings.kinds * dice.uniform(1, 2))))
    if family == "hovered":
        game = Game(replace(settings, behaviour=Behaviour(Clicks(hovered=dice.choice(("lift", "swell"))))))
        return _shot(game, pointer=game.layout.point(dice.choice(list(game.table.tiles))))
    if family == "linked":
        return _linked(replace(settings, behaviour=Behaviour(Clicks(dice.choice(("frame", "lift"))))), dice)
    return _beside_another(settings, dice) if family == "two" else _shot(Game(settings))


def _shot(game: Game, pointer: tuple[int, int] = (-1, -1)) -> Labelled:
    truth = label(game)
    truth["board"] = [[WALL if value == CRATE else value for value in row] for row in truth["board"]]
    return Painter(game).picture(pointer).copy(), truth


def _with_obstacles(settings: Settings, dice: random.Random) -> Labelled:
    """Walls, crates, badges and highlights. Those of one skin have blanks."""
    look = dice.choice(("tint", "frame", "backing"))
    game = Game(
        replace(
            settings,
            walls=dice.randint(0, 6),
            wall_look=dice.choice(("block", "block", "stone")),
            crates=dice.choice((0, 0, dice.randint(1, 4))),
            badged=dice.randint(0, 3),
            behaviour=Behaviour(Clicks(look)),
        )
    )
    game.leaving.append(game.table.any_pairs(1, besides=[])[: dice.randint(0, 2)])  # selected, or hinted
    return _shot(game)


def _linked(settings: Settings, dice: random.Random) -> Labelled:
    """A selected pair under its link."""
    game = Game(settings)
    move = dice.choice(list(Rules().moves(game.table.board)))
    game.leaving.append([game.table.tiles[move.a], game.table.tiles[move.b]])
    game.show(Effect("line", game.time, game.time + 1, move.path))
    return _shot(game)


def _beside_another(settings: Settings, dice: random.Random) -> Labelled:
    """The player's board on the left, and a greyed one of the same size on its right."""
    (own, truth), (other, _) = (_shot(Game(replace(settings, seed=settings.seed + n))) for n in (0, 1))
    gap = np.zeros((len(own), dice.randint(0, 60), 3), np.uint8)
    return np.hstack([own, gap, cv2.convertScaleAbs(other, alpha=0.6, beta=80)]), truth


def photographed(picture: Picture, dice: random.Random) -> Picture:
    """On a dark desk: tilted by 2 to 10 degrees, and seen a little from the side."""
    height, width = picture.shape[:2]
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)
    depths = 1 + corners @ (dice.uniform(-0.1, 0.1) / width, dice.uniform(-0.06, 0.06) / height)
    turn = cv2.getRotationMatrix2D((0, 0), dice.choice((-1, 1)) * dice.uniform(2, 10), 1)[:, :2]
    seen = corners / depths[:, None] @ turn
    seen -= seen.min(axis=0) - 20
    warp = cv2.getPerspectiveTransform((corners - corners[0]).astype("f"), seen.astype("f"))
    size = (seen.max(axis=0) + 20).astype(int).tolist()
    return cv2.warpPerspective(picture, warp, size, borderValue=(30, 30, 30))


def is_exact(reading: Reading, label: dict[str, Any]) -> bool:
    """Whether the same cells are taken, and the same tiles are alike."""
    true, seen = np.array(label["board"]), np.array(reading.board.cells)
    rows, cols = np.nonzero(true)
    true = true[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
    if not np.array_equal(true == EMPTY, seen == EMPTY):
        return False
    if set(seen[true == WALL].tolist()) & set(seen[true > 0].tolist()):
        return False
    true, seen = true[true > 0], seen[true > 0]
    return np.array_equal(true[:, None] == true, seen[:, None] == seen)
