"""The whole loop against the practice game, which gives the verdict."""

import gc
from dataclasses import replace

import pytest

from bot.errors import NoBoard
from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.shift import SHIFTS
from bot.matcher.text import parse_board
from bot.player.core.follower import Follower
from bot.player.deal import read
from bot.player.events import LevelCleared, LevelFound, MoveChosen, Planned
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome
from bot.practice.behaviour import Behaviour, Clicks, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.practice.presets import PRESETS
from bot.practice.settings import SKINS, Level
from tests.player.games import played, small

SLIDING_LATE = Behaviour(matches=Matches(shift_delay=0.2, slide=0.15))


@pytest.mark.parametrize("skin", SKINS)
def test_a_plain_game_takes_two_clicks_a_pair(skin):
    game = played(small(skin=skin))
    game.assert_clean_win()
    assert (game.result.pairs, game.result.clicks, game.result.tiles_left) == (24, 48, 0)


@pytest.mark.parametrize("preset", sorted(PRESETS.keys() - {"buttons", "dialogs", "plain", "obstacles"}))
def test_each_family_of_real_games_is_won(preset):
    settings = PRESETS[preset]
    played(
        replace(settings, rows=6, cols=8, kinds=12, pitch=(44, 44), levels=settings.levels[:1])
    ).assert_clean_win()


@pytest.mark.parametrize("shift", SHIFTS)
def test_the_shift_is_learnt_from_the_moves(shift):
    game = played(small(rules=Rules(shift), behaviour=SLIDING_LATE))
    game.assert_clean_win()
    assert game.result.shift == shift


# On these deals, the first moves of a win without gravity lose with it.
LOST_BY_A_CARELESS_OPENING = [
    """
    18 12 30 17 25  8 35 11 36  7 26 19 22 12  5 33  9 31
    13 21 18  4 21  2 17  7 32 34 20 23 13 24  9 17  6 20
    36 22 14 35 11  7 11 28 30 34 27 14 25 29  8 15 23 26
    12 28 35 33 21 27 20  4  1 13  5 24 27  9  5  2  3 25
    30  6 32 16  3 36 22 13  8 23 29 30 26 36 19 26 29 23
    19 19 10 18  6 16 28 10 15 28  8 12 18 29 35 14  1 15
     6 31 33 32  2  4 11  3 15 34 10 31 34 27 25 24 16  1
    17  9  1 24 31  4 22 33 21  7  3  2 32 16 20 10 14  5
    """,
    """
    29  3 18 36 30  7 14  1 26 23 11 12 23 28 20 23 24  7
    14  8 20 27 21 30 24 18 16 30 28  6 16 22 18  9  4  3
     7 36 24 27 28 15  8  2  5  9 30 29 33  4 31  6 26 32
     7 36 19 35 22  8 15 36 31 34 32 21 17 20 21 13 17 22
    31 32 13 11 24 17 11  6 16  1 25 27 25 19 25 14  4 20
    14 12  5 10 33 35  5  3  3  8  2 33  9 33 15 17  5 19
    28 21  2 12 26 10  4 12 34 26 19  1 34 34 13 13 18  2
    31 29  1 35 10  6 35 22 25 29  9 11 15 10 23 16 27 32
    """,
]


@pytest.mark.parametrize("deal", LOST_BY_A_CARELESS_OPENING, ids=["first", "second"])
def test_the_opening_keeps_a_win_in_case_tiles_fall(deal):
    board = parse_board(deal).board
    settings = small(board=board, kinds=36, rules=Rules("down"), behaviour=Behaviour(dead_end="nothing"))
    played(settings, border=True).assert_clean_win()


def test_random_shifts_are_played_move_by_move():
    level = Level(shifts=("down", "left", "up", "right"), random_shifts=True)
    game = played(small(levels=(level,), behaviour=SLIDING_LATE))
    game.assert_clean_win()
    assert game.result.shift is None


def test_a_side_is_closed_after_two_refusals():
    # The only moves are two over the top and two under the bottom.
    board = Board.of([[1, 3, 1, 2, 4, 2], [5, 6, 7, 8, 9, 10], [8, 9, 10, 5, 6, 7], [4, 11, 12, 3, 11, 12]])
    game = played(
        small(board=board, rules=Rules(border=Border.NONE), behaviour=Behaviour(dead_end="nothing"))
    )
    assert (game.result.outcome, game.verdict.tiles_left) == (Outcome.STUCK, 24)
    assert "outside the board was refused" in game.notices
    assert game.count(MoveChosen) == 4  # two for each side


def test_a_closed_field_that_can_be_won_costs_no_refusal():
    game = played(small(rules=Rules(border=Border.NONE)))
    game.assert_clean_win()
    assert game.result.clicks == 48


def test_unlike_tiles_that_match_are_found_by_trying():
    groups = (frozenset({41, 42, 43, 44}), frozenset({45, 46, 47, 48}))
    played(small(rows=6, cols=10, rules=Rules(groups=groups))).assert_clean_win()


@pytest.mark.parametrize("shift", ["none", "down"])
def test_stones_that_look_like_tiles_are_learnt_to_be_walls(shift):
    game = played(small(walls=4, wall_look="stone", rules=Rules(shift)))
    assert game.verdict.won
    assert game.result.outcome is Outcome.CLEARED


def test_iced_pairs_are_clicked_again():
    game = played(small(iced=3))
    game.assert_clean_win()
    assert game.result.pairs == 24


def test_a_board_that_is_never_still_is_not_waited_for():
    game = played(small(pulsing=6, behaviour=Behaviour(matches=Matches(sparks=2))))
    game.assert_clean_win()
    assert game.result.seconds < 24 * 2 / 3


@pytest.mark.parametrize(
    "behaviour",
    [
        Behaviour(Clicks(hold=0.05)),
        Behaviour(Clicks(stay=0.05)),
        Behaviour(Clicks(selected="plain")),
        Behaviour(Clicks(hovered="lift"), Matches(lock=0.4)),
        Behaviour(Clicks("ghost"), Matches(line=0.3, linger=0.3, corrupts=True)),
    ],
    ids=["held button", "pointer must stay", "no selection", "unseen lock", "corrupts"],
)
def test_the_pace_is_learnt(behaviour):
    game = played(small(behaviour=behaviour))
    game.assert_clean_win()
    assert game.result.clicks <= 48 + 20


@pytest.mark.parametrize("seed", [1, 2])
def test_a_hover_that_is_drawn_late_is_no_answer_to_a_click(seed):
    behaviour = Behaviour(
        Clicks("frame", "lift", again="wrong", wrong_lock=1.0), Matches(0.7, linger=0.1, fade=0.3, lock=1.0)
    )
    faults = Faults(mishaps=((4, "reshuffle"),) if seed == 1 else (), display_lag=0.3)
    game = played(small(seed=seed, behaviour=behaviour, faults=faults))
    game.assert_clean_win()
    assert "refused" not in game.notices
    assert game.result.clicks <= 48 + 8


def test_pace_slows_the_game_for_watching():
    assert played(small(), pace=0.5).result.seconds > 23 * 0.5 > played(small()).result.seconds


def test_each_level_is_learnt_afresh():
    levels = tuple(Level(Rules(shift)) for shift in ("down", "none", "left"))
    game = played(small(levels=levels, behaviour=Behaviour(level_end="at-once")), levels=3)
    game.assert_clean_win()
    assert [e.rules.shift for e in game.events if isinstance(e, LevelCleared)] == ["down", "none", "left"]


@pytest.mark.parametrize("delay", [0, 0.2])
def test_the_next_level_is_left_alone_unless_asked_for(delay):
    game = played(small(levels=(Level(), Level()), behaviour=Behaviour(level_end="at-once", end_delay=delay)))
    assert (game.result.outcome, game.verdict.levels_won, game.verdict.clicks) == (Outcome.CLEARED, 1, 48)


def test_a_dry_run_plans_and_does_not_click():
    game = played(small(), dry_run=True)
    (plan,) = (event.plan for event in game.events if isinstance(event, Planned))
    assert (game.result.outcome, game.verdict.clicks, len(plan.moves)) == (Outcome.DRY_RUN, 0, 24)


def test_nothing_piles_up_from_level_to_level():
    """Python collects cycles so seldom that a night's pictures would stay in memory."""
    held = []

    def listen(event):
        if isinstance(event, LevelFound):
            held.append(sum(type(each) in (NoBoard, Follower) for each in gc.get_objects()))

    def find_none_in_a_dialog(picture, skin):
        if device.game.dialog:
            device.game.after(0.5, device.game.close_dialog)
            raise NoBoard("A dialog.")
        return read(picture, skin)

    device = PracticeDevice(small(levels=(Level(),) * 3))
    gc.collect()
    gc.disable()
    try:
        assert play(device, Options(levels=3), listen, reader=find_none_in_a_dialog).levels == 3
    finally:
        gc.enable()
    assert held[2] <= held[1]
