"""A level: what it takes back, what it plays through, and how it fares on a slow device."""

from dataclasses import replace

import pytest

from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.player.core.limits import USER_WAIT
from bot.player.events import LevelCleared
from bot.player.loop import play
from bot.player.observer import Observer
from bot.player.options import Options
from bot.player.result import Outcome
from bot.player.rules import LearnedRules
from bot.player.strategy import Strategy
from bot.practice.behaviour import Behaviour, Faults, Matches
from bot.practice.device import PracticeDevice
from bot.practice.settings import SKINS
from tests.player.games import played, small

# After the pair of 12s, every move needs the path over the top.
# No two equal tiles touch, so the first path must run outside the board.
OVER_THE_TOP = Board.of(
    [[7, 10, 8, 9, 7, 3], [11, 1, 3, 2, 8, 11], [2, 6, 12, 4, 1, 5], [4, 10, 5, 12, 6, 9]]
)


def test_a_refused_outer_path_is_tried_again_before_giving_up():
    class RefusesAtFirst(PracticeDevice):
        """It keeps paths inside until the bot has concluded that they must stay there."""

        def __init__(self, settings):
            super().__init__(settings)
            self.game.table.rules = Rules(border=Border.NONE)

        def open_border(self):
            self.game.table.rules = Rules()

    device = RefusesAtFirst(small(board=OVER_THE_TOP, behaviour=Behaviour(dead_end="nothing")))
    events = []

    def listen(event):
        events.append(event)
        if "Keeping inside" in getattr(event, "message", ""):
            device.open_border()

    assert play(device, Options(), listen).outcome is Outcome.CLEARED
    assert "Keeping inside" in str(events)
    assert next(event.rules.border for event in events if isinstance(event, LevelCleared)) is not False


def test_a_countdown_teaches_no_rule():
    game = played(
        small(board=OVER_THE_TOP, behaviour=Behaviour(dead_end="nothing"), faults=Faults(countdown=3))
    )
    game.assert_clean_win()
    assert next(event.rules.border for event in game.events if isinstance(event, LevelCleared)) is True


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize(
    "faults",
    [Faults(mishaps=((5, "tint"),)), Faults(mishaps=((20, "dim"),)), Faults(wash=1), Faults(figures=True)],
    ids=["tint", "dimming", "passing wash", "line of figures"],
)
def test_what_lies_over_a_playable_board_is_played_through(faults, skin):
    game = played(small(skin=skin, rules=Rules("down"), faults=faults))
    game.assert_clean_win()
    assert game.result.seconds < USER_WAIT  # it was not waited out as a dialog


@pytest.mark.parametrize("frame_time", [0.35, 1.0])
def test_waits_scale_with_the_time_that_a_frame_takes(frame_time):
    class Slow(PracticeDevice):
        """Each frame shows the game as it was when it was asked for."""

        def grab(self, box=None):
            frame = super().grab(box)
            return replace(frame, time=self.wait(frame_time))

    game = played(
        small(rules=Rules("down"), behaviour=Behaviour(matches=Matches(linger=0.3, lock=0.3))), Slow
    )
    game.assert_clean_win()
    assert game.result.clicks == 48


def test_planning_takes_no_frame():
    class Blind(PracticeDevice):
        def grab(self, box=None):
            raise AssertionError("a frame was taken")

    device = Blind(small(rules=Rules("left")))
    strategy = Strategy(Observer(device, None), lambda *_: 0)
    assert strategy.plan(device.game.table.board, LearnedRules.given("left", True)).status == "solved"


def test_sparks_over_walls_are_not_taken_for_their_answer():
    behaviour = Behaviour(matches=Matches(line=1, sparks=1.9), level_end="nothing")
    played(small(walls=4, wall_look="stone", behaviour=behaviour)).assert_clean_win()


def test_clouds_on_a_cleared_board_are_no_pair():
    settings = small(rows=8, cols=12, kinds=11, skin="critters", background="meadow", pitch=(38.3, 38.3))
    played(replace(settings, shape="corners", behaviour=Behaviour(level_end="nothing"))).assert_clean_win()
