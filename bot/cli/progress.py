"""A game as the terminal shows it: a bar while it lasts, and the outcome with its reason."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from bot.cli.output import show, show_json, warn
from bot.cli.solve import describe
from bot.language import Text, say
from bot.language.numbers import cell_names, duration
from bot.matcher.search import Plan
from bot.player.events import (
    BoardChanged,
    ButtonWanted,
    Event,
    Finished,
    GameFound,
    LevelCleared,
    LevelFound,
    Noticed,
    PairGone,
    Planned,
)
from bot.player.result import Outcome, Result

HEADLINES = {
    Outcome.CLEARED: Text("Cleared."),
    Outcome.STUCK: Text("Stuck."),
    Outcome.LOST_GAME: Text("Lost the game."),
    Outcome.NO_BOARD: Text("No board."),
    Outcome.TIMEOUT: Text("Out of time."),
    Outcome.STOPPED: Text("Stopped."),
    Outcome.DRY_RUN: Text("Dry run."),
}


class Terminal:
    """A listener. It writes to standard error, which leaves standard output to the result."""

    def __init__(self, hears_keys: bool = True) -> None:
        self._hears_keys = hears_keys
        console = Console(stderr=True)
        columns = TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
        self._bar = Progress(
            *columns, console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal
        )
        self._task = self._bar.add_task("", visible=False)
        self.plan: Plan | None = None  # of a dry run
        self._dealt = 0
        self._last_notice = ""

    def __enter__(self) -> Self:
        self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self._bar.disable:
            with suppress(OSError):  # the terminal may have been closed
                self._bar.stop()

    def __call__(self, event: Event) -> None:
        match event:
            case GameFound(title, skin):
                if title and not self._hears_keys:
                    warn(Text("Playing {title!r} in the background. Ctrl-C here stops.", title=title))
                elif title:
                    warn(Text("Playing in the window {title!r}. Esc stops, F8 pauses.", title=title))
                if skin:
                    warn(Text("Using the skin {name!r}.", name=skin.name))
            case LevelFound(level, _, reading):
                board, self._dealt = reading.board, reading.board.tile_count
                warn(
                    Text(
                        "Level {level}: {cols} x {rows}, {tiles} tiles of {kinds} kinds.",
                        level=level, cols=board.cols, rows=board.rows, tiles=self._dealt,
                        kinds=len(board.kinds()),
                    )
                )  # fmt: skip
                self._bar.reset(
                    self._task, total=self._dealt // 2, description=say(Text("Pairs")), visible=True
                )
            case PairGone(_, board):
                self._bar.update(self._task, completed=(self._dealt - board.tile_count) // 2)
                self._last_notice = ""
            case BoardChanged(reading):
                self._notice(
                    Text(
                        "The board has changed. Going on with {tiles} tiles.", tiles=reading.board.tile_count
                    )
                )
            case Planned(plan):
                self.plan = plan
            case ButtonWanted(message):
                self._notice(message)
                self._bar.console.bell()
            case Finished():
                self._bar.console.bell()
            case Noticed(message):
                self._notice(message)
            case LevelCleared(level):
                self._bar.update(self._task, visible=False)
                warn(Text("Level {level} is cleared.", level=level))

    def _notice(self, message: str) -> None:
        if message != self._last_notice:
            warn(message)
        self._last_notice = message


def show_result(result: Result, as_json: bool, plan: Plan | None = None, **more: object) -> None:
    if result.outcome is not Outcome.CLEARED:
        warn(say(result.reason) + f" [{result.code}]" * bool(result.code))
    if as_json:
        show_json(asdict(result) | {"code": result.code} | ({"plan": describe(plan)} if plan else {}) | more)
        return
    for number, move in enumerate(plan.moves if plan else (), 1):
        show(f"{number:>3}. {cell_names(move.a)} - {cell_names(move.b)}")
    show(
        Text(
            "{headline} Levels: {levels}, pairs: {pairs}, clicks: {clicks}, tiles left: {left}, "
            "time: {time}.",
            headline=HEADLINES[result.outcome], levels=result.levels, pairs=result.pairs,
            clicks=result.clicks, left=result.tiles_left, time=duration(result.seconds),
        )
    )  # fmt: skip
    if result.lost or result.levels > 1:
        show(Text("Levels won: {won}, lost: {lost}.", won=result.levels, lost=result.lost))
