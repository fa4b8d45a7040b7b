"""One run of the bot in a thread of its own, and how it stands by the events that it reports."""

from __future__ import annotations

import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue

import numpy as np

from bot.app.choices import Choices
from bot.app.preview import Preview
from bot.devices.controls import Controls
from bot.devices.protocol import Frame
from bot.errors import BotError
from bot.history.log import Log
from bot.history.store import Line
from bot.language import Text
from bot.language.problem import code_of
from bot.pixels import Box, Picture
from bot.player import events
from bot.player.hints import Hinted
from bot.player.reasons import FAULT
from bot.player.result import Result
from bot.run.hint import hint_live
from bot.run.live import play_live
from bot.vision.marks import Marks

STEP_ASIDE = 0.3  # seconds for our window to fade, and for what it covered to be drawn again
IDLE = 2.0  # with a notice and no pair for so long, play is waiting


@dataclass(frozen=True)
class Status:
    won: int = 0
    pairs_left: int | None = None  # None between levels
    dealt: int = 0  # pairs
    board: Box | None = None  # in the game's area
    note: str = ""
    needs_person: bool = False
    progress_at: float = 0.0

    def after(self, event: events.Event | Hinted) -> Status:
        moving = replace(self, note="", needs_person=False, progress_at=time.monotonic())
        match event:
            case events.LevelFound(_, _, reading):
                pairs = reading.board.tile_count // 2
                return replace(moving, pairs_left=pairs, dealt=pairs, board=reading.grid.box)
            case events.BoardChanged(reading) | Hinted(reading):
                status = self if isinstance(event, Hinted) and event.move is None else moving
                return replace(status, pairs_left=reading.board.tile_count // 2, board=reading.grid.box)
            case events.PairGone(_, board):
                return replace(moving, pairs_left=board.tile_count // 2)
            case events.LevelCleared(level):
                return replace(moving, won=level, pairs_left=None, note=Text("The level is cleared."))
            case events.WinTakenBack():
                return replace(self, won=self.won - 1)
            case events.Noticed(message) if code_of(message) != "held-back":
                return replace(self, note=message, needs_person=isinstance(event, events.ButtonWanted))
        return self


@dataclass(frozen=True, eq=False)
class Ending:
    """A result, or else the error that kept the run from one."""

    result: Result | None
    reason: str
    picture: Picture | None = None  # of the last deal
    title: str | None = None
    skin: str | None = None
    recording: Path | None = None
    details: str = ""  # a traceback, if the fault is ours


class Run:
    """Its fields are replaced whole, so Tk's thread may read them. Both callbacks come from the run's."""

    def __init__(
        self, choices: Choices, preview: Preview,
        draw: Callable[[Marks | None], None], ended: Callable[[Ending], object],
    ) -> None:  # fmt: skip
        self.choices, self.status = choices, Status()
        self._source = choices.game(preview.window)
        self.is_apart = not self._source.takes_mouse  # then the app stays open, and shows the game
        self.controls = Controls(watch=self._keep_frame if self.is_apart else None)
        self.stop, self._log = threading.Event(), Log()
        self.lines: SimpleQueue[Line] = SimpleQueue()  # of the log, until they are shown
        self.live_picture: Picture | None = None
        self._preview, self._draw, self._ended = preview, draw, ended
        self._ending = Ending(None, "", preview.picture, preview.name, preview.skin)

    def start(self) -> None:
        threading.Thread(target=self._run, name="llk-play").start()

    def toggle_pause(self) -> None:
        pause = self.controls.pause
        (pause.clear if pause.is_set() else pause.set)()

    @property
    def board(self) -> Box | None:
        """Where it is on the screen, as far as that is known."""
        area, board = self.controls.game_area, self.status.board
        return board.moved(area.left, area.top) if area and board else self._preview.board

    @property
    def game_area(self) -> Box | None:
        return self.controls.game_area if self.status.board else self._preview.box

    @property
    def state(self) -> tuple[Text, str]:
        """In a word or two, and the name of its colour."""
        status = self.status
        if self.stop.is_set():
            return Text("Stopping"), "secondary"
        if self.controls.pause.is_set():
            return Text("Paused"), "warning"
        if status.needs_person:
            return Text("Needs you"), "danger"
        if status.pairs_left is None:
            return Text("Looking"), "primary"
        if status.note and time.monotonic() > status.progress_at + IDLE:
            return Text("Waiting"), "warning"
        return Text("Playing") if self.choices.mode == "play" else Text("Hinting"), "success"

    @property
    def counts(self) -> str:
        """The game's own number for a level is not known, so only this run's progress is given."""
        won, left, wanted = self.status.won, self.status.pairs_left, self.choices.levels
        if left is None:
            return ""
        if self.choices.mode == "hint":
            return Text("Pairs left: {left}", left=left)
        progress = f"{won + 1} / {wanted}" if wanted else Text("Won {won}", won=won)
        return Text("{progress}, pairs left: {left}", progress=progress, left=left)

    def _run(self) -> None:
        try:
            result = self._play()
            self._ended(replace(self._ending, result=result, reason=result.reason))
        except BotError as error:
            self._ended(replace(self._ending, reason=error.message))
        except Exception:
            self._ended(replace(self._ending, reason=FAULT, details=traceback.format_exc()))

    def _play(self) -> Result:
        choices, source = self.choices, self._source
        self.stop.wait(0 if self.is_apart else STEP_ASIDE)
        options = replace(choices.options, patient=True)
        if choices.mode == "hint":
            return hint_live(source, options, self._listen, self._draw, self.stop, self.controls)
        return play_live(
            source, options, self._listen, None, self.stop,
            controls=self.controls, on_probation=choices.source == "auto",
        )  # fmt: skip

    def _listen(self, event: events.Event | Hinted) -> None:
        self.status = self.status.after(event)
        if line := self._log.line_for(event):
            self.lines.put(line)
        match event:
            case events.GameFound(title, skin):
                self._ending = replace(self._ending, title=title, skin=skin.name if skin else None)
            case events.LevelFound(_, picture):
                self._ending = replace(self._ending, picture=picture)
            case events.Finished(result):
                self._ending = replace(self._ending, result=result)
            case events.FramesSaved(_, folder):
                self._ending = replace(self._ending, recording=folder)

    def _keep_frame(self, frame: Frame) -> None:
        shape, last = (frame.area.height, frame.area.width, 3), self.live_picture
        screen = last.copy() if last is not None and last.shape == shape else np.zeros(shape, np.uint8)
        frame.box.cut(screen)[:] = frame.picture
        self.live_picture = screen
