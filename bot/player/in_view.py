"""Which of the moves that would do can safely be clicked on a frame."""

from __future__ import annotations

from bot.matcher.board import Cell
from bot.matcher.rules import Move
from bot.player.board_state import TrackedBoard
from bot.player.evidence import dimmed, hidden
from bot.player.obstacles import neighbours
from bot.vision.tracker import Observation


def first_in_view(
    choices: list[Move], seen: Observation, tracked: TrackedBoard, altered_too: bool
) -> Move | None:
    """The first choice that can be clicked. Tiles that look unusual come last: they may be selected."""
    board, before = tracked.board, tracked.before_last_move
    if dimmed(seen, board):
        return None

    def is_plain(move: Move) -> bool:
        return all(seen.matches(cell, board[cell]) for cell in (move.a, move.b))

    def is_altered(cell: Cell) -> bool:
        kind = board[cell]
        return seen.differs(before, cell) and (before.matches(cell, kind) or not seen.matches(cell, kind))

    def may_be_going(move: Move) -> bool:
        """A pair that the game takes itself begins to fade, and at first still matches."""
        pair, twins = (move.a, move.b), board.kinds()[board[move.a]]
        if is_plain(move) and not tracked.game_takes_tiles:
            # A neighbour's going changes a shadow or an edge, but not most of a face.
            return all(is_altered(c) and not seen.resembles(c, before.cells[c]) for c in pair)
        others = [c for c in twins if is_altered(c) or not seen.matches(c, board[c])]
        return len(others) > 1 and any(map(is_altered, pair))

    def is_in_sight(cell: Cell) -> bool:
        """Text over a tile may pass for the tile when a message lies between them. That hides others too."""
        around = neighbours([cell]) - tracked.overlaid if cell in tracked.overlaid else set()
        return seen.clickable(cell, board[cell]) and not (around and around.intersection(hidden(seen, board)))

    for move in sorted(choices, key=lambda move: not is_plain(move)):
        clickable = is_in_sight(move.a) and is_in_sight(move.b)
        if clickable and (altered_too or not may_be_going(move)):
            return move
    return None
