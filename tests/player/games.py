"""Small practice games for the loop to play from pixels."""

from dataclasses import dataclass, replace

from bot.player.events import Noticed
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome, Result
from bot.practice.device import PracticeDevice
from bot.practice.mouse import Verdict
from bot.practice.settings import Settings

SMALL = Settings(rows=6, cols=8, kinds=12, pitch=(40, 40))


@dataclass
class Played:
    result: Result
    verdict: Verdict
    events: list

    def count(self, kind):
        return sum(isinstance(event, kind) for event in self.events)

    @property
    def notices(self):
        return " ".join(event.message for event in self.events if isinstance(event, Noticed))

    def assert_clean_win(self):
        assert self.verdict.won, self.result.reason
        assert self.result.outcome is Outcome.CLEARED, self.result.reason
        assert (self.verdict.stray_clicks, self.verdict.late_clicks) == (0, 0)
        assert self.result.clicks == self.verdict.clicks


def small(**changes):
    return replace(SMALL, **changes)


def played(settings, device=PracticeDevice, **options):
    game, events = device(settings), []
    result = play(game, Options(**{"timeout": 300} | options), events.append)
    return Played(result, game.verdict, events)
