"""What the ways of searching have found so far, between them."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass
from typing import TypeAlias

from bot.matcher.search.layout import Pair

# A way of searching. It pauses often, to give its own estimate of the microseconds that it has used since
# the last pause: no clock is read. At its end it says whether the best line is proved the best.
Work: TypeAlias = Generator[int, None, bool]


@dataclass
class Progress:
    line: tuple[Pair, ...] = ()  # the longest found
    positions: int = 0
