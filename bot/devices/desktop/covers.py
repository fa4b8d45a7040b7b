"""Which windows are the game's own, and which parts of its area belong to others."""

from __future__ import annotations

import time

from bot.devices.desktop.system import System, Window
from bot.devices.desktop.zoom import BROWSER
from bot.pixels import Box

LARGEST_DIALOG = 0.7  # of the game's window
LINGER = 0.25  # seconds for which a window that has gone may still show, as it fades or the game redraws


def is_the_games(system: System, window: Window, game: Window) -> bool:
    """The game's window, or a dialog of it. Old programs open theirs without naming an owner."""
    if window.id == game.id or system.is_dialog_of(window, game):
        return True
    # A browser's other windows are other pages, however small.
    if not system.is_same_program(window, game) or BROWSER.search(system.program(game)):
        return False
    small, large = system.place(window), system.place(game)
    return bool(
        small
        and large
        and small.box.width * small.box.height < LARGEST_DIALOG * large.box.width * large.box.height
    )


class Covers:
    def __init__(self, system: System) -> None:
        self._system = system
        self._above: object = None  # the windows over the game, as last listed
        self._boxes: list[Box] = []
        self._gone: dict[Box, float] = {}

    def over(self, game: Window, area: Box) -> list[Box]:
        """Call after a picture is taken: the places on the screen where it may show another program."""
        above, now = self._system.windows_over(game), time.monotonic()
        if (game.id, area, above) != self._above:
            self._gone |= dict.fromkeys(self._boxes, now)
            self._above = game.id, area, above
            self._boxes = [box for window, box in above if self._hides(window, box.within(area), game)]
        self._gone = {box: since for box, since in self._gone.items() if now < since + LINGER}
        return [*self._boxes, *self._gone]

    def _hides(self, window: Window, part: Box, game: Window) -> bool:
        """One that lets clicks through is an overlay, such as a hint's marks. The game shows through."""
        if not (part.width and part.height) or is_the_games(self._system, window, game):
            return False
        return not self._system.is_on_top(game, part.center)
