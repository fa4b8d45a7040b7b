"""Finding a game that lies under other windows, in the windows' own pixels."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from bot.devices.desktop.snapshots import Snapshots
from bot.devices.desktop.system import Window
from bot.pixels import Picture

FRONT_WINDOWS = 4


class CoveredWindows:
    def __init__(self, is_game: Callable[[Picture], bool]) -> None:
        self._is_game = is_game
        self._searched: dict[int, Picture] = {}
        self._found: set[int] = set()  # each is offered once, or one that is no game would keep coming up

    def find(self) -> Window | None:
        with Snapshots() as screen:
            shown = [(window, box) for window, box in screen.windows().items() if box][:FRONT_WINDOWS]
            self._searched = {w.id: self._searched[w.id] for w, _ in shown if w.id in self._searched}
            for window, box in shown:
                parts = (over.within(box) for _, over in screen.system.windows_over(window))
                if window.id in self._found or not any(part.width and part.height for part in parts):
                    continue
                picture = screen.picture(window, box)
                if picture is None or np.array_equal(picture, self._searched.get(window.id, ())):
                    continue
                self._searched[window.id] = picture
                if self._is_game(picture):
                    self._found.add(window.id)
                    return window
        return None
