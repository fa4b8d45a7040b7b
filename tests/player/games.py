"""Small practice games for the loop to play from pixels."""

from dataclasses import dataclass, replace

import numpy as np

from bot.devices.protocol import Frame, View
from bot.pixels import whole
from bot.player.deal import read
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

    def assert_won_unharmed(self):
        """Unlike a clean win, it may have had a person's clicks."""
        assert self.verdict.won and self.result.outcome is Outcome.CLEARED, (self.result.reason, self.notices)
        assert (self.verdict.trap_clicks, self.verdict.stray_clicks) == (0, 0)

    def assert_clean_win(self):
        assert self.verdict.won, self.result.reason
        assert self.result.outcome is Outcome.CLEARED, self.result.reason
        assert (self.verdict.stray_clicks, self.verdict.late_clicks) == (0, 0)
        assert self.result.clicks == self.verdict.clicks


class OnADesktop(PracticeDevice):
    """The game as one window on a larger screen, partly behind a terminal until it is focused."""

    MARGIN, WALLPAPER = 50, 77
    focused = raised = False

    def grab(self, box=None):
        if self.focused:
            return super().grab(box)
        frame, margin = super().grab(), self.MARGIN
        screen = np.pad(
            frame.picture, ((margin, margin), (margin, margin), (0, 0)), constant_values=self.WALLPAPER
        )
        if not self.raised:
            screen[200:300, :200] = 255
        return Frame(screen, whole(screen), whole(screen), frame.time)

    def focus(self, board):
        area, margin = self.game.layout.area, self.MARGIN
        self.focused, self.raised = board is not None, True
        return View("The game", area.moved(margin, margin) if board else area.grown(margin, margin))


def small(**changes):
    return replace(SMALL, **changes)


def played(settings, device=PracticeDevice, reader=read, **options):
    game, events = device(settings), []
    result = play(game, Options(**{"timeout": 300} | options), events.append, reader=reader)
    return Played(result, game.verdict, events)
