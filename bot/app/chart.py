"""A small bar chart of levels over time."""

from __future__ import annotations

import time
import tkinter as tk
from collections import Counter
from collections.abc import Sequence

from bot.app import theme
from bot.app.theme import px
from bot.history.store import Level
from bot.language import Text, say

BARS = 48
STEPS = (60, 300, 900, 3600, 6 * 3600, 86400, 7 * 86400)  # seconds that a bar may stand for


class Chart(tk.Canvas):
    """Levels that were won are green, and the others red."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, height=px(parent, 84))
        self.configure(background=theme.PAPER, highlightthickness=0)
        self._levels: Sequence[Level] = ()
        self.bind("<Configure>", lambda _: self.show(self._levels))

    def show(self, levels: Sequence[Level]) -> None:
        self._levels = levels
        self.delete("all")
        if not levels:
            return
        first, last = min(each.started for each in levels), max(each.started for each in levels)
        step = next((step for step in STEPS if last - first < step * BARS), STEPS[-1])
        first = max(first, last - step * (BARS - 1))
        over = [
            each
            for each in levels
            if each.started >= first and each.outcome not in (None, "stopped", "timeout")
        ]
        played = Counter((each.started - first) // step for each in over)
        won = Counter((each.started - first) // step for each in over if each.outcome == "cleared")
        width, top, floor = self.winfo_width(), px(self, 18), self.winfo_height() - px(self, 18)
        tallest = max(played.values(), default=1)
        for counts, colour in ((played, theme.BAD), (won, theme.GOOD)):
            for bar, count in counts.items():
                left, height = bar * width / BARS, (floor - top) * count / tallest
                self.create_rectangle(
                    left, floor - height, left + width / BARS - 2, floor, fill=colour, width=0
                )
        self.create_line(0, floor, width, floor, fill=theme.RULE)
        scale = say(Text("Levels over time. The tallest bar has {count}.", count=tallest))
        self.create_text(0, 0, text=scale, anchor="nw", font=theme.SMALL, fill=theme.FAINT)
        start, end = (time.strftime("%m-%d %H:%M", time.localtime(at)) for at in (first, first + step * BARS))
        self.create_text(0, floor + 2, text=start, anchor="nw", font=theme.SMALL, fill=theme.FAINT)
        self.create_text(width, floor + 2, text=end, anchor="ne", font=theme.SMALL, fill=theme.FAINT)
