"""Which pair to take next. A line is planned once, and again only when the screen disagrees with it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from statistics import mode

from bot.matcher.board import EMPTY, Board, Cell
from bot.matcher.link import cells_crossed
from bot.matcher.rules import Move, Rules
from bot.matcher.search import Plan
from bot.player.groups import guess_groups
from bot.player.observer import Observer
from bot.player.obstacles import freeing_moves, moves_towards
from bot.player.planner import Planner
from bot.player.rules import LearnedRules, Status

# How long to think with the game waiting, in steps of the search (a few milliseconds each) and in seconds.
DEEP_THOUGHT = 1500, 6.0  # the rules are known, and a win is worth the wait
OPENING_THOUGHT = 300, 0.8  # the next move may well prove the plan wrong
RIVAL_THOUGHT = 600, 1.5  # a hard deal, which a careless opening may lose
QUICK_THOUGHT = 100, 0.25  # no rule fits, or the deep thoughts are spent
DEEP_THOUGHTS = 12  # a level's share: games whose tiles slide sideways are seldom won by thought alone
THOUGHT_SLICE = 0.004
OPENINGS_TRIED, DETOURS_TRIED = 12, 2
LAST_TILES = 6  # late, since locks may open; but in time, if the game takes a pair itself
GUARDED_MOVES = 3  # a pair in the top row does not show whether tiles fall


class Strategy:
    def __init__(self, observer: Observer, similarity: Callable[[int, int], float]) -> None:
        """`similarity` says how alike two kinds look."""
        self._observer, self._similarity = observer, similarity
        self._rules = Rules()
        self._board: Board | None = None  # what the plan starts from
        self._plan = Plan("unknown", (), 0)
        self._second_thought: Planner | None = None
        self._spare_wins: dict[tuple[Board, Rules], Plan] = {}  # in case the plan is left
        self._deep = False  # whether the plan had a deep thought
        self._deep_thoughts = 0

    def plan(self, board: Board, learned: LearnedRules) -> Plan:
        """The best line known from this board."""
        playable = learned.playable(board)
        rules = Rules(learned.shift or "none", ~learned.avoided_sides)
        partial = _hides_tiles(board, learned)  # no win can be found yet, however long the search
        deep = len(learned.shifts) == 1 and self._deep_thoughts < DEEP_THOUGHTS and not partial
        too_hasty = deep and not self._deep and self._plan.status == "unknown"
        if playable != self._board or rules != replace(self._rules, groups=()) or too_hasty:
            self._deep = deep
            groups = guess_groups(playable, learned, self._similarity, partial)
            self._board, self._rules = playable, replace(rules, groups=groups)
            opening = learned.regular and len(learned.shifts) > 1 and not partial
            thought = DEEP_THOUGHT if deep else OPENING_THOUGHT if opening else QUICK_THOUGHT
            spare = self._spare_wins.get((playable, self._rules))
            self._plan = spare or self._think(Planner(playable, self._rules, learned), *thought)
        elif (
            self._second_thought and (plan := self._second_thought.best()).tiles_left < self._plan.tiles_left
        ):
            self._plan = plan
        self._second_thought = None
        return self._plan

    def choices(self, board: Board, learned: LearnedRules, *, surest: bool = False) -> list[Move]:
        """The moves that keep to the plan, best first. There are none at a dead end.

        `surest` passes over what has an unusual look or number, and so may be a stone or frozen.
        """
        if not surest and (held := learned.held(board)):
            rules = Rules(learned.shift or "none", ~learned.avoided_sides, learned.groups)
            if moves := tuple(freeing_moves(learned.playable(board), rules, held)):
                return list(moves)
        moves = self.plan(board, learned).moves
        if self._rules.shift != "none":
            return list(moves[:1])
        # Where nothing slides, a removal closes no path, so the plan's moves can be made in any order.
        ready = list(_open_moves(board, moves))
        if surest and ready:
            sizes = {kind: len(cells) for kind, cells in board.kinds().items()}
            usual = mode([size for size in sizes.values() if size > 1] or [1])
            ready = [move for move in ready if board[move.a] not in learned.unusual] or ready
            ready = [move for move in ready if learned.coated.isdisjoint((move.a, move.b))] or ready
            ready = [move for move in ready if sizes[board[move.a]] == usual] or ready
        if learned.regular and len(learned.shifts) > 1:
            return self._safest_first(board, learned, _most_telling(board, learned, ready))
        return sorted(ready, key=lambda move: _is_routine(board, learned, move))

    def towards(self, board: Board, learned: LearnedRules, target: Cell) -> list[Move]:
        """A move that takes a tile or brings that nearer, unless it throws a win away."""
        self.plan(board, learned)
        playable = learned.playable(board)
        moves = moves_towards(playable, self._rules, target) if playable[target] > 0 else []
        moves = [m for m in moves if target in (m.a, m.b) or not learned.untried_sides(board, m)]
        return next(([m] for m in moves[:DETOURS_TRIED] if self._keeps_win(playable, m, learned)), [])

    def hopeless(self, learned: LearnedRules) -> bool:
        """Whether the board is proved to be lost, unless the game reshuffles it."""
        known = len(learned.shifts) == 1 and not (learned.refused or learned.locked or learned.coats_hold)
        known &= not learned.kinds(Status.UNLIKE, Status.FACE_DOWN)
        # A single tile that has not been tried may be no tile at all.
        known &= self._board is not None and all(len(cells) > 1 for cells in self._board.kinds().values())
        return self._plan.status == "unsolvable" and known

    def long_shots(self, board: Board, learned: LearnedRules) -> list[Move]:
        """At a dead end, the moves that only a guess forbids: locks open, and refusals have other causes."""
        self.forget()
        rules = replace(self._rules, border=~learned.closed_sides)
        never, backs = learned.kinds(Status.WALL), learned.kinds(Status.FACE_DOWN)
        moves = sorted(
            (move for move in rules.moves(board) if board[move.a] not in never),
            key=lambda m: (
                board[m.a] in learned.taken_for_walls | backs,
                frozenset((m.a, m.b)) in learned.refused,
            ),
        )
        # Tiles go in pairs, so those that are left over or were refused may be look-alikes that were misread.
        doubted = {board[cell] for cell in learned.locked if learned.status(board[cell]) is Status.MATCHED}
        if (rest := learned.playable(board)).tile_count == 2:
            doubted = set(rest.kinds())
        crossed = replace(rules, groups=(frozenset(doubted),)).moves(board) if len(doubted) == 2 else ()
        return [move for move in crossed if move not in moves] + moves

    def tests(self, board: Board, learned: LearnedRules) -> list[Move]:
        """Near the end, the moves that show whether a kind is a wall.

        They must come before the last pair. After it, a game with walls left on it is over, which could not
        be told from one that is lost, and a click might deal a new game.
        """
        places, playable = board.kinds(), learned.playable(board)
        untried = sorted(
            (k for k in places if learned.status(k) is Status.UNTRIED), key=lambda k: -len(places[k])
        )
        doubted = learned.kinds(Status.UNLIKE, Status.REFUSED, Status.LIKELY_WALL, Status.HANGING)
        largest = len(places[untried[0]]) if untried else 0
        if playable.tile_count - largest > LAST_TILES or not playable.tile_count:
            return self.in_the_way(board, learned)
        self.plan(board, learned)
        moves = list(self._rules.moves(board))
        if again := [move for move in moves if board[move.a] in doubted]:
            return again
        for move in (m for kind in untried for m in self._rules.moves(playable) if board[m.a] == kind):
            if self._keeps_win(playable, move, learned):
                return [move]
        return []

    def in_the_way(self, board: Board, learned: LearnedRules) -> list[Move]:
        """If no win is found without them, tiles that look like walls are tried after all."""
        unlike = learned.kinds(Status.UNLIKE)
        if not unlike or len(learned.shifts) > 1 or _hides_tiles(board, learned):
            return []
        if not self.plan(board, learned).tiles_left:
            return []
        return [move for move in self._rules.moves(board) if board[move.a] in unlike]

    def _keeps_win(self, playable: Board, move: Move, learned: LearnedRules) -> bool:
        if move in self._plan.moves[:1]:
            return True
        after = self._rules.after(playable, move)
        line = self._think(Planner(after, self._rules, learned), *QUICK_THOUGHT)
        if not line.tiles_left:
            self._spare_wins[after, self._rules] = line
        return line.tiles_left <= self._plan.tiles_left

    def expect(self, move: Move, learned: LearnedRules) -> None:
        """The move is being made. Short of a win, the game's animation is time to look for a better line."""
        if self._board is None:
            return
        if move not in self._plan.moves[: None if self._rules.shift == "none" else 1]:
            self.forget()
            return
        self._board = self._rules.after(self._board, move)
        at = self._plan.moves.index(move)
        self._plan = replace(self._plan, moves=self._plan.moves[:at] + self._plan.moves[at + 1 :])
        if self._plan.status == "unknown" and learned.shift:
            self._second_thought = Planner(self._board, self._rules, learned)

    @property
    def background_work(self) -> Callable[[], bool] | None:
        """A step of the search for a better line, to be made while the game is waited for."""
        return self._second_thought.step if self._second_thought else None

    def forget(self) -> None:
        self._board = self._second_thought = None

    def _safest_first(self, board: Board, learned: LearnedRules, moves: list[Move]) -> list[Move]:
        """These keep a win if nothing slides. The first should also do so under the next likeliest shift."""
        playable, rival = learned.playable(board), replace(self._rules, shift=learned.shifts[1])
        if learned.moves_seen >= GUARDED_MOVES or not moves or _hides_tiles(board, learned):
            return moves
        after = rival.after(playable, moves[0])
        line = self._think(Planner(after, rival, learned), *QUICK_THOUGHT)
        if line.tiles_left:
            return self._rivals_opening(board, learned, rival) or moves
        self._spare_wins[after, rival] = line
        return moves

    def _rivals_opening(self, board: Board, learned: LearnedRules, rival: Rules) -> list[Move]:
        """Begin as a win under the rival shift does, unless that throws away the win in hand."""
        playable = learned.playable(board)
        line = self._think(Planner(playable, rival, learned), *RIVAL_THOUGHT)
        if line.tiles_left:
            return []
        first = line.moves[0]
        rest = self._think(Planner(self._rules.after(playable, first), self._rules, learned), *RIVAL_THOUGHT)
        if rest.tiles_left and not self._plan.tiles_left:
            return []
        self._spare_wins[rival.after(playable, first), rival] = replace(line, moves=line.moves[1:])
        self._plan = replace(rest, moves=(first, *rest.moves))
        return list(_open_moves(board, self._plan.moves))

    def _think(self, planner: Planner, steps: int, seconds: float) -> Plan:
        until = self._observer.now + seconds
        while not planner.done and (
            not planner.ready or (planner.steps < steps and self._observer.now < until)
        ):
            self._observer.wait(THOUGHT_SLICE + planner.steps * 1e-4, planner.step)
        self._deep_thoughts += planner.steps > OPENING_THOUGHT[0]
        return planner.best()


def _hides_tiles(board: Board, learned: LearnedRules) -> bool:
    """Whether the twins of odd kinds may be locked or lie face down."""
    odd = sum(len(cells) % 2 for cells in learned.playable(board).kinds().values())
    suspects = sum(
        kind in learned.taken_for_walls and learned.status(kind) is not Status.WALL
        for _, kind in board.items()
    )
    return bool(learned.held(board) or (odd and suspects))


def _open_moves(board: Board, moves: tuple[Move, ...]) -> Iterator[Move]:
    for move in moves:
        if all(cell not in board or board[cell] == EMPTY for cell in cells_crossed(move.path)):
            yield move


def _is_routine(board: Board, learned: LearnedRules, move: Move) -> tuple[bool, bool]:
    """Moves that may be refused come first, while there is still room to plan around them."""
    kind = board[move.a]
    return kind == board[move.b] and not learned.untried_sides(board, move), learned.status(
        kind
    ) is Status.MATCHED


def _most_telling(board: Board, learned: LearnedRules, moves: list[Move]) -> list[Move]:
    """Safe moves first, and among them those whose effect tells most shifts apart."""

    def risky(move: Move) -> bool:
        return not _is_routine(board, learned, move)[0]

    def merit(move: Move) -> tuple[bool, int]:
        return risky(move), -len({learned.predict(board, move, shift) for shift in learned.shifts})

    return sorted(islice(sorted(moves, key=risky), OPENINGS_TRIED), key=merit)
