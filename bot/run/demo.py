"""The bot against the practice game, in a window or off screen. The game has the last word on who won."""

from __future__ import annotations

from dataclasses import replace

import cv2
import numpy as np

from bot.language import Text
from bot.matcher.rules import Rules
from bot.pixels import Picture, Point
from bot.player.events import Event, LevelFound, Listener, MoveChosen
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome, Result
from bot.practice.behaviour import Behaviour, Matches
from bot.practice.child import open_window
from bot.practice.device import PracticeDevice
from bot.practice.mouse import Verdict
from bot.practice.settings import Settings
from bot.run.live import play_live
from bot.run.source import Source
from bot.vision.grid import Grid
from bot.vision.overlay import draw_moves, draw_reading

# Tiles fall and clicks are dropped while a link shows, so there is something to learn.
GAME = Settings(rules=Rules("down"), behaviour=Behaviour(matches=Matches(line=0.2, linger=0.2, lock=0.2)))
OPTIONS = Options(timeout=180)
PICTURED_MOVES = (8, 18, 28, 38)
PANEL_SCALE = 0.7


def play_in_window(seed: int, listener: Listener, at: Point | None = None) -> Result:
    with open_window(replace(GAME, seed=seed), at) as window:
        return _judged(play_live(Source(region=window.region), OPTIONS, listener), window.verdict())


def play_off_screen(seed: int, listener: Listener) -> tuple[Result, Picture]:
    """The result, and a picture of the play: the first reading, some moves and the end."""
    device = PracticeDevice(replace(GAME, seed=seed))
    panels: list[Picture] = []
    grids: list[Grid] = []
    moves = 0

    def listen(event: Event) -> None:
        nonlocal moves
        listener(event)
        if isinstance(event, LevelFound):
            grids.append(event.reading.grid)
            panels.append(draw_reading(event.picture, event.reading))
        elif isinstance(event, MoveChosen) and (moves := moves + 1) in PICTURED_MOVES:
            panels.append(draw_moves(device.grab().picture, grids[-1], [event.move]))

    result = play(device, OPTIONS, listen)
    return _judged(result, device.verdict), _sheet([*panels, device.grab().picture])


def _judged(result: Result, verdict: Verdict | None) -> Result:
    if result.outcome is Outcome.CLEARED and not (verdict and verdict.won):
        reason = Text(
            "The bot saw a clear board, but the game does not agree. Please report this deal's seed."
        )
        return replace(result, outcome=Outcome.STUCK, reason=reason, levels=0)
    return result


def _sheet(panels: list[Picture], across: int = 3) -> Picture:
    small = [
        cv2.resize(p, None, fx=PANEL_SCALE, fy=PANEL_SCALE, interpolation=cv2.INTER_AREA) for p in panels
    ]
    small += [np.zeros_like(small[0])] * (-len(small) % across)
    return np.vstack([np.hstack(small[i : i + across]) for i in range(0, len(small), across)])
