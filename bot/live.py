"""Playing on the real desktop: find the game among all that is on the screen, then hand it to the loop."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from bot.devices.desktop.desktop import Desktop
from bot.devices.desktop.device import DesktopDevice
from bot.errors import NoBoard
from bot.pixels import Box, Picture, whole
from bot.player.events import Finished, GameFound, Listener, Noticed
from bot.player.eyes import Eyes
from bot.player.hand import Hand
from bot.player.options import Options
from bot.player.result import ENDINGS, Result, explain_ending
from bot.player.seeking import Sighting, patience_for_board, read, seek
from bot.replay.recorder import check_folder, play_recorded
from bot.skins.index import SkinIndex
from bot.skins.reader import placed, read_with_skin
from bot.skins.skin import Skin
from bot.vision.reading import Reading


def play_live(
    window: str | None, region: Box | None, options: Options, listener: Listener, record: Path | None = None
) -> Result:
    if record:
        check_folder(record)
    with Desktop(lambda message: listener(Noticed(message))) as desktop:
        try:
            game, skin, first = _find_game(_view(desktop, window, region, options.skin), options, listener)
        except ENDINGS as ending:
            result = Result(*explain_ending(ending))
            listener(Finished(result))
            return result
        listener(GameFound(game.title, skin))
        options, reader = replace(options, skin=skin), partial(_read_unless_seen, first)
        return play_recorded(game, options, listener, folder=record, title=game.title, reader=reader)


def _view(desktop: Desktop, window: str | None, region: Box | None, skin: Skin | None) -> DesktopDevice:
    if skin and skin.window and window is None and region is None:
        with suppress(NoBoard):  # a title changes more often than a game's art
            return desktop.view(skin.window)
    return desktop.view(window, region)


def _find_game(
    view: DesktopDevice, options: Options, listener: Listener
) -> tuple[DesktopDevice, Skin | None, Sighting | None]:
    """The game alone, its skin, and the board that gave it away."""
    skin = options.skin

    def read_screen(picture: Picture) -> Reading:
        nonlocal skin
        if options.skin:
            return read_with_skin(picture, options.skin)
        reading, skin = SkinIndex.stored().recognise(picture, view.title)
        return reading

    eyes = Eyes(view, None)
    hand = Hand(eyes, None if options.dry_run else options.skin)
    sighting = seek(eyes, hand, read_screen, patience_for_board(options, 0), listener)
    game = view.around(sighting.reading.grid.box)
    first = _as_seen_in(game, view, sighting)
    if skin is None and (skin := SkinIndex.stored().by_title(game.title)) and first:
        first = replace(first, reading=placed(first.picture, first.reading, skin))
    return game, skin, first


def _as_seen_in(game: DesktopDevice, view: DesktopDevice, sighting: Sighting) -> Sighting | None:
    """None if the game reaches beyond what was seen."""
    area = game.screen_box.moved(-view.screen_box.left, -view.screen_box.top)
    if area.within(whole(sighting.picture)) != area:
        return None
    grid = sighting.reading.grid.moved(-area.left, -area.top)
    return Sighting(area.cut(sighting.picture), replace(sighting.reading, grid=grid))


def _read_unless_seen(first: Sighting | None, picture: Picture, skin: Skin | None) -> Reading:
    """A second reading of the same board would only delay the first click."""
    return first.reading if first and first.holds_in(picture) else read(picture, skin)
