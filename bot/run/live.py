"""Playing on a real device: the desktop, a window in the background, a browser or a phone."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from threading import Event

from bot.devices.background.device import BackgroundDevice
from bot.devices.claim import claimed, window_name
from bot.devices.controls import Controls
from bot.devices.desktop.device import DesktopDevice
from bot.devices.desktop.system import Window
from bot.devices.desktop.uncover import CoveredWindows
from bot.devices.protocol import Device
from bot.devices.relay import relayed
from bot.history.writer import in_history
from bot.language import Text
from bot.player.events import Event as GameEvent
from bot.player.events import Finished, GameFound, Listener, NothingInSight, Noticed, PairGone
from bot.player.options import Options
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.skin_learner import saving_what_is_learnt
from bot.replay.recorder import check_folder, play_recorded
from bot.run.first_click import Ask, FirstClick
from bot.run.source import Source, game_test, open_device
from bot.skins.index import SkinIndex
from bot.vision import ocr


def play_live(
    source: Source, options: Options, listener: Listener, record: Path | None = None,
    stop: Event | None = None,
    *, controls: Controls | None = None, ask: Ask | None = None, on_probation: bool = False,
) -> Result:  # fmt: skip
    """Setting `stop` ends the game as Esc does.

    `ask` gets the person's word for a game that is new, unless it was pointed out. `on_probation`: it must
    prove to be a game even so.
    """
    if record:
        check_folder(record)
    is_opened = source.url is not None  # the person may have to log in first, and a portal has other grids
    options = replace(
        options, trusted=source.is_pointed_out and not on_probation, patient=options.patient or is_opened,
        ocr=ocr.is_installed(),
    )  # fmt: skip

    def tell(event: GameEvent) -> None:
        write_history(event)
        listener(event)

    def notify(message: Text) -> None:
        tell(Noticed(message))

    with ExitStack() as opened:
        write_history = opened.enter_context(in_history(lambda message: listener(Noticed(message))))
        try:
            device = opened.enter_context(open_device(source, options, notify, stop, controls))
            skins = SkinIndex.stored(notify)
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            tell(Finished(result))
            return result
        needs_word = not (source.is_pointed_out or is_opened or options.dry_run)
        listeners = (
            _looking_after(device, skins, opened),
            FirstClick(device, ask if needs_word else None),
            saving_what_is_learnt(tell),
        )

        def listen(event: GameEvent) -> None:
            for each in listeners:
                each(event)

        return play_recorded(relayed(device, controls), options, listen, folder=record, skins=skins)


def _looking_after(device: Device, skins: SkinIndex, claims: ExitStack) -> Listener:
    """A listener for what only some devices need to hear."""
    covered = CoveredWindows(game_test(skins=skins))

    def listen(event: GameEvent) -> None:
        match event, device:
            case NothingInSight(), DesktopDevice(shows_all=True) as desktop if window := covered.find():
                desktop.uncover(window)
            case GameFound(), DesktopDevice(window=Window() as window):
                claims.enter_context(claimed(window_name(window.id)))
            case PairGone(), BackgroundDevice() as background:
                background.note_success()

    return listen
