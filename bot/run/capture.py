"""One picture of a game, to calibrate from."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from bot.devices.android.device import AndroidDevice
from bot.devices.desktop.desktop import Desktop
from bot.errors import NoBoard
from bot.language import Text
from bot.pixels import Picture
from bot.player.deal import read
from bot.player.options import Options
from bot.player.search import DEALING, FEWEST_DEALT, NEXT_LEVEL_WAIT
from bot.run.source import Source, open_device
from bot.skins.skin import Skin


def capture(source: Source, skin: Skin, notify: Callable[[Text], object]) -> tuple[str, Picture]:
    """With the game's name. A page that has just been opened is given a minute to show a board."""
    if source.is_phone:
        phone = AndroidDevice(source.serial, source.region)
        return phone.phone.name, phone.screenshot()
    if source.takes_mouse:
        with Desktop() as desktop:
            view = desktop.view(source.window if source.is_pointed_out else skin.window, source.region)
            return view.title or Text("the screen"), view.grab().picture
    with open_device(source, Options(), notify) as device:
        if source.url is not None:
            notify(Text("Waiting for a board. Start a game, or close the dialog that covers it."))
            deadline = device.wait(0) + NEXT_LEVEL_WAIT
            while not _has_board(device.grab().picture) and device.wait(DEALING) < deadline:
                pass
            device.wait(DEALING)
        return device.focus(None).title or Text("the screen"), device.grab().picture


def _has_board(picture: Picture) -> bool:
    with suppress(NoBoard):
        return read(picture, None).board.tile_count >= FEWEST_DEALT
    return False
