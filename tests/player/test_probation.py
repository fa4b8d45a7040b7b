"""Until a pair has gone, the screen may show something that only looks like a game."""

import random
from dataclasses import replace

import pytest

from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.player.core.limits import TRIAL_CLICKS
from bot.player.loop import play
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.result import Outcome
from bot.player.rules import LearnedRules
from bot.player.strategy import Strategy
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.practice.settings import SKINS
from bot.skins.index import SkinIndex
from bot.skins.played import note_played
from bot.skins.store import skins_in
from bot.vision.reader import read_board
from bot.vision.reading import Detection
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
    assert played(small(behaviour=SHOP), trusted=True).verdict.clicks > TRIAL_CLICKS


def test_one_click_that_changes_the_page_stops_play_at_once():
    class Link(PracticeDevice):
        def click(self, point, hold=0.0):
            super().click(point, hold)
            self.game.strike("times-up")

    game = played(small(), Link)
    assert (game.verdict.clicks, "changed the page" in game.result.reason) == (1, True)


def test_a_picture_gets_only_a_few_clicks():
    game = played(small(faults=Faults(mishaps=((0, "deaf"),))))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, TRIAL_CLICKS)
    assert "only a picture" in game.result.reason


def test_a_highlight_is_no_proof_of_a_game():
    class OnlySelects(PracticeDevice):
        def click(self, point, hold=0.0):
            self.game.selected = None
            super().click(point, hold)

    game = played(small(), OnlySelects)
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, TRIAL_CLICKS)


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


@pytest.mark.parametrize(
    "obstacles", [{"face_down": 10}, {"face_down": 10, "skin": "ivory"}, {"locked": 6}], ids=str
)
def test_a_deal_with_many_hidden_faces_passes_for_a_game(obstacles):
    assert (
        played(small(rows=8, cols=10, kinds=16, **obstacles), dry_run=True).result.outcome is Outcome.DRY_RUN
    )


def test_items_that_each_go_some_time_after_their_own_click_get_two_clicks():
    class Orders(PracticeDevice):
        def click(self, point, hold=0.0):
            game, cell = self.game, self.game.layout.cell_at(point)
            game.selected = None
            super().click(point, hold)
            game.after(1.5, lambda: game.table.remove([cell]))

    game = played(small(behaviour=Behaviour(dead_end="nothing")), Orders)
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, 2)
    assert "one by one" in game.result.reason


def test_two_tiles_that_keep_their_marks_are_no_game_and_the_marks_are_taken_off():
    class Checklist(PracticeDevice):
        def click(self, point, hold=0.0):
            table, self.game.deaf = self.game.table, True
            super().click(point, hold)
            table.iced ^= {table.tiles[self.game.layout.cell_at(point)]}
            self.game.changes += 1

    device = Checklist(small())
    game = played(None, lambda _: device)
    assert (game.result.outcome, game.verdict.clicks, device.game.table.iced) == (Outcome.STUCK, 4, set())


def test_two_tiles_that_only_turn_over_are_no_game():
    class Flashcards(PracticeDevice):
        def click(self, point, hold=0.0):
            game = self.game
            first, cell, game.deaf = game.table.cell_of(game.selected), game.layout.cell_at(point), True
            super().click(point, hold)
            game.selected, game.changes = None if first else game.table.tiles[cell], game.changes + 1
            if first:
                game.table.board = game.table.board.changed({first: 40, cell: 40})

    game = played(small(), Flashcards)
    assert game.result.outcome is Outcome.STUCK and game.verdict.clicks <= 4


def test_a_game_that_has_been_won_before_is_on_no_probation(llk_home):
    def clicks_on_a_paused_game():
        game = PracticeDevice(small(faults=Faults(mishaps=((0, "deaf"),))))
        return play(game, Options(), skins=SkinIndex(skins_in(llk_home))).clicks

    assert clicks_on_a_paused_game() == TRIAL_CLICKS
    picture = PracticeDevice(small()).grab().picture
    note_played(None, Detection(picture, read_board(picture)))
    assert clicks_on_a_paused_game() > TRIAL_CLICKS
