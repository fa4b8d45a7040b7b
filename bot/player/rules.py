"""What has been learnt of one level's rules, from the pairs that went and those that did not."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from functools import cached_property

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.link import Border, find_path, sides_used
from bot.matcher.rules import Move
from bot.matcher.shift import SHIFTS, origins
from bot.player.obstacles import MOST_OBSTACLES, neighbours

MISFIT_SHARE = 0.25  # reshuffles and quirks spoil a few predictions of a true rule, but not more
HITS_PER_MISS = 3
# The others depend on the field's middle, so true tiles can seem to hang where it is wider than the grid.
EDGE_SHIFTS = ("down", "up", "left", "right")


class Status(Enum):
    """What is known of a kind. A pair that goes makes it MATCHED, whatever it was."""

    UNTRIED = auto()
    MATCHED = auto()
    UNLIKE = auto()  # it does not look like the tiles, so it is tried last
    FACE_DOWN = auto()  # one has turned into another tile
    REFUSED = auto()  # one pair was, and no other rule can be blamed
    REFUSING = auto()  # again: it is a stone, or locked
    IGNORED = auto()  # its clicks left no mark, but the game may just be paused
    LIKELY_WALL = auto()  # ignored, and the game has taken another pair since
    HANGING = auto()  # it stayed put once when tiles slid
    WALL = auto()  # a likely wall that ignored clicks again, or an unusual kind that hung as well


AS_WALL = (Status.UNLIKE, Status.REFUSING, Status.IGNORED, Status.LIKELY_WALL, Status.HANGING, Status.WALL)
OBSTACLES = (Status.FACE_DOWN, Status.LIKELY_WALL, Status.HANGING, Status.WALL)


@dataclass(frozen=True)
class LearnedRules:
    misses: Mapping[str, int]  # for each shift still in question, the moves that it got wrong
    moves_seen: int = 0
    hits: int = 0  # the latest moves in a row that a leading shift foretold
    open_sides: Border = Border.NONE
    refused_sides: Border = Border.NONE  # a path there was refused once, perhaps for another reason
    closed_sides: Border = Border.NONE  # twice, or the user or the skin says so
    groups: tuple[frozenset[int], ...] = ()  # as the skin says
    unlike: frozenset[frozenset[int]] = frozenset()  # pairs of kinds that did not match
    statuses: Mapping[int, Status] = field(default_factory=dict)
    slides: Mapping[int, bool] = field(default_factory=dict)  # of kinds taken for walls: crates do
    unusual: frozenset[int] = frozenset()  # kinds with a backing of their own, which are not tried first
    takes_tiles: bool = False  # some have gone that no click removed
    rockets: frozenset[int] = frozenset()  # kinds whose pairs take other tiles with them
    coated: frozenset[Cell] = frozenset()  # tiles under ice, a lock or a badge
    coats_hold: bool = False  # the last coated tile that was tried ignored its clicks
    locked: frozenset[Cell] = frozenset()  # tiles that are left alone for now
    refused: frozenset[frozenset[Cell]] = frozenset()  # where those pairs stood at the time

    @classmethod
    def given(
        cls, shift: str | None, border: bool | None, groups: tuple[frozenset[int], ...] = ()
    ) -> LearnedRules:
        return cls(
            misses=dict.fromkeys([shift] if shift else SHIFTS, 0),
            open_sides=Border.ALL if border else Border.NONE,
            closed_sides=Border.ALL if border is False else Border.NONE,
            groups=groups,
        )

    def knowing(self, obstacles: Mapping[int, str]) -> LearnedRules:
        """With the obstacles that a skin names. A stone that never had to slide may be a crate."""
        statuses = {"stone": Status.WALL, "crate": Status.WALL, "face-down": Status.FACE_DOWN}
        return replace(
            self,
            statuses={kind: statuses[name] for kind, name in obstacles.items() if name in statuses},
            slides={kind: True for kind, name in obstacles.items() if name == "crate"},
            rockets=frozenset(kind for kind, name in obstacles.items() if name == "rocket"),
        )

    @property
    def obstacles(self) -> dict[int, str]:
        """What is sure enough to store, once the game has been won with those walls on the board."""
        walls = {kind: "crate" if self.slides.get(kind) else "stone" for kind in self.taken_for_walls}
        backs = dict.fromkeys(self.kinds(Status.FACE_DOWN), "face-down")
        return walls | backs | dict.fromkeys(self.rockets, "rocket")

    def obstacles_at(self, places: Mapping[int, Cell], board: Board) -> dict[Cell, str]:
        """The same by where each kind stood in the deal. A wall must still be on the board."""
        kinds = places.keys() - (self.taken_for_walls - board.kinds().keys())
        return {places[kind]: name for kind, name in self.obstacles.items() if kind in kinds}

    @property
    def regular(self) -> bool:
        """Whether some shift fits. If none does, the game is played move by move."""
        return min(self.misses.values()) <= 1 + MISFIT_SHARE * self.moves_seen

    @property
    def trusted(self) -> bool:
        """Whether to go on at once when the rule says that nothing slides. Each miss takes three hits."""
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
    def avoided_sides(self) -> Border:
        return self.refused_sides | self.closed_sides

    @property
    def border(self) -> bool | None:
        """Whether paths may leave the board, if that is sure enough to store."""
        if self.open_sides and not self.avoided_sides:
            return True
        return False if self.closed_sides and not self.open_sides else None

    def status(self, kind: int) -> Status:
        return self.statuses.get(kind, Status.UNTRIED)

    def is_suspect(self, kind: int) -> bool:
        """Whether its look and number, or a pair that stayed, say that it may never match."""
        return self.status(kind) not in (Status.UNTRIED, Status.MATCHED)

    def is_likely_wall(self, kind: int) -> bool:
        return self.status(kind) is Status.LIKELY_WALL and kind in self.unusual

    def may_be_wall(self, kind: int) -> bool:
        status = self.status(kind)
        if status is Status.UNTRIED:
            return kind in self.unusual and len(self.unusual) <= MOST_OBSTACLES
        return status is not Status.MATCHED

    @property
    def is_predictable(self) -> bool:
        """Whether a pair is known to change nothing but what one shift says."""
        return (
            self.trusted
            and len(self.shifts) == 1
            and not (self.takes_tiles or self.rockets or self.kinds(Status.FACE_DOWN))
        )

    def is_routine(self, board: Board, move: Move) -> bool:
        """Whether nothing suggests that the game may refuse it."""
        kind, is_coated = board[move.a], not self.coated.isdisjoint((move.a, move.b))
        return kind == board[move.b] and not (
            self.may_be_wall(kind) or is_coated or self.untried_sides(board, move)
        )

    def kinds(self, *statuses: Status) -> frozenset[int]:
        return frozenset(kind for kind, status in self.statuses.items() if status in statuses)

    @cached_property
    def taken_for_walls(self) -> frozenset[int]:
        return self.kinds(*AS_WALL)

    def playable(self, board: Board) -> Board:
        """The board with the tiles that are not to be chosen marked so."""
        if not (self.taken_for_walls or self.locked or self.coats_hold or self.kinds(Status.FACE_DOWN)):
            return board
        walls = {kind: UNKNOWN if self.slides.get(kind) else WALL for kind in self.taken_for_walls}
        marks = {cell: walls[kind] for cell, kind in board.items() if kind in walls}
        return board.changed(dict.fromkeys(self.held(board), UNKNOWN) | marks)

    def held(self, board: Board) -> list[Cell]:
        """The tiles that cannot be taken yet. A neighbour's going may free them."""
        locked, backs = (
            self.locked | self.coated if self.coats_hold else self.locked,
            self.kinds(Status.FACE_DOWN),
        )
        return [cell for cell, kind in board.items() if kind in backs or (kind > 0 and cell in locked)]

    def outcomes(self, board: Board, move: Move) -> list[Board]:
        """What the move may leave, likeliest first. What is taken for a wall may yet prove to be a crate."""
        untold = self.taken_for_walls.intersection(board.kinds()) - self.slides.keys()
        variants = [
            self,
            *(self._sliding(kinds) for kinds in (*({kind} for kind in untold), untold) if kinds),
        ]
        return list(dict.fromkeys(each.predict(board, move, s) for s in self.shifts for each in variants))

    def tiles_left(self, board: Board) -> int:
        return sum(kind > 0 and self.status(kind) is not Status.WALL for _, kind in board.items())

    def live_tiles(self, board: Board) -> list[Cell]:
        """The cells that must be cleared for a win. A single tile pairs with nothing.

        With no tile left over, nothing says that an unknown cell hides one.
        """
        live = (Status.UNTRIED, Status.MATCHED, Status.FACE_DOWN)
        cells = [c for c, kind in board.items() if kind > 0 and self.status(kind) in live]
        if any(count % 2 for count in Counter(board[cell] for cell in cells).values()):
            cells += [cell for cell, kind in board.items() if kind == UNKNOWN]
        return [] if len(cells) == 1 and self.status(board[cells[0]]) is not Status.FACE_DOWN else cells

    def predict(self, board: Board, move: Move, shift: str) -> Board:
        moved = {to: at for to, at in self._origins(board, move, shift).items() if to != at}
        left = dict.fromkeys((move.a, move.b, *moved.values()), EMPTY)
        return board.changed(left | {to: board[at] for to, at in moved.items()})

    def untried_sides(self, board: Board, move: Move) -> Border:
        """The sides that the move needs to be open, and that no move has shown to be."""
        sides = sides_used(board, move.path) & ~self.open_sides
        return Border.NONE if not sides or find_path(board, move.a, move.b, self.open_sides) else sides

    def after_pair(self, board: Board, move: Move, seen: Board) -> LearnedRules:
        before, after = board.kinds(), seen.kinds()
        statuses = {
            kind: Status.LIKELY_WALL if status is Status.IGNORED else status
            for kind, status in self.statuses.items()
            if (status is not Status.HANGING or before.get(kind) == after.get(kind))
            # Before its first pair, a game may ignore every click, as under a countdown.
            and (status is not Status.IGNORED or self.moves_seen or kind in self.unusual)
        }
        sides, pair = self.untried_sides(board, move), {move.a, move.b}
        learnt = replace(
            self,
            open_sides=self.open_sides | sides,
            refused_sides=self.refused_sides & ~sides,
            closed_sides=self.closed_sides & ~sides,
            statuses=statuses | dict.fromkeys((board[move.a], board[move.b]), Status.MATCHED),
            rockets=self.rockets - {board[move.a]},  # unless it takes tiles again
            locked=frozenset() if pair & self.locked else self.locked - neighbours(pair),
            coats_hold=self.coats_hold and not pair & self.coated,
        )
        slid = {kind for kind in learnt.taken_for_walls if before.get(kind) != after.get(kind)}
        return learnt._sliding(slid)._after_shift(board, move, seen)

    def after_crack(self) -> LearnedRules:
        """The pair stayed, but its ice broke."""
        return replace(self, coats_hold=False)

    def after_turning(self, backs: Iterable[int], cells: Iterable[Cell]) -> LearnedRules:
        """These cells show other tiles than they did, and these kinds were the backs of some."""
        statuses = {**self.statuses, **dict.fromkeys(backs, Status.FACE_DOWN)}
        slides = {kind: slides for kind, slides in self.slides.items() if statuses.get(kind) in AS_WALL}
        return replace(self, statuses=statuses, slides=slides, locked=self.locked.difference(cells))

    def after_taking(self, rocket: int | None) -> LearnedRules:
        """Tiles went that no click removed; perhaps with a pair of this kind."""
        return replace(self, takes_tiles=True, rockets=self.rockets | {rocket} if rocket else self.rockets)

    def with_coats(self, coated: frozenset[Cell]) -> LearnedRules:
        return self if coated == self.coated else replace(self, coated=coated)

    def after_silence(self, cell: Cell) -> LearnedRules:
        """One tile of a pair ignored its clicks while the other answered, so it is locked."""
        return replace(self, locked=self.locked | {cell}, coats_hold=self.coats_hold or cell in self.coated)

    def suspecting(self, kinds: Iterable[int]) -> LearnedRules:
        return replace(self, statuses={**dict.fromkeys(kinds, Status.UNLIKE), **self.statuses})

    def after_refusal(self, board: Board, move: Move) -> LearnedRules:
        """The game answered both clicks, and kept the pair. Blame the move's least certain part."""
        kind, other = board[move.a], board[move.b]
        if self.status(kind) is Status.FACE_DOWN:
            return self
        if kind not in self.taken_for_walls and (sides := self.untried_sides(board, move)):
            closed = self.closed_sides | (sides & self.refused_sides)
            return replace(self, refused_sides=self.refused_sides | sides, closed_sides=closed)
        if kind != other and not any({kind, other} <= group for group in self.groups):
            return replace(self, unlike=self.unlike | {frozenset((kind, other))})
        status = {Status.UNTRIED: Status.REFUSED, Status.MATCHED: Status.MATCHED}.get(
            self.status(kind), Status.REFUSING
        )
        return self._with(kind, status)._locking(move)

    def after_no_answer(self, board: Board, move: Move) -> LearnedRules:
        """Clicks that did nothing say nothing of paths. These are walls, or the game is paused."""
        kind = board[move.a]
        if self.status(kind) is Status.FACE_DOWN:
            return self
        if self.coated & {move.a, move.b} and kind not in self.taken_for_walls:
            return replace(self._locking(move), coats_hold=True)
        if kind != board[move.b] or self.status(kind) is Status.MATCHED:
            return self._locking(move)
        hung = self.status(kind) is Status.HANGING
        if self.status(kind) is Status.LIKELY_WALL or (hung and kind in self.unusual):
            return self._with(kind, Status.WALL)
        return self._with(kind, Status.LIKELY_WALL if hung else Status.IGNORED)

    def after_return(self, tiles: Counter[int]) -> LearnedRules:
        """These tiles have come. A pair that only seemed to go may be walls, and no back ever comes back."""
        doubted = {kind for kind, n in tiles.items() if self.status(kind) is Status.MATCHED and n > 1}
        doubted |= tiles.keys() & self.kinds(Status.FACE_DOWN)
        statuses = {kind: status for kind, status in self.statuses.items() if kind not in doubted}
        return replace(self, statuses=statuses) if doubted else self

    def without_guesses(self) -> LearnedRules:
        """Only what was seen to work, or was stated. All that a refusal suggested is to be tried again."""
        seen = (Status.MATCHED, Status.FACE_DOWN, Status.WALL)
        statuses = {kind: s for kind, s in self.statuses.items() if s in seen}
        cleared = replace(self.relocated(), unlike=frozenset(), coats_hold=False)
        return replace(cleared, statuses=statuses, refused_sides=self.refused_sides & self.closed_sides)

    def reread(self, numbers: Mapping[int, int]) -> LearnedRules:
        """What still holds once the board has been read anew. `numbers` are the new ones of its kinds."""
        return replace(
            self.without_guesses(),
            statuses={new: self.status(old) for old, new in numbers.items() if self.status(old) in OBSTACLES},
            slides={new: self.slides[old] for old, new in numbers.items() if old in self.slides},
            rockets=frozenset(new for old, new in numbers.items() if old in self.rockets),
            refused_sides=self.refused_sides,
        )

    def relocated(self) -> LearnedRules:
        """What still holds once the same kinds stand on another grid."""
        return replace(self, locked=frozenset(), refused=frozenset(), coated=frozenset())

    def _with(self, kind: int, status: Status) -> LearnedRules:
        return replace(self, statuses={**self.statuses, kind: status})

    def _sliding(self, kinds: Iterable[int]) -> LearnedRules:
        return replace(self, slides={**self.slides, **dict.fromkeys(kinds, True)})

    def _locking(self, move: Move) -> LearnedRules:
        pair = frozenset((move.a, move.b))
        return replace(self, locked=self.locked | pair, refused=self.refused | {pair})

    def _after_shift(self, board: Board, move: Move, seen: Board) -> LearnedRules:
        # A rule that is far behind cannot catch up, and predicting by all 13 would slow every move.
        fitting = [shift for shift in self.shifts if self.predict(board, move, shift) == seen]
        hits = self.hits + 1 if fitting else 0
        if not fitting:
            fitting = [shift for shift in self.misses if self.predict(board, move, shift) == seen]
        if not fitting and (kind := self._kind_left_hanging(board, move, seen)):
            # A first hanging is weak evidence: it can be made to fit a rule that has not been tried yet.
            return (
                self._with(kind, Status.HANGING)._after_shift(board, move, seen)._with(kind, Status.HANGING)
            )
        places = self._origins(board, move, fitting[0]) if fitting and self.locked else {}
        hung = self._hung(board, move, seen, fitting) if hits else []
        # Tiles seem to hang too, on a board that was followed wrongly. So the kind must also look unusual.
        suspects = self.unusual & self.kinds(Status.HANGING, Status.LIKELY_WALL)
        return replace(
            self,
            misses={shift: count + (shift not in fitting) for shift, count in self.misses.items()},
            moves_seen=self.moves_seen + 1,
            hits=hits,
            statuses={**self.statuses, **dict.fromkeys(suspects.intersection(hung), Status.WALL)},
            slides={**self.slides, **dict.fromkeys(hung, False)},
            locked=frozenset(to for to, at in places.items() if at in self.locked),
        )

    def _kind_left_hanging(self, board: Board, move: Move, seen: Board) -> int | None:
        """A kind that stayed where tiles should have slid, if that explains the whole board."""
        before, after = board.kinds(), seen.kinds()
        for kind in sorted(before.keys() - self.kinds(Status.MATCHED, *AS_WALL)) if self.regular else ():
            walled = self._with(kind, Status.HANGING)
            if before[kind] == after.get(kind) and any(
                walled.predict(board, move, s) == seen for s in self.shifts
            ):
                return kind
        return None

    def _hung(self, board: Board, move: Move, seen: Board, fitting: list[str]) -> list[int]:
        """The kinds taken for walls that stayed where the rule would have made a tile slide."""
        shifts = [shift for shift in fitting if shift in EDGE_SHIFTS or len(self.shifts) == 1]
        return [
            kind
            for kind in self.taken_for_walls.intersection(board.kinds())
            if shifts and all(self._sliding([kind]).predict(board, move, s) != seen for s in shifts)
        ]

    def _origins(self, board: Board, move: Move, shift: str) -> dict[Cell, Cell]:
        return origins(self.playable(board).without(move.a, move.b), shift)
