"""Playing on the real desktop: find the game among all that is on the screen, then hand it to the loop."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from bot.desktop.desktop import Desktop
from bot.desktop.device import DesktopDevice
from bot.errors import NoBoard
from bot.pixels import Box, Picture
from bot.player.events import Finished, GameFound, Listener, Noticed
from bot.player.eyes import Eyes
from bot.player.hand import Hand
from bot.player.options import Options
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.seeking import patience_for_board, seek
from bot.replay.recorder import check_folder, play_recorded
from bot.skins.reader import read_with_skin, recognise
from bot.skins.recognition import Shelf
from bot.skins.skin import Skin
from bot.vision.reading import Reading


def play_live(
    window: str | None, region: Box | None, options: Options, listener: Listener, record: Path | None = None
) -> Result:
    if record:
        check_folder(record)
    with Desktop(lambda message: listener(Noticed(message))) as desktop:
        try:
            game, skin = _find_game(_view(desktop, window, region, options.skin), options, listener)
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            listener(Finished(result))
            return result
        listener(GameFound(game.title, skin))
        return play_recorded(game, replace(options, skin=skin), listener, folder=record, title=game.title)


def _view(desktop: Desktop, window: str | None, region: Box | None, skin: Skin | None) -> DesktopDevice:
    if skin and skin.window and window is None and region is None:
        with suppress(NoBoard):  # a title changes more often than a game's art
            return desktop.view(skin.window)
    return desktop.view(window, region)


def _find_game(
    view: DesktopDevice, options: Options, listener: Listener
) -> tuple[DesktopDevice, Skin | None]:
    skin = options.skin

    def read(picture: Picture) -> Reading:
        nonlocal skin
        if options.skin:
            return read_with_skin(picture, options.skin)
        reading, skin = recognise(picture, view.title)
        return reading

    eyes = Eyes(view, None)
    hand = Hand(eyes, None if options.dry_run else options.skin)
    sighting = seek(eyes, hand, read, patience_for_board(options, 0), listener)
    game = view.around(sighting.reading.grid.box)
    return game, skin or Shelf().by_title(game.title)
