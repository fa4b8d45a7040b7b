"""What has been learnt of one level's rules, from the pairs that went and those that were refused."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.link import Border, find_path, sides_used
from bot.matcher.rules import Move
from bot.matcher.shift import SHIFTS, origins

MISFIT_SHARE = 0.25  # reshuffles and quirks spoil a few predictions of a true rule, but not more
HITS_PER_MISS = 3
# The others depend on the field's middle, so true tiles can seem to hang where it is wider than the grid.
EDGE_SHIFTS = ("down", "up", "left", "right")


@dataclass(frozen=True)
class Knowledge:
    misses: Mapping[str, int]  # for each shift still in question, the moves that it got wrong
    moves_seen: int = 0
    hits: int = 0  # the latest moves in a row that a leading shift foretold
    open_sides: Border = Border.NONE
    closed_sides: Border = Border.NONE
    groups: tuple[frozenset[int], ...] = ()  # as the skin says
    unlike: frozenset[frozenset[int]] = frozenset()  # pairs of kinds that proved not to match
    matched: frozenset[int] = frozenset()  # kinds of which a pair has gone
    suspects: frozenset[int] = frozenset()  # kinds that were refused once, for no other reason
    stones: frozenset[int] = frozenset()  # kinds that are treated as walls
    shunned: frozenset[int] = frozenset()  # suspects and stones, once the game has shown that it is awake
    hung: frozenset[int] = frozenset()  # stones that are so because they stayed put as tiles slid
    walls: frozenset[int] = frozenset()  # beyond doubt: shunned and then unanswering, or twice left hanging
    locked: frozenset[Cell] = frozenset()  # tiles refused for now
    refused: frozenset[frozenset[Cell]] = frozenset()  # where those pairs stood at the time

    @classmethod
    def given(
        cls, shift: str | None, border: bool | None, groups: tuple[frozenset[int], ...] = ()
    ) -> Knowledge:
        return cls(
            misses=dict.fromkeys([shift] if shift else SHIFTS, 0),
            open_sides=Border.ALL if border else Border.NONE,
            closed_sides=Border.ALL if border is False else Border.NONE,
            groups=groups,
        )

    @property
    def regular(self) -> bool:
        """Whether some shift fits. If none does, the game is played move by move."""
        return min(self.misses.values()) <= 1 + MISFIT_SHARE * self.moves_seen

    @property
    def trusted(self) -> bool:
        """Whether to go on at once when the rule says that nothing slides. Each miss must be lived down."""
        return self.regular and self.hits >= HITS_PER_MISS * min(self.misses.values())

    @property
    def shifts(self) -> list[str]:
        """The rules that the next move may follow, likeliest first."""
        ranked = sorted(self.misses, key=self.misses.__getitem__)
        return [s for s in ranked if self.misses[s] == self.misses[ranked[0]] or not self.regular]

    @property
    def shift(self) -> str | None:
        """The rule, as far as it is known."""
        return self.shifts[0] if self.regular and (self.moves_seen or len(self.misses) == 1) else None

    @property
    def border(self) -> bool | None:
        if self.closed_sides:
            return False
        return True if self.open_sides else None

    @property
    def likely_walls(self) -> frozenset[int]:
        """Kinds that seemed to hang, or took no notice of a click. One more try will settle it."""
        return (self.stones & self.shunned) - self.suspects - self.walls

    def playable(self, board: Board) -> Board:
        """The board with the tiles that are not to be chosen marked so."""
        locked = {cell: UNKNOWN for cell in self.locked if board[cell] > 0}
        return board.changed(locked | {cell: WALL for cell, kind in board.items() if kind in self.stones})

    def with_walls(self, board: Board) -> Board:
        return board.changed({cell: WALL for cell, kind in board.items() if kind in self.walls})

    def predict(self, board: Board, move: Move, shift: str) -> Board:
        rest = dict.fromkeys((cell for cell, _ in board.items()), EMPTY)
        return board.changed(rest | {to: board[at] for to, at in self._origins(board, move, shift).items()})

    def untried_sides(self, board: Board, move: Move) -> Border:
        """The sides that the move needs to be open, and that no move has shown to be."""
        sides = sides_used(board, move.path) & ~self.open_sides
        return Border.NONE if not sides or find_path(board, move.a, move.b, self.open_sides) else sides

    def after_pair(self, board: Board, move: Move, seen: Board) -> Knowledge:
        kinds = {board[move.a], board[move.b]}
        moved = {kind for kind in self.hung if board.kinds().get(kind) != seen.kinds().get(kind)}
        sides = self.untried_sides(board, move)
        learnt = replace(
            self,
            open_sides=self.open_sides | sides,
            closed_sides=self.closed_sides & ~sides,
            matched=self.matched | kinds,
            suspects=self.suspects - kinds,
            stones=self.stones - kinds - moved,
            hung=self.hung - moved,
            walls=self.walls - kinds,
            shunned=(self.suspects | self.stones) - self.matched - kinds,
            locked=frozenset() if {move.a, move.b} & self.locked else self.locked,
        )
        return learnt._after_shift(board, move, seen)

    def after_refusal(self, board: Board, move: Move, answered: bool) -> Knowledge:
        """Blame the least certain thing that the move relied on."""
        kind, other = board[move.a], board[move.b]
        if not answered and self.matched and kind == other and kind not in self.matched:
            return replace(self, stones=self.stones | {kind}, walls=self.walls | (self.shunned & {kind}))
        if sides := self.untried_sides(board, move):
            return replace(self, closed_sides=self.closed_sides | sides)
        if kind != other and not any({kind, other} <= group for group in self.groups):
            return replace(self, unlike=self.unlike | {frozenset((kind, other))})
        pair = frozenset((move.a, move.b))
        return replace(
            self,
            locked=self.locked | pair,
            refused=self.refused | {pair},
            suspects=(self.suspects | {kind}) - self.matched,
            stones=self.stones | (self.suspects & {kind}),
        )

    def after_late_slide(self) -> Knowledge:
        """Tiles slid after the last move had been taken for settled."""
        leaders = self.shifts
        return replace(self, hits=0, misses={s: count + (s in leaders) for s, count in self.misses.items()})

    def reread(self) -> Knowledge:
        """What still holds once the board has been read anew, with other numbers for its cells and kinds."""
        return Knowledge(
            self.misses, self.moves_seen, self.hits, self.open_sides, self.closed_sides, self.groups
        )

    def _after_shift(self, board: Board, move: Move, seen: Board) -> Knowledge:
        # A rule that is far behind cannot catch up, and predicting by all 13 would slow every move.
        fitting = [shift for shift in self.shifts if self.predict(board, move, shift) == seen]
        hits = self.hits + 1 if fitting else 0
        if not fitting:
            fitting = [shift for shift in self.misses if self.predict(board, move, shift) == seen]
        if not fitting and (stone := self._kind_left_hanging(board, move, seen)):
            walled = replace(self, stones=self.stones | {stone}, hung=self.hung | {stone})
            # A first hanging is weak evidence: it can be made to fit a rule that has not been tried yet.
            return replace(walled._after_shift(board, move, seen), walls=self.walls)
        places = self._origins(board, move, fitting[0]) if fitting and self.locked else {}
        return replace(
            self,
            misses={shift: count + (shift not in fitting) for shift, count in self.misses.items()},
            moves_seen=self.moves_seen + 1,
            hits=hits,
            walls=self.walls | (self._hung_again(board, move, seen, fitting) if hits else frozenset()),
            locked=frozenset(to for to, at in places.items() if at in self.locked),
        )

    def _kind_left_hanging(self, board: Board, move: Move, seen: Board) -> int | None:
        """A kind that stayed where tiles should have slid, if that explains the whole board."""
        before, after = board.kinds(), seen.kinds()
        for kind in sorted(before.keys() - self.matched - self.stones) if self.regular else ():
            if before[kind] == after.get(kind):
                walled = replace(self, stones=self.stones | {kind})
                if any(walled.predict(board, move, shift) == seen for shift in self.shifts):
                    return kind
        return None

    def _hung_again(self, board: Board, move: Move, seen: Board, fitting: list[str]) -> frozenset[int]:
        """The stones without which the rule would not have foretold this move."""
        shifts = [shift for shift in fitting if shift in EDGE_SHIFTS]
        return frozenset(
            kind
            for kind in self.hung - self.walls
            if shifts
            and all(
                replace(self, stones=self.stones - {kind}).predict(board, move, s) != seen for s in shifts
            )
        )

    def _origins(self, board: Board, move: Move, shift: str) -> dict[Cell, Cell]:
        return origins(self.playable(board).without(move.a, move.b), shift)
