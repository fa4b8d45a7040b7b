"""Places and times as a player reads them."""

from __future__ import annotations

from bot.language import Text


def cell_names(*cells: tuple[int, int]) -> str:
    """As (row, column), counted from 1. Only JSON and the API count from 0."""
    return " ".join(f"({row + 1}, {col + 1})" for row, col in cells)


def duration(seconds: float) -> Text:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return Text("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)
    if minutes:
        return Text("{minutes} min {seconds} s", minutes=minutes, seconds=rest)
    return Text("{seconds:.1f} s", seconds=seconds)
