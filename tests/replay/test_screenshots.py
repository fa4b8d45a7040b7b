import json
import random
from dataclasses import replace

import cv2
import pytest

from bot.errors import BadInput
from bot.matcher.board import Board
from bot.matcher.rules import Rules
from bot.matcher.search import Search
from bot.practice.game import Game
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from bot.replay.screenshots.files import list_screenshots
from bot.replay.screenshots.series import read_series, tell_series
from bot.vision.image_io import save_picture

GAME = Settings(rows=6, cols=8, kinds=12, pitch=(40, 40), background="plain", rules=Rules("down"))


def winning_boards(settings):
    boards = [Game(settings).table.board]
    for move in Search(boards[0], settings.rules).run().moves:
        boards.append(settings.rules.after(boards[-1], move))
    return boards


def picture_of(board, settings=GAME):
    return screenshot(replace(settings, board=board))[0]


def shots_of(folder, pictures):
    for number, picture in enumerate(pictures, 1):
        save_picture(folder / f"shot {number}.png", picture)
    return list(read_series(list_screenshots([folder]), None))


def test_a_game_is_followed_to_its_last_pair(tmp_path):
    boards = [winning_boards(GAME)[pairs] for pairs in (0, 1, 6, 6, 15, 21, 23)]
    shots = shots_of(tmp_path, [*map(picture_of, boards), screenshot(replace(GAME, seed=5))[0]])
    assert [(shot.change.kind, shot.change.pairs) for shot in shots[1:]] == [
        ("pairs", 1), ("pairs", 5), ("nothing", 0), ("pairs", 9), ("pairs", 6), ("pairs", 2), ("level", 0),
    ]  # fmt: skip
    assert shots[4].change.shifts == ("down",)
    for shot, board in zip(shots, boards, strict=False):
        assert GAME.rules.link(board, shot.move.a, shot.move.b)
    story = tell_series("", shots, None)
    assert (story.moves, story.differences) == (23, ())


def test_screenshots_need_not_be_cropped_or_scaled_alike(tmp_path):
    first, second, third = (picture_of(winning_boards(GAME)[pairs]) for pairs in (0, 4, 8))
    shots = shots_of(tmp_path, [first, second[13:, 7:], cv2.resize(third, None, fx=1.25, fy=1.25)])
    assert [(shot.change.pairs, shot.change.shifts) for shot in shots[1:]] == [(4, ("down",))] * 2


def test_a_reshuffle_and_a_step_back(tmp_path):
    start, later = (winning_boards(GAME)[pairs] for pairs in (0, 1))
    tiles = [kind for _, kind in start.items()]
    random.Random(0).shuffle(tiles)
    shuffled = Board.of(tiles[row * 8 : row * 8 + 8] for row in range(6))
    shots = shots_of(tmp_path, map(picture_of, (shuffled, start, later, start)))
    assert [shot.change.kind for shot in shots[1:]] == ["reshuffle", "pairs", "impossible"]
    (difference,) = tell_series("", shots, None).differences
    assert (difference.kind, difference.frame) == ("impossible", 4)


def test_a_label_is_checked(tmp_path):
    picture, label = screenshot(GAME)
    (tmp_path / "shot 1.json").write_text(json.dumps(label))
    label["board"][2][3] = 0
    (tmp_path / "shot 2.json").write_text(json.dumps(label))
    (tmp_path / "shot 3.json").write_text('{"camera": "none"}')
    story = tell_series("", shots_of(tmp_path, [picture] * 3), None)
    assert "The label agrees." in story.scenes[0].notes
    assert [(each.kind, each.frame, each.cells) for each in story.differences] == [("label", 2, ((2, 3),))]


@pytest.mark.parametrize("label", ["", '{"board": [[1]]}', '{"board": 3, "first_center": 1, "pitch": 1}'])
def test_a_bad_label_is_named(tmp_path, label):
    (tmp_path / "shot 1.json").write_text(label)
    with pytest.raises(BadInput, match=r"shot 1\.json"):
        shots_of(tmp_path, [screenshot(GAME)[0]])


def test_pictures_come_in_natural_order_and_other_files_are_passed_over(tmp_path):
    pictures = ["Shot.png", "shot (2).JPG", "Shot (10).png", "屏幕截图 9.png", "屏幕截图 11.bmp"]
    for name in [*pictures, "notes.txt", "Thumbs.db", "._Shot.png", "Shot.json"]:
        (tmp_path / name).touch()
    (tmp_path / "old.png").mkdir()
    assert [path.name for path in list_screenshots([tmp_path])] == pictures
    assert [path.name for path in list_screenshots(sorted(tmp_path.glob("[!.o]*")))] == pictures
