"""Practice boards for the skins' tests, with the truth about each."""

from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from bot.matcher.board import Board
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from bot.skins.calibration import calibrated
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.vision.buttons import find_button
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Reading

GAME = Settings(6, 8, 12, seed=1, pitch=(44, 44))


def shot(**changes):
    picture, label = screenshot(replace(GAME, **changes))
    board = Board.of(label["board"])
    grid = Grid(tuple(label["first_center"]), tuple(label["pitch"]), board.rows, board.cols)
    return Detection(picture, Reading(grid, board))


@cache
def skin_of(**changes):
    return calibrated(Skin("game"), [shot(**changes)])


def tiles(reading, scale=1.0, origin=(0, 0), like=None):
    """Each kind's places, as cells of the grid `like`. Walls are under -1, and other numbers do not count."""
    (x, y), (dx, dy) = (like or reading).grid.first_center, (like or reading).grid.pitch
    places = {}
    for cell, kind in reading.board.items():
        across, down = (
            (at - start) / scale for at, start in zip(reading.grid.center(cell), origin, strict=True)
        )
        if kind:
            places.setdefault(kind, set()).add((round((down - y) / dy), round((across - x) / dx)))
    return {(min(kind, 0), frozenset(cells)) for kind, cells in places.items()}


def same_board(reading, truth, scale=1.0, origin=(0, 0)):
    return tiles(reading, scale, origin, like=truth) == tiles(truth)


def altered(picture, scale=1.0, quality=None, gain=1.0):
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    picture = cv2.convertScaleAbs(
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=how), alpha=gain
    )
    if quality:
        return cv2.imdecode(
            cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR
        )
    return picture


def scenery(seed=0):
    """A picture with no board."""
    blotches = np.random.default_rng(seed).integers(0, 256, (20, 30, 3), dtype=np.uint8)
    return cv2.resize(blotches, (480, 320), interpolation=cv2.INTER_CUBIC)


def recognise(picture):
    return SkinIndex.stored().recognise(picture)


def button_at(picture, skin, moment):
    """The middle of the skin's button for this moment, if the picture shows it."""
    boxes = (
        find_button(picture, button)
        for name, button in skin.art.buttons.items()
        if moment in skin.buttons[name]
    )
    return next((box.center for box in boxes if box), None)
