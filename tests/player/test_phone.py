"""Play on a device with slow frames."""

from functools import partial

import pytest

from bot.matcher.rules import Rules
from bot.player.events import MoveChosen, PairGone
from bot.player.options import Options
from bot.practice.behaviour import Behaviour, Clicks, Matches
from bot.practice.device import PracticeDevice
from bot.practice.phone import PracticePhone
from bot.replay.format.reader import open_recording
from bot.replay.recorder import play_recorded
from bot.replay.rerun import replay_recording
from tests.player.games import played, small

# A tap on a hole brings up a dialog, and so would cost the game.
TOUCHY = Clicks(again="keep", wrong="second", on_empty="dialog")


def longest_burst(game):
    moves = "".join(
        "m" if isinstance(e, MoveChosen) else " " for e in game.events if isinstance(e, MoveChosen | PairGone)
    )
    return max(map(len, moves.split()))


def test_a_quick_game_takes_fewer_looks_than_pairs_and_its_recording_replays(tmp_path):
    phone = PracticePhone(small(rows=8, cols=10, kinds=20, behaviour=Behaviour(TOUCHY)))
    result = play_recorded(phone, Options(), lambda event: None, folder=tmp_path / "game")
    assert phone.verdict.won and (result.pairs, result.clicks) == (40, 80)
    assert phone.frames < result.pairs
    for decisions in (True, False):
        report = replay_recording(open_recording(tmp_path / "game"), decisions=decisions)
        assert report.differences == ()
    assert sum(len(scene.moves) for scene in report.scenes) == 40


@pytest.mark.parametrize(
    ("settings", "device", "options"),
    [
        (small(), PracticeDevice, {}),
        (small(rules=Rules("down")), PracticePhone, {}),
        (small(), PracticePhone, {"pace": 0.1}),
    ],
    ids=["quick frames", "tiles slide", "a pace is set"],
)
def test_where_bursts_are_needless_or_unsafe_each_pair_has_its_look(settings, device, options):
    game = played(settings, device, **options)
    game.assert_clean_win()
    assert longest_burst(game) == 1


@pytest.mark.parametrize("delays", [(0.3, 0.05), (1.0, 0.4)])
def test_a_game_that_early_taps_corrupt_is_given_its_time(delays):
    behaviour = Behaviour(TOUCHY, Matches(line=0.4, linger=0.4, corrupts=True))
    game = played(
        small(behaviour=behaviour), partial(PracticePhone, frame_time=delays[0], tap_time=delays[1])
    )
    game.assert_clean_win()
    assert game.result.clicks == 48 and longest_burst(game) > 1


def test_a_game_that_drops_taps_with_no_sign_is_won_and_every_pair_is_counted_once():
    game = played(small(behaviour=Behaviour(TOUCHY, Matches(lock=0.3))), PracticePhone)
    game.assert_clean_win()
    assert game.result.clicks > 48 and game.result.pairs == 24
