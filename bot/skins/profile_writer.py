"""Writing a skin's profile, around whatever comments its owner has added."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, MutableMapping
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from bot.errors import BadInput
from bot.language import Text, say
from bot.skins.profile import AUTO, FORMAT, parse_profile
from bot.skins.skin import LevelRules, Skin, Step

_BLANK = Text("""\
# A skin for llk-bot. Edit it freely: "auto" means that the bot works it out.
format = 1

# Part of the title of the game's window, or "" to look at the whole screen.
window = ""

[grid]
# The whole field, in cells.
rows = "auto"
columns = "auto"
# A cell's width and height in the skin's pictures. The game may be larger or smaller.
pitch = "auto"

[rules]
# How tiles slide after a pair: "none", "down", "up", "left", "right", "split-x"...
shift = "auto"
# May a path run outside the field? true or false.
border = "auto"
# Kinds that are walls. A kind's number is the name of its picture: [7] for 7.png.
walls = []
# Unlike kinds that match each other: [[1, 2, 3, 4], [5, 6]].
groups = []

[pace]
# Seconds to wait between clicks, and to hold each one down.
pause = "auto"
hold = "auto"

[levels]
# Levels with rules of their own: 2 = {{ shift = "down", border = false }}

[buttons]
# When to press each picture of the buttons folder: next = "level-end" for next.png.
# The moments are "start", "dead-end", "level-end" and "dialog".
""")


def profile_text(skin: Skin, earlier: str | None = None) -> str:
    """The skin's profile. Of `earlier`, a valid profile, only the values that differ are changed."""
    text = _edited(say(_BLANK), skin)
    if earlier is None:
        return text
    # tomlkit stumbles on a table that is spread over the file. The old text is then kept as a comment.
    with contextlib.suppress(BadInput, LookupError, ValueError, TOMLKitError):
        edited = _edited(earlier.rstrip() + "\n", skin)
        if parse_profile(edited, skin.name) == parse_profile(text, skin.name):
            return edited
    lines = [say(Text("This profile was once:")), *earlier.split("\n")]
    return text + "\n" + "".join(f"# {line}\n" for line in lines)


def _edited(text: str, skin: Skin) -> str:
    document = tomlkit.parse(text)
    _update(document, {"format": FORMAT if skin.steps else 1, "window": skin.window or ""})
    for name, values in _tables(skin).items():
        if values or name in document:
            table = document.setdefault(name, {})
            for key in table.keys() - values.keys():
                del table[key]
            _update(document[name], values)
    return document.as_string()


def _tables(skin: Skin) -> dict[str, dict[str, object]]:
    pitch = skin.pitch and [round(size, 2) for size in skin.pitch]
    kinds = {"walls": sorted(skin.walls), "groups": [sorted(group) for group in skin.groups]}
    return {
        "grid": {"rows": skin.rows, "columns": skin.cols, "pitch": pitch},
        "rules": {"shift": skin.rules.shift, "border": skin.rules.border, **kinds},
        "obstacles": {str(kind): name for kind, name in sorted(skin.obstacles.items())},
        "pace": {"pause": skin.pause, "hold": skin.hold} | ({} if skin.lock is None else {"lock": skin.lock}),
        "levels": {str(level): _known(rules) for level, rules in sorted(skin.levels.items())},
        "buttons": {name: when[0] if len(when) == 1 else list(when) for name, when in skin.buttons.items()},
        "steps": {str(number): _step(step) for number, step in sorted(skin.steps.items())},
    }


def _step(step: Step) -> dict[str, object]:
    places = {"point": list(map(int, step.point)), "control": list(map(int, step.control))}
    return {"when": step.moment, **places} | ({"costs": True} if step.costs else {})


def _known(rules: LevelRules) -> dict[str, object]:
    return {key: value for key, value in vars(rules).items() if value is not None}


def _update(table: MutableMapping[str, Any], values: Mapping[str, object]) -> None:
    for key, value in values.items():
        if isinstance(value, dict):
            if key not in table or table[key] != value:
                inline = tomlkit.inline_table()
                inline.update(value)
                table.pop(key, None)
                table[key] = inline
        elif table.get(key, AUTO) != (written := AUTO if value is None else value):
            table[key] = written
