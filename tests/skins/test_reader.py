from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.errors import BadInput, NoBoard
from bot.matcher.board import UNKNOWN, WALL, Board
from bot.pixels import Box
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from bot.skins import reader
from bot.skins.calibration import calibrated
from bot.skins.index import SkinIndex
from bot.skins.reader import read_with_skin
from bot.skins.skin import Skin
from bot.skins.store import load_skin, save_skin
from bot.vision.grid import Grid
from bot.vision.reader import KnownReading
from bot.vision.reading import Reading
from tests.skins.games import altered, recognise, same_board, scenery, shot, skin_of


def board_of(places):
    return Board.of([[0] * 8] * 6).changed(places)


@pytest.mark.parametrize(
    ("art", "scale", "quality", "gain"),
    [
        ("candy", 0.67, None, 1),
        ("candy", 1.25, 80, 1.15),
        ("ivory", 0.67, 80, 1),
        ("ivory", 2, None, 0.8),
        ("critters", 0.8, 70, 0.7),
        ("critters", 2, None, 1),
    ],
)
def test_a_skin_reads_another_deal_at_any_size_and_brightness(art, scale, quality, gain):
    other = shot(skin=art, seed=2, cleared=0.4)
    picture = np.pad(altered(other.picture, scale, quality, gain), ((31, 5), (77, 9), (0, 0)))
    reading = read_with_skin(picture, skin_of(skin=art))
    assert same_board(reading, other.reading, scale, origin=(77, 31))
    assert reading.sure


@pytest.mark.parametrize("scale", [0.7, 1, 1.6])
def test_the_last_two_tiles_are_read_in_the_skins_numbers_and_in_the_whole_field(scale):
    board = board_of({(1, 2): 7, (4, 6): 7})
    reading = read_with_skin(altered(shot(board=board).picture, scale), calibrated_in_true_numbers())
    assert reading.board == board
    assert reading.sure


def calibrated_in_true_numbers():
    return skin_of(board=Board.of(np.arange(48).reshape(6, 8) % 12 + 1))


def test_a_smaller_board_is_not_padded_to_the_field():
    other = shot(rows=4, cols=6)
    reading = read_with_skin(other.picture, skin_of())
    assert (reading.board.rows, reading.board.cols) == (4, 6)


@pytest.mark.parametrize("art", ["candy", "ivory"])
def test_tiles_that_the_skin_lacks_get_new_numbers(art):
    full, skin = shot(skin=art, kinds=24), skin_of(skin=art, kinds=24)
    kept = {kind: looks for kind, looks in skin.art.kinds.items() if kind % 3}
    lacking = replace(skin, art=replace(skin.art, kinds=kept))
    reading = read_with_skin(full.picture, lacking)
    assert same_board(reading, full.reading)
    assert sorted(reading.board.kinds().keys() - kept.keys()) == list(range(24, 32))


def test_sprites_are_known_on_a_new_background():
    other = shot(skin="critters", background="paper", cleared=0.7)
    reading = read_with_skin(other.picture, skin_of(skin="critters", background="plain"))
    assert same_board(reading, other.reading)
    assert sum(0 < kind <= 12 for _, kind in reading.board.items()) > reading.board.tile_count / 2


def test_a_game_stretched_with_its_window_keeps_the_skins_numbers():
    stretched = cv2.resize(shot().picture, None, fx=1.3, fy=1)
    assert read_with_skin(stretched, calibrated_in_true_numbers()).board == shot().reading.board


def test_a_tinted_tile_keeps_its_kind():
    full = shot()
    picture = full.picture.copy()
    face = full.reading.grid.part(2, 3, 1, 1).box.cut(picture)
    face[:] = face * 0.5 + (120, 60, 0)
    assert same_board(read_with_skin(picture, skin_of()), full.reading)


def test_walls_are_walls():
    other = shot(walls=4, wall_look="stone", seed=5)
    reading = read_with_skin(other.picture, skin_of(walls=2, wall_look="stone"))
    assert same_board(reading, other.reading)
    assert sum(value == WALL for _, value in reading.board.items()) == 4


def test_a_missing_tile_is_a_doubt_unless_a_group_explains_it():
    picture, skin = (
        shot(board=board_of({(0, 0): 1, (1, 4): 2, (3, 3): 5, (5, 1): 5})).picture,
        calibrated_in_true_numbers(),
    )
    assert read_with_skin(picture, skin).doubts[0].cells == ((0, 0), (1, 4))
    assert read_with_skin(picture, replace(skin, groups=(frozenset({1, 2}),))).sure


def test_a_region_picks_one_of_two_games():
    left, right = shot(seed=3), shot(seed=4)
    height, width = left.picture.shape[:2]
    picture = np.hstack([left.picture, right.picture])
    reading = read_with_skin(picture, skin_of(), Box(width, 0, width, height))
    assert same_board(reading, right.reading, origin=(width, 0))
    with pytest.raises(BadInput, match="outside"):
        read_with_skin(picture, skin_of(), Box(9000, 0, 10, 10))


@pytest.mark.parametrize(
    "picture", [scenery(), np.zeros((1, 1, 3), np.uint8), np.zeros((9, 400, 3), np.uint8)]
)
def test_no_board_is_made_up(picture):
    with pytest.raises(NoBoard):
        read_with_skin(picture, skin_of())
    with pytest.raises(NoBoard):
        recognise(picture)


def test_a_profile_without_art_reads_as_if_there_were_none():
    assert same_board(read_with_skin(shot().picture, Skin("bare")), shot().reading)


def test_a_shipped_skin_is_recognised_beside_a_broken_one():
    save_skin(Skin("broken")).profile.write_bytes(b"format = [")
    other = shot(skin="ivory", pitch=(50, 65), walls=4, wall_look="stone")
    reading, skin = recognise(other.picture)
    assert skin.name == "practice-ivory"
    assert same_board(reading, other.reading)


def test_a_foreign_game_is_claimed_by_its_own_skin_alone():
    foreign = replace(shot(), picture=~shot().picture)
    assert recognise(foreign.picture)[1] is None
    assert SkinIndex.stored().by_title("A game - Shisen-Sho") == load_skin("kshisen")
    save_skin(calibrated(Skin("negative"), [foreign]))
    for other in (shot(seed=7), shot(board=board_of({(0, 1): 3, (5, 5): 3}))):
        reading, skin = recognise(altered(~other.picture, 1.3))
        assert skin.name == "negative"
        assert same_board(reading, other.reading, 1.3)


def test_unknown_cells_teach_nothing():
    full = shot()
    hidden = full.reading.board.changed(dict.fromkeys(full.reading.board.kinds()[1], UNKNOWN))
    skin = calibrated(Skin("game"), [replace(full, reading=replace(full.reading, board=hidden))])
    assert (len(skin.art.kinds), skin.art.empties) == (11, ())


def test_a_covered_cell_is_unknown_though_the_skin_is_recognised():
    picture, label = screenshot(Settings())
    (x, y), (dx, dy) = label["first_center"], label["pitch"]
    Box(round(x + 2.5 * dx), round(y + 1.5 * dy), round(dx), round(dy)).cut(picture)[:] = 200
    reading, skin = recognise(picture)
    assert (skin.name, reading.board[2, 3], reading.sure) == ("practice-candy", UNKNOWN, False)


def test_a_pair_that_fits_the_skins_own_pitch_does_not_hide_a_larger_deal(monkeypatch):
    """Five cells of the skin are as wide as four of this game, so two twins can lie on both grids."""
    picture, _ = screenshot(Settings(rows=4, cols=6, kinds=6, pitch=(60, 60)))
    pair = Reading(Grid((84, 140), (48, 48), 1, 6), Board.of([[31, 0, 0, 0, 0, 31]]))
    first, search = [KnownReading(pair, known=2, drawn=2)], reader.search
    monkeypatch.setattr(reader, "search", lambda *given: first.pop() if first else search(*given))
    assert read_with_skin(picture, load_skin("practice-candy")).board.tile_count == 24
