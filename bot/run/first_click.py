"""The person's word before the first click in a game that has not been played before."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from bot.devices.desktop.device import DesktopDevice
from bot.devices.protocol import Device, Stopped
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box
from bot.player.events import Event, GameFound, LevelCleared, LevelFound
from bot.skins.played import note_played, was_played
from bot.vision.reading import Detection

# Is given the game's name, its board's place on the screen, and a function to call while it waits.
Ask: TypeAlias = Callable[[str, Box | None, Callable[[], None]], bool]


class FirstClick:
    """A listener. It asks when the first board is found, and remembers each game in which a level is won."""

    def __init__(self, device: Device, ask: Ask | None) -> None:
        self._device, self._ask = device, ask
        self._title: str | None = None
        self._deal: Detection | None = None

    def __call__(self, event: Event) -> None:
        match event:
            case GameFound(title):
                self._title = title
            case LevelFound(_, picture, reading):
                is_first, self._deal = self._deal is None, Detection(picture, reading)
                if is_first and self._ask and not was_played(self._title, self._deal):
                    self._get_word(self._ask, reading.grid.box)
            case LevelCleared() if self._deal:
                note_played(self._title, self._deal)

    def _get_word(self, ask: Ask, board: Box) -> None:
        if isinstance(device := self._device, DesktopDevice):
            with device.at_the_terminal() as check_for_stop:
                agreed = ask(self._title or Text("the screen"), board.moved(*device.origin), check_for_stop)
            if agreed:
                device.bring_to_front()
        else:
            agreed = ask(self._title or Text("the game"), None, lambda: None)
        if not agreed:
            raise Stopped(
                Problem(
                    "stopped",
                    Text("Nothing was clicked."),
                    Text("To play another window, name it with --window."),
                    in_app=Text("Use Pick a window."),
                )
            )
