"""A move in flight: from its first click until its pair has gone, or it is known why it stays."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.player.core.belief import Cause, Lead
from bot.player.core.causes import CLICKED, EARLY, ON_TIME
from bot.player.core.retries import Answer, Click, Verdict, answer_to, next_tile, verdict_on
from bot.player.core.timing import FIRST_GOING, LINK_SHOWS, LONG_HOLD, Style, Timing
from bot.player.rules import LearnedRules
from bot.vision.evidence import Evidence

HOVER_FADE = 0.2


@dataclass(eq=False)
class Flight:
    move: Move
    board: Board  # and the rules and the frame, as they were at its first click
    rules: LearnedRules
    before: Evidence
    style: Style
    gap: float  # from the last pair's last click to this one's first; infinite if that tells nothing
    is_careful: bool  # some tile may be selected, so that even a first click may take a pair
    is_timed: bool = True  # nothing has come between its clicks and the frames
    clicks: list[Click] = field(default_factory=list)
    wanted: list[Cell] = field(default_factory=list)  # the next clicks
    verdict: Verdict | None = None  # it holds once the wanted clicks have taken the marks off
    strays: list[Cell] = field(default_factory=list)  # clicked for later moves, which were given up
    plain: dict[Cell, Evidence] = field(default_factory=dict)  # a later frame, if a tile began marked

    def __post_init__(self) -> None:
        self.pair = a, b = self.move.a, self.move.b
        self.kinds, self.is_usual = (
            (self.board[a], self.board[b]),
            self.rules.is_routine(self.board, self.move),
        )
        self.slides = self.rules.outcomes(self.board, self.move)[0] != self.board.without(a, b)

    @property
    def last(self) -> Click:
        return self.clicks[-1]

    @property
    def failures(self) -> int:
        return sum(click.answer is not None for click in self.clicks)

    @property
    def is_complete(self) -> bool:
        """Whether the last click was meant to take the pair, and may yet."""
        return self.last.twin_was_selected and not (self.last.answer or self.verdict)

    @property
    def is_routine(self) -> bool:
        return self.is_usual and self.is_complete and not (self.failures or self.is_careful)

    def twin(self, cell: Cell) -> Cell:
        return self.move.b if cell == self.move.a else self.move.a

    def cause(self, time: float, timing: Timing) -> Cause:
        """A pair that is out of sight sooner than pairs usually go may only be under a highlight."""
        return ON_TIME if self.last.lingered or timing.is_due(self.slides, time - self.last.time) else EARLY

    def note_click(self, cell: Cell, time: float) -> None:
        # Until a click has been judged, it is taken to have selected its tile.
        earlier = self.clicks[-1] if self.clicks else None
        selected = earlier and (earlier.marks if earlier.answer else {earlier.cell})
        self.clicks.append(Click(cell, time, twin_was_selected=selected == {self.twin(cell)}))
        del self.wanted[:1]

    def marks(self, seen: Evidence) -> set[Cell]:
        """The tiles that look selected or hovered. One that was so from the start shows it by losing that."""
        for cell in {*self.pair} - self.rules.coated:
            if seen.is_plainer(self.plain.get(cell, self.before), cell, self.board[cell]):
                self.plain[cell] = seen
        return {c for c in (*self.pair, *self.strays) if seen.is_marked(self.plain.get(c, self.before), c)}

    def is_linked(self, seen: Evidence, last_time: float) -> bool:
        """Whether the last click has changed the first tile too, as no hover does, and neither is plain."""
        click, is_changed = self.last, all(seen.differs(self.before, cell) for cell in self.pair)
        if not (self.is_complete and is_changed and seen.changed_at[self.twin(click.cell)] > click.time):
            return False
        click.linked_at = min(click.linked_at, max(last_time, click.time))
        return seen.time > click.linked_at + LINK_SHOWS

    def teach(self, timing: Timing, lead: Lead, slid: bool, held_until: float) -> None:
        """The pair has gone. Its cells had another look than a hole's until `held_until`."""
        first, at, is_clean = self.clicks[0], self.last.time, len(self.clicks) == 2
        if any(
            each.answer is Answer.NOTHING and not each.marks and each.cell != self.last.cell
            for each in self.clicks[-2:-1]
        ):
            timing.selections = min(timing.selections, -3)  # it was selected all the same
        elif any(click.showed for click in self.clicks[:-1]):
            timing.selections += 1
        elif is_clean and self.style is not Style.HURRIED:
            timing.selections -= 1
        if not self.is_timed or lead.since > at + 2 * FIRST_GOING or lead.hypothesis.cause not in CLICKED:
            return
        if self.is_complete:
            timing.note_going(
                slid,
                lead.absent_at - at,
                lead.since - at,
                0 if self.last.lingered else held_until - at,
                lead.is_clear and held_until < at,
            )
        if self.is_usual and not self.is_careful and len(self.clicks) > 1:
            # If the first tile stayed selected, it was not the lock that lost a click.
            was_heard = not first.answer and first.cell in self.clicks[1].marks
            lost = 0 if is_clean else 1 if first.answer or self.clicks[1].marks else 2
            timing.note_clicks(self.style, math.inf if was_heard else self.gap, lost)
            if not is_clean:
                timing.note_surprise()
                timing.note_clicks(Style.HELD, self.gap + self.clicks[-2].time - first.time, lost=0)

    def step(self, seen: Evidence, last_time: float, timing: Timing, is_wary: bool) -> bool:
        """Call with each frame in which the pair is not going, until there is a verdict. It may want clicks.

        True if the pointer is to be taken off the tile, which looks selected as long as it is hovered.
        """
        click, marks = self.last, self.marks(seen)
        waited, lag = seen.time - click.time, timing.answer.most if timing.answer.cases else HOVER_FADE
        self._note_frame(seen, last_time, timing, marks, lag)
        # If another tile of the kind has changed, it was selected, and the click may have taken it.
        twins = [cell for cell in self.board.kinds()[self.board[click.cell]] if cell != click.cell]
        is_wary |= self.is_careful and any(seen.is_marked(self.before, cell) for cell in twins)
        is_wary |= bool(self.failures) and bool(seen.changed_at[self.twin(click.cell)] > click.time)
        # A mark is taken at its word, though it may be the pointer's, until that has failed.
        if not (
            self.is_complete or is_wary or (self.failures and self.clicks[0].showed) or len(self.clicks) > 3
        ):
            may_not_show = timing.selections <= 0 and not self.rules.is_likely_wall(self.kinds[0])
            if click.showed or (may_not_show and not marks and waited >= timing.answer_wait):
                self.wanted = [self.twin(click.cell)]
                return False
        wait = self._wait(marks, timing, may_go=self.is_complete or is_wary or timing.selections <= -2)
        if marks and click.withdrawn_at == math.inf:
            return waited >= max(2 * LONG_HOLD, wait - HOVER_FADE - lag)
        if waited >= wait and not (marks and seen.time < click.withdrawn_at + HOVER_FADE + lag):
            self._judge(marks, timing.selections > -2)
        return False

    def _note_frame(
        self, seen: Evidence, last_time: float, timing: Timing, marks: set[Cell], lag: float
    ) -> None:
        click, first = self.last, self.clicks[0]
        if first.cell in marks and not (first.showed or self.failures):
            first.showed = True
            timing.answer.note(last_time - first.time, seen.time - first.time)
        click.showed |= click.cell in marks
        if self.is_complete:
            click.lingered |= click.showed and seen.time > click.time + lag + 2 * LONG_HOLD
            if (
                seen.missing(self.board)[first.cell]
                and seen.is_bare(self.before, first.cell)  # a highlight may hide it too
                and seen.changed_at[click.cell] < seen.time - 2 * LONG_HOLD
            ):
                click.first_went_at = min(click.first_went_at, seen.time)

    def _wait(self, marks: set[Cell], timing: Timing, may_go: bool) -> float:
        """How long after the last click the pair has stayed for good."""
        if marks.issuperset(self.pair) and self.rules.coated.isdisjoint(self.pair):
            return max(FIRST_GOING, timing.going_wait(True))  # a wrong pair may flash, and lock the game
        is_heard = self.twin(self.last.cell) in marks or timing.selections <= 0
        wait = (
            timing.going_wait(is_heard) if may_go or (self.is_careful and not marks) else timing.answer_wait
        )
        return wait if marks else wait + 2 * LONG_HOLD * self.failures  # it may be locked for longer

    def _judge(self, marks: set[Cell], shows_selection: bool) -> None:
        """The pair has stayed, and the marks now show only what is selected."""
        click, coated = self.last, self.rules.coated & {*self.pair}
        strays, click.marks, self.strays = marks - {*self.pair}, marks & {*self.pair}, []
        # A held click that showed, on a pair that was in doubt, needs no second try to be believed.
        trusts_first = self.style is Style.HELD and self.clicks[0].showed and not (self.is_usual or marks)
        click.answer = answer_to(self.clicks, coated, trusts_first)
        if click.answer is Answer.BOTH and not self.is_timed:  # the marks are not to be trusted
            click.answer = Answer.SELECTED
        self.verdict = verdict_on(self.clicks, self.rules, self.board, self.move, shows_selection)
        # Some games hear no other tile while one is selected, so every mark is taken off again.
        if self.verdict:
            self.wanted = sorted(click.marks) if self.verdict is not Verdict.CRACKED else []
        else:
            may_repeat = shows_selection and not self.rules.may_be_wall(self.kinds[0])
            self.wanted = [*strays, next_tile(self.clicks, self.pair, may_repeat)]
