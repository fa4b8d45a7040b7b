"""Playing on a real device: the desktop, or a phone."""

from __future__ import annotations

from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from threading import Event

from bot.devices.android.device import AndroidDevice
from bot.devices.desktop.desktop import Desktop
from bot.devices.desktop.device import DesktopDevice
from bot.devices.protocol import Device
from bot.devices.relay import ClickRelay
from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.pixels import Box, Point
from bot.player.events import Finished, Listener, Noticed
from bot.player.options import Options
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.skin_learner import saving_buttons
from bot.replay.recorder import check_folder, play_recorded
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.vision import ocr


def play_live(
    window: str | None, region: Box | None, options: Options, listener: Listener,
    record: Path | None = None, stop: Event | None = None,
    *, adb: bool = False, serial: str | None = None, taps: SimpleQueue[Point] | None = None,
) -> Result:  # fmt: skip
    """Setting `stop` ends the game as Esc does. `taps` are the person's, made on a picture of the phone."""

    def notify(message: Text) -> None:
        listener(Noticed(message))

    on_phone = wants_phone(adb, serial, window)
    if record:
        check_folder(record)
    options = replace(options, trusted=window is not None or region is not None, ocr=ocr.is_installed())
    with ExitStack() as opened:
        try:
            view: Device
            if on_phone:
                phone = AndroidDevice(serial, region, notify, stop)
                phone.keeps_screen_awake = True
                notify(Text("Playing on {name}.", name=phone.phone.name))
                view = ClickRelay(phone, taps) if taps else phone
            else:
                desktop = opened.enter_context(Desktop(notify, stop))
                desktop.machine.user.keeps_screen_awake = True
                view = _view(desktop, window, region, options.skin)
            skins = SkinIndex.stored()
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            listener(Finished(result))
            return result
        return play_recorded(view, options, saving_buttons(listener), folder=record, skins=skins)


def wants_phone(adb: bool, serial: str | None, window: str | None) -> bool:
    """A serial implies --adb."""
    on_phone = adb or serial is not None
    if on_phone and window is not None:
        raise BadInput(Text("A phone has no windows. Give --window or --adb, not both."))
    return on_phone


def _view(desktop: Desktop, window: str | None, region: Box | None, skin: Skin | None) -> DesktopDevice:
    if skin and skin.window and window is None and region is None:
        with suppress(NoBoard):  # a title changes more often than a game's art
            return desktop.view(skin.window)
    return desktop.view(window, region)
