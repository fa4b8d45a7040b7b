"""Reads a wording file, and picks a game's words from it."""

from __future__ import annotations

import random
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any


@cache
def wording(file: Path | None = None) -> dict[str, dict[str, list[Any]]]:
    """Each language's lists."""
    return tomllib.loads((file or Path(__file__).with_name("wording.toml")).read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Writer:
    """All that a kind of screen is made from."""

    lists: dict[str, list[Any]]
    seed: int
    dice: random.Random  # for what is the same on every level
    luck: random.Random  # for what differs from level to level
    level: int  # the one to be played now, from 1
    has_paid: bool = False

    def word(self, name: str, number: int = 0) -> str:
        return str(self._entry(name)).replace("{n}", str(number))

    def words(self, name: str) -> list[str]:
        """A heading, a message and a label that belong together."""
        return list(self._entry(name))

    def _entry(self, name: str) -> Any:
        """A game keeps to one entry of each list, on all its screens."""
        return random.Random(f"{self.seed} {name}").choice(self.lists[name])
