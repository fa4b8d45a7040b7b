"""What a run plays on, and opening that as a device."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from threading import Event

from bot.devices.android.device import AndroidDevice
from bot.devices.background.choice import open_background
from bot.devices.browser.device import open_browser
from bot.devices.claim import claimed
from bot.devices.clock import Clock
from bot.devices.controls import Controls
from bot.devices.desktop.desktop import Desktop
from bot.devices.desktop.device import DesktopDevice
from bot.devices.desktop.system import Window
from bot.devices.protocol import Device
from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.pixels import Box, Picture
from bot.player.deal import objection, read, see_through
from bot.player.options import Options
from bot.player.search import BOARD_WAIT, FEWEST_DEALT
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.vision.reading import Detection


@dataclass(frozen=True)
class Source:
    """By default, the whole desktop with the real mouse."""

    window: str | Window | None = None
    region: Box | None = None
    adb: bool = False
    serial: str | None = None  # it implies `adb`
    background: bool = False
    url: str | None = None

    def __post_init__(self) -> None:
        if self.is_phone and self.window is not None:
            raise BadInput(Text("A phone has no windows. Give --window or --adb, not both."))
        if self.url is not None and (self.is_phone or self.window is not None):
            raise BadInput(Text("--url opens a window of its own. Give neither --window nor --adb with it."))
        if self.window is not None and self.region is not None:
            raise BadInput(Text("Give --window or --region, not both."))

    @property
    def is_phone(self) -> bool:
        return self.adb or self.serial is not None

    @property
    def takes_mouse(self) -> bool:
        return not (self.is_phone or self.background or self.url is not None)

    @property
    def is_pointed_out(self) -> bool:
        return self.window is not None or self.region is not None


@contextmanager
def open_device(
    source: Source, options: Options, notify: Callable[[Text], object],
    stop: Event | None = None, controls: Controls | None = None,
) -> Iterator[Device]:  # fmt: skip
    controls = controls or Controls()
    clock = Clock(stop, controls.pause)
    if source.is_phone:
        phone = AndroidDevice(source.serial, source.region, notify, stop, controls.pause)
        phone.keeps_screen_awake = True
        with claimed(f"phone {phone.phone.serial}"):
            notify(Text("Playing on {name}.", name=phone.phone.name))
            yield phone
    elif source.url is not None:
        with open_browser(source.url, source.region, notify, clock, closes_alerts=options.buttons) as browser:
            yield browser
    elif source.background:
        patience = math.inf if options.patient or not options.levels else BOARD_WAIT
        with open_background(
            source.window, source.region, notify, clock, game_test(options.skin), options.timeout or patience
        ) as window:
            yield window
    else:
        with Desktop(notify, stop, controls) as desktop:
            desktop.machine.user.keeps_screen_awake = not controls.person_plays
            yield _view(desktop, source, options.skin)


def game_test(skin: Skin | None = None, skins: SkinIndex | None = None) -> Callable[[Picture], bool]:
    """A function that tells whether a picture has a deal that play would start on."""
    index = cache(lambda: skins or SkinIndex.stored())

    def is_game(picture: Picture) -> bool:
        with suppress(NoBoard):
            reading = see_through(picture, read(picture, skin) if skin else index().recognise(picture)[0])
            is_deal = reading.board.tile_count >= FEWEST_DEALT
            return is_deal and objection(Detection(picture, reading), trusted=skin is not None) is None
        return False

    return is_game


def _view(desktop: Desktop, source: Source, skin: Skin | None) -> DesktopDevice:
    if skin and skin.window and not source.is_pointed_out:
        with suppress(NoBoard):  # a title changes more often than a game's art
            return desktop.view(skin.window)
    return desktop.view(source.window, source.region)
