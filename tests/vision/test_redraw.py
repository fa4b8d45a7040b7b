"""Readings that leave every count even, and would be wrong all the same."""

import random

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from benchmarks.boards import generated, is_exact, photographed
from bot.errors import NoBoard
from bot.player.deal import objection
from bot.skins.still import read_still
from bot.vision.image_io import load_picture
from bot.vision.perspective import straightening
from bot.vision.reader import TWO_BOARDS, read_board
from bot.vision.reading import Detection
from tests.vision.boards import area, assert_exact, shot


@pytest.mark.parametrize("family", ["hovered", "blocks", "strokes", "photos"])
@pytest.mark.parametrize("seed", range(4))
def test_hard_art_reads_exactly(family, seed):
    picture, label = generated(seed, family)
    assert is_exact(read_board(picture), label)


@pytest.mark.parametrize("skin", ["candy", "photos"])
def test_a_lifted_tile_and_its_only_twin_are_a_pair(skin):
    picture, grid, cells = shot(skin=skin, kinds=48, background="plain")
    lifted = grid.moved(0, -5)
    picture[area(lifted, 3, 4)] = picture[area(grid, 3, 4)].copy()
    assert_exact(read_board(picture), grid, cells)


@pytest.mark.parametrize("skin", ["candy", "photos"])
def test_a_selected_pair_under_its_link_keeps_its_kind(skin):
    picture, grid, cells = shot(skin=skin, kinds=12)
    for cell in map(tuple, np.argwhere(cells == 3)[:2]):
        box = grid.part(*cell, 1, 1).box.grown(-4, -4)
        cv2.rectangle(picture, box[:2], (box.right, box.bottom), (255, 255, 0), 3)
        cv2.line(picture, box.center, (box.right, box.center[1]), (0, 120, 255), 4)
    assert_exact(read_board(picture), grid, cells)


@pytest.mark.parametrize("seed", range(3))
def test_of_two_boards_one_is_read_and_none_is_played(seed):
    picture, label = generated(seed, "two")
    reading = read_board(picture)
    assert is_exact(reading, label) and TWO_BOARDS in [doubt.reason for doubt in reading.doubts]
    assert objection(Detection(picture, reading), trusted=True) == TWO_BOARDS


def test_pale_slots_among_blocks_are_empty():
    picture, grid, cells = shot(skin="blocks", kinds=6, cleared=0.5, background="paper")
    for cell in map(tuple, np.argwhere(cells == 0)):
        grid.part(*cell, 1, 1).box.grown(-3, -3).cut(picture)[:] = (222, 226, 230)
    assert_exact(read_board(picture), grid, cells)


@pytest.mark.parametrize("size", [32, 56])
@pytest.mark.parametrize("words", ["Game Over\nGame Over", "Game Over\nNew Game"])
def test_words_are_no_board(words, size):
    page = Image.new("RGB", (700, 420), "#224")
    ImageDraw.Draw(page).multiline_text((120, 120), words, "red", ImageFont.load_default(size))
    with pytest.raises(NoBoard):
        read_board(np.array(page))


@pytest.mark.parametrize("skin", ["candy", "ivory", "photos"])
def test_a_photo_of_a_screen_is_straightened(skin):
    picture, grid, cells = shot(skin=skin)
    assert straightening(picture) is None
    mark = np.zeros_like(picture)
    cv2.circle(mark, grid.center((0, 0)), 3, (255, 255, 255), cv2.FILLED)
    photo, mark = (photographed(each, random.Random(skin)) for each in (picture, mark))
    still = read_still(photo, None)
    assert is_exact(still.reading, {"board": cells})
    assert np.allclose(still.center((0, 0)), np.argwhere(mark[..., 0] > 128).mean(axis=0)[::-1], atol=5)


@pytest.mark.parametrize(("walls", "look"), [(0, "block"), (5, "block"), (14, "block"), (7, "stone")])
def test_a_kind_that_is_unlike_the_rest_is_taken_for_walls(walls, look):
    picture, _, cells = shot(skin="photos" if look == "block" else "candy", walls=walls, wall_look=look)
    still = read_still(picture, None)
    assert np.array_equal(np.array(still.with_walls(still.walls).board.cells) == -1, cells == -1)


def test_a_real_deal_of_dark_photos(shared):
    reading = read_board(load_picture(shared / "cases" / "photos-on-red.png"))
    assert reading.sure and (reading.board.tile_count, len(reading.board.kinds())) == (140, 15)
