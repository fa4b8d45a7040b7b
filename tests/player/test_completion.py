"""The bot says "cleared" only for what it has seen, and counts a pair only when it has gone."""

import pytest

from bot.matcher.board import Board
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.practice.presets import disturbed_settings, obstacle_settings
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


def test_a_resize_under_a_line_of_figures_is_no_win():
    game = played(disturbed_settings(2118))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


def test_blanks_on_a_pale_ground_are_not_lost_when_the_board_is_read_again():
    game = played(disturbed_settings(4090))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


def test_a_single_tile_that_was_misread_does_not_hide_the_win():
    game = played(disturbed_settings(4322))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


def test_last_tiles_that_were_taken_for_one_kind_are_read_again():
    assert played(disturbed_settings(4020)).verdict.won


@pytest.mark.parametrize(
    "settings", [obstacle_settings(613), disturbed_settings(6446)], ids=["twice", "ignored"]
)
def test_tiles_that_seem_to_hang_are_not_left_for_walls(settings):
    game = played(settings)
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


@pytest.mark.parametrize(
    "seed",
    [10144, 10442, 10450, 22166, 22420],
    ids=["taken for a hole", "of a kind with no template", "beside figures", "lit blanks", "pale blanks"],
)
def test_tiles_that_were_lost_from_the_count_are_no_win(seed):
    game = played(disturbed_settings(seed))
    assert game.verdict.won == (game.result.outcome is Outcome.CLEARED)


@pytest.mark.parametrize("seed", [30113, 31032], ids=["moved after a wash", "resized and dimmed"])
def test_blanks_are_found_again_in_another_place_and_light(seed):
    game = played(disturbed_settings(seed))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


def test_tiles_that_were_never_there_are_not_waited_for():
    game = played(disturbed_settings(30603))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


def test_a_board_that_shrinks_inside_its_window_is_no_win():
    game = played(disturbed_settings(40496))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


def test_the_first_row_of_a_slow_deal_is_no_level():
    game = played(disturbed_settings(20034))
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED)


@pytest.mark.parametrize("seed", [222, 243], ids=["iced blanks", "an iced last pair"])
def test_tiles_that_are_lost_when_the_window_moves_are_no_win(seed):
    game = played(obstacle_settings(seed))
    assert game.verdict.won or game.result.outcome is not Outcome.CLEARED
