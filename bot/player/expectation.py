"""What a move should do to the board, and whether a frame shows that it has."""

from __future__ import annotations

from bot.matcher.board import EMPTY, Board, Cell
from bot.matcher.rules import Move
from bot.player.evidence import ALL_EDGES, contradicts, counts, lone_hidden, rearranged, scene_changed
from bot.player.obstacles import same_icon, turned
from bot.player.rules import LearnedRules, Status
from bot.vision.classify import EDGES_SHOW, Match, shows_icon
from bot.vision.tracker import PRESENT, Observation

LATE_SHIFT = 0.5  # tiles may start to slide this long after the pair has gone
SECOND_SHIFT = 0.05  # or slide again, when two rules begin alike


class Expectation:
    def __init__(
        self, before: Observation, board: Board, move: Move, rules: LearnedRules, hovered: Cell | None = None
    ) -> None:
        """`hovered` is the cell that the pointer may have been on, before the move."""
        self.before, self.board, self.move, self.hovered = before, board, move, hovered
        self.pair = (move.a, move.b)
        self.blank = any(board[cell] in before.templates.blank_kinds for cell in self.pair)
        self.unshifted = board.without(*self.pair)
        self.is_last = not rules.live_tiles(self.unshifted)
        # One for each shift that is still in question, likeliest first.
        self.outcomes = rules.outcomes(board, move)
        self._certain = len(self.outcomes) == 1 and rules.trusted
        self.coated = rules.coated.intersection(self.pair)
        self._matched = rules.kinds(Status.MATCHED)
        self._walls, self._backs = rules.kinds(Status.WALL), rules.kinds(Status.FACE_DOWN, Status.UNLIKE)
        self._sizes = counts(board)
        self._selected: Match | None = None

    def note_selected(self, look: Match) -> None:
        """How the first tile looked once it was clicked."""
        self._selected = look

    def stays(self, seen: Observation) -> bool:
        """Whether the pair is still on the board, selected or not, and nothing has moved."""
        if self.ends_scene(seen) or contradicts(seen, self.board):
            return False
        if not any(self._remains(seen, cell) for cell in self.pair):
            return False
        # A tile of the same kind may have slid into the pair's place.
        return not any(self._fits(seen, outcome) for outcome in self.outcomes)

    def both_stay(self, seen: Observation) -> bool:
        lone = lone_hidden(seen, self.board)
        return self.blank or all(cell == lone or self._remains(seen, cell) for cell in self.pair)

    def has_cracked(self, seen: Observation) -> bool:
        """Whether a tile of the pair now shows the plain kind that was under its ice."""
        news = turned(seen, self.board, self._matched, self._walls)
        return bool(news) and all(
            cell in self.pair and same_icon(seen.templates, self.board[cell], kind)
            for cell, kind in news.items()
        )

    def ends_scene(self, seen: Observation) -> bool:
        """After the last pair some games deal again at once, and some freeze under a dimmed page."""
        return self.is_last and scene_changed(seen, self.before, self.board)

    def board_shown(self, seen: Observation) -> Board | None:
        """The board without the pair, if the frame shows one. Ask only if the pair does not stay."""
        if self.unshifted.tile_count == 0 or self.ends_scene(seen):
            return self.unshifted
        if fitting := next((outcome for outcome in self.outcomes if self._fits(seen, outcome)), None):
            return fitting if self._rules_out_the_rest(seen, fitting) else None
        if self._certain and not self.is_surprise(seen):  # tiles are on their way
            return None
        board = rearranged(seen, self.unshifted)
        return board if counts(board) == counts(self.unshifted) else None

    def _contradicts(self, seen: Observation, outcome: Board) -> bool:
        """Tiles that have turned face up or lost a lock are taken note of after the move."""
        if not contradicts(seen, outcome):
            return False
        news = turned(seen, outcome, self._matched, self._walls)
        # Where tiles slide, the last one may have yet to fade, and one on its way may pass for a look-alike.
        return not news or any(outcome[cell] not in (self.board[cell], *self._backs) for cell in news)

    def is_surprise(self, seen: Observation) -> bool:
        return all(self._contradicts(seen, outcome) for outcome in self.outcomes)

    def steady_time(self, shown: Board) -> float:
        """How long this board must show before it is taken to have settled."""
        if self.is_last or (self._certain and shown in self.outcomes):
            return 0.0
        return SECOND_SHIFT if shown in self.outcomes and shown != self.unshifted else LATE_SHIFT

    def _fits(self, seen: Observation, outcome: Board) -> bool:
        if self._contradicts(seen, outcome):
            return False
        changed = [(cell, kind) for cell, kind in outcome.items() if kind != self.board[cell]]
        if any(kind == EMPTY and self._remains(seen, cell) for cell, kind in changed):
            return False
        # Sparks may hide some of the tiles that have slid. If the rule is known, the others prove enough.
        arrived = [
            seen.present(cell, kind) or cell in seen.tiles
            for cell, kind in changed
            if kind > 0 and (kind not in self._backs or seen.present(cell, kind))
        ]
        return 2 * sum(arrived) >= len(arrived) if self._certain else all(arrived)

    def _rules_out_the_rest(self, seen: Observation, outcome: Board) -> bool:
        """Tiles in mid-slide are seen nowhere, and so contradict nothing."""
        return all(
            any(
                kind > 0 and kind != rival[cell] and seen.present(cell, kind)
                for cell, kind in outcome.items()
            )
            for rival in self.outcomes
            if rival is not outcome
        )

    def _remains(self, seen: Observation, cell: Cell) -> bool:
        kind = self.board[cell]
        # The template of a tile with no twin may hold text that lay over it, and that outlasts it.
        if (
            kind > 0
            and seen.present(cell, kind)
            and (self._sizes[kind] > 1 or seen.score(cell, kind) >= ALL_EDGES)
        ):
            return True
        if cell not in self.pair or cell in seen.tiles:
            return False
        # A highlight can defeat matching, and a blank has no edges to outlast a tint. Both look as they did.
        if (selected := self._selected) and seen.resembles(cell, selected):
            return self.blank or (selected.scores.get(kind, 0) < PRESENT and not seen.looks_empty(cell))
        traced = seen.score(cell, kind) > EDGES_SHOW / 2 and not seen.looks_empty(cell)
        return traced and shows_icon(seen.cells[cell].patch, seen.templates, kind)
