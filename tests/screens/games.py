"""Small practice games with screens between their levels, and a person who presses when asked."""

from functools import partial
from queue import SimpleQueue

import pytest

from bot.devices.relay import ClickRelay
from bot.errors import Unsupported
from bot.player.events import ButtonWanted
from bot.player.loop import play
from bot.player.options import Options
from bot.player.skin_learner import saving_what_is_learnt
from bot.practice.art.lettering import font
from bot.practice.device import PracticeDevice
from bot.practice.screens.choice import Screens
from bot.practice.settings import Level, Settings
from bot.replay.recorder import play_recorded
from bot.skins.index import SkinIndex
from bot.skins.store import list_skins
from bot.vision import ocr
from tests.player.games import Played

needs_ocr = pytest.mark.skipif(not ocr.is_installed(), reason="the ocr extra is not installed")


def game(levels=2, board=None, seed=0, skin="candy", **screens):
    try:
        font(screens.get("language", "en"), 12)
    except Unsupported as missing:
        pytest.skip(missing.message)
    each = (Level(board=board),) * levels
    return PracticeDevice(Settings(4, 6, 6, seed, skin, (56, 56), levels=each, screens=Screens(**screens)))


class Desk(ClickRelay):
    """Once asked, the person presses the way on every second until a board shows. They do so `times` over."""

    def __init__(self, device, times):
        self.game, self.times, self.pressed, self._due = device.game, times, 0, None
        super().__init__(device, SimpleQueue())

    def hear(self, event):
        if isinstance(event, ButtonWanted) and self.times:
            self.times, self._due = self.times - 1, self.game.time

    def grab(self, box=None):
        if self._due is not None and self.game.time > self._due + 1:
            point = self.point()
            self._due, self.pressed = self.game.time if point else None, self.pressed + bool(point)
            if point:
                self._clicks.put(point)
        return super().grab(box)

    def point(self):
        game = self.game
        if game.settings.screens:
            return game.point_to_press() if game.dialog or game.dead_end else None
        if game.dialog:
            return game.layout.dialog_button.center
        return game.layout.shuffle_button.center if game.dead_end else None


def run(device, person=0, folder=None, desk=Desk, **options):
    """`person` is how often they answer. Only the user's own skins are known."""
    events, at_desk = [], desk(device, person)

    def listen(event):
        events.append(event)
        at_desk.hear(event)

    skins = SkinIndex([stored for stored in list_skins() if not stored.shipped])
    levels = len(device.game.settings.all_levels)
    options = Options(**{"timeout": 300, "border": True, "levels": levels} | options)
    result = (partial(play_recorded, folder=folder) if folder else play)(
        at_desk, options, saving_what_is_learnt(listen), skins=skins
    )
    return Played(result, device.verdict, events)
