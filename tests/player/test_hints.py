"""Hints for a person who plays the practice game. The game says whether each could be taken."""

from dataclasses import replace

import pytest

from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.player.hints import Hinted
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.settings import Level, Settings
from tests.player.person import Person

SMALL = Settings(rows=4, cols=6, kinds=6, pitch=(36, 36), status_bar=False, seed=1)
LATE = Behaviour(Clicks("ghost"), Matches(line=0.2, shift_delay=0.3, slide=0.1))


@pytest.mark.parametrize("seen", [True, False])
def test_the_shift_is_learnt_from_moves_that_were_not_hinted(seen):
    person = Person(replace(SMALL, rules=Rules("left"), behaviour=LATE), wayward=0.5, seen=seen)
    result = person.be_helped()
    assert (person.verdict.won, person.wrong_hints, result.levels, result.pairs) == (True, 0, 1, 12)
    assert person.verdict.clicks == 24


def test_no_hint_flashes_before_tiles_that_slide_late_and_by_no_rule():
    person = Person(replace(SMALL, levels=(Level(shifts=("down", "left", "up", "right")),), behaviour=LATE))
    person.be_helped()
    shown = [event for event in person.events if isinstance(event, Hinted) and event.move]
    assert person.verdict.won and len(shown) <= 12 + 4  # it takes a few moves to find that out


def test_it_follows_a_reshuffle_a_moved_board_and_the_next_level():
    faults, levels = Faults(mishaps=((2, "reshuffle"), (4, "move"))), (Level(), Level(Rules("down")))
    person = Person(replace(SMALL, faults=faults, levels=levels, behaviour=Behaviour(level_end="at-once")))
    person.be_helped()
    assert person.verdict.levels_won == 2


def test_it_says_when_no_win_is_left():
    board = Board.of([[1, 2, 3, 3, 4, 4], [2, 1, 5, 5, 6, 6], [7, 7, 8, 8, 9, 9]])
    game = replace(
        SMALL, board=board, rules=Rules(border=Border.NONE), behaviour=Behaviour(dead_end="nothing")
    )
    person = Person(game, patience=9)
    person.be_helped(border=False, shift="none")
    assert "No win is left" in person.notices and "No pair can be linked" in person.notices
    assert person.verdict.tiles_left == 4
    assert not any(event.winning for event in person.events if isinstance(event, Hinted))


def test_a_path_that_the_game_refuses_twice_is_not_hinted_again():
    board = Board.of([[1, 2, 1, 3, 3, 4], [5, 6, 5, 7, 7, 4], [2, 8, 6, 9, 9, 8]])
    game = replace(
        SMALL, board=board, rules=Rules(border=Border.NONE), behaviour=Behaviour(dead_end="nothing")
    )
    person = Person(game, patience=30)
    person.be_helped(shift="none")
    assert person.wrong_hints >= 2
    assert not list(game.rules.moves(person.game.table.board))


@pytest.mark.parametrize(
    "rows",
    [
        [[1, 1, 2, 2, 3, 3], [1, 1, 4, 4, 5, 5], [6, 6, 7, 7, 8, 8]],
        [[1, 1, 2, 3, 3, 4], [2, 1, 5, 5, 6, 4], [1, 7, 7, 8, 8, 6]],
    ],
    ids=["left to the last", "in the way"],
)
def test_tiles_that_only_look_like_stones_are_hinted_too(rows, monkeypatch):
    monkeypatch.setattr(
        "bot.player.views.unlike_kinds", lambda found, *_: frozenset({found.reading.board[0, 0]})
    )
    person = Person(replace(SMALL, board=Board.of(rows), rules=Rules(border=Border.NONE)), patience=30)
    result = person.be_helped(border=False, shift="none")
    assert (person.verdict.won, person.wrong_hints, result.levels, result.pairs) == (True, 0, 1, 9)
    assert len({e.move for e in person.events if isinstance(e, Hinted) and e.move and not e.winning}) <= 1


def test_a_level_that_is_won_with_stones_left_counts():
    person = Person(replace(SMALL, rows=6, walls=4))
    result = person.be_helped()
    assert (person.verdict.won, result.levels) == (True, 1)
    assert "No pair can be linked" not in person.notices
