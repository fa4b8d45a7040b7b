"""The three things that a program can ask of llk-bot. See docs/api.md."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from bot.errors import BadInput, check_seconds
from bot.language import Text
from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.search import Plan, Search
from bot.matcher.text import parse_board
from bot.pixels import Box, Picture
from bot.player.events import Event, Noticed
from bot.player.options import Options
from bot.player.result import Result
from bot.run.live import play_live
from bot.run.source import Source
from bot.skins.index import read_picture
from bot.skins.store import load_skin
from bot.vision.image_io import load_picture
from bot.vision.reading import Reading


def read(
    picture: str | os.PathLike[str] | Picture,
    *,
    skin: str | None = None,
    region: tuple[int, int, int, int] | None = None,
) -> Reading:
    """The board in a picture file, or in an array of blue, green and red bytes. Raises NoBoard."""
    if not isinstance(picture, np.ndarray):
        picture = load_picture(Path(picture))
    elif picture.dtype != np.uint8 or picture.ndim != 3 or picture.shape[2] not in (3, 4) or not picture.size:
        raise BadInput(Text("A picture is an array of bytes: height x width x blue, green and red."))
    colours = np.ascontiguousarray(picture[..., :3])
    return read_picture(colours, None if skin is None else load_skin(skin), region and Box(*region))[0]


def solve(
    board: Board | str | Iterable[Iterable[int]],
    *,
    shift: str = "none",
    border: bool = True,
    groups: Iterable[Iterable[int]] = (),
    budget: float = 5.0,
    seed: int = 0,
) -> Plan:
    """A winning line, or else the best that was found in `budget` seconds. A string is board text."""
    check_seconds("budget", budget)
    if isinstance(board, str):
        board = parse_board(board).board
    elif not isinstance(board, Board):
        board = Board.of(board)
    rules = Rules(shift, Border.ALL if border else Border.NONE, tuple(map(frozenset, groups)))
    deadline = time.perf_counter() + budget
    return Search(board, rules, seed).run(until=lambda: time.perf_counter() >= deadline)


def play(
    *,
    window: str | None = None,
    region: tuple[int, int, int, int] | None = None,
    adb: bool = False,
    serial: str | None = None,
    background: bool = False,
    url: str | None = None,
    skin: str | None = None,
    shift: str | None = None,
    border: bool | None = None,
    levels: int = 1,
    pace: float = 0.0,
    timeout: float | None = None,
    dry_run: bool = False,
    buttons: bool = True,
    record: str | os.PathLike[str] | None = None,
    notify: Callable[[str], object] | None = None,
) -> Result:
    """Play the game on the screen, as `llk play` does. `notify` is told what the person may need to know."""

    def listen(event: Event) -> None:
        if notify and isinstance(event, Noticed):
            notify(event.message)

    options = Options(
        None if skin is None else load_skin(skin), shift, border, levels, pace, timeout, dry_run,
        buttons=buttons,
    )  # fmt: skip
    source = Source(window, region and Box(*region), adb, serial, background, url)
    return play_live(source, options, listen, None if record is None else Path(record))
