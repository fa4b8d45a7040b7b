"""Accounting for a frame that disagrees with the board: by tiles that moved or went, a tint, an overlay."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.player.deal import MOST_OVERLAID
from bot.player.evidence import (
    MISCOUNT,
    counts,
    dimmed,
    hidden,
    is_drawn_on,
    may_be_tile,
    rearranged,
    scene_changed,
    vacated,
    whole_pairs,
    with_selected,
)
from bot.player.obstacles import same_icon
from bot.vision.classify import MIN_MATCH, Content, Match, classify
from bot.vision.tracker import Observation

# Seconds for which a frame must show the same before it is believed. Larger changes must last longer.
STEADY_SAME_TILES, STEADY_MORE_TILES, STEADY_FEWER_TILES = 0.2, 0.5, 1.2
STEADY_TINT = 2.5  # the dimming before a dialog fades in, or under a short alert, is over by then
TOAST = 4.5  # what hides tiles for longer is no passing message


@dataclass(frozen=True)
class Explanation:
    """A board that accounts for a frame."""

    board: Board
    steady: float  # seconds for which it must go on doing so
    tinted: bool = False  # all its colours have changed
    overlaid: frozenset[Cell] = frozenset()  # tiles of which only a trace shows
    new_face: Cell | None = None  # a face-down tile that has turned into a kind with no template


@dataclass(frozen=True)
class Explainer:
    """What is remembered of the board."""

    board: Board
    first_look: Observation
    before_last_move: Observation
    holes: Mapping[Cell, Match]
    just_taken: Mapping[Cell, int]
    backs: Collection[int]
    unlike: Collection[int]  # kinds that may yet prove to be backs
    overlaid: frozenset[Cell]

    def explain(self, seen: Observation) -> Explanation | None:
        """None if part of the board seems to be covered."""
        unseen = [cell for cell in hidden(seen, self.board) if cell not in seen.tiles]
        if unseen and all(self.board[cell] in self.backs and may_be_tile(seen, cell) for cell in unseen):
            return Explanation(self.board, STEADY_FEWER_TILES, new_face=unseen[0])
        plain = self._explain(seen)
        if (plain and (plain.tinted or plain.board != self.board)) or scene_changed(
            seen, self.before_last_move, self.board
        ):
            return plain
        # Tiles that stay partly hidden may lie under a clock or a line of figures.
        blocked = [
            cell
            for cell, kind in self.board.items()
            if kind not in (EMPTY, WALL)
            and seen.cells[cell].content is Content.HIDDEN
            and not seen.clickable(cell, kind)
        ]
        through = seen.through(blocked)
        overlaid = frozenset(cell for cell in blocked if through.cells[cell].kinds)
        if 0 < len(overlaid) <= MOST_OVERLAID and (found := self._explain(through)) and not found.tinted:
            return Explanation(found.board, TOAST, overlaid=overlaid)
        return plain

    def _explain(self, seen: Observation) -> Explanation | None:
        shown = self._with_unchanged_blanks(seen, rearranged(seen, self.board))
        # What was covered when the board was read, and now looks different but is no tile, may be a hole.
        uncovered = [
            c
            for c, kind in shown.items()
            if kind == UNKNOWN and not seen.resembles(c, self.first_look.cells[c])
        ]
        in_place = shown.tile_count >= self.board.tile_count
        if uncovered and in_place and vacated(seen, self.before_last_move, shown, uncovered, self.holes):
            return Explanation(shown.without(*uncovered), STEADY_FEWER_TILES)
        if dimmed(seen, shown) or (not seen.tiles and self.board.tile_count > 2):
            return self._explain_tint(seen)
        shown = with_selected(seen, self.board, shown)
        # One that is back without its twin has that twin selected.
        for cell, kind in self.just_taken.items():
            count = counts(shown)[kind]
            if (
                count > counts(self.board)[kind]
                and count % 2
                and shown[cell] == EMPTY
                and not seen.looks_empty(cell)
            ):
                shown = shown.changed({cell: kind})
        shown = self._with_new_coats(seen, shown)
        if shown.tile_count >= self.board.tile_count:
            return Explanation(
                shown, STEADY_SAME_TILES if counts(shown) == counts(self.board) else STEADY_MORE_TILES
            )
        missing = counts(self.board) - counts(shown)
        for kind in (counts(shown) - counts(self.board)).elements():  # it was a back, or under a coat
            if former := self._former_kind(seen, kind, missing):
                missing[former] -= 1
        lost = [cell for cell, kind in self.board.items() if kind > 0 and shown[cell] == EMPTY]
        # A cover that leaves two tiles in sight hides whole pairs too, so most must be left.
        few = shown.tile_count > 0 and missing.total() <= max(MISCOUNT, shown.tile_count)
        # Under a line of figures, two tiles are likelier to be hard to see than to have gone by themselves.
        if lost and all(cell in self.overlaid and not seen.looks_empty(cell) for cell in lost):
            return None
        # If the tiles in sight pair up and the board's do not, those that are missing were never there.
        miscounted = whole_pairs(counts(shown)) and not any(may_be_tile(seen, cell) for cell in lost)
        paired = whole_pairs(missing) or miscounted
        gone = few and paired and vacated(seen, self.before_last_move, shown, lost, self.holes)
        return Explanation(shown, STEADY_FEWER_TILES) if gone else None

    def _with_unchanged_blanks(self, seen: Observation, shown: Board) -> Board:
        """A blank may not match under a coat or in a new place. But its cell would change if it went."""
        short = (counts(self.board) - counts(shown)).keys() & seen.templates.blank_kinds
        still = (
            c for c, kind in self.board.items() if kind in short and not seen.differs(self.first_look, c)
        )
        return shown.changed(
            {c: self.board[c] for c in still if shown[c] == EMPTY and not seen.looks_empty(c)}
        )

    def _with_new_coats(self, seen: Observation, shown: Board) -> Board:
        """Put back the tiles that have only their kind's edges, as when a broken lock leaves ice."""
        missing = counts(self.board) - counts(shown)
        for cell in (c for c, kind in shown.items() if kind == EMPTY and not seen.looks_empty(c)):
            kind = max(counts(self.board), key=lambda each: seen.score(cell, each), default=EMPTY)
            if seen.score(cell, kind) >= MIN_MATCH and (former := self._former_kind(seen, kind, missing)):
                shown, missing[former] = shown.changed({cell: kind}), missing[former] - 1
        return shown

    def _former_kind(self, seen: Observation, kind: int, missing: Counter[int]) -> int | None:
        """The missing kind that a tile of this one may have been taken for."""
        odd, sizes = (k for k, count in missing.items() if count % 2), counts(self.board)
        coats = (k for k in odd if sizes[k] == 1 or same_icon(seen.templates, k, kind))
        backs = (k for k, count in missing.items() if count and (k in self.backs or k in self.unlike))
        return next(coats, None) or next(backs, None)

    def _explain_tint(self, seen: Observation) -> Explanation | None:
        """A tint changes colours but leaves every edge. A dialog hides tiles, or draws edges in the holes."""
        patches = seen.patches
        templates = seen.templates.retinted(patches)
        again = Observation.of(dict(zip(seen.cells, classify(patches, templates), strict=True)), templates)
        again = again.through(self.overlaid)
        shown = with_selected(again, self.board, rearranged(again, self.board))
        missing = counts(self.board) - counts(shown)
        drawn_on = sum(
            is_drawn_on(seen, self.before_last_move, c) for c, kind in shown.items() if kind == EMPTY
        )
        if (
            dimmed(again, shown)
            or drawn_on > 2
            or not whole_pairs(missing)
            or missing.total() > min(MISCOUNT if shown.tile_count >= 2 * MISCOUNT else 2, shown.tile_count)
        ):
            return None
        return Explanation(shown, STEADY_TINT, tinted=True)
