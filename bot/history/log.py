"""A run's log: what the app shows beside the picture, and the history keeps."""

from __future__ import annotations

import time

from bot.history.store import Line
from bot.language import Text
from bot.language.numbers import duration
from bot.language.problem import code_of, for_app
from bot.player import events
from bot.player.result import Outcome


class Log:
    def __init__(self) -> None:
        self._level_began, self._last = 0.0, ""

    def line_for(self, event: object) -> Line | None:
        """None for what is not worth a line, such as a pair or a notice that was just given."""
        now, message = time.time(), ""
        match event:
            case events.LevelFound(_, _, reading):
                self._level_began, board = now, reading.board
                kind, message = "note", Text(
                    "A board of {cols} x {rows}, with {pairs} pairs.",
                    cols=board.cols, rows=board.rows, pairs=board.tile_count // 2,
                )  # fmt: skip
            case events.LevelCleared(level):
                took = duration(now - self._level_began)
                kind, message = "won", Text("Win {number}, in {time}.", number=level, time=took)
            case events.Pressed(message):
                kind = "press"
            case events.ButtonWanted(message) | events.LevelLost(message):
                kind = "trouble"
            case events.Noticed(message) if code_of(message) not in ("held-back", "frames-saved"):
                kind = "note"
            case events.Finished(result) if result.outcome is not Outcome.CLEARED:
                kind, message = "note" if result.outcome is Outcome.STOPPED else "trouble", result.reason
            case _:
                return None
        is_repeat, self._last = message == self._last and kind != "press", message
        return None if is_repeat else Line(now, kind, for_app(message))
