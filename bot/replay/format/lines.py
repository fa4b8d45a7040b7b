"""A step as one JSON object, and back. Each field is spelt out, so that no renaming can change the format."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias

from bot.matcher.search import Plan
from bot.pixels import Box, Picture
from bot.player.events import BoardChanged, Finished, MoveChosen, Noticed, PairGone, Planned, Retried
from bot.player.result import Outcome, Result
from bot.replay.format import values
from bot.replay.format.values import Json, integer, message_json, move_json, number, reading_json
from bot.replay.steps import (
    Cleared,
    Click,
    Dealt,
    Grab,
    Halt,
    Hover,
    Patch,
    Standing,
    Step,
    Visible,
    Wait,
    Zoom,
)

Store: TypeAlias = Callable[[Picture], tuple[int, int]]  # keeps a change, and gives its offset and size
Fetch: TypeAlias = Callable[[Box, int, int], Patch]

MAX_WORK = 100_000  # steps of the search in one wait: some minutes


def step_json(step: Step, store: Store) -> Json:
    match step:
        case Grab(time, box, area, patches, clicked):
            stored = {"patches": [[*patch.box, *store(patch.change)] for patch in patches]} if patches else {}
            person = {"clicked": clicked} if clicked else {}
            return {"step": "grab", "time": time, "box": box, "area": area[2:], **stored, **person}
        case Wait(seconds, work, time):
            return {
                "step": "wait",
                "seconds": seconds,
                "work": work,
                **({} if time is None else {"time": time}),
            }
        case Visible(answer):
            return {"step": "visible", "answer": answer}
        case Zoom(done):
            return {"step": "zoom", "done": done}
        case Click(point, hold, withheld):
            refusal = {} if withheld is None else {"withheld": message_json(withheld)}
            return {"step": "click", "point": point, "hold": hold, **refusal}
        case Hover(point):
            return {"step": "hover", "point": point}
        case Halt(closed, message):
            return {"step": "closed" if closed else "stopped", "message": message_json(message)}
        case Standing(level, pairs, reading):
            known = {"reading": reading_json(reading)} if reading else {}
            return {"step": "resumed", "level": level, "pairs": pairs, **known}
        case Dealt(level, reading):
            return {"step": "level", "level": level, "reading": reading_json(reading)}
        case BoardChanged(reading):
            return {"step": "changed", "reading": reading_json(reading)}
        case Planned(plan):
            moves = [move_json(move) for move in plan.moves]
            return {"step": "planned", "status": plan.status, "moves": moves, "tiles_left": plan.tiles_left}
        case MoveChosen(move):
            return {"step": "chosen", "move": move_json(move)}
        case Retried(move):
            return {"step": "retried", "move": move_json(move)}
        case PairGone(move, board):
            return {"step": "gone", "move": move_json(move), "board": board.cells}
        case Noticed(message):
            return {"step": "noticed", "message": message_json(message)}
        case Cleared(level, shift):
            return {"step": "cleared", "level": level, "shift": shift}
        case Finished(result):
            return {"step": "finished", **_result_json(result)}


def parse_step(line: Json, fetch: Fetch) -> Step | None:
    """None for a kind of step that a later release has added."""
    match values.words(line["step"]):
        case "grab":
            return _grab(line, fetch)
        case "wait":
            time = number(line["time"], -values.MAX_SECONDS) if "time" in line else None
            return Wait(number(line["seconds"]), integer(line["work"], 0, MAX_WORK), time)
        case "visible":
            return Visible(values.typed(line["answer"], bool))
        case "zoom":
            return Zoom(values.typed(line["done"], bool))
        case "click":
            withheld = values.message(line["withheld"]) if "withheld" in line else None
            return Click(values.pair(line["point"]), number(line["hold"]), withheld)
        case "hover":
            return Hover(values.pair(line["point"]))
        case "closed" | "stopped" as how:
            return Halt(how == "closed", values.message(line["message"]))
        case "resumed":
            reading = values.reading(line["reading"]) if "reading" in line else None
            return Standing(integer(line["level"]), integer(line["pairs"]), reading)
        case "level":
            return Dealt(integer(line["level"]), values.reading(line["reading"]))
        case "changed":
            return BoardChanged(values.reading(line["reading"]))
        case "planned":
            return Planned(_plan(line))
        case "chosen":
            return MoveChosen(values.move(line["move"]))
        case "retried":
            return Retried(values.move(line["move"]))
        case "gone":
            return PairGone(values.move(line["move"]), values.board(line["board"]))
        case "noticed":
            return Noticed(values.message(line["message"]))
        case "cleared":
            return Cleared(integer(line["level"]), values.shift(line["shift"]))
        case "finished":
            return Finished(_result(line))
    return None


def _grab(line: Json, fetch: Fetch) -> Grab:
    area = values.area(line["area"])
    patches = tuple(
        fetch(values.box(box, area), integer(offset), integer(size, 1))
        for *box, offset, size in line.get("patches", ())
    )
    clicked = values.pair(line["clicked"]) if "clicked" in line else None
    time = number(line["time"], -values.MAX_SECONDS)
    return Grab(time, values.box(line["box"], area), area, patches, clicked)


def _plan(line: Json) -> Plan:
    if line["status"] not in ("solved", "unsolvable", "unknown"):
        raise ValueError(line)
    return Plan(line["status"], tuple(map(values.move, line["moves"])), integer(line["tiles_left"]))


def _result_json(result: Result) -> Json:
    return {
        "outcome": result.outcome.value,
        "reason": message_json(result.reason),
        "levels": result.levels,
        "pairs": result.pairs,
        "clicks": result.clicks,
        "tiles_left": result.tiles_left,
        "shift": result.shift,
        "seconds": result.seconds,
        **({"lost": result.lost} if result.lost else {}),
    }


def _result(line: Json) -> Result:
    return Result(
        Outcome(line["outcome"]),
        values.message(line["reason"]),
        levels=integer(line["levels"]),
        pairs=integer(line["pairs"]),
        clicks=integer(line["clicks"]),
        tiles_left=integer(line["tiles_left"]),
        shift=values.shift(line["shift"]),
        seconds=number(line["seconds"]),
        lost=integer(line.get("lost", 0)),
    )
