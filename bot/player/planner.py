"""A search for a whole line of play, when the rules are not all known."""

from __future__ import annotations

from dataclasses import replace

from bot.matcher.board import Board
from bot.matcher.link import Border
from bot.matcher.rules import Rules
from bot.matcher.search import Plan, Search
from bot.player.rules import LearnedRules

# A win that keeps inside the board is a win under either rule, so it is looked for first.
CAUTIOUS_STEPS = 15  # while nothing is known of the border
WARY_STEPS = 400  # once an outer path has been refused


class Planner:
    def __init__(self, board: Board, rules: Rules, learned: LearnedRules) -> None:
        """`rules` allow every side that has not been refused."""
        self.board = board
        self.steps = 0
        self._searches = [Search(board, rules, learned.moves_seen)]
        self._cautious_steps = 0
        sure = learned.open_sides
        if sure != rules.border and (learned.avoided_sides or sure == Border.NONE):
            self._searches.insert(0, Search(board, replace(rules, border=sure), learned.moves_seen))
            self._cautious_steps = WARY_STEPS if learned.avoided_sides else CAUTIOUS_STEPS

    @property
    def done(self) -> bool:
        first, last = self._searches[0], self._searches[-1]
        return last.done or (first.done and first.best().tiles_left == 0)

    @property
    def ready(self) -> bool:
        """Whether `best` has a move if there is any."""
        return self.done or self._searches[-1].positions > 0

    def step(self) -> bool:
        if self.done:
            return False
        first = self._searches[0]
        cautious = not first.done and self.steps < self._cautious_steps
        (first if cautious else self._searches[-1]).step()
        self.steps += 1
        return not self.done

    def best(self) -> Plan:
        return min((search.best() for search in self._searches), key=lambda plan: plan.tiles_left)
