"""The bot says "cleared" only for what it has seen, and counts a pair only when it has gone."""

import pytest

from bot.matcher.board import Board
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.device import PracticeDevice
from tests.player.games import played, small

# The four tiles of kind 9 are walled in until the rest has gone.
LAST_KIND_INSIDE = Board.of([[1, 1, 2, 2, 3, 3], [4, 9, 5, 5, 9, 4], [6, 7, 7, 8, 8, 6], [1, 9, 2, 2, 9, 1]])


def hanging_at(pairs, then, after):
    """The game stops answering once so many pairs have gone, and later something else happens."""

    class Hanging(PracticeDevice):
        def grab(self, box=None):
            if self.game.pairs == pairs and not self.game.deaf:
                self.game.strike("deaf")
                self.game.after(after, lambda: self.game.strike(then))
            return super().grab(box)

    return Hanging


@pytest.mark.parametrize("after", [0.02, 0.5, 3])
@pytest.mark.parametrize("then", ["window", "times-up"])
def test_a_game_that_hangs_before_the_last_pair_and_is_then_covered_is_not_cleared(then, after):
    game = played(small(faults=Faults(window_seconds=1000)), hanging_at(23, then, after), timeout=2000)
    assert game.result.outcome in (Outcome.LOST_GAME, Outcome.STUCK)
    assert game.result.levels == 0


@pytest.mark.parametrize("pairs", range(7, 12))
def test_times_up_over_the_last_tiles_is_no_win_whatever_their_kind(pairs):
    game = played(small(board=LAST_KIND_INSIDE, faults=Faults(mishaps=((pairs, "times-up"),))))
    assert (game.result.outcome, game.verdict.pairs) == (Outcome.LOST_GAME, pairs)


@pytest.mark.parametrize(
    "behaviour",
    [
        Behaviour(Clicks("grow"), Matches(line=0, linger=0.3, cancels=True)),
        Behaviour(Clicks("negative"), Matches(line=0, linger=0.3, cancels=True)),
        Behaviour(matches=Matches(line=0.5, linger=0.5, masks=True)),
    ],
    ids=["grows", "changes colour", "under its line"],
)
@pytest.mark.parametrize("background", ["plain", "meadow"])
def test_a_pair_that_is_out_of_sight_is_not_counted_until_it_has_gone(behaviour, background):
    game = played(small(behaviour=behaviour, background=background))
    game.assert_clean_win()
    assert (game.result.pairs, game.result.clicks) == (24, 48)


@pytest.mark.parametrize("pairs", [5, 22])
def test_another_window_in_mid_game_is_a_pause(pairs):
    game = played(small(faults=Faults(mishaps=((pairs, "window"),), window_seconds=100)))
    game.assert_clean_win()
    assert "in front of the game" in game.notices and game.result.pairs == 24


@pytest.mark.parametrize("lag", [0, 0.06])
@pytest.mark.parametrize("then", ["times-up", "defeat"])
def test_a_last_click_that_brings_a_page_in_place_of_the_pairs_going_is_no_win(then, lag):
    class Interrupts(PracticeDevice):
        def click(self, point, hold=0.0):
            if self.game.pairs == 23 and self.game.selected:
                self.game.strike("deaf")
                self.game.strike(then)
            super().click(point, hold)

    behaviour = Behaviour(Clicks(hovered="lift"))
    game = played(small(behaviour=behaviour, faults=Faults(display_lag=lag)), Interrupts)
    assert game.result.outcome in (Outcome.LOST_GAME, Outcome.STUCK)
    assert (game.result.levels, game.verdict.pairs) == (0, 23)


def test_a_link_that_stays_on_pale_holes_is_no_cover():
    behaviour = Behaviour(matches=Matches(line=1000), level_end="nothing")
    game = played(small(skin="ivory", background="paper", rows=4, cols=6, kinds=6, behaviour=behaviour))
    game.assert_clean_win()
    assert "covers the board" not in game.notices


def test_a_last_pair_that_lingers_under_its_link_is_waited_for():
    behaviour = Behaviour(matches=Matches(line=0.7, linger=0.7, masks=True), level_end="nothing")
    played(small(rows=4, cols=6, kinds=6, behaviour=behaviour)).assert_clean_win()


def test_plain_blocks_are_played():
    played(small(skin="blocks", kinds=8)).assert_clean_win()
