"""Finding a board that is fit to play, on any device."""

from dataclasses import replace

import pytest

from bot.devices.protocol import View
from bot.matcher.board import Board
from bot.player.deal import read
from bot.player.result import Outcome
from bot.player.search import is_unchanged
from bot.practice.behaviour import Faults
from bot.practice.device import PracticeDevice
from bot.practice.settings import Settings
from bot.vision.reading import Detection
from tests.player.games import OnADesktop, played, small

# Two of its six kinds are odd, as they might be in any folder of files.
FILES = Board.of([[1, 2, 3, 4, 5, 6], [3, 1, 5, 2, 6, 4], [2, 4, 1, 6, 3, 5], [5, 3, 6, 1, 4, 1]])


@pytest.mark.parametrize(("cells_above", "unchanged"), [(-1, False), (0.3, False), (0.7, True)])
def test_a_board_is_unchanged_until_it_or_its_edge_changes(cells_above, unchanged):
    picture = PracticeDevice(Settings(4, 6, 6)).grab().picture
    found, later = Detection(picture, read(picture, None)), picture.copy()
    grid = found.reading.grid
    later[round(grid.box.top - cells_above * grid.pitch[1])] ^= 255
    assert is_unchanged(found, later) is unchanged


def test_icons_that_do_not_pair_up_are_not_clicked_unless_the_user_says_so():
    game = played(small(board=FILES))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.NO_BOARD, 0)
    assert "6 x 4" in game.result.reason and "--window" in game.result.reason
    assert played(small(board=FILES), trusted=True).verdict.pairs > 0


@pytest.mark.parametrize("seconds_a_row", [0.3, 0.75])
def test_a_slow_deal_is_waited_for(seconds_a_row):
    game = played(small(faults=Faults(dealing=seconds_a_row)))
    game.assert_clean_win()
    assert game.result.clicks == 48


@pytest.mark.parametrize("rows", [0.6, 1, 1.6])
def test_a_board_that_runs_off_the_window_is_named_as_cut_off(rows):
    game = played(small(rows=8, faults=Faults(below_fold=rows)))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.NO_BOARD, 0)
    assert "Scroll or zoom out" in game.result.reason


def test_a_game_that_is_partly_behind_a_terminal_is_brought_forward_and_read_whole():
    game = played(small(), OnADesktop)
    game.assert_clean_win()
    assert game.result.pairs == 24


def test_the_focus_is_given_up_if_the_window_holds_no_game():
    asked = []

    class Noting(OnADesktop):
        def focus(self, board) -> View:
            asked.append(board)
            return super().focus(board)

    assert played(replace(small(), board=FILES), Noting).result.outcome is Outcome.NO_BOARD
    assert asked[0] is not None and asked[-1] is None
