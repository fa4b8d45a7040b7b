"""Opening a recording. One that was cut short opens as far as it goes; other damage is an error."""

from __future__ import annotations

import json
import os
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from bot.errors import BadInput
from bot.files import cause_of, read_bytes
from bot.language import Text
from bot.pixels import Box, Picture
from bot.player.events import Finished, PairGone
from bot.player.options import Options
from bot.player.result import Result
from bot.replay import format
from bot.replay.format import values
from bot.replay.format.lines import parse_step
from bot.replay.format.values import Json
from bot.replay.steps import Grab, Standing, Step
from bot.skins.skin import check_name
from bot.skins.store import StoredSkin

FIRST_RELEASE = "0.1.0"  # the only one that did not write its version
MAX_HEADER_BYTES = 64 * 1024
ZLIB_SLACK = 64  # its header and checksum
MAX_LINE_BYTES = 2**20  # the largest board, or a plan for it, takes less than half


@dataclass(frozen=True)
class Recording:
    folder: Path
    title: str | None
    options: Options
    steps: tuple[Step, ...]
    bot_version: str
    system: str | None

    @property
    def result(self) -> Result | None:
        """None if the recording was cut short."""
        return self.steps[-1].result if isinstance(self.steps[-1], Finished) else None

    @property
    def is_tail(self) -> bool:
        """Whether the game's beginning is missing."""
        return isinstance(self.steps[0], Standing)

    @property
    def pairs(self) -> int:
        return sum(isinstance(step, PairGone) for step in self.steps)


@dataclass(frozen=True, slots=True)
class StoredPatch:
    """A patch that is read from disk when it is needed."""

    box: Box
    path: Path
    offset: int
    size: int

    @property
    def change(self) -> Picture:
        length, unpacker = 3 * self.box.width * self.box.height, zlib.decompressobj()
        try:
            with self.path.open("rb") as file:
                file.seek(self.offset)
                data = unpacker.decompress(file.read(min(self.size, 2 * length + ZLIB_SLACK)), length + 1)
            if not unpacker.eof:
                raise ValueError(self)
            return np.frombuffer(data, np.uint8).reshape(self.box.height, self.box.width, 3)
        except (OSError, ValueError, zlib.error) as error:
            raise BadInput(
                Text(
                    "{path} is damaged at byte {at}. Copy the recording again.",
                    path=self.path,
                    at=self.offset,
                )
            ) from error


def recording_at(path: Path) -> Path | None:
    """The recording's folder, if the path names a recording or one of its own files."""
    own_files = (format.HEADER_FILE, format.STEPS_FILE, format.PATCHES_FILE)
    if path.name in own_files and os.path.isfile(path):  # noqa: PTH113 - Path.is_file may raise
        return path.parent
    return path if any(os.path.lexists(path / name) for name in own_files) else None


def open_recording(folder: Path) -> Recording:
    title, options, bot_version, system = _read_header(folder)
    steps = tuple(_read_steps(folder))
    if not any(isinstance(step, Grab | Finished) for step in steps):
        raise BadInput(Text("{path} was cut off before its first frame. Record the game again.", path=folder))
    return Recording(folder, title, options, steps, bot_version, system)


def _read_header(folder: Path) -> tuple[str | None, Options, str, str | None]:
    path = folder / format.HEADER_FILE
    try:
        header = json.loads(read_bytes(path, MAX_HEADER_BYTES))
        if header["format"] != "llk-bot recording":
            raise ValueError(header)
        if (version := values.integer(header["version"], 1)) > format.VERSION:
            raise BadInput(
                Text(
                    "{path} has format version {version}, and {known} is the latest known. Update llk-bot.",
                    path=folder, version=version, known=format.VERSION,
                )
            )  # fmt: skip
        title, skin = (
            None if header[key] is None else values.words(header[key]) for key in ("title", "skin")
        )
        bot_version = values.words(header.get("bot_version", FIRST_RELEASE))
        system = values.words(header["system"]) if "system" in header else None
        options = _options(header)
    except values.MALFORMED as error:
        raise BadInput(
            Text("{path} is damaged, or is not from a recording. Copy the recording again.", path=path)
        ) from error
    if skin is not None:
        check_name(skin)
        options = replace(options, skin=StoredSkin(folder / format.SKIN_FOLDER, skin).load())
    return title, options, bot_version, system


def _options(header: Json) -> Options:
    return Options(
        shift=values.shift(header["shift"]),
        border=None if header["border"] is None else values.typed(header["border"], bool),
        levels=values.integer(header["levels"]),
        pace=values.number(header["pace"]),
        timeout=None if header["timeout"] is None else values.number(header["timeout"], 0, float("inf")),
        dry_run=values.typed(header["dry_run"], bool),
        trusted=values.typed(header.get("trusted", True), bool),
        buttons=values.typed(header.get("buttons", True), bool),
        ocr=values.typed(header.get("ocr", False), bool),
    )


def _read_steps(folder: Path) -> Iterator[Step]:
    path, patches = folder / format.STEPS_FILE, folder / format.PATCHES_FILE
    _size(path, format.MAX_STEPS_BYTES)
    patches_size = _size(patches, format.MAX_PATCHES_BYTES)

    def fetch(box: Box, offset: int, size: int) -> StoredPatch:
        if offset + size > patches_size:
            raise EOFError
        return StoredPatch(box, patches, offset, size)

    # What follows the last line break was cut off in the writing.
    *lines, _ = read_bytes(path, format.MAX_STEPS_BYTES).split(b"\n", format.MAX_STEPS_BYTES // 32)
    standing = Standing()
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > MAX_LINE_BYTES:
                raise ValueError(number)
            if step := parse_step(json.loads(line), fetch):
                standing = _checked(standing.after(step))
                yield step
        except EOFError:
            return
        except values.MALFORMED as error:
            raise BadInput(
                Text("Line {line} of {path} is damaged. Copy the recording again.", line=number, path=path)
            ) from error


def _checked(standing: Standing) -> Standing:
    if reading := standing.reading:
        same_size = (reading.board.rows, reading.board.cols) == (reading.grid.rows, reading.grid.cols)
        if not same_size:
            raise ValueError(reading)
    return standing


def _size(path: Path, limit: int) -> int:
    try:
        size = path.stat().st_size
    except OSError as error:
        raise BadInput(
            Text("Cannot read {path}: {cause}. Copy the whole recording.", path=path, cause=cause_of(error))
        ) from error
    if size > limit:
        raise BadInput(
            Text(
                "{path} is over the limit of {size} MB. Record fewer levels.", path=path, size=limit // 2**20
            )
        )
    return size
