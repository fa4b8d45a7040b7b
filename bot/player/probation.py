"""Until a pair has really gone, the screen may show a shop or a file manager that only looks like a game."""

from __future__ import annotations

import numpy as np

from bot.language import Text
from bot.matcher.board import EMPTY, Board, Cell
from bot.player.evidence import contradicts, counts, dimmed, hidden, rearranged
from bot.player.obstacles import same_icon
from bot.player.result import Ended, Outcome
from bot.vision.templates import COLOUR_SLACK, RIM
from bot.vision.tracker import Observation

MOST_CLICKS = 6  # three pairs, or one with a stale selection and a lost click
WATCHED_PAIRS = 2  # a slow shop can pass for a game once: by the second pair its empty cells are known
TOOLTIP = 6  # tiles that one may hide


class Probation:
    def __init__(self, trusted: bool) -> None:
        """There is none for a game that the user has pointed out."""
        self._pairs = WATCHED_PAIRS if trusted else 0
        self._clicks = 0
        self._answered = self._restarted = False

    @property
    def is_on(self) -> bool:
        return self._pairs == 0

    @property
    def is_running_out(self) -> bool:
        """Whether clicks have been spent in vain, so that the rest must not be."""
        return self.is_on and (self._clicks > 0 or self._restarted)

    @property
    def watches_first_click(self) -> bool:
        return self._pairs < WATCHED_PAIRS

    def pair_gone(self) -> None:
        self._pairs += 1

    def note_answer(self) -> None:
        self._answered = True

    def count_click(self) -> None:
        self._clicks += 1

    def restart(self) -> None:
        """The game was still starting, so the clicks so far tell nothing. This is believed once."""
        if self._clicks and not self._restarted:
            self._clicks, self._restarted = 0, True

    def allow_click(self) -> None:
        """Call before each click."""
        if not self.is_on or self._clicks < MOST_CLICKS:
            return
        if self._answered:
            raise _no_game(
                Text("The pictures answer clicks, but no pair has gone after {count}.", count=MOST_CLICKS)
            )
        raise _no_game(
            Text(
                "Nothing has answered {count} clicks. It may be only a picture, paused, or running as "
                "administrator.",
                count=MOST_CLICKS,
            )
        )

    def check_click(self, before: Observation, after: Observation, board: Board, cell: Cell) -> None:
        """Stop if a single click has done what no link game does. It may take a pair, if one was selected."""
        if not self.watches_first_click or board[cell] in after.templates.blank_kinds:
            return
        shown = rearranged(after, board)
        lost = rearranged(before, board).tile_count - shown.tile_count
        # A kind with no twin may be only the look of a tile that was selected when the board was read.
        sizes = counts(board)
        unselected = board.changed({c: kind for c, kind in after.tiles.items() if sizes[board[c]] == 1})
        if lost == 1 and (
            contradicts(after, unselected) or (shown[cell] == EMPTY and _is_bare(before, after, cell))
        ):
            raise _no_game(Text("One click removed a single tile."))
        now = after.tiles.get(cell, board[cell])
        turned = not after.present(cell, board[cell]) and not same_icon(after.templates, now, board[cell])
        if self.is_on and turned and sizes[now] > 1 and lost == 0 and _only_change(before, after, cell):
            raise _no_game(Text("One click turned a picture into another."))
        if self.is_on and lost > max(TOOLTIP, board.tile_count / 3) and not dimmed(before, board):
            raise _no_game(Text("One click changed the page."))


def is_settling(seen: Observation, board: Board) -> bool:
    """Whether more than a highlight has happened, so that `check_click` should wait for stillness."""
    return contradicts(seen, board) or len(hidden(seen, board)) > 1


def _only_change(before: Observation, after: Observation, cell: Cell) -> bool:
    return all(after.matches(each, kind) for each, kind in before.tiles.items() if each != cell)


def _is_bare(before: Observation, after: Observation, cell: Cell) -> bool:
    """Whether the cell's middle shows only colours from around its icon. A highlight has a new one."""
    old, middle = before.cells[cell].patch, after.cells[cell].patch[2 * RIM : -2 * RIM, 2 * RIM : -2 * RIM]
    around = np.concatenate([old[:RIM, :RIM], old[:RIM, -RIM:], old[-RIM:, :RIM], old[-RIM:, -RIM:]])
    apart = np.linalg.norm(middle.reshape(-1, 1, 3) - around.reshape(-1, 3), axis=2).min(axis=1)
    return after.looks_empty(cell) or bool(np.mean(apart < COLOUR_SLACK) > 0.9)


def _no_game(seen: Text) -> Ended:
    return Ended(
        Outcome.STUCK,
        Text(
            "{seen} This does not act like a link game, so play has stopped. "
            "If it is one, name it with --window.",
            seen=seen,
        ),
    )
