"""What the ways of searching have found so far, between them."""

from __future__ import annotations

from dataclasses import dataclass

from bot.matcher.search.layout import Pair


@dataclass
class Progress:
    line: tuple[Pair, ...] = ()  # the longest found
    positions: int = 0
