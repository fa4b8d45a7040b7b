import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.boards import generated, is_exact
from bot.errors import BadInput, NoBoard
from bot.matcher.board import EMPTY, UNKNOWN
from bot.pixels import Box
from bot.practice.device import PracticeDevice
from bot.practice.presets import disturbed_settings
from bot.practice.settings import SKINS
from bot.skins.index import read_picture
from bot.vision.grid import Grid
from bot.vision.image_io import load_picture
from bot.vision.reader import read_board, read_grid
from tests.vision.boards import area, assert_exact, page_of_text, seen_on, shot


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize(
    "settings",
    [
        {"pitch": (18.4, 22.0), "background": "plain"},
        {"pitch": (38.75, 43.75), "background": "felt", "shape": "islands"},
        {"pitch": (57.3, 57.3), "background": "meadow", "cleared": 0.5},
        {"pitch": (64.0, 78.0), "background": "dusk", "shape": "diamond"},
        {"pitch": (160.0, 160.0), "rows": 5, "cols": 6, "kinds": 8},
        {"walls": 4, "wall_look": "stone"},
    ],
    ids=["tiny", "islands", "half-cleared", "diamond", "huge", "stones"],
)
def test_generated_boards_read_exactly(skin, settings):
    picture, grid, cells = shot(skin=skin, **settings)
    reading = read_board(picture)
    assert_exact(reading, grid, cells)
    assert reading.sure or (skin, settings.get("cleared")) == ("critters", 0.5)  # bare sprites among clouds


@pytest.mark.parametrize("skin", SKINS)
def test_a_dim_jpeg_reads_exactly(skin):
    picture, grid, cells = shot(skin=skin, pitch=(48.5, 56.0), seed=2)
    data = cv2.imencode(".jpg", cv2.convertScaleAbs(picture, alpha=0.75), [cv2.IMWRITE_JPEG_QUALITY, 75])[1]
    assert_exact(read_board(cv2.imdecode(data, cv2.IMREAD_COLOR)), grid, cells)


@pytest.mark.parametrize("seed", [4078, 4183, 4234])
def test_clouds_among_bare_sprites_are_no_blank_tiles(seed):
    device = PracticeDevice(disturbed_settings(seed))
    assert read_board(device.grab().picture).board.tile_count == len(device.game.table.tiles)


@pytest.mark.parametrize(
    "seed",
    [499, 528, 1237, 303, 502, 827, 114, 1468],
    ids=[
        "a lone wall with thin joints",
        "a lone wall that fills its cell",
        "a lone stone among bare sprites",
        "highlighted blanks",
        "a badged pair beside a look-alike",
        "two look-alike pairs",
        "a badged tile and a lone wall",
        "a lone crate and a cloud in a hole",
    ],
)
def test_boards_with_obstacles_read_exactly(seed):
    picture, label = generated(seed, "obstacles")
    assert is_exact(read_board(picture), label)


def test_a_tinted_pair_that_passes_for_a_kind_is_doubted():
    picture, label = generated(1841, "obstacles")
    reading = read_board(picture)
    assert is_exact(reading, label) or not reading.sure


def test_a_crop_with_no_margin():
    picture, grid, cells = shot()
    box = grid.box.grown(-2, -2)
    assert_exact(read_board(box.cut(picture)), grid.moved(-box.left, -box.top), cells)


@pytest.fixture(scope="module")
def desktop():
    """A page of text with the player's board on it, and an opponent's smaller one."""
    page = page_of_text(1920, 1080)
    boards = []
    for (left, top), pitch in (((900, 300), 55.5), ((60, 80), 26.0)):
        picture, grid, cells = shot(pitch=(pitch, pitch), seed=top)
        page[top : top + picture.shape[0], left : left + picture.shape[1]] = picture
        boards.append((grid.moved(left, top), cells))
    return page, *boards


def test_the_larger_board_is_the_players(desktop):
    page, own, _ = desktop
    assert_exact(read_board(page), *own)


def test_a_region_picks_a_board_and_keeps_the_pictures_pixels(desktop):
    page, _, other = desktop
    assert_exact(read_picture(page, None, Box(40, -50, 700, 700))[0], *other)


def test_a_region_outside_the_picture_is_bad_input(desktop):
    with pytest.raises(BadInput, match="1920 x 1080"):
        read_picture(desktop[0], None, Box(2000, 0, 100, 100))


def test_a_reading_repeats_and_numbers_kinds_in_reading_order():
    picture, _, _ = shot(cleared=0.3)
    reading = read_board(picture)
    assert reading == read_board(picture)
    assert list(reading.board.kinds()) == list(range(1, len(reading.board.kinds()) + 1))


@pytest.mark.parametrize("skin", SKINS)
def test_a_tinted_tile_keeps_its_kind(skin):
    picture, grid, cells = shot(skin=skin)
    picture[area(grid, 3, 4)] = picture[area(grid, 3, 4)] * (0.4, 0.9, 1.0)
    assert_exact(read_board(picture), grid, cells)


def test_tiles_with_no_twin_are_kinds_of_their_own_and_doubted():
    picture, grid, _ = shot(kinds=10)
    strange, _, kinds = shot(kinds=48)
    lone = [(0, 0), (0, 5), (4, 4), (7, 11)]
    for cell, kind in zip(lone, (20, 29, 38, 47), strict=True):
        picture[area(grid, *cell)] = strange[area(grid, *np.argwhere(kinds == kind)[0])]
    reading = read_board(picture)
    assert all([cell] in reading.board.kinds().values() for cell in lone)
    assert set(lone) <= {cell for doubt in reading.doubts for cell in doubt.cells}


@pytest.mark.parametrize("skin", SKINS)
def test_covered_cells_are_unknown(skin):
    picture, grid, _ = shot(skin=skin)
    picture[area(grid, 2, 3, rows=3, cols=4)] = (200, 200, 200)
    reading = read_board(picture)
    seen = seen_on(grid, reading)
    assert (seen[2:5, 3:7] == UNKNOWN).all()
    assert (seen != EMPTY).all()
    assert not reading.sure


def test_a_last_few_tiles_are_doubted():
    picture, _, cells = shot(rows=4, cols=6, kinds=12, cleared=0.75, background="plain")
    reading = read_board(picture)
    assert reading.board.tile_count == np.count_nonzero(cells) == 6
    assert not reading.sure


def level_picker():
    picture, grid, _ = shot(rows=4, cols=6, kinds=1)
    cv2.circle(picture, grid.center((0, 0)), 20, (0, 200, 255), cv2.FILLED)
    return picture


@pytest.mark.parametrize(
    "make",
    [
        lambda: np.zeros((1, 1, 3), np.uint8),
        lambda: np.zeros((14, 3000, 3), np.uint8),
        lambda: np.full((400, 600, 3), 128, np.uint8),
        lambda: np.random.default_rng(0).integers(0, 256, (400, 600, 3), np.uint8),
        lambda: np.tile(shot()[0][150:300, 100:280], (4, 5, 1)),
        lambda: page_of_text(900, 600),
        lambda: shot(cleared=1.0, background="meadow")[0],
        level_picker,
    ],
    ids=["dot", "strip", "flat", "noise", "wallpaper", "text", "cleared", "picker"],
)
def test_pictures_with_no_board(make):
    with pytest.raises(NoBoard):
        read_board(make())


@pytest.mark.parametrize("cleared", [0.0, 0.7, 0.98, 1.0])
def test_a_given_grid_keeps_its_size(cleared):
    picture, grid, cells = shot(cleared=cleared, background="felt")
    reading = read_grid(picture, grid)
    assert reading.grid == grid
    assert_exact(reading, grid, cells)


def test_a_given_grid_may_be_a_little_off():
    picture, grid, cells = shot()
    rough = replace(grid.moved(-2, 2), pitch=(grid.pitch[0] + 0.3, grid.pitch[1] - 0.3))
    assert_exact(read_grid(picture, rough), grid, cells)


def test_a_given_grid_outside_the_picture_is_empty():
    picture, grid, _ = shot()
    assert read_grid(picture, grid.moved(5000, 0)).board.tile_count == 0


def test_real_screenshots(shared):
    labels = sorted((shared / "screens").glob("*.json"))[::2]
    for label in (json.loads(path.read_text(encoding="utf-8")) for path in labels):
        cells = np.array(label["board"])
        grid = Grid(tuple(label["first_center"]), tuple(label["pitch"]), *cells.shape)
        assert_exact(read_board(load_picture(shared / "screens" / label["image"])), grid, cells)
