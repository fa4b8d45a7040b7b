from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.matcher.board import Board
from bot.pixels import Box
from bot.practice.screenshot import screenshot
from bot.practice.settings import SKINS, Settings
from bot.vision.align import relocate, tiles_around
from bot.vision.grid import Grid
from bot.vision.reading import Detection, Reading
from bot.vision.templates import TemplateSet
from bot.vision.tracker import Tracker

GAME = Settings(rows=6, cols=8, kinds=12, pitch=(47.3, 51.6))
CELL = (2, 3)


def shot(settings):
    picture, label = screenshot(settings)
    board = Board.of(label["board"])
    return picture, Reading(
        Grid(tuple(label["first_center"]), tuple(label["pitch"]), board.rows, board.cols), board
    )


def tracker_for(picture, reading):
    return Tracker(reading.grid, TemplateSet.cut(Detection(picture, reading)))


@pytest.mark.parametrize("skin", SKINS)
def test_tiles_are_known_wherever_they_stand_and_holes_hold_none(skin):
    game = replace(GAME, skin=skin)
    picture, reading = shot(game)
    moved = Board.of(row[::-1] for row in reading.board.cells[::-1]).without(CELL, (0, 0), (5, 7))
    tracker = tracker_for(picture, reading)
    tracker.observe(picture)
    sight = tracker.observe(shot(replace(game, board=moved))[0])
    assert all(sight.matches(cell, kind) for cell, kind in moved.items() if kind)
    assert not any(sight.cells[cell].kinds for cell, kind in moved.items() if not kind)


def test_a_tinted_tile_under_a_line_is_still_there():
    picture, reading = shot(GAME)
    tracker, (x, y), kind = tracker_for(picture, reading), reading.grid.center(CELL), reading.board[CELL]
    before, marked = tracker.observe(picture), picture.copy()
    cell = Box(x - 22, y - 24, 44, 48).cut(marked)
    cell[:] = cell // 2 + np.array([0, 120, 120], np.uint8)
    cv2.line(marked, (x, y), (x + 100, y), (0, 0, 255), 5)
    sight = tracker.observe(marked)
    assert (sight.matches(CELL, kind), sight.present(CELL, kind), sight.differs(before, CELL)) == (
        False,
        True,
        True,
    )
    assert not sight.differs(before, (0, 0))


def test_a_tile_whose_middle_is_covered_is_not_to_be_clicked():
    picture, reading = shot(GAME)
    tracker, (x, y) = tracker_for(picture, reading), reading.grid.center(CELL)
    cv2.rectangle(picture, (x - 1, y - 1), (x + 200, y + 200), (40, 40, 40), -1)
    assert not tracker.observe(picture).clickable(CELL, reading.board[CELL])


def test_an_unchanged_frame_gives_the_same_sight():
    picture, reading = shot(GAME)
    tracker = tracker_for(picture, reading)
    assert tracker.observe(picture) is tracker.observe(picture.copy())


@pytest.mark.parametrize("scale", [0.8, 1, 1.3])
def test_the_last_pair_is_found_after_a_move_and_a_resize(scale):
    picture, reading = shot(GAME)
    pair = reading.board.kinds()[1][:2]
    last = reading.board.without(*(cell for cell, _ in reading.board.items() if cell not in pair))
    later, truth = shot(replace(GAME, board=last, pitch=(47.3 * scale, 51.6 * scale)))
    later = cv2.copyMakeBorder(later, 31, 0, 77, 0, cv2.BORDER_CONSTANT)
    grid = relocate(later, Reading(reading.grid, last), TemplateSet.cut(Detection(picture, reading))).grid
    for cell in pair:
        assert grid.center(cell) == pytest.approx(truth.grid.moved(77, 31).center(cell), abs=5)


def test_tiles_beyond_the_grid_are_found_and_the_field_is_kept():
    picture, full = shot(GAME)
    inner = Reading(replace(full.grid.moved(47.3, 0), cols=7), Board.of(row[1:] for row in full.board.cells))
    outside = tiles_around(picture, inner.grid, TemplateSet.cut(Detection(picture, full)))
    assert sorted(outside) == [(row, -1) for row in range(6)]
    assert inner.reframed([(0, 6), *outside]).grid.box == inner.spanning(full.grid).grid.box == full.grid.box
