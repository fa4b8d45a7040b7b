"""The settings that choose a game's screens."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

LOOKS = ("paper", "night", "wood", "system", "candy", "jade")


@dataclass(frozen=True)
class Screens:
    """Kinds are the names in `kinds.KINDS`. A moment that is given none keeps its usual dialog."""

    language: str = "en"
    look: str = "paper"
    won: tuple[str, ...] = ("plain",)  # taken in turn, after each level but the last
    lost: str | None = "try-again"
    dead_end: str | None = None  # in place of the behaviour's own
    covered: tuple[tuple[int, str], ...] = ()  # each comes once so many pairs have gone
    start: str | None = None
    purse: int | None = None  # what it holds at the start; the status bar shows it
    level_counter: bool = False  # in words
    side_adverts: bool = False
    layout: str | None = None  # one of `layouts.LAYOUTS`; or the seed chooses one of `DEFAULT_LAYOUTS`
    wording_file: Path | None = None  # in place of wording.toml
