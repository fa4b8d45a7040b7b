"""Playing on a real device: the desktop, or a phone."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from queue import SimpleQueue
from threading import Event

from bot.devices.android.device import AndroidDevice
from bot.devices.controls import Controls
from bot.devices.desktop.desktop import Desktop
from bot.devices.desktop.device import DesktopDevice
from bot.devices.desktop.system import Window
from bot.devices.desktop.uncover import CoveredWindows
from bot.devices.protocol import Device
from bot.devices.relay import ClickRelay
from bot.errors import BadInput, NoBoard
from bot.first_click import Ask, FirstClick
from bot.language import Text
from bot.pixels import Box, Picture, Point
from bot.player.deal import objection, see_through
from bot.player.events import Event as GameEvent
from bot.player.events import Finished, Listener, NothingInSight, Noticed
from bot.player.options import Options
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.skin_learner import saving_what_is_learnt
from bot.replay.recorder import check_folder, play_recorded
from bot.skins.index import SkinIndex
from bot.skins.skin import Skin
from bot.vision import ocr
from bot.vision.reading import Detection


def play_live(
    window: str | Window | None, region: Box | None, options: Options, listener: Listener,
    record: Path | None = None, stop: Event | None = None,
    *, adb: bool = False, serial: str | None = None, taps: SimpleQueue[Point] | None = None,
    controls: Controls | None = None, ask: Ask | None = None, on_probation: bool = False,
) -> Result:  # fmt: skip
    """Setting `stop` ends the game as Esc does. `taps` are the person's, made on a picture of the phone.

    `ask` gets the person's word for a game that is new, unless it was pointed out. `on_probation`: it must
    prove to be a game even so.
    """
    if record:
        check_folder(record)
    is_pointed_out = window is not None or region is not None
    options = replace(options, trusted=is_pointed_out and not on_probation, ocr=ocr.is_installed())
    with ExitStack() as opened:
        try:
            view = opened.enter_context(
                open_device(
                    window, region, options.skin, listener, stop, controls or Controls(),
                    adb=adb, serial=serial, taps=taps,
                )
            )  # fmt: skip
            skins = SkinIndex.stored(lambda message: listener(Noticed(message)))
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            listener(Finished(result))
            return result
        saving, uncovering = saving_what_is_learnt(listener), uncovering_the_game(view, skins)
        first_click = FirstClick(view, None if is_pointed_out or options.dry_run else ask)

        def listen(event: GameEvent) -> None:
            for each in (first_click, saving, uncovering):
                each(event)

        return play_recorded(view, options, listen, folder=record, skins=skins)


def uncovering_the_game(device: Device, skins: SkinIndex) -> Listener:
    """A listener. While the desktop shows no board, it brings forward a window whose own pixels have one."""

    def is_game(picture: Picture) -> bool:
        with suppress(NoBoard):
            reading = see_through(picture, skins.recognise(picture)[0])
            return objection(Detection(picture, reading), trusted=False) is None
        return False

    covered = CoveredWindows(is_game)

    def listen(event: GameEvent) -> None:
        if not isinstance(event, NothingInSight) or not isinstance(device, DesktopDevice):
            return
        if device.shows_all and (window := covered.find()):
            device.uncover(window)

    return listen


@contextmanager
def open_device(
    window: str | Window | None, region: Box | None, skin: Skin | None, listener: Listener,
    stop: Event | None, controls: Controls,
    *, adb: bool, serial: str | None, taps: SimpleQueue[Point] | None,
) -> Iterator[Device]:  # fmt: skip
    def notify(message: Text) -> None:
        listener(Noticed(message))

    if wants_phone(adb, serial, window):
        phone = AndroidDevice(serial, region, notify, stop, controls.pause)
        phone.keeps_screen_awake = True
        notify(Text("Playing on {name}.", name=phone.phone.name))
        yield ClickRelay(phone, taps, controls.watch) if taps else phone
    else:
        with Desktop(notify, stop, controls) as desktop:
            desktop.machine.user.keeps_screen_awake = not controls.person_plays
            yield _view(desktop, window, region, skin)


def wants_phone(adb: bool, serial: str | None, window: str | Window | None) -> bool:
    """A serial implies --adb."""
    on_phone = adb or serial is not None
    if on_phone and window is not None:
        raise BadInput(Text("A phone has no windows. Give --window or --adb, not both."))
    return on_phone


def _view(
    desktop: Desktop, window: str | Window | None, region: Box | None, skin: Skin | None
) -> DesktopDevice:
    if skin and skin.window and window is None and region is None:
        with suppress(NoBoard):  # a title changes more often than a game's art
            return desktop.view(skin.window)
    return desktop.view(window, region)
