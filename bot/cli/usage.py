"""The command line's own words: its errors and the headings of its help, which Typer has only in English."""

from __future__ import annotations

import glob
import os
import re
from difflib import get_close_matches
from typing import Any

from typer import BadParameter, TyperException
from typer.core import TyperCommand, TyperGroup

from bot.errors import BadInput
from bot.language import Text, say

HELP_WORDS = (
    Text("Usage:"), Text("Options:"), Text("Arguments:"), Text("Commands:"), Text("[default:"),
    Text("[required]"), Text("Show this message and exit."),
)  # fmt: skip
TAKE_NO_FILE = ("--window", "--serial")


def explain_mistake(error: TyperException) -> Text:
    """Typer keeps the classes of most errors to itself, so they are told apart by what they hold."""
    if isinstance(error, BadParameter) and error.param:
        flag, kind = error.param.opts[0], getattr(error.param, "metavar", None)
        name = flag if flag.startswith("-") else kind or flag
        if kind == "N":
            return Text("{name} takes a whole number.", name=name)
        if kind == "SECONDS":
            return Text("{name} takes a number.", name=name)
        return Text("{name} is missing, or cannot be used.", name=name)
    if not (option := getattr(error, "option_name", None)):
        return Text("A word is missing, or there is one too many. Quote a name with spaces.")
    if not hasattr(error, "possibilities"):
        return Text("{name} has too few values, or too many.", name=option)
    if near := error.possibilities:
        return Text("There is no option {name}. Did you mean {near}?", name=option, near=near[0])
    return Text("There is no option {name}.", name=option)


class Command(TyperCommand):
    def get_help(self, ctx: Any) -> str:
        return _translated(super().get_help(ctx))


class Group(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if (name := args[0]) in self.commands:
            return super().resolve_command(ctx, args)
        if near := get_close_matches(name, self.commands):
            raise BadInput(Text("There is no command {name}. Did you mean {near}?", name=name, near=near[0]))
        raise BadInput(Text("There is no command {name}. See llk --help.", name=name))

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
