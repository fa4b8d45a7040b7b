from dataclasses import replace

import pytest

from bot.player.events import PairGone, Retried
from bot.player.loop import play
from bot.player.options import Options
from bot.player.pace import Lock, Pace
from bot.player.skin_learner import saving_what_is_learnt
from bot.practice.behaviour import Behaviour, Matches
from bot.practice.device import PracticeDevice
from bot.skins.index import SkinIndex
from bot.skins.store import load_skin, skins_in
from tests.player.games import OnADesktop, played, small

EAGER = Pace().after_selection(0.01).after_selection(0.01)
PROVEN = EAGER.after_clean_pair(hurried=True)


def test_a_lone_lost_click_changes_no_gear():
    assert PROVEN.after_lost_click(None).eager
    assert not PROVEN.after_lost_click(None).after_lost_click(None).eager


def test_a_game_that_has_never_taken_a_hurried_pair_is_watched_at_once():
    assert EAGER.eager and not EAGER.after_lost_click(None).eager


def test_a_faster_gear_is_tried_ever_less_often():
    def pairs_until_faster(pace):
        count = 0
        while pace.gear:
            pace, count = pace.after_clean_pair(hurried=False), count + 1
        return pace, count

    pace, first = pairs_until_faster(EAGER.after_lost_click(None))
    _, second = pairs_until_faster(pace.after_lost_click(None))
    assert second == 2 * first


def test_a_skins_pace_is_never_undercut():
    pace = replace(EAGER, pause=0.3, least_hold=0.2).after_clean_pair(hurried=False)
    assert (pace.pause, pace.hold, pace.eager) == (0.3, 0.2, False)


def test_a_wait_is_dropped_once_it_has_cost_a_retry_and_comes_back_if_it_was_needed():
    lock = Lock(heard_after=(0.9,)).after_lost(0.5)
    assert lock.seconds == pytest.approx(0.7)
    trial = lock.after_heard(0.7, waited=lock.allowance + 0.1)
    assert trial.seconds == 0
    back = trial.after_lost(0.5)
    assert back.seconds == lock.seconds and back.allowance > lock.allowance


@pytest.mark.parametrize("matches", [Matches(line=0.7, fade=0.7, lock=0.7), Matches(line=0, lock=0.4)])
def test_a_lock_that_does_not_show_is_measured(matches):
    game = played(small(rows=8, cols=10, behaviour=Behaviour(matches=matches)))
    game.assert_clean_win()
    assert game.count(Retried) <= 4
    assert game.result.seconds < 1.45 * 40 * matches.lock + 3  # on the game's clock


def test_a_lock_is_kept_for_the_next_run(llk_home):
    def run():
        events = []
        game = OnADesktop(small(behaviour=Behaviour(matches=Matches(line=0.7, fade=0.7, lock=0.7))))
        play(game, Options(), saving_what_is_learnt(events.append), skins=SkinIndex(skins_in(llk_home)))
        assert game.verdict.won
        return sum(isinstance(event, Retried) for event in events)

    assert run() > 0
    assert 0.7 <= load_skin("The-game").lock < 1
    assert run() == 0


def test_one_lost_click_costs_one_retry():
    class LosesOne(PracticeDevice):
        def click(self, point, hold=0.0):
            self.game.deaf = self.verdict.clicks == 20
            super().click(point, hold)

    clean, game = played(small()), played(small(), LosesOne)
    assert (game.count(Retried), game.count(PairGone), game.verdict.clicks) == (1, 24, 49)
    assert game.result.seconds < clean.result.seconds + 2
