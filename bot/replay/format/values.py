"""The values in a recording's JSON, written and read back. Whatever is amiss raises one of MALFORMED."""

from __future__ import annotations

import re
from string import Formatter
from typing import Any, TypeAlias, TypeVar

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import UNKNOWN, Board, check_size
from bot.matcher.rules import Move
from bot.matcher.shift import SHIFTS
from bot.pixels import MAX_PICTURE_PIXELS, Box
from bot.privacy import scrubbed
from bot.vision.grid import Grid
from bot.vision.reading import Doubt, Reading

Json: TypeAlias = Any
T = TypeVar("T")

MALFORMED = (ValueError, KeyError, TypeError, AttributeError, RecursionError)

MAX_WHOLE = 2**40
MAX_PIXEL = 2**20  # beyond any screen, and within what OpenCV can draw
MAX_SECONDS = 1e10  # a clock may count from 1970
_HARMLESS_FORMAT = re.compile(r"\d?(\.\d)?[dfg%]?")


def typed(value: Json, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(value)
    return value


def integer(value: Json, least: int = 0, most: int = MAX_WHOLE) -> int:
    if not least <= typed(value, int) <= most:
        raise ValueError(value)
    return int(value)


def number(value: Json, least: float = 0.0, most: float = MAX_SECONDS) -> float:
    if type(value) not in (int, float) or not least <= value <= most:
        raise ValueError(value)
    return float(value)


def words(value: Json) -> str:
    """JSON can hold half a surrogate pair, which could not be printed."""
    return typed(value, str).encode(errors="replace").decode()


def pair(value: Json) -> tuple[int, int]:
    """A point or a cell."""
    first, second = typed(value, list)
    return integer(first, -MAX_PIXEL, MAX_PIXEL), integer(second, -MAX_PIXEL, MAX_PIXEL)


def shift(value: Json) -> str | None:
    if value is not None and words(value) not in SHIFTS:
        raise ValueError(value)
    return None if value is None else words(value)


def area(value: Json) -> Box:
    width, height = pair(value)
    if min(width, height) < 0 or width * height > MAX_PICTURE_PIXELS:
        raise ValueError(value)
    return Box(0, 0, width, height)


def box(value: Json, inside: Box) -> Box:
    left, top, width, height = (integer(side, 0, MAX_PIXEL) for side in typed(value, list))
    if width and height and (left + width > inside.right or top + height > inside.bottom):
        raise ValueError(value)
    return Box(left, top, width, height)


def board(value: Json) -> Board:
    rows = [typed(row, list) for row in typed(value, list)]
    try:
        check_size(len(rows), max(map(len, rows)))
        return Board.of([integer(kind, UNKNOWN, MAX_PIXEL) for kind in row] for row in rows)
    except BadInput as error:
        raise ValueError(value) from error


def move(value: Json) -> Move:
    return Move(pair(value["a"]), pair(value["b"]), tuple(map(pair, typed(value["path"], list))))


def move_json(move: Move) -> Json:
    return {"a": move.a, "b": move.b, "path": move.path}


def reading(value: Json) -> Reading:
    cells = board(value["board"])
    x, y = (number(each, -MAX_PIXEL, MAX_PIXEL) for each in value["first_center"])
    dx, dy = (number(each, 1, MAX_PIXEL // 1000) for each in value["pitch"])
    doubts = tuple(
        Doubt(message(doubt["reason"]), tuple(map(pair, doubt["cells"]))) for doubt in value.get("doubts", [])
    )
    return Reading(Grid((x, y), (dx, dy), cells.rows, cells.cols), cells, doubts)


def reading_json(reading: Reading) -> Json:
    return {
        "board": reading.board.cells,
        "first_center": reading.grid.first_center,
        "pitch": reading.grid.pitch,
        "doubts": [{"reason": message_json(doubt.reason), "cells": doubt.cells} for doubt in reading.doubts],
    }


def message(value: Json) -> str:
    """A Text if it can be made again, so that it is shown in the reader's language, or else its English."""
    english = words(value["text"])
    try:
        template = words(value["template"])
        values = {name: _field(each) for name, each in typed(value["values"], dict).items()}
        if _is_harmless(template, values) and (text := Text(template, **values)) == english:
            return text
    except (KeyError, TypeError, ValueError, OverflowError):
        pass
    return english


def message_json(message: str) -> Json:
    if not isinstance(message, Text):
        return {"text": scrubbed(message)}
    values = {name: _field_json(value) for name, value in message.values.items()}
    return {"text": scrubbed(message), "template": message.template, "values": values}


def _field(value: Json) -> object:
    return message(value) if isinstance(value, dict) else value


def _field_json(value: object) -> Json:
    if isinstance(value, Text):
        return message_json(value)
    return value if isinstance(value, int | float) else scrubbed(str(value))


def _is_harmless(template: str, values: dict[str, object]) -> bool:
    """A template from a file must not reach into its values, or ask for a gigabyte of padding or repeats."""
    fields = [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None]
    return len(fields) <= 2 * len(values) <= 40 and all(
        name in values and name.isidentifier() and _HARMLESS_FORMAT.fullmatch(spec or "")
        for name, spec in fields
    )
