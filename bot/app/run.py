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
from bot.devices.desktop.device import HELD_BACK
from bot.devices.protocol import Frame
from bot.errors import BotError
from bot.hint import hint_live
from bot.language import Text
from bot.live import play_live
from bot.pixels import Box, Picture, Point
from bot.player import events
from bot.player.hints import Hinted
from bot.player.result import Result
from bot.vision.marks import Marks

STEP_ASIDE = 0.3  # seconds for our window to fade, and for what it covered to be drawn again
IDLE = 2.0  # with a notice and no pair for so long, play is waiting


@dataclass(frozen=True)
class Status:
    level: int = 0
    pairs_left: int | None = None  # None between levels
    dealt: int = 0  # pairs
    board: Box | None = None  # in the game's area
    note: str = ""
    needs_person: bool = False
    progress_at: float = 0.0

    def after(self, event: events.Event | Hinted) -> Status:
        moving = replace(self, note="", needs_person=False, progress_at=time.monotonic())
        match event:
            case events.LevelFound(level, _, reading):
                pairs = reading.board.tile_count // 2
                return replace(moving, level=level, pairs_left=pairs, dealt=pairs, board=reading.grid.box)
            case events.BoardChanged(reading) | Hinted(reading):
                status = self if isinstance(event, Hinted) and event.move is None else moving
                return replace(status, pairs_left=reading.board.tile_count // 2, board=reading.grid.box)
            case events.PairGone(_, board):
                return replace(moving, pairs_left=board.tile_count // 2)
            case events.LevelCleared(level):
                return replace(moving, pairs_left=None, note=Text("Level {level} is cleared.", level=level))
            case events.Noticed(message) if message != HELD_BACK:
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
        self.on_phone = choices.source == "phone"
        self.controls = Controls(watch=self._keep_frame if self.on_phone else None)
        self.stop = threading.Event()
        self.taps: SimpleQueue[Point] = SimpleQueue()
        self.phone_screen: Picture | None = None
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
        level, left = self.status.level, self.status.pairs_left
        return "" if left is None else Text("Level {level}, pairs left: {left}", level=level, left=left)

    def _run(self) -> None:
        try:
            result = self._play()
            self._ended(replace(self._ending, result=result, reason=result.reason))
        except BotError as error:
            self._ended(replace(self._ending, reason=error.message))
        except Exception:
            reason = Text("llk-bot has met a fault of its own. Please save a bug report and pass it on.")
            self._ended(replace(self._ending, reason=reason, details=traceback.format_exc()))

    def _play(self) -> Result:
        choices, seen = self.choices, self._preview.window
        # Start is the person's word for the window in the preview, and for no other.
        window = {"window": seen or choices.title, "auto": seen}.get(choices.source)
        region = choices.region if choices.source == "region" else None
        serial = choices.serial if self.on_phone else None
        self.stop.wait(0 if self.on_phone else STEP_ASIDE)
        options = replace(choices.options, patient=True)
        if choices.mode == "hint":
            return hint_live(
                window, region, options, self._listen, self._draw, self.stop, self.controls,
                serial=serial, taps=self.taps,
            )  # fmt: skip
        return play_live(
            window, region, options, self._listen, None, self.stop,
            serial=serial, taps=self.taps, controls=self.controls, on_probation=choices.source == "auto",
        )  # fmt: skip

    def _listen(self, event: events.Event | Hinted) -> None:
        self.status = self.status.after(event)
        match event:
            case events.GameFound(title, skin):
                self._ending = replace(self._ending, title=title, skin=skin.name if skin else None)
            case events.LevelFound(_, picture):
                self._ending = replace(self._ending, picture=picture)
            case events.Finished(result):
                self._ending = replace(self._ending, result=result)
            case events.Noticed(Text(values={"path": Path() as folder})) if self._ending.result:
                # The one notice that follows the end says where the last frames were saved.
                self._ending = replace(self._ending, recording=folder)

    def _keep_frame(self, frame: Frame) -> None:
        shape, last = (frame.area.height, frame.area.width, 3), self.phone_screen
        screen = last.copy() if last is not None and last.shape == shape else np.zeros(shape, np.uint8)
        frame.box.cut(screen)[:] = frame.picture
        self.phone_screen = screen
