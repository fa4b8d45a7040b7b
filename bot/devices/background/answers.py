"""Telling a program that ignores sent clicks, or has stopped drawing, from one that has only lost a click."""

from __future__ import annotations

import hashlib
from contextlib import suppress
from pathlib import Path

import cv2

from bot.devices.protocol import Frame
from bot.errors import BadInput
from bot.files import user_home, write_bytes
from bot.pixels import Box, Picture, Point

VERSION = 1
REACH = 30  # pixels round a click, within which a selection shows
CHANGED = 10  # grey levels


class Answers:
    """It counts the clicks in a row that have changed nothing where they landed."""

    def __init__(self) -> None:
        self.has_answered = False
        self._clicks: list[tuple[float, Box, Picture]] = []

    def unanswered(self, before: float) -> int:
        return sum(time <= before for time, _, _ in self._clicks)

    def note_click(self, frame: Frame, point: Point, time: float) -> None:
        box = Box(*point, 0, 0).grown(REACH, REACH).within(frame.box)
        if box.width and box.height:
            self._clicks.append((time, box, _part(frame, box).copy()))

    def note_frame(self, frame: Frame) -> None:
        shown = ((box, before) for _, box, before in self._clicks if box.within(frame.box) == box)
        if any(cv2.norm(_part(frame, box), before, cv2.NORM_INF) > CHANGED for box, before in shown):
            self.has_answered, self._clicks = True, []

    def forget(self) -> None:
        self._clicks = []


def _part(frame: Frame, box: Box) -> Picture:
    return box.moved(-frame.box.left, -frame.box.top).cut(frame.picture)


def took_clicks(game: str) -> bool | None:
    """Whether sent clicks worked the last time. None if they were never tried."""
    with suppress(OSError):
        return {b"taken": True, b"ignored": False}.get(_path(game).read_bytes().strip())
    return None


def remember(game: str, *, taken: bool) -> None:
    """If that fails, it is only found out again."""
    with suppress(BadInput):
        if took_clicks(game) is not taken:
            write_bytes(_path(game), b"taken\n" if taken else b"ignored\n")


def _path(game: str) -> Path:
    name = hashlib.sha256(game.encode(errors="replace")).hexdigest()[:16]
    return user_home() / "played" / f"v{VERSION}-{name}.background"
