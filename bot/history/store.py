"""history.sqlite: its tables, its bounds, and reading it. docs/history.md describes the format."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from bot.errors import BadInput
from bot.files import cannot_write, user_home
from bot.language import Text
from bot.language.problem import Problem
from bot.replay.format.values import MALFORMED, message

VERSION = 1
MOST_ROWS = {"runs": 1000, "levels": 100_000, "log": 50_000}  # the oldest go first
BUSY_SECONDS = 2.0  # for another run to finish a write

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, ended REAL NOT NULL,
    pid INTEGER NOT NULL, game TEXT NOT NULL DEFAULT '', presses INTEGER NOT NULL DEFAULT 0,
    outcome TEXT, code TEXT NOT NULL DEFAULT '', reason TEXT, app_reason TEXT, recording TEXT
);
CREATE TABLE IF NOT EXISTS levels (
    id INTEGER PRIMARY KEY AUTOINCREMENT, run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    started REAL NOT NULL, seconds REAL NOT NULL DEFAULT 0, pairs INTEGER NOT NULL DEFAULT 0, outcome TEXT
);
CREATE TABLE IF NOT EXISTS log (
    id INTEGER PRIMARY KEY AUTOINCREMENT, run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    time REAL NOT NULL, kind TEXT NOT NULL, message TEXT NOT NULL
);
CREATE INDEX IF NOT EXISTS levels_of_run ON levels (run);
CREATE INDEX IF NOT EXISTS log_of_run ON log (run);
PRAGMA user_version = {VERSION};
COMMIT;
"""

RUNNING = Text("It is still playing.")
KILLED = Problem(
    "killed",
    Text("The program was ended before it could say why."),
    Text("The computer may have restarted. Start again."),
)


@dataclass(frozen=True)
class Line:
    """Of a run's log."""

    time: float
    kind: str  # "note", "press", "won", "trouble"
    message: str


@dataclass(frozen=True)
class Level:
    started: float
    seconds: float
    pairs: int
    outcome: str | None  # None while it is played


@dataclass(frozen=True)
class Run:
    id: int
    started: float
    ended: float  # or when it last wrote
    game: str
    presses: int
    outcome: str | None  # None while it plays
    code: str
    reason: str
    app_reason: str
    recording: Path | None  # its last frames, for as long as they are kept
    levels: list[Level]

    @property
    def won(self) -> int:
        return sum(level.outcome == "cleared" for level in self.levels)


def path() -> Path:
    return user_home() / "history.sqlite"


def connect() -> sqlite3.Connection:
    """Each statement is committed by itself. Raises sqlite3.Error, OSError or BadInput."""
    path().parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path(), BUSY_SECONDS, isolation_level=None)
    try:
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
            raise BadInput(Text("{path} is from a newer llk-bot. Upgrade, or delete that file.", path=path()))
        if not version:
            with suppress(sqlite3.OperationalError):  # another run is setting it at this moment
                database.execute("PRAGMA journal_mode = WAL")  # then a commit need not wait for the disk
            database.executescript(SCHEMA)
        database.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
    except BaseException:
        database.close()
        raise
    database.row_factory = sqlite3.Row
    return database


def trim(database: sqlite3.Connection) -> None:
    for table, most in MOST_ROWS.items():
        database.execute(f"DELETE FROM {table} WHERE id <= (SELECT max(id) FROM {table}) - ?", (most,))


def unusable(error: Exception) -> Problem:
    return Problem(
        "bad-history",
        Text("The history in {path} cannot be used: {cause}.", path=path(), cause=str(error)),
        Text("If it is damaged, llk history --clear starts a new one."),
        in_app=Text("If it is damaged, clear it under History."),
    )


def runs() -> list[Run]:
    """The newest first."""
    if not path().exists():
        return []
    with _opened() as database:
        database.execute("BEGIN")  # one view of both tables
        levels: dict[int, list[sqlite3.Row]] = {}
        for row in database.execute("SELECT * FROM levels ORDER BY id"):
            levels.setdefault(row["run"], []).append(row)
        rows = database.execute("SELECT * FROM runs ORDER BY id DESC")
        return [_run(row, levels.get(row["id"], [])) for row in rows]


def log_of(run: Run) -> list[Line]:
    with _opened() as database:
        rows = database.execute("SELECT * FROM log WHERE run = ? ORDER BY id", (run.id,))
        return [Line(row["time"], row["kind"], message(json.loads(row["message"]))) for row in rows]


def clear() -> None:
    """A run that is playing keeps its own rows. A damaged file is deleted."""
    if not path().exists():
        return
    try:
        with closing(connect()) as database:
            over = [(row["id"],) for row in database.execute("SELECT * FROM runs") if not _is_playing(row)]
            database.executemany("DELETE FROM runs WHERE id = ?", over)
            database.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")  # or their words would linger
    except (sqlite3.OperationalError, OSError) as error:  # busy or forbidden, and not damaged
        raise BadInput(unusable(error)) from error
    except sqlite3.DatabaseError:
        try:
            for suffix in ("-wal", "-shm", ""):
                Path(f"{path()}{suffix}").unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(path(), error) from error


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    try:
        with closing(connect()) as database:
            yield database
    except (sqlite3.Error, OSError, *MALFORMED) as error:
        raise BadInput(unusable(error)) from error


def _run(row: sqlite3.Row, levels: list[sqlite3.Row]) -> Run:
    outcome, code = row["outcome"], row["code"]
    if outcome:
        reason, app_reason = (message(json.loads(row[name])) for name in ("reason", "app_reason"))
    elif _is_playing(row):
        reason = app_reason = RUNNING
    else:
        outcome, code, reason, app_reason = "stopped", KILLED.code, KILLED, KILLED
    folder = user_home() / "failures" / row["recording"] if row["recording"] else None
    played = [Level(at["started"], at["seconds"], at["pairs"], at["outcome"] or outcome) for at in levels]
    return Run(
        row["id"], row["started"], row["ended"], row["game"], row["presses"], outcome, code, reason,
        app_reason, folder if folder and folder.is_dir() else None, played,
    )  # fmt: skip


def _is_playing(row: sqlite3.Row) -> bool:
    """A process that is younger than the run has only inherited its number."""
    with suppress(psutil.Error):
        process = psutil.Process(row["pid"])
        is_old_enough = process.create_time() < row["started"] + BUSY_SECONDS
        return not row["outcome"] and is_old_enough and process.status() != psutil.STATUS_ZOMBIE
    return False
