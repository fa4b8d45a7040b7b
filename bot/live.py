"""Playing on the real desktop."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Event

from bot.devices.desktop.desktop import Desktop
from bot.devices.desktop.device import DesktopDevice
from bot.errors import NoBoard
from bot.pixels import Box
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
) -> Result:  # fmt: skip
    """Setting `stop` ends the game as Esc does."""
    if record:
        check_folder(record)
    options = replace(options, trusted=window is not None or region is not None, ocr=ocr.is_installed())
    with Desktop(lambda message: listener(Noticed(message)), stop) as desktop:
        desktop.machine.user.keeps_screen_awake = True
        try:
            view, skins = _view(desktop, window, region, options.skin), SkinIndex.stored()
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            listener(Finished(result))
            return result
        return play_recorded(view, options, saving_buttons(listener), folder=record, skins=skins)


def _view(desktop: Desktop, window: str | None, region: Box | None, skin: Skin | None) -> DesktopDevice:
    if skin and skin.window and window is None and region is None:
        with suppress(NoBoard):  # a title changes more often than a game's art
            return desktop.view(skin.window)
    return desktop.view(window, region)
