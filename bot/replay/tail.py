"""The last stretch of a game, held in memory in case the game fails."""

from __future__ import annotations

import contextlib
import re
import shutil
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bot.files import user_home
from bot.pixels import Picture, whole
from bot.player.options import Options
from bot.replay.canvas import Canvas, Cutting
from bot.replay.format import ALL_NAMES
from bot.replay.format.writer import Writer
from bot.replay.steps import Call, Cleared, Grab, Standing, Step

TAIL_BYTES = 48 * 2**20  # most games of one level fit whole, and can then be replayed exactly
CALL_BYTES, REMARK_BYTES = 1000, 4000  # generous, so that idle polling cannot fill the tail with trifles
KEPT_WINS = 1  # the level before may explain a failure, but earlier ones would only fill memory
KEPT_FAILURES = 5
_OUR_NAME = re.compile(r"\d{8}-\d{6}(-\d+)?")


class Tail:
    def __init__(self) -> None:
        self._steps: deque[Step] = deque()
        self._bytes = self._wins = 0
        # What the steps that were let go had come to.
        self._canvas = Canvas()
        self._standing: Standing | None = None
        self._last_grab: Grab | None = None

    def add(self, step: Step) -> None:
        self._steps.append(step)
        self._bytes += _weight(step)
        self._wins += isinstance(step, Cleared)
        while self._bytes > TAIL_BYTES or self._wins > KEPT_WINS:
            self._let_go(self._steps.popleft())

    def save(self, options: Options, title: str | None, last_view: Picture) -> Path:
        """Write it among the user's failed games, and say where. Raises OSError or BadInput."""
        folder = _new_folder(user_home() / "failures")
        _drop_older(folder)
        with contextlib.closing(Writer(folder, options, title)) as writer:
            writer.save_last_view(last_view)
            for step in self.all_steps():
                writer.add(step)
        return folder

    def _let_go(self, step: Step) -> None:
        self._bytes -= _weight(step)
        self._wins -= isinstance(step, Cleared)
        self._standing = (self._standing or Standing()).after(step)
        if isinstance(step, Grab):
            self._canvas.paint(step)
            self._last_grab = replace(step, patches=())

    def all_steps(self) -> Iterator[Step]:
        if self._standing:
            yield self._standing
        if self._last_grab:
            picture = self._canvas.picture
            yield replace(
                self._last_grab, patches=(Cutting(whole(picture), picture),) if picture.size else ()
            )
        yield from self._steps


def _weight(step: Step) -> int:
    pixels = sum(patch.change.size for patch in step.patches) if isinstance(step, Grab) else 0
    return pixels + (CALL_BYTES if isinstance(step, Call) else REMARK_BYTES)


def _new_folder(parent: Path) -> Path:
    parent.mkdir(parents=True, exist_ok=True)
    stamp, number = time.strftime("%Y%m%d-%H%M%S"), 1
    while True:
        folder = parent / (stamp if number == 1 else f"{stamp}-{number}")
        with contextlib.suppress(FileExistsError):
            folder.mkdir()
            return folder
        number += 1


def _drop_older(newest: Path) -> None:
    """A folder that the user has renamed, or put anything into, is theirs to keep."""
    with contextlib.suppress(OSError):
        ours = [
            folder
            for folder in newest.parent.iterdir()
            if folder != newest
            and _OUR_NAME.fullmatch(folder.name)
            and folder.is_dir()
            and all(file.name in ALL_NAMES for file in folder.iterdir())
        ]
        ours.sort(key=lambda folder: (folder.stat().st_mtime_ns, folder.name), reverse=True)
        for folder in ours[KEPT_FAILURES - 1 :]:
            shutil.rmtree(folder, ignore_errors=True)
