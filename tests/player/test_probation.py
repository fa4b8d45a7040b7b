"""Until a pair has gone, the screen may show something that only looks like a game."""

import random
from dataclasses import replace

import pytest

from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.player.loop import play
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.probation import MOST_CLICKS
from bot.player.result import Outcome
from bot.player.rules import LearnedRules
from bot.player.strategy import Strategy
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.practice.presets import disturbed_settings, obstacle_settings
from bot.practice.settings import SKINS
from tests.player.games import played, small

SHOP = Behaviour(Clicks(sells=True), dead_end="nothing")


@pytest.mark.parametrize("skin", SKINS)
def test_one_click_that_removes_a_tile_stops_play_at_once(skin):
    game = played(small(skin=skin, background="plain", behaviour=SHOP))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, 1)
    assert "removed a single tile" in game.result.reason and "--window" in game.result.reason


def test_a_few_kinds_of_which_two_are_odd_get_no_click():
    goods = [1, *[2] * 4, *[3] * 5, *[4, 5, 6, 7, 8] * 6]
    random.Random(0).shuffle(goods)
    shelves = Board.of(goods[at : at + 8] for at in range(0, 40, 8))
    assert played(small(board=shelves, behaviour=SHOP)).verdict.clicks == 0


def test_the_user_can_overrule_the_doubt():
    assert played(small(behaviour=SHOP), trusted=True).verdict.clicks > MOST_CLICKS


def test_one_click_that_changes_the_page_stops_play_at_once():
    class Link(PracticeDevice):
        def click(self, point, hold=0.0):
            super().click(point, hold)
            self.game.strike("times-up")

    game = played(small(), Link)
    assert (game.verdict.clicks, "changed the page" in game.result.reason) == (1, True)


def test_a_picture_gets_only_a_few_clicks():
    game = played(small(faults=Faults(mishaps=((0, "deaf"),))))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, MOST_CLICKS)
    assert "only a picture" in game.result.reason


def test_a_highlight_is_no_proof_of_a_game():
    class OnlySelects(PracticeDevice):
        def click(self, point, hold=0.0):
            self.game.selected = None
            super().click(point, hold)

    game = played(small(), OnlySelects)
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, MOST_CLICKS)


@pytest.mark.parametrize("shift", ["none", "down"])
def test_one_click_that_takes_a_pair_had_its_twin_selected(shift):
    class TwinSelected(PracticeDevice):
        def click(self, point, hold=0.0):
            game, cell = self.game, self.game.layout.cell_at(point)
            if not self.verdict.clicks:
                game.selected = game.table.tiles[cell[0], cell[1] ^ 1]
            super().click(point, hold)

    board = Board.of([[1, 1, 2, 2, 3, 3], [4, 4, 5, 5, 6, 6], [7, 7, 8, 8, 9, 9], [10, 10, 11, 11, 12, 12]])
    played(small(board=board, rules=Rules(shift)), TwinSelected).assert_clean_win()


def test_a_pair_whose_going_is_hidden_by_sparks_ends_probation():
    sparks = Behaviour(matches=Matches(line=1, sparks=1.9))
    settings = small(rows=7, cols=13, kinds=18, seed=585, pitch=(61.3, 61.3), shape="corners", walls=4)
    rules = Rules("split-xy", Border.NONE)
    game = played(
        replace(
            settings, skin="critters", background="paper", wall_look="block", rules=rules, behaviour=sparks
        )
    )
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


@pytest.mark.parametrize(
    "seed",
    [6915, 6604, 6970],
    ids=["a wrong pair locks the game", "no border", "the first click takes the pair"],
)
def test_six_clicks_are_enough_after_a_stale_selection_has_spoilt_the_first_pair(seed):
    played(disturbed_settings(seed)).assert_clean_win()


def test_a_deal_that_paused_when_it_was_read_is_read_again():
    played(disturbed_settings(10308)).assert_clean_win()


def test_the_first_pair_is_not_of_a_kind_that_may_be_stones():
    board = Board.of([[1, 1, 2, 2, 1, 1], [3, 3, 4, 4, 5, 5]])
    strategy = Strategy(Observer(PracticeDevice(small()), None), lambda kind, other: 0.0)
    moves = strategy.choices(board, LearnedRules.given("none", True, ()), surest=True)
    assert {board[move.a] for move in moves} == {2, 3, 4, 5}


def test_a_grid_that_is_mostly_one_picture_is_not_clicked():
    game = played(small(face_down=28))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.NO_BOARD, 0)


def test_one_click_that_turns_a_picture_into_another_stops_play_at_once():
    class Memory(PracticeDevice):
        def click(self, point, hold=0.0):
            super().click(point, hold)
            self.game.table.face_down.add(self.game.selected)
            self.game.selected = None

    game = played(small(rows=8, cols=10, kinds=14, face_down=2), Memory)
    assert game.verdict.clicks == 1 and "turned a picture into another" in game.result.reason


@pytest.mark.parametrize("seed", [220, 232, 210], ids=["backs", "backs like a tile", "locks"])
def test_a_deal_with_many_hidden_faces_passes_for_a_game(seed):
    game = PracticeDevice(obstacle_settings(seed))
    assert play(game, Options(dry_run=True)).outcome is Outcome.DRY_RUN


@pytest.mark.parametrize("seed", [4064, 4221])
def test_clicks_under_an_opening_wash_do_not_use_up_the_probation(seed):
    assert played(disturbed_settings(seed)).verdict.won


@pytest.mark.parametrize("seed", [4004, 4009], ids=["resized", "moved"])
def test_a_first_pair_counts_though_the_window_changes_as_it_goes(seed):
    game = played(disturbed_settings(seed))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


@pytest.mark.parametrize("seed", [30599, 30652], ids=["seems removed", "seems turned"])
def test_a_tile_that_was_selected_at_the_start_does_not_make_a_game_a_shop(seed):
    assert played(disturbed_settings(seed)).verdict.won
