"""The pace: how the lock and the display's lag are measured, and when play falls back."""

from functools import partial
from itertools import pairwise
from statistics import median

import pytest

from bot.player.core.timing import Style, Timing
from bot.player.events import PairGone, Retried
from bot.player.loop import play
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.skin_learner import saving_what_is_learnt
from bot.practice.behaviour import Behaviour, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.skins.store import load_skin, skins_in
from tests.player.games import OnADesktop, played, small

LINGERING = Behaviour(matches=Matches(line=0.34, linger=0.34, corrupts=True))


def timing(skin=None, pause=0.0):
    made = Timing(Observer(PracticeDevice(small()), None), skin or Skin(""), pause)
    made.selections = 2
    return made


def test_a_lone_lost_click_changes_nothing():
    learnt = timing()
    for lost in (0, 0, 0, 1):
        learnt.note_clicks(Style.HURRIED, 0.04, lost)
    assert learnt.next_pair(False, True) == timing().next_pair(False, True)


def test_hurried_pairs_that_are_lost_however_late_they_come_are_given_up():
    learnt = timing()
    for _ in range(2):
        learnt.note_clicks(Style.HURRIED, 2.4, lost=1)
    assert learnt.next_pair(False, True)[0] is Style.WATCHED


def test_a_skins_pace_is_never_undercut():
    learnt = timing(Skin("", pause=0.3, hold=0.2))
    style, gap = learnt.next_pair(False, True)
    assert (style, learnt.hold(style)) == (Style.WATCHED, 0.2) and gap >= 0.3


class Timed(PracticeDevice):
    """It notes when each pair was matched, on the game's own clock."""

    def __init__(self, settings, matched):
        super().__init__(settings)
        match = self.game.match
        self.game.match = lambda move: (matched.append(self.game.time), match(move))


@pytest.mark.parametrize("lag", [0, 0.06, 0.15])
def test_a_regular_game_is_played_at_its_own_pace_however_the_display_lags(lag):
    matched = []
    game = played(small(behaviour=LINGERING, faults=Faults(display_lag=lag)), partial(Timed, matched=matched))
    game.assert_clean_win()
    assert game.result.clicks == 48
    assert median(later - earlier for earlier, later in pairwise(matched)) < 0.34 * 1.15


def test_once_something_has_popped_up_each_pair_is_seen_to_go_before_the_next():
    class PopsUp(Timed):
        def click(self, point, hold=0.0):
            super().click(point, hold)
            if self.verdict.clicks == 16:
                self.game.after(0.1, lambda: self.game.open_dialog("notice", None))
                self.game.after(2, self.game.close_dialog)

    matched = []
    game = played(
        small(behaviour=LINGERING, faults=Faults(display_lag=0.15)), partial(PopsUp, matched=matched)
    )
    gaps = [later - earlier for earlier, later in pairwise(matched)]
    assert game.verdict.won and min(gaps[:7]) < 0.4 and min(gaps[8:]) > 0.34 + 0.15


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


@pytest.mark.parametrize("lag", [0, 0.03])
def test_where_pairs_go_at_once_a_dialog_that_a_pair_brings_up_is_seen_before_the_next(lag):
    class PopsUp(PracticeDevice):
        def click(self, point, hold=0.0):
            super().click(point, hold)
            if self.verdict.clicks == 24:
                self.game.after(0.07, lambda: self.game.open_dialog("notice", None))
                self.game.after(2, self.game.close_dialog)

    game = played(small(behaviour=Behaviour(matches=Matches(line=0)), faults=Faults(display_lag=lag)), PopsUp)
    game.assert_clean_win()
    assert game.result.clicks == 48
