"""Surprises that the loop must survive, and endings that it must explain."""

from dataclasses import replace

import pytest

from bot.devices.protocol import Stopped, Withheld
from bot.language import Text
from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.pixels import Box
from bot.player.deal import read
from bot.player.result import Outcome
from bot.practice.art.mahjong import face
from bot.practice.behaviour import Behaviour, Clicks, Faults
from bot.practice.device import PracticeDevice
from bot.practice.settings import Level
from tests.player.games import played, small

# No order of play clears the crossed pairs in the corner, without a reshuffle.
DEAD_END = small(
    board=Board.of([[1, 1, 2, 2, 3, 4], [5, 6, 7, 8, 4, 3], [5, 6, 7, 8, 9, 9], [10, 10, 11, 11, 12, 12]]),
    rules=Rules(border=Border.NONE),
)


def covered_after(pairs, paint):
    class Covered(PracticeDevice):
        def grab(self, box=None):
            frame = super().grab(box)
            return replace(frame, picture=paint(frame.picture.copy())) if self.game.pairs >= pairs else frame

    return Covered


def losing(*clicks):
    class Lossy(PracticeDevice):
        made = 0

        def click(self, point, hold=0.0):
            self.made += 1
            if self.made not in clicks:
                super().click(point, hold)

    return Lossy


def blank_out(picture):
    picture[:] = 128
    return picture


@pytest.mark.parametrize("shift", ["none", "down"])
@pytest.mark.parametrize("pairs", [5, 21])
@pytest.mark.parametrize("mishap", ["reshuffle", "free-pair", "toast", "move", "resize"])
def test_a_mishap_is_survived(mishap, pairs, shift):
    played(small(rules=Rules(shift), faults=Faults(mishaps=((pairs, mishap),)))).assert_clean_win()


BLANK = next(kind for kind in range(1, 49) if not face(kind - 1).any())  # of the ivory tiles
BLANKS_LAST = Board.of(
    [[1, 1, 2, 2, 3, 3], [4, 4, 5, 5, 6, 6], [7, 7, 8, 8, 1, 1], [2, 2, BLANK, 3, 3, BLANK]]
)


@pytest.mark.parametrize("look", ["ghost", "tint"])
def test_a_blank_that_is_selected_from_the_start_is_not_missed(look):
    class BlankSelected(PracticeDevice):
        def __init__(self, settings):
            super().__init__(settings)
            self.game.selected = self.game.table.tiles[3, 2]

    game = played(small(skin="ivory", board=BLANKS_LAST, behaviour=Behaviour(Clicks(look))), BlankSelected)
    assert (game.verdict.won, game.result.outcome) == (True, Outcome.CLEARED), game.result.reason


def test_look_alikes_that_were_read_crosswise_are_paired_the_other_way():
    class LookAlikes(PracticeDevice):
        """Two tiles are each drawn as the other, so only a refusal can tell."""

        def grab(self, box=None):
            frame, layout = super().grab(), self.game.layout
            picture = frame.picture.copy()
            one, other = (Box(*layout.point(cell), 0, 0).grown(20, 20) for cell in ((3, 1), (3, 2)))
            if {(3, 1), (3, 2)} <= self.game.table.tiles.keys():
                one.cut(picture)[:], other.cut(picture)[:] = other.cut(frame.picture), one.cut(frame.picture)
            return replace(frame, picture=picture)

    board = Board.of([[1, 1, 2, 2, 3, 3], [4, 4, 5, 5, 6, 6], [7, 7, 8, 8, 9, 9], [1, 1, 2, 2, 3, 3]])
    game = played(small(board=board, background="plain"), LookAlikes)
    assert game.verdict.won and "refused" in game.notices


@pytest.mark.parametrize("lost", [(21, 23), (21, 24), (22, 23), (22, 24), (21, 22, 24)])
def test_a_click_lost_in_a_retry_is_no_refusal(lost):
    game = played(small(), losing(*lost))
    assert game.verdict.won and "refused" not in game.notices


@pytest.mark.parametrize("seed", range(3))
def test_dropped_clicks_are_made_again(seed):
    game = played(small(seed=seed, faults=Faults(dropped_clicks=0.15)))
    game.assert_clean_win()
    assert game.result.clicks > 48


@pytest.mark.parametrize("shift", ["none", "down"])
@pytest.mark.parametrize("lost", [21, 22, 47, 48])
@pytest.mark.parametrize("again", ["deselect", "keep"])
def test_a_tile_that_cannot_be_matched_while_selected_is_not_lost(again, lost, shift):
    clicks = Clicks("negative", again=again, wrong="second")
    game = played(small(rules=Rules(shift), behaviour=Behaviour(clicks)), losing(lost))
    assert (game.verdict.won, game.result.outcome, game.result.pairs) == (True, Outcome.CLEARED, 24)
    assert (game.verdict.stray_clicks, game.verdict.late_clicks, game.notices) == (0, 0, "")


def test_a_pair_that_the_reading_missed_is_found_before_the_level_counts_as_cleared():
    def misses_a_kind(picture, skin):
        reading = read(picture, skin)
        return replace(reading, board=reading.board.without(*reading.board.kinds()[1]))

    board = Board.of([[1, 1, 2, 2, 3, 3], [4, 4, 5, 5, 6, 6], [7, 7, 8, 8, 9, 9], [2, 2, 3, 3, 4, 4]])
    played(small(board=board), reader=misses_a_kind).assert_clean_win()


@pytest.mark.parametrize("seed", range(3))
def test_a_game_begun_by_hand_with_a_tile_selected(seed):
    played(small(seed=seed, cleared=0.3, faults=Faults(stale_selection=True))).assert_clean_win()


@pytest.mark.parametrize("dead_end", ["reshuffle", "scatter"])
def test_a_reshuffle_is_waited_for(dead_end):
    game = played(replace(DEAD_END, behaviour=Behaviour(dead_end=dead_end, end_delay=2)), border=False)
    game.assert_clean_win()
    assert game.verdict.reshuffles


@pytest.mark.parametrize("dead_end", ["nothing", "stuck"])
def test_a_dead_end_is_named(dead_end):
    game = played(replace(DEAD_END, behaviour=Behaviour(dead_end=dead_end)), border=False)
    assert (game.result.outcome, game.result.tiles_left, game.verdict.stray_clicks) == (Outcome.STUCK, 4, 0)
    assert "Dead end" in game.result.reason
    assert game.notices.count("No order of play can win from here") == 1


@pytest.mark.parametrize("pairs", [3, 22, 23])
def test_a_closed_game_is_not_cleared(pairs):
    game = played(small(faults=Faults(mishaps=((pairs, "close"),))))
    assert game.result.outcome is Outcome.LOST_GAME


@pytest.mark.parametrize("pairs", [3, 22, 23])
def test_a_game_that_vanishes_with_no_window_to_tell_is_not_cleared(pairs):
    game = played(small(), covered_after(pairs, blank_out))
    assert (game.result.outcome, game.verdict.pairs) == (Outcome.LOST_GAME, pairs)
    assert game.verdict.clicks == 2 * pairs


def test_a_board_under_a_dialog_is_not_clicked():
    def dialog(picture):
        picture //= 2
        picture[len(picture) // 3 : -len(picture) // 3, 80:-80] = 230
        return picture

    game = played(small(), covered_after(5, dialog))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.STUCK, 10)
    assert "covers the board" in game.notices


@pytest.mark.parametrize("pairs", [1, 23])
def test_ignored_clicks_are_named_after_a_few_tries(pairs):
    game = played(small(faults=Faults(mishaps=((pairs, "deaf"),))))
    assert game.result.outcome is Outcome.STUCK
    assert "ignores the clicks" in game.result.reason
    assert game.verdict.clicks <= 2 * pairs + 20


def test_no_board():
    game = played(small(), covered_after(0, blank_out))
    assert (game.result.outcome, game.verdict.clicks) == (Outcome.NO_BOARD, 0)


def test_an_unknown_dialog_between_levels_is_left_to_the_person():
    game = played(small(levels=(Level(), Level())), levels=2)
    assert (game.result.outcome, game.result.levels, game.verdict.clicks) == (Outcome.STUCK, 1, 48)
    assert "How does the game go on?" in game.notices


def test_the_time_limit():
    game = played(small(), pace=1, timeout=5)
    assert game.result.outcome is Outcome.TIMEOUT
    assert 5 <= game.result.seconds < 6.5
    assert 3 <= game.result.pairs <= game.verdict.pairs <= 6


def interrupted(error, start, end):
    class Interrupted(PracticeDevice):
        def click(self, point, hold=0.0):
            if self.verdict.clicks >= start and self.game.time < end:
                raise error
            super().click(point, hold)

    return Interrupted


@pytest.mark.parametrize("error", [Stopped(Text("Esc.")), KeyboardInterrupt()])
def test_the_user_stops_it(error):
    game = played(small(), interrupted(error, 10, 1000))
    assert (game.result.outcome, game.result.pairs, game.result.outcome.exit_status) == (
        Outcome.STOPPED,
        5,
        130,
    )


def test_play_goes_on_when_the_person_gives_the_mouse_back():
    played(small(), interrupted(Withheld(Text("The person has the mouse.")), 11, 10)).assert_clean_win()


def test_a_window_that_stays_over_the_board_ends_the_game():
    game = played(small(), interrupted(Withheld(Text("A window is in the way.")), 11, 1000))
    assert (game.result.outcome, game.result.reason) == (Outcome.STUCK, "A window is in the way.")
