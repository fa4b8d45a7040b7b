from dataclasses import replace

import pytest

from bot.matcher.board import UNKNOWN, WALL, Board
from bot.matcher.rules import Rules
from bot.player.events import BoardChanged, LevelCleared, Retried
from bot.player.obstacles import freeing_moves
from bot.player.rules import Status
from bot.player.skin_learner import SkinLearner
from bot.practice.behaviour import Behaviour, Matches
from bot.practice.presets import PRESETS
from bot.skins.store import load_skin
from tests.player.games import played, small

FALLING = Rules("down")


def learnt(game):
    return next(event.rules for event in game.events if isinstance(event, LevelCleared))


@pytest.mark.parametrize("obstacle", ["walls", "crates"])
def test_walls_and_crates_are_tried_last_and_told_apart(obstacle):
    game = played(small(rules=FALLING, kinds=10, **{obstacle: 6}))
    assert (game.verdict.won, game.result.outcome, game.result.shift) == (True, "cleared", "down")
    assert game.verdict.stray_clicks == game.verdict.wall_clicks <= 4
    assert list(learnt(game).slides.values()) == [obstacle == "crates"]


def test_ice_costs_one_more_pair_of_clicks():
    game = played(small(iced=3))
    game.assert_clean_win()
    assert game.result.clicks <= 48 + 2 * 3
    assert game.count(Retried) == 0


def test_locked_tiles_are_freed_by_their_neighbours():
    game = played(small(locked=5, rules=FALLING))
    game.assert_clean_win()
    assert game.result.clicks <= 48 + 5


def test_face_down_tiles_are_taken_in_as_they_turn():
    game = played(small(face_down=7, rules=FALLING))
    game.assert_clean_win()
    assert game.result.clicks == 48
    assert game.count(BoardChanged) <= 1
    assert len(learnt(game).kinds(Status.FACE_DOWN)) == 1


@pytest.mark.parametrize("seed", [0, 2])
def test_a_pair_that_fades_while_tiles_slide_is_not_taken_for_tiles_that_turn(seed):
    fading = Behaviour(matches=Matches(line=0.3, linger=0.3, fade=0.2))
    game = played(small(rules=Rules("left"), skin="critters", behaviour=fading, kinds=24, seed=seed))
    game.assert_clean_win()
    assert not learnt(game).kinds(Status.FACE_DOWN)


def test_a_face_that_no_tile_had_shown_gets_a_template():
    played(small(face_down=14, kinds=24, seed=1)).assert_clean_win()


def test_a_timed_tile_is_taken_early():
    settings = small(rows=8, cols=12, kinds=24, badged=1, fuse=25, seed=2)
    played(settings, pace=1.0).assert_clean_win()


def test_a_kind_that_takes_other_tiles_is_learnt():
    game = played(small(rockets=2, rules=FALLING))
    game.assert_clean_win()
    assert len(learnt(game).rockets) == 1


def test_a_saved_skin_knows_its_obstacles_from_the_first_move():
    settings, learner = small(rules=FALLING, kinds=10, crates=4, face_down=5), SkinLearner("boxes")
    for event in played(settings).events:
        learner(event)
    learner.save()
    skin = load_skin("boxes")
    assert sorted(skin.obstacles.values()) == ["crate", "face-down"]
    played(replace(settings, seed=1), skin=skin).assert_clean_win()


def test_all_obstacles_at_once():
    game = played(replace(PRESETS["obstacles"], pitch=(40, 40)))
    assert (game.verdict.won, game.result.outcome) == (True, "cleared")


def test_a_locked_tile_is_not_left_to_fall_where_it_has_no_neighbour():
    # The only neighbour of the locked tile, a 2, cannot be taken yet, and would fall away with the 1s.
    board = Board.of([[UNKNOWN, 2, 0, 0], [WALL, 1, 0, 0], [WALL, 1, 3, 3]])
    assert [board[move.a] for move in freeing_moves(board, FALLING, [(0, 0)])] == [3]
