"""Reading a skin's profile. People edit it by hand, so every mistake is named by its key."""

from __future__ import annotations

import json
import re
import tomllib
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeGuard

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.shift import SHIFTS
from bot.pixels import Box
from bot.skins.skin import (
    MAX_KIND,
    MAX_PITCH,
    MAX_SIDE,
    MAX_STEPS,
    MIN_PITCH,
    MOMENTS,
    OBSTACLES,
    STEP_MOMENTS,
    LevelRules,
    Skin,
    Step,
    is_name,
)

FORMAT = 2  # which added steps. A profile with none is still written as 1, for older releases to read
AUTO = "auto"  # the same as leaving the key out

MAX_SECONDS = 60
MAX_TITLE = 300
MAX_BUTTONS = 50
MAX_PIXEL = 20_000


def parse_profile(text: str, name: str) -> Skin:
    """The skin that a profile describes, without its art."""
    top = _Table("", _parse_toml(text))
    _check_format(top)
    top.allow("format", "window", "grid", "rules", "levels", "obstacles", "pace", "buttons", "steps")
    grid = top.table("grid").allow("rows", "columns", "pitch")
    rules = top.table("rules").allow("shift", "border", "walls", "groups")
    pace = top.table("pace").allow("pause", "hold", "lock")
    walls = _walls(rules)
    return Skin(
        name=name,
        window=_window(top),
        rows=_side(grid, "rows"),
        cols=_side(grid, "columns"),
        pitch=_pitch(grid),
        rules=_level_rules(rules),
        levels=_levels(top.table("levels")),
        walls=walls,
        groups=_groups(rules, walls),
        pause=_seconds(pace, "pause"),
        hold=_seconds(pace, "hold"),
        lock=_seconds(pace, "lock"),
        buttons=_buttons(top.table("buttons")),
        obstacles=_obstacles(top.table("obstacles")),
        steps=_steps(top.table("steps")),
    )


@dataclass(frozen=True)
class _Table:
    prefix: str
    values: dict[str, Any]

    def get(self, key: str) -> Any:
        value = _plain(self.values.get(key))
        return None if value == AUTO else value

    def table(self, key: str) -> _Table:
        values = self.values.get(key, {})
        if not isinstance(values, dict):
            raise self.mistake(key, Text("a table of keys and values"))
        return _Table(f"{self.prefix}{key}.", values)

    def allow(self, *keys: str) -> _Table:
        for key in self.values:
            if key not in keys:
                raise self.unknown(key, ", ".join(keys))
        return self

    def unknown(self, key: str, allowed: str) -> BadInput:
        return BadInput(
            Text(
                "There is no key {key}. Allowed here: {allowed}.",
                key=_brief(self.prefix + key),
                allowed=allowed,
            )
        )

    def mistake(self, key: str, allowed: str) -> BadInput:
        value = _brief(self.values[key])
        return BadInput(
            Text("{key} is {value}. Allowed: {allowed}.", key=self.prefix + key, value=value, allowed=allowed)
        )


def _plain(value: Any) -> Any:
    """A word may be typed in capitals, or in full-width letters."""
    return unicodedata.normalize("NFKC", value).strip().lower() if isinstance(value, str) else value


def _brief(value: object) -> str:
    try:
        text = json.dumps(value, ensure_ascii=False, default=str)
    except (ValueError, RecursionError):  # thousands of digits, or of tables within tables
        return "..."
    return text if len(text) <= 60 else text[:57] + "..."


def _quoted(words: Iterable[str]) -> str:
    return ", ".join(f'"{word}"' for word in words)


def _parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        lines = text.rstrip().split("\n")
        place = re.search(r"at line (\d+)", str(error))
        number = min(int(place[1]), len(lines)) if place else len(lines)
        raise BadInput(
            Text(
                "Line {number} cannot be read: {line}. Give each key once, as key = value, "
                'with words in straight quotes ("down") and half-width punctuation.',
                number=number,
                line=_brief(lines[number - 1].strip().replace('"', "'")),
            )
        ) from error


def _check_format(top: _Table) -> None:
    if "format" not in top.values:
        raise BadInput(Text("The key format is missing. A skin's profile begins with: format = 1"))
    version = top.get("format")
    if type(version) is int and version > FORMAT:
        raise BadInput(
            Text("It has format {version}, from a newer llk-bot. Upgrade llk-bot.", version=_brief(version))
        )
    if not _is_whole(version, FORMAT):
        raise top.mistake("format", f"1, {FORMAT}")


def _is_whole(value: object, highest: int) -> TypeGuard[int]:
    return type(value) is int and 1 <= value <= highest


def _is_number(value: Any, lowest: float, highest: float) -> TypeGuard[float]:
    return type(value) in (int, float) and lowest <= value <= highest


def _is_kinds(value: object) -> TypeGuard[list[int]]:
    return isinstance(value, list) and all(_is_whole(kind, MAX_KIND) for kind in value)


def _window(top: _Table) -> str | None:
    title = top.values.get("window", "")
    if not isinstance(title, str) or len(title) > MAX_TITLE:
        raise top.mistake("window", Text("part of a window's title, in quotes"))
    return title if title.strip() else None


def _side(grid: _Table, key: str) -> int | None:
    count = grid.get(key)
    if count is None or _is_whole(count, MAX_SIDE):
        return count
    raise grid.mistake(key, Text('a whole number from 1 to {limit}, or "auto"', limit=MAX_SIDE))


def _pitch(grid: _Table) -> tuple[float, float] | None:
    match grid.get("pitch"):
        case None:
            return None
        case [across, down] if all(_is_number(size, MIN_PITCH, MAX_PITCH) for size in (across, down)):
            return float(across), float(down)
    raise grid.mistake(
        "pitch", Text('[width, height], each from {low} to {high}, or "auto"', low=MIN_PITCH, high=MAX_PITCH)
    )


def _level_rules(table: _Table) -> LevelRules:
    shift, border = table.get("shift"), table.get("border")
    if shift is not None and not (isinstance(shift, str) and shift in SHIFTS):
        raise table.mistake("shift", _quoted([AUTO, *SHIFTS]))
    if not isinstance(border, bool | None):
        raise table.mistake("border", f'true, false, "{AUTO}"')
    return LevelRules(shift, border)


def _levels(levels: _Table) -> dict[int, LevelRules]:
    for key in levels.values:
        if not re.fullmatch("[1-9][0-9]{0,5}", key):
            raise levels.unknown(key, Text("a level's number, from 1"))
    return {int(key): _level_rules(levels.table(key).allow("shift", "border")) for key in levels.values}


def _walls(rules: _Table) -> frozenset[int]:
    walls = rules.values.get("walls", [])
    if not _is_kinds(walls):
        raise rules.mistake("walls", Text("a list of kinds' numbers, such as [7, 12]"))
    return frozenset(walls)


def _groups(rules: _Table, walls: frozenset[int]) -> tuple[frozenset[int], ...]:
    groups = rules.values.get("groups", [])
    if not isinstance(groups, list) or not all(_is_kinds(group) and len(group) > 1 for group in groups):
        raise rules.mistake("groups", Text("lists of two or more kinds, such as [[1, 2], [5, 6, 7]]"))
    members = [kind for group in groups for kind in group]
    if len(set(members) - walls) < len(members):
        raise rules.mistake("groups", Text("each kind once at most, and no wall"))
    return tuple(map(frozenset, groups))


def _obstacles(table: _Table) -> dict[int, str]:
    for key in table.values:
        if not re.fullmatch("[1-9][0-9]{0,2}", key):
            raise table.unknown(key, Text("a kind's number, from 1"))
        if table.get(key) not in OBSTACLES:
            raise table.mistake(key, _quoted(OBSTACLES))
    return {int(key): table.get(key) for key in table.values}


def _seconds(pace: _Table, key: str) -> float | None:
    seconds = pace.get(key)
    if seconds is None:
        return None
    if not _is_number(seconds, 0, MAX_SECONDS):
        raise pace.mistake(key, Text('seconds, from 0 to {limit}, or "auto"', limit=MAX_SECONDS))
    return float(seconds)


def _buttons(buttons: _Table) -> dict[str, tuple[str, ...]]:
    if len(buttons.values) > MAX_BUTTONS:
        raise BadInput(Text("buttons has over {limit} entries. Remove some.", limit=MAX_BUTTONS))
    return {name: _moments(buttons, name) for name in buttons.values}


def _moments(buttons: _Table, name: str) -> tuple[str, ...]:
    if not is_name(name):
        raise buttons.unknown(name, Text("the name of a picture in the buttons folder, without a path"))
    value = buttons.values[name]
    moments = list(map(_plain, value if isinstance(value, list) else [value]))
    if not all(moment in MOMENTS for moment in moments):
        raise buttons.mistake(name, Text("{moments}, or a list of them", moments=_quoted(MOMENTS)))
    return tuple(moments)


def _steps(steps: _Table) -> dict[int, Step]:
    if len(steps.values) > MAX_STEPS:
        raise BadInput(Text("steps has over {limit} entries. Remove some.", limit=MAX_STEPS))
    for key in steps.values:
        if not re.fullmatch("[1-9][0-9]{0,5}", key):
            raise steps.unknown(key, Text("a step's number, from 1"))
    return {
        int(key): _step(steps.table(key).allow("when", "point", "control", "costs")) for key in steps.values
    }


def _step(step: _Table) -> Step:
    for key in ("when", "point", "control"):
        if key not in step.values:
            raise BadInput(Text("The key {key} is missing.", key=step.prefix + key))
    if step.get("when") not in STEP_MOMENTS:
        raise step.mistake("when", _quoted(STEP_MOMENTS))
    if not isinstance(costs := step.values.get("costs", False), bool):
        raise step.mistake("costs", "true, false")
    x, y = _pixels(step, "point", 2)
    return Step(step.get("when"), (x, y), Box(*_pixels(step, "control", 4)), costs)


def _pixels(table: _Table, key: str, count: int) -> list[int]:
    pixels = table.values[key]
    is_list = isinstance(pixels, list) and len(pixels) == count
    if not is_list or not all(type(each) is int and 0 <= each <= MAX_PIXEL for each in pixels):
        raise table.mistake(key, Text("a list of {count} whole numbers of pixels", count=count))
    return list(pixels)
