"""Writing a run into the history as play goes, so that a kill loses no level. Play goes on if that fails."""

from __future__ import annotations

import json
import os
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.errors import BadInput, BotError
from bot.history import store
from bot.history.log import Log
from bot.language import Text
from bot.language.problem import code_of, for_app
from bot.player import events
from bot.player.reasons import FAULT
from bot.player.result import Outcome, Result, explain_ending
from bot.privacy import game_name
from bot.replay.format.values import message_json

PAIRS_SECONDS = 2.0  # between two writes of a level's count


@contextmanager
def in_history(notify: Callable[[Text], object]) -> Iterator[events.Listener]:
    writer = _Writer(notify)
    try:
        yield writer.listen
    except Exception as error:
        writer.fail(error.message if isinstance(error, BotError) else FAULT)
        raise
    except KeyboardInterrupt as interrupt:
        writer.listen(events.Finished(Result(*explain_ending(interrupt))))
        raise
    finally:
        writer.close()


class _Writer:
    def __init__(self, notify: Callable[[Text], object]) -> None:
        self._notify, self._log, self._has_complained = notify, Log(), False
        self._database: sqlite3.Connection | None = None
        self._level: int | None = None  # the row of the last level
        self._is_playing = self._is_over = False
        self._pairs = 0
        self._written_at = now = time.time()
        with self._forgiving():
            self._database = store.connect()
        self._run = self._write(
            "INSERT INTO runs (started, ended, pid) VALUES (?, ?, ?)", now, now, os.getpid()
        )
        self._trim()

    def listen(self, event: events.Event) -> None:
        match event:
            case events.GameFound(title, skin):
                self._set("game", game_name(title) if title else skin.name if skin else "")
            case events.LevelFound():
                self._end_level(Outcome.LOST_GAME)  # if it is still open, nobody knows who won it
                self._level = self._write(
                    "INSERT INTO levels (run, started) VALUES (?, ?)", self._run, time.time()
                )
                self._is_playing, self._pairs = True, 0
                self._trim()
            case events.PairGone():
                self._pairs += 1
                if time.time() > self._written_at + PAIRS_SECONDS:
                    self._count()
            case events.LevelCleared():
                self._end_level(Outcome.CLEARED)
            case events.LevelLost(reason):
                self._end_level(Outcome.STUCK if code_of(reason) == "dead-end" else Outcome.LOST_GAME)
            case events.WinTakenBack():
                self._write("UPDATE levels SET outcome = ? WHERE id = ?", Outcome.LOST_GAME, self._level)
            case events.Pressed():
                self._write("UPDATE runs SET presses = presses + 1 WHERE id = ?", self._run)
            case events.FramesSaved(_, folder):
                self._set("recording", folder.name)
            case events.Finished(result):
                self._finish(result.outcome, result.reason)
        if line := self._log.line_for(event):
            self._write(
                "INSERT INTO log (run, time, kind, message) VALUES (?, ?, ?, ?)",
                self._run, line.time, line.kind, _stored(line.message),
            )  # fmt: skip
            self._set("ended", line.time)

    def fail(self, reason: str) -> None:
        if not self._is_over:
            self.listen(events.Finished(Result(Outcome.STUCK if self._level else Outcome.NO_BOARD, reason)))

    def close(self) -> None:
        if self._database:
            self._database.close()

    def _finish(self, outcome: Outcome, reason: str) -> None:
        self._is_over = True
        self._end_level(outcome)
        whole = for_app(reason) if "\n" in reason else reason  # a list may hold the titles of other windows
        self._write(
            "UPDATE runs SET ended = ?, outcome = ?, code = ?, reason = ?, app_reason = ? WHERE id = ?",
            time.time(), outcome, code_of(reason), _stored(whole), _stored(for_app(reason)), self._run,
        )  # fmt: skip

    def _end_level(self, outcome: Outcome) -> None:
        if self._is_playing:
            self._is_playing = False
            self._count(outcome)

    def _count(self, outcome: Outcome | None = None) -> None:
        now = self._written_at = time.time()
        self._write(
            "UPDATE levels SET seconds = ? - started, pairs = ?, outcome = ? WHERE id = ?",
            now, self._pairs, outcome, self._level,
        )  # fmt: skip
        self._set("ended", now)

    def _set(self, column: str, value: float | str) -> None:
        self._write(f"UPDATE runs SET {column} = ? WHERE id = ?", value, self._run)

    def _write(self, statement: str, *values: float | str | None) -> int | None:
        """The id of the row, if one was added."""
        with self._forgiving():
            return self._database.execute(statement, values).lastrowid if self._database else None
        return None

    def _trim(self) -> None:
        with self._forgiving():
            if self._database:
                store.trim(self._database)

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError, UnicodeError, BadInput) as error:
            if not self._has_complained:
                cause = error.message if isinstance(error, BadInput) else store.unusable(error)
                self._notify(Text("This run may be missing from the history. {cause}", cause=cause))
            self._has_complained = True


def _stored(message: str) -> str:
    """With its template, so that it can be shown in either language."""
    return json.dumps(message_json(message))
