"""Generated screenshots, and the check of a reading against their labels."""

import random

import cv2
import numpy as np

from bot.matcher.board import EMPTY, WALL
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from bot.vision.grid import Grid


def shot(**settings):
    """A practice game's picture, its true grid and its true cells."""
    picture, label = screenshot(Settings(**settings))
    cells = np.array(label["board"])
    return picture, Grid(tuple(label["first_center"]), tuple(label["pitch"]), *cells.shape), cells


def area(grid, row, col, rows=1, cols=1):
    """The slice of a picture that some cells take."""
    box = grid.part(row, col, rows, cols).box
    return np.s_[box.top : box.bottom, box.left : box.right]


def seen_on(grid, reading):
    """The reading's cells, laid on the true grid. Its pitch and centres must agree with that grid's."""
    assert np.allclose(reading.grid.pitch, grid.pitch, rtol=0.01)
    steps = (np.array(reading.grid.first_center) - grid.first_center) / grid.pitch
    assert np.abs(steps - np.rint(steps)).max() < 0.15
    left, top = np.rint(steps).astype(int)
    cells = np.zeros((grid.rows, grid.cols), int)
    cells[top : top + reading.board.rows, left : left + reading.board.cols] = reading.board.cells
    return cells


def assert_exact(reading, grid, cells):
    seen = seen_on(grid, reading)
    assert np.array_equal(seen == EMPTY, cells == EMPTY)
    true, read = cells[cells != WALL], seen[cells != WALL]
    assert np.array_equal(true[:, None] == true, read[:, None] == read)


def page_of_text(width, height):
    dice = random.Random(1)
    words = ["link", "pair", "tile", "board", "path", "corner", "clear", "level", "the", "a", "of"]
    page = np.full((height, width, 3), 245, np.uint8)
    for y in range(24, height, 24):
        cv2.putText(
            page, " ".join(dice.choices(words, k=60)), (8, y), cv2.FONT_HERSHEY_SIMPLEX, 0.6, (0, 0, 0)
        )
    return page
