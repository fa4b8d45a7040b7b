"""The command line's own words: its errors and the headings of its help, which Typer has only in English."""

from __future__ import annotations

import glob
import os
import re
from collections.abc import Callable
from typing import Any

from typer.core import TyperCommand, TyperGroup

from bot.language import Text, say

# Typer's wording, and a sentence of ours that takes its parts.
MISTAKES: tuple[tuple[str, Callable[..., Text]], ...] = (
    (
        r"No such command (.+)\. Did you mean (.+)\?",
        lambda name, near: Text("There is no command {name}. Did you mean {near}?", name=name, near=near),
    ),
    (r"No such command (.+)\.", lambda name: Text("There is no command {name}.", name=name)),
    (
        r"No such option: (.+) \(Possible options: (.+)\)",
        lambda name, near: Text("There is no option {name}. Did you mean {near}?", name=name, near=near),
    ),
    (r"No such option: (.+)", lambda name: Text("There is no option {name}.", name=name)),
    (r"Invalid value for '(.+?)': .*integer.*", lambda name: Text("{name} takes a whole number.", name=name)),
    (
        r"Invalid value for '(.+?)': .*(?:number|float).*",
        lambda name: Text("{name} takes a number.", name=name),
    ),
    (
        r"Invalid value for '(.+?)': (?:Path )?(.+) is not readable\.",
        lambda _, path: Text("{path} may not be read.", path=path),
    ),
    (r"Option '(.+)' requires an argument\.", lambda name: Text("{name} needs a value.", name=name)),
    (
        r"Option '(.+)' requires (\d+) arguments\.",
        lambda name, count: Text("{name} needs {count} values.", name=name, count=count),
    ),
    (r"Option '(.+)' does not take a value\.", lambda name: Text("{name} takes no value.", name=name)),
    (r"Missing argument '(.+)'\.", lambda name: Text("{name} is missing.", name=name)),
    (r"Missing command\.", lambda: Text("The command is missing.")),
    (
        r"Got unexpected extra argument\S* \((.*)\)",
        lambda words: Text("There is no place for {words}. Quote a name with spaces.", words=words),
    ),
)
HELP_WORDS = (
    Text("Usage:"), Text("Options:"), Text("Arguments:"), Text("Commands:"), Text("[default:"),
    Text("[required]"), Text("Show this message and exit."),
)  # fmt: skip
TAKE_NO_FILE = ("--window", "--serial")


def explain_mistake(message: str) -> str:
    for pattern, sentence in MISTAKES:
        if found := re.fullmatch(pattern, message, re.DOTALL):
            return sentence(*found.groups())
    return message


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx))


class Group(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx))


def _translated(text: str) -> str:
    for words in HELP_WORDS:
        text = text.replace(words, say(words))
    return text


def expanded(arguments: list[str]) -> list[str]:
    """With ~, * and ? expanded, which Windows' shells leave to each program. Brackets stay as they are."""
    words: list[str] = []
    for before, word in zip(["", *arguments], arguments, strict=False):
        if before in TAKE_NO_FILE or word.startswith("-"):
            words.append(word)
            continue
        path = os.path.expanduser(word) if re.match(r"~([/\\]|$)", word) else word  # noqa: PTH111
        matches = glob.glob(path.replace("[", "[[]")) if {"*", "?"} & set(word) else []  # noqa: PTH207
        words += sorted(matches) or [path]
    return words
