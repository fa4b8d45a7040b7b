"""Writing a recording. Files only ever grow, so whatever stops the writing leaves one that opens."""

from __future__ import annotations

import json
import os
import platform
import zlib
from contextlib import ExitStack, suppress
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

import numpy as np

from bot import __version__
from bot.errors import BadInput
from bot.files import cannot_write
from bot.language import Text
from bot.pixels import Picture
from bot.player.options import Options
from bot.replay import format
from bot.replay.format.lines import step_json
from bot.replay.format.values import Json
from bot.replay.steps import Grab, Step, Wait
from bot.skins.store import save_skin
from bot.vision.image_io import save_picture


def check_folder(folder: Path) -> None:
    """Raise BadInput unless a recording can be written there and would replace nothing."""
    try:
        if taken := next((name for name in format.ALL_NAMES if _exists(folder / name)), None):
            raise BadInput(
                Text("{path} is there already. Record into a new folder, or delete it.", path=folder / taken)
            )
        missing = list(takewhile(lambda path: not _exists(path), (folder, *folder.absolute().parents)))
        with ExitStack() as undo:
            for path in reversed(missing):  # Windows objects to a name only when it is made
                with suppress(FileExistsError):  # a path with ".." comes by a folder twice
                    path.mkdir()
                    undo.callback(path.rmdir)
            # Not a TemporaryFile: on Windows that tries name after name in a folder that refuses them all.
            probe = folder / f".llk-{os.urandom(6).hex()}.part"
            undo.callback(probe.unlink, missing_ok=True)
            probe.write_bytes(b"\n")
    except OSError as error:
        raise cannot_write(folder, error) from error


def _exists(path: Path) -> bool:
    """Unlike Path.exists, it counts a broken link, and raises if it cannot tell."""
    try:
        path.lstat()
    except FileNotFoundError:
        return False
    return True


class Writer:
    """Any method may raise OSError, or BadInput with the reason."""

    def __init__(self, folder: Path, options: Options, title: str | None) -> None:
        self._folder = folder
        self._steps_bytes = self._patches_bytes = 0
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / format.HEADER_FILE).open("xb") as file:
            file.write(json.dumps(_header(options, title), indent=2).encode() + b"\n")
        if options.skin:
            save_skin(options.skin, folder / format.SKIN_FOLDER)
        with ExitStack() as files:
            self._patches: BinaryIO = files.enter_context((folder / format.PATCHES_FILE).open("xb"))
            self._steps: BinaryIO = files.enter_context((folder / format.STEPS_FILE).open("xb"))
            self._files = files.pop_all()

    def add(self, step: Step) -> None:
        line = (
            json.dumps(step_json(step, self._store), separators=(",", ":"), default=_plain).encode() + b"\n"
        )
        self._steps_bytes = _within(format.MAX_STEPS_BYTES, self._steps_bytes + len(line))
        self._steps.write(line)
        idle = isinstance(step, Wait) or (isinstance(step, Grab) and not step.patches)
        if not idle:
            self._steps.flush()

    def save_last_view(self, picture: Picture) -> None:
        if picture.size:
            save_picture(self._folder / format.LAST_VIEW_FILE, picture)

    def close(self) -> None:
        self._files.close()

    def _store(self, change: Picture) -> tuple[int, int]:
        data, offset = zlib.compress(change.tobytes(), zlib.Z_BEST_SPEED), self._patches_bytes
        self._patches_bytes = _within(format.MAX_PATCHES_BYTES, offset + len(data))
        self._patches.write(data)
        self._patches.flush()
        return offset, len(data)


def _header(options: Options, title: str | None) -> Json:
    return {
        "format": "llk-bot recording",
        "version": format.VERSION,
        "bot_version": __version__,
        "system": platform.platform(terse=True),
        "title": title,
        "skin": options.skin.name if options.skin else None,
        "shift": options.shift,
        "border": options.border,
        "levels": options.levels,
        "pace": options.pace,
        "timeout": options.timeout,
        "dry_run": options.dry_run,
        "trusted": options.trusted,
        "buttons": options.buttons,
        "ocr": options.ocr,
    }


def _plain(number: np.generic) -> object:
    return number.item()


def _within(limit: int, size: int) -> int:
    if size > limit:
        raise BadInput(Text("It has reached the limit of {size} MB.", size=limit // 2**20))
    return size
