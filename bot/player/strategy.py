"""Which pair to take next. A line is planned once, and again only when the screen disagrees with it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.matcher.board import EMPTY, Board
from bot.matcher.link import cells_crossed
from bot.matcher.rules import Move, Rules
from bot.matcher.search import Plan
from bot.player.eyes import Eyes
from bot.player.guesses import guess_groups
from bot.player.knowledge import Knowledge
from bot.player.planner import Planner

# How long to think with the game waiting, in steps of the search (a few milliseconds each) and in seconds.
DEEP_THOUGHT = 1500, 6.0  # the rules are known, and a win is worth the wait
OPENING_THOUGHT = 300, 0.8  # the next move may well prove the plan wrong
RIVAL_THOUGHT = 600, 1.5  # a hard deal, which a careless opening may lose
QUICK_THOUGHT = 100, 0.25  # no rule fits, or the deep thoughts are spent
DEEP_THOUGHTS = 12  # a level's share: games whose tiles slide sideways are seldom won by thought alone
THOUGHT_SLICE = 0.004
OPENINGS_TRIED = 8
GUARDED_MOVES = 3  # a pair in the top row does not show whether tiles fall


class Strategy:
    def __init__(self, eyes: Eyes) -> None:
        self._eyes = eyes
        self._rules = Rules()
        self._board: Board | None = None  # what the plan starts from
        self._plan = Plan("unknown", (), 0)
        self._second_thought: Planner | None = None
        self._spare_wins: dict[tuple[Board, Rules], Plan] = {}  # in case the rival shift proves true
        self._deep = False  # whether the plan had a deep thought
        self._deep_thoughts = 0

    def plan(self, board: Board, knowledge: Knowledge) -> Plan:
        """The best line known from this board."""
        playable, self._eyes.work = knowledge.playable(board), None
        rules = Rules(knowledge.shift or "none", ~knowledge.closed_sides)
        deep = len(knowledge.shifts) == 1 and self._deep_thoughts < DEEP_THOUGHTS
        too_hasty = deep and not self._deep and self._plan.status == "unknown"
        if playable != self._board or rules != replace(self._rules, groups=()) or too_hasty:
            self._deep = deep
            groups = guess_groups(playable, knowledge, self._eyes.tracker.templates.similarity)
            self._board, self._rules = playable, replace(rules, groups=groups)
            opening = knowledge.regular and len(knowledge.shifts) > 1
            thought = DEEP_THOUGHT if deep else OPENING_THOUGHT if opening else QUICK_THOUGHT
            spare = self._spare_wins.get((playable, self._rules))
            self._plan = spare or self._think(Planner(playable, self._rules, knowledge), *thought)
        elif (
            self._second_thought and (plan := self._second_thought.best()).tiles_left < self._plan.tiles_left
        ):
            self._plan = plan
        self._second_thought = None
        return self._plan

    def choices(self, board: Board, knowledge: Knowledge) -> list[Move]:
        """The moves that keep to the plan, best first. There are none at a dead end."""
        moves = self.plan(board, knowledge).moves
        if self._rules.shift != "none":
            return list(moves[:1])
        # Where nothing slides, a removal closes no path, so the plan's moves can be made in any order.
        ready = list(_open_moves(board, moves))
        if knowledge.regular and len(knowledge.shifts) > 1:
            return self._safest_first(board, knowledge, _most_telling(board, knowledge, ready))
        return sorted(ready, key=lambda move: _is_routine(board, knowledge, move))

    def hopeless(self, knowledge: Knowledge) -> bool:
        """Whether the board is proved to be lost, unless the game reshuffles it."""
        return self._plan.status == "unsolvable" and len(knowledge.shifts) == 1 and not knowledge.refused

    def long_shots(self, board: Board, knowledge: Knowledge) -> list[Move]:
        """At a dead end, the moves among refused tiles: locks open, and look-alikes may pair another way."""
        self.forget()
        rest = knowledge.playable(board)
        # The last two tiles are a pair, whatever they have been taken for.
        groups = (frozenset(rest.kinds()),) if rest.tile_count == 2 else self._rules.groups
        moves = sorted(
            replace(self._rules, groups=groups).moves(board),
            key=lambda m: (board[m.a] in knowledge.stones, frozenset((m.a, m.b)) in knowledge.refused),
        )
        # Two pairs that are both refused may be look-alikes that were read crosswise.
        refused = frozenset(board[cell] for cell in knowledge.locked if board[cell] in knowledge.matched)
        crossed = replace(self._rules, groups=(refused,)).moves(board) if len(refused) == 2 else ()
        return moves + [move for move in crossed if move not in moves]

    def expect(self, move: Move, knowledge: Knowledge) -> None:
        """The move is being made. Short of a win, the game's animation is time to look for a better line."""
        if self._board is None:
            return
        self._board = self._rules.after(self._board, move)
        self._plan = replace(self._plan, moves=tuple(m for m in self._plan.moves if m is not move))
        if self._plan.status == "unknown" and knowledge.shift:
            self._second_thought = Planner(self._board, self._rules, knowledge)
            self._eyes.work = self._second_thought.step

    def forget(self) -> None:
        self._board, self._eyes.work = None, None

    def _safest_first(self, board: Board, knowledge: Knowledge, moves: list[Move]) -> list[Move]:
        """These keep a win if nothing slides. The first should also do so under the next likeliest shift."""
        playable, rival = knowledge.playable(board), replace(self._rules, shift=knowledge.shifts[1])
        if knowledge.moves_seen >= GUARDED_MOVES or not moves:
            return moves
        after = rival.after(playable, moves[0])
        line = self._think(Planner(after, rival, knowledge), *QUICK_THOUGHT)
        if line.tiles_left:
            return self._rivals_opening(board, knowledge, rival) or moves
        self._spare_wins[after, rival] = line
        return moves

    def _rivals_opening(self, board: Board, knowledge: Knowledge, rival: Rules) -> list[Move]:
        """Begin as a win under the rival shift does, unless that throws away the win in hand."""
        playable = knowledge.playable(board)
        line = self._think(Planner(playable, rival, knowledge), *RIVAL_THOUGHT)
        if line.tiles_left:
            return []
        first = line.moves[0]
        rest = self._think(
            Planner(self._rules.after(playable, first), self._rules, knowledge), *RIVAL_THOUGHT
        )
        if rest.tiles_left and not self._plan.tiles_left:
            return []
        self._spare_wins[rival.after(playable, first), rival] = replace(line, moves=line.moves[1:])
        self._plan = replace(rest, moves=(first, *rest.moves))
        return list(_open_moves(board, self._plan.moves))

    def _think(self, planner: Planner, steps: int, seconds: float) -> Plan:
        until = self._eyes.now + seconds
        while not planner.done and (not planner.ready or (planner.steps < steps and self._eyes.now < until)):
            self._eyes.device.wait(THOUGHT_SLICE + planner.steps * 1e-4, planner.step)
            self._eyes.tick()
        self._deep_thoughts += planner.steps > OPENING_THOUGHT[0]
        return planner.best()


def _open_moves(board: Board, moves: tuple[Move, ...]) -> Iterator[Move]:
    for move in moves:
        if all(cell not in board or board[cell] == EMPTY for cell in cells_crossed(move.path)):
            yield move


def _is_routine(board: Board, knowledge: Knowledge, move: Move) -> tuple[bool, bool]:
    """Moves that may be refused come first, while there is still room to plan around them."""
    kind = board[move.a]
    return kind == board[move.b] and not knowledge.untried_sides(board, move), kind in knowledge.matched


def _most_telling(board: Board, knowledge: Knowledge, moves: list[Move]) -> list[Move]:
    """Safe moves first, and among them those whose effect tells most shifts apart."""

    def risky(move: Move) -> bool:
        return not _is_routine(board, knowledge, move)[0]

    def merit(move: Move) -> tuple[bool, int]:
        return risky(move), -len({knowledge.predict(board, move, shift) for shift in knowledge.shifts})

    return sorted(islice(sorted(moves, key=risky), OPENINGS_TRIED), key=merit)
