"""Watching what a pair's clicks have done, until the pair has gone and the tiles have settled."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from typing import TypeAlias

from bot.matcher.board import Board, Cell
from bot.player.board_state import SPARKS, TrackedBoard
from bot.player.expectation import LATE_SHIFT, Expectation
from bot.player.lag import Lag
from bot.player.observer import Observer
from bot.player.pace import REMEMBERED, Pace
from bot.vision.classify import HOLE_SHOWS
from bot.vision.tracker import Observation

SETTLING = 1.5  # the longest that sliding tiles and their effects keep a board unreadable
SURPRISE = 0.8  # a board that fits no prediction for so long is not on its way to one
EARLY, AMPLE = 0.6, 1.25  # of the time that pairs usually take to go
STILL = 0.65  # a cell that has not changed for so long shows no link or highlight
LONGEST_HIDDEN = 1.1  # what hides the holes for longer is sparks, which do not hold a game up
STANDING = 0.22  # a look that lasts so long is no frame of an animation
SHORTEST_LINK = 0.08

Work: TypeAlias = Callable[[], bool] | None


class MoveResult(Enum):
    GONE = auto()
    CRACKED = auto()  # the pair stayed, but the game took some ice off it
    REFUSED = auto()  # the game answered the clicks, and kept the pair
    IGNORED = auto()  # the clicks left no mark
    UNCLEAR = auto()  # the frames show neither the pair nor a board without it


@dataclass(frozen=True)
class Turn:
    result: MoveResult
    board: Board  # as seen; if that is unclear, the best guess
    answered: bool = False  # whether a tile was seen to be selected, as far as the game shows that
    link_time: float = 0.0  # from the last click until the pair went
    silent: Cell | None = None  # a tile that ignored clicks while its twin answered


@dataclass
class _Times:
    """When the frames after a pair's last click showed what, in seconds from that click."""

    marked: float = math.inf  # the second tile first looked different
    stayed: float = 0.0  # the pair was last seen
    shown: float = 0.0  # the board that shows now first did
    empty: float = math.inf  # both cells first looked like holes


class EffectWatch:
    def __init__(self, observer: Observer, tracked: TrackedBoard, lag: Lag) -> None:
        self.matched_at = -math.inf  # the last click of the last pair that went
        self.trusts_lingering = True
        self._observer, self._tracked, self._lag = observer, tracked, lag
        # How soon the next board has shown, after moves that make tiles slide and after others.
        self._shown_after = {slides: deque[float](maxlen=REMEMBERED) for slides in (False, True)}

    def watch(self, expected: Expectation, pace: Pace, work: Work, hurried: bool) -> tuple[Turn, Pace]:
        """IGNORED here means that the pair stayed. `hurried`: the first click has not been seen to show."""
        observer = self._observer
        observer.wait(delay := self._lag.delay, work if delay else None)
        start, times = observer.now - delay, _Times(stayed=delay, shown=delay)
        judged: Observation | None = None
        shown: Board | None = None
        stays, surprising, untouched = True, False, False
        soonest = min(self._shown_after[expected.outcomes[0] != expected.unshifted], default=0.0)
        # A coated pair is expected to stay, so it is not given the time of the slowest link.
        usual = pace.usual_link_time if expected.coated and len(pace.link_times) > 2 else math.inf
        patience = min(pace.link_wait, AMPLE * usual + STILL / 2)
        for seen in self._tracked.watch(pace.link_wait + SETTLING + LATE_SHIFT, work, soonest=soonest):
            now = observer.now - start
            if seen is not judged:
                judged, stays = seen, expected.stays(seen)
                board = None if stays else expected.board_shown(seen)
                odd = not (stays or board) and expected.is_surprise(seen)
                if seen.differs(expected.before, expected.move.b):
                    times.marked = min(times.marked, now)
                if board and all(map(seen.looks_empty, expected.pair)):
                    times.empty = min(times.empty, now)
                if (board, odd) != (shown, surprising):
                    shown, surprising, times.shown = board, odd, now
            self._lag.note_look(start, expected, seen, gone=shown is not None)
            if stays:
                times.stayed, answer_due = now, now >= observer.limit(pace.selection_wait)
                untouched = answer_due and not seen.differs(expected.before, expected.move.a)
                unheard = untouched and hurried and pace.shows_selection and pace.marks_matches
                if unheard or now >= observer.limit(patience):
                    result = MoveResult.IGNORED if expected.both_stay(seen) else MoveResult.UNCLEAR
                    return Turn(result, expected.board), pace
            elif not shown:
                if now >= times.shown + STILL and expected.has_cracked(seen):
                    return Turn(MoveResult.CRACKED, expected.board, answered=True), pace
                if surprising and now >= times.shown + SURPRISE:
                    break
            elif learnt := self._believe(expected, shown, seen, pace, times, start, work):
                self.matched_at = start
                self._shown_after[shown != expected.unshifted].append(times.shown - observer.frame_time)
                # A pair that only went out of sight early tells nothing of how long pairs take.
                hid = shown == expected.unshifted and not self._lingered(times)
                link_time = max(times.stayed, min(times.empty, pace.usual_link_time) if hid else 0.0)
                learnt = replace(learnt, marks_matches=pace.marks_matches and not untouched)
                return Turn(MoveResult.GONE, shown, link_time=link_time), learnt
        return Turn(MoveResult.UNCLEAR, expected.outcomes[0]), pace

    def _believe(
        self, expected: Expectation, shown: Board, seen: Observation, pace: Pace, times: _Times, start: float,
        work: Work,
    ) -> Pace | None:  # fmt: skip
        """The pace with what this pair has taught, or None if the board is not to be believed yet."""
        due, lingered = times.shown + expected.steady_time(shown), self._lingered(times)
        # Tiles that slide prove that the pair has gone. Only where none do must the holes be waited for.
        may_be_hidden = shown == expected.unshifted and not lingered
        if may_be_hidden and pace.hidden_time is None:
            if shown == expected.outcomes[0] and not (expected.blank or expected.is_last):
                hidden_time = self._time_hiding(expected, work)
                return None if hidden_time is None else replace(pace, hidden_time=hidden_time)
        elif may_be_hidden and not all(map(seen.looks_empty, expected.pair)):
            due = max(due, times.shown + (pace.hidden_time or 0.0))
        # A pair that seems to go early may be a blank under a tint, or a thin icon under the line.
        if expected.blank or (times.shown < EARLY * pace.usual_link_time and not lingered):
            due = max(due, AMPLE * pace.usual_link_time)
        if self._observer.now < start + due:
            self._lag.save_look(start + due, work)
            return None
        return replace(pace, hidden_time=0.0) if lingered and pace.hidden_time is None else pace

    def _lingered(self, times: _Times) -> bool:
        """Whether the pair was in sight for long while its link showed. Then the link does not hide it."""
        until_slide = max(self._shown_after[True], default=math.inf)
        needed = min(max(EARLY * until_slide, SHORTEST_LINK), STANDING)
        return self.trusts_lingering and times.stayed - times.marked >= needed

    def _time_hiding(self, expected: Expectation, work: Work) -> float | None:
        """Watch a pair's cells until they are still, to learn how holes look and how soon they show.

        In some games a pair that is out of sight is still there, under its line or its highlight.
        The answer is for how long. It is None if the pair came back, or tiles slid after all.
        """
        observer, tracked = self._observer, self._tracked
        start = observer.now
        history = {cell: [(start, tracked.latest)] for cell in expected.pair}  # each look, and since when
        for seen in tracked.watch(SPARKS, work):
            for cell, looks in history.items():
                if seen.differs(looks[-1][1], cell):
                    looks.append((observer.now, seen))
            if all(observer.now >= looks[-1][0] + STILL for looks in history.values()):
                break
        if expected.stays(seen) or expected.board_shown(seen) != expected.unshifted:
            return None
        # Sparks and fades keep changing, and a line leaves most of the hole in sight. A tile does neither.
        seconds = max(
            (
                until - start
                for cell, looks in history.items()
                for (since, then), (until, _) in pairwise(looks)
                if until - since >= STANDING and not then.resembles(cell, seen.cells[cell], share=HOLE_SHOWS)
            ),
            default=0.0,
        )
        # Where all holes look alike they can be seen as soon as they show, so a longer limit costs nothing.
        margin = 2.0 if seen.resembles(expected.move.a, seen.cells[expected.move.b]) else AMPLE
        tracked.learn_holes(seen, expected.pair)
        return margin * seconds if seconds <= LONGEST_HIDDEN else 0.0
