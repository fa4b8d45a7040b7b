"""Waiting for the screen to make sense again: after a surprise, at a dead end and after the last pair."""

from __future__ import annotations

from collections import deque
from enum import Enum, auto

from bot.language import Text
from bot.matcher.board import UNKNOWN, Board
from bot.player import reasons
from bot.player.belief import MISCOUNT, Belief
from bot.player.effect import NEW_DEAL
from bot.player.events import Listener, Noticed
from bot.player.evidence import faint_pair, hidden, rearranged
from bot.player.eyes import Eyes
from bot.player.hand import Hand
from bot.player.result import Ended, Outcome
from bot.vision.tracker import Observation

RESHUFFLE_WAIT = 5.0
LONG_SHOT_WAIT = 1.5  # the game may be about to say that what is left is no tiles
FIRST_SEARCH, LAST_SEARCH = 0.8, 6.0  # between searches of the game's whole area, which are costly
SPEAK_UP = 2.0
TOAST = 4.5  # what hides tiles for longer is no passing message
ENCORE = 0.4  # for the last pair to show again, had it only been hidden


class Finding(Enum):
    IN_PLACE = auto()  # the belief is right again, on the same grid
    REREAD = auto()  # on a new grid, or with new numbers for its kinds
    UNCHANGED = auto()  # still at the dead end
    WON = auto()


class Recovery:
    def __init__(self, eyes: Eyes, hand: Hand, belief: Belief, patience: float, tell: Listener) -> None:
        self._eyes, self._hand, self._belief, self._patience, self._tell = eyes, hand, belief, patience, tell

    def regain(self, may_be_won: bool) -> Finding:
        return self._watch(may_be_won, None, ("dialog", "dead-end"))

    def await_reshuffle(self, may_be_won: bool, briefly: bool) -> Finding:
        if briefly:
            return self._watch(may_be_won, LONG_SHOT_WAIT, ("dialog",))
        covered = any(kind == UNKNOWN for _, kind in self._belief.board.items())
        return self._watch(may_be_won, self._patience if covered else RESHUFFLE_WAIT, ("dialog", "dead-end"))

    def confirm_cleared(self, dealt: int) -> Finding:
        """No tile is left by our count. Look for any that were hidden, or that lie outside the grid."""
        belief = self._belief
        if belief.widen(self._eyes.grab().picture, at_most=dealt // 2):
            return Finding.REREAD
        sight = deque(self._eyes.watch(TOAST if belief.presumed else ENCORE), maxlen=1)[0]
        if self._finds_tiles(sight, dealt):
            return Finding.IN_PLACE
        if belief.presumed:
            belief.recall_deal(self._eyes.grab().picture)
            if self._finds_tiles(self._eyes.look(), dealt):
                return Finding.REREAD
        return Finding.WON

    def _finds_tiles(self, sight: Observation, dealt: int) -> bool:
        belief = self._belief
        seen = rearranged(sight, belief.board).changed(
            faint_pair(sight, belief.board, belief.before_last_move)
        )
        # More tiles than can have been missed are the next level's.
        if found := 2 <= seen.tile_count <= (dealt // 2 if belief.presumed else MISCOUNT):
            belief.adopt(seen)
        return found

    def _watch(self, may_be_won: bool, dead_end_wait: float | None, buttons: tuple[str, ...]) -> Finding:
        eyes, belief, before = self._eyes, self._belief, self._belief.board
        self._hand.withdraw()
        start = since = eyes.now
        search_at, interval = start + FIRST_SEARCH, FIRST_SEARCH
        judged, explanation, told = None, None, False
        for sight in eyes.watch(self._patience):
            if sight is not judged:
                judged, latest = sight, belief.explain(sight)
                if latest != explanation:
                    explanation, since = latest, eyes.now
            lasted = eyes.now - since
            if explanation is None and may_be_won and lasted >= TOAST:
                return Finding.WON
            if explanation and lasted >= explanation[1]:
                if dead_end_wait is None or explanation[0] != before:
                    belief.adopt(explanation[0])
                    return self._verdict(Finding.IN_PLACE, before, may_be_won)
                if lasted >= dead_end_wait:
                    return Finding.UNCHANGED
            if eyes.now >= search_at:
                frame = eyes.grab()
                # A board that is all there, but dimmed, lies under a dialog.
                lost = explanation is None or (lasted < explanation[1] and eyes.now > start + SPEAK_UP)
                if lost and hidden(sight, before) and belief.find_again(frame.picture):
                    return self._verdict(Finding.REREAD, before, may_be_won)
                if not may_be_won and self._hand.press_button(frame, *buttons):
                    since, interval = eyes.now, FIRST_SEARCH
                search_at, interval = eyes.now + interval, min(interval * 1.6, LAST_SEARCH)
            if explanation is None and lasted >= SPEAK_UP and not told and not may_be_won:
                self._tell(
                    Noticed(Text("Something covers the board. Close it or move it away, and play goes on."))
                )
                told = True
        if dead_end_wait is not None:
            return Finding.UNCHANGED
        if len(hidden(sight, before)) == before.tile_count:
            raise Ended(Outcome.LOST_GAME, reasons.OUT_OF_SIGHT)
        raise Ended(Outcome.STUCK, reasons.COVERED)

    def _verdict(self, finding: Finding, before: Board, may_be_won: bool) -> Finding:
        dealt_again = self._belief.board.tile_count >= before.tile_count + NEW_DEAL
        return Finding.WON if may_be_won and dealt_again else finding
