"""`llk history`: what has been played, and how it ended."""

from __future__ import annotations

from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Json
from bot.cli.output import show, show_json
from bot.errors import BadInput
from bot.language import Text, say
from bot.language.numbers import duration

if TYPE_CHECKING:
    from bot.history.store import Run

SHOWN = 20  # runs; JSON has them all

Clear = Annotated[bool, typer.Option("--clear", help=say(Text("Delete the history.")))]
Log = Annotated[
    int | None, typer.Option(metavar="N", help=say(Text("Show the log of the run with this number.")))
]


def history(log: Log = None, clear: Clear = False, as_json: Json = False) -> None:
    from bot.history import store

    if clear:
        store.clear()
    runs = [run for run in store.runs() if log in (None, run.id)]
    if log is not None and not runs:
        raise BadInput(Text("The history has no run {number}. llk history lists them.", number=log))
    lines = store.log_of(runs[0]) if log is not None else []
    if as_json:
        kept = [{"time": _iso(line.time), "kind": line.kind, "message": line.message} for line in lines]
        show_json({"runs": [_described(run) | ({"log": kept} if log is not None else {}) for run in runs]})
        return
    for run in runs[:SHOWN]:
        _show_run(run)
    for line in lines:
        show(f"    {datetime.fromtimestamp(line.time):%H:%M:%S}  {say(line.message)}")
    if log is None:
        won = sum(run.won for run in runs)
        show(
            Text("Runs: {runs}, levels won: {won}.", runs=len(runs), won=won)
            if runs
            else Text("The history is empty.")
        )


def _show_run(run: Run) -> None:
    counts = Text(
        "Won {won} of {levels} in {time}. Presses: {presses}.",
        won=run.won, levels=len(run.levels), time=duration(run.ended - run.started), presses=run.presses,
    )  # fmt: skip
    show(
        f"{run.id:>3}  {datetime.fromtimestamp(run.started):%Y-%m-%d %H:%M}  {run.game or '-'}  {say(counts)}"
    )
    show(f"     {say(run.reason)}" + f" [{run.code}]" * bool(run.code))


def _described(run: Run) -> dict[str, object]:
    levels = [
        {
            "started": _iso(each.started),
            "outcome": each.outcome,
            "pairs": each.pairs,
            "seconds": round(each.seconds, 1),
        }
        for each in run.levels
    ]
    return {
        "id": run.id, "started": _iso(run.started), "ended": _iso(run.ended), "game": run.game,
        "outcome": run.outcome, "code": run.code, "reason": run.reason, "presses": run.presses,
        "recording": run.recording and str(run.recording), "levels": levels,
    }  # fmt: skip


def _iso(time: float) -> str:
    return datetime.fromtimestamp(time).astimezone().isoformat(timespec="seconds")
