"""The queue of moves in flight: which pair to click next, when, and what it teaches if it stays."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.devices.protocol import Withheld
from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.player import reasons
from bot.player.clicker import SafeClicker
from bot.player.core import causes
from bot.player.core.belief import Cause, Lead
from bot.player.core.ending import ENCORE, TAKEN_AT_ONE_GO
from bot.player.core.flights import Flight
from bot.player.core.follower import Follower
from bot.player.core.limits import Patience, Probation
from bot.player.core.retries import Verdict
from bot.player.core.timing import Style, Timing
from bot.player.events import Listener, MoveChosen, Noticed, Retried
from bot.player.observer import Observer
from bot.player.strategy import Strategy
from bot.vision.evidence import MOST_OVERLAID, TOAST

# Seconds.
QUICKEST_LOOK, SLOWEST_LOOK = 0.004, 0.25
FADING = 0.75  # a pair that the game is taking itself looks altered, and is gone by then
SPARKS = 2.2  # for which the effects of a pair may hide the tiles around it
GAMES_TURN = 1.5  # for a game to reshuffle, or for its rocket to land
BLIND_FRAMES = 4  # clicks follow a frame by no more, as something may pop up meanwhile


class Pilot:
    def __init__(
        self, observer: Observer, clicker: SafeClicker, follower: Follower, timing: Timing,
        probation: Probation, patience: Patience, tell: Listener,
    ) -> None:  # fmt: skip
        self._observer, self._clicker, self._timing, self._tell = observer, clicker, timing, tell
        self.follower, self._probation, self.patience = follower, probation, patience
        self.strategy = Strategy(observer, follower.similarity)
        self.flights: list[Flight] = []
        self.last: Flight | None = None  # the latest whose pair went
        self.acted_at = self._due = observer.now  # the last click or change; the next pair's time
        self.rules_when_heard = follower.rules
        self._is_seen = self._is_careful = True  # the last pair's holes; a tile may be selected
        self._chosen: tuple[object, list[Move], list[Move]] = None, [], []
        self._said: set[str] = set()

    @property
    def idle_for(self) -> float:
        return self._observer.now - self.acted_at

    @property
    def has_no_move(self) -> bool:
        return not (self.flights or self._chosen[1] or self._chosen[2])

    def clicked(self) -> list[tuple[Move, Cause]]:
        return [(each.move, each.cause(self.follower.seen.time, self._timing)) for each in self.flights]

    def last_pair(self) -> tuple[Move | None, bool]:
        """The pair in flight, and whether the game shows it linked."""
        flight, follower = next(iter(self.flights), None), self.follower
        return (flight.move, flight.is_linked(follower.seen, follower.last_time)) if flight else (None, False)

    def land(self, move: Move, lead: Lead, slid: bool) -> None:
        """This pair is believed to have gone."""
        follower, flight = self.follower, next(each for each in self.flights if each.move == move)
        if flight is not self.flights[0]:  # the one before it has failed, and so locked nothing
            flight.gap = math.inf
        self.flights.remove(flight)
        self._probation.pair_gone(flight, lead.since)
        flight.teach(self._timing, lead, slid, max(follower.view.sight.held_until[c] for c in flight.pair))
        self.last, self.rules_when_heard = flight, follower.rules
        self._is_seen, self._is_careful = lead.is_clear, False

    def note_change(self, cause: Cause, expected: Board) -> None:
        board = self.follower.board
        if board != expected:
            for flight in self.flights[:1]:
                self._probation.check_click(flight, self.follower.seen)
            self._probation.note_surprise(cause, was_clicked=bool(self.flights))
            self._timing.note_surprise(came_back=board.tile_count > expected.tile_count)
        kept = [each for each in self.flights if each.kinds == (board[each.move.a], board[each.move.b])]
        kept = [] if cause is causes.SHUFFLED else kept
        self._is_careful |= kept != self.flights or cause is causes.CAME_BACK
        self.flights, self.acted_at = kept, self._observer.now
        self.patience.note_board(
            board.tile_count, is_new=board.tile_count >= expected.tile_count + causes.NEW_DEAL
        )

    def note_view(self, is_same_board: bool, is_new: bool) -> None:
        follower = self.follower
        # Their marks can no longer be told, so only clicking in turn is left.
        anew = partial(replace, before=follower.seen, plain={}, is_careful=True, is_timed=False)
        self.flights = [anew(flight) for flight in self.flights if is_same_board]
        self.rules_when_heard, self._is_careful, self.acted_at = follower.rules, True, self._observer.now
        self.patience.note_board(follower.board.tile_count, is_new=is_new)
        self._probation.restart()
        self.strategy.forget()

    def steer(self) -> bool:
        """Make the oldest flight's next click, or learn why its pair stays. True while that keeps it busy."""
        follower, timing, seen, belief = self.follower, self._timing, self.follower.seen, self.follower.belief
        if follower.made and (belief.is_dimmed or follower.lost_for > GAMES_TURN):
            timing.note_pop_up()
        if not self.flights or belief.leads:
            return False
        flight, probation = self.flights[0], self._probation
        if is_overdue := seen.time > self.flights[-1].last.time + timing.going_wait(True):
            probation.check_click(flight, seen)
        flight.is_timed &= not belief.is_dimmed
        is_hidden = belief.is_dimmed or belief.is_contradicted or {*flight.pair} <= {*belief.missing}
        if is_hidden or (len(self.flights) > 1 and not is_overdue):
            return False
        flight.strays += [cell for later in self.flights[1:] for cell in later.pair]
        del self.flights[1:]  # they are left to be tried by themselves
        if not (flight.wanted or flight.verdict):
            self._step(flight)
        # A click that was to take a mark off may take the pair instead, so it is given the time to.
        if not (is_overdue or flight.last.answer or (flight.last.cell in flight.pair and not flight.verdict)):
            return True
        for cell in flight.wanted[:1]:
            # What hides much of the board may be swallowing the clicks.
            if (flight.failures and len(belief.missing) > MOST_OVERLAID) or not seen.is_clickable(
                belief.board, cell
            ):
                return self.idle_for > TOAST + FADING and self._give_up(flight, None)
            self._click(flight, cell)
            return True
        return self._give_up(flight, flight.verdict) if flight.verdict else not flight.is_routine

    def _step(self, flight: Flight) -> None:
        follower, seen, first = self.follower, self.follower.seen, flight.clicks[0]
        if flight.step(seen, follower.last_time, self._timing, self._probation.is_wary(flight, seen)):
            self.withdraw()
            flight.last.withdrawn_at = self._observer.now
        self._probation.answered |= bool(flight.last.marks)
        if flight.last.answer and flight.failures == 1:
            seemed_refused = (
                flight.last.twin_was_selected and first.showed and first.cell not in flight.last.marks
            )
            if seemed_refused and follower.part(flight.move):
                self.say(reasons.parted(flight.move))
                flight.wanted, flight.verdict = sorted(flight.last.marks), Verdict.PARTED
            elif not flight.verdict:
                self._tell(Retried(flight.move))

    def _give_up(self, flight: Flight, verdict: Verdict | None) -> bool:
        follower, rules, board, move = self.follower, self.follower.rules, self.follower.board, flight.move
        self.flights, self._is_careful, self.acted_at = [], True, self._observer.now
        self._probation.check_verdict(verdict)
        if verdict in (None, Verdict.PARTED, Verdict.CRACKED):
            follower.rules = rules.after_crack() if verdict is Verdict.CRACKED else rules
            self.patience.note_board(board.tile_count)
            return True
        lesson = rules.after_no_answer if verdict is Verdict.IGNORED else rules.after_refusal
        silent = next(click.cell for click in reversed(flight.clicks) if click.answer)
        follower.rules = rules.after_silence(silent) if verdict is Verdict.SILENT else lesson(board, move)
        self._tell(Noticed(reasons.lesson(rules, follower.rules, move)))
        self.patience.note_failure(move, answered=verdict is not Verdict.IGNORED)
        return True

    def launch(self, resume: Callable[[], bool]) -> bool:
        """Click as many pairs as the timing allows. False if play is held up.

        `resume` is called before each. It returns True if it has taken time, so that the frame is old.
        """
        follower, observer, flights = self.follower, self._observer, self.flights
        while move := self._next_move():
            last = flights[-1] if flights else self.last
            style, gap = self._timing.next_pair(bool(last and last.slides), self._is_seen and not flights)
            if last:
                self._due = last.last.time + gap + GAMES_TURN * (last.kinds[0] in follower.rules.rockets)
            for made in follower.made[-1:]:
                self._due = max(self._due, made.time + self._timing.dialog_wait)
            if self._due > observer.now + observer.frame_time + QUICKEST_LOOK:
                return True
            observer.wait(max(0.0, self._due - observer.now))
            if observer.now > follower.seen.time + 0.1 + BLIND_FRAMES * observer.frame_time or resume():
                return True
            if not self._start(move, style, observer.now - last.last.time if last else math.inf):
                return True
        return bool(flights) and self.idle_for < FADING + self._timing.going[flights[0].slides].most

    def _next_move(self) -> Move | None:
        """A move that keeps to the plan, on tiles that were seen and that no move in flight displaces."""
        follower, flights, seen, rules = self.follower, self.flights, self.follower.seen, self.follower.rules
        board = after = follower.board
        idle, missing = self.idle_for, follower.belief.missing
        if follower.is_in_doubt or self.patience.complaint or (flights and not self._may_fly_on()):
            return None
        if not flights and self._probation.is_held_up(seen):
            return None
        # The last pairs wait until every tile is accounted for, since the game may have taken the others.
        if 1 < len(missing) >= len(follower.live) - causes.MISCOUNT and idle < SPARKS:
            return None
        # The very last waits for a board at rest, against which its going can be told from a cover.
        is_restless = rules.takes_tiles or 3 * (seen.changed_at > seen.time - ENCORE).sum() > seen.tiles.size
        if len(follower.live) == 2 and is_restless and idle < FADING:
            return None
        for flight in flights:
            after = follower.outcomes(after, flight.move, causes.ON_TIME)[0].board
        unusual, flying = seen.unusual(board), {kind for flight in flights for kind in flight.kinds}
        for move in sorted(
            self._choices(after), key=lambda move: int(unusual[move.a]) + int(unusual[move.b])
        ):
            pair, kind = (move.a, move.b), after[move.a]
            # After a lost click, two pairs of one kind could make a pair that was not planned.
            is_moved = kind in flying or any(after[cell] != board[cell] or unusual[cell] for cell in pair)
            if flights and (is_moved or not rules.is_routine(after, move)):
                continue
            if rules.is_suspect(kind) and idle < SPARKS and seen.changed_at.max() > seen.time - SLOWEST_LOOK:
                continue  # sparks would pass for its answer
            shown = [seen.is_clickable(board, cell) for cell in pair]
            if all(shown) and (
                idle >= FADING or not follower.coats.may_be_going(board, seen, pair, rules.takes_tiles)
            ):
                return move
            # A tile that alone is out of sight may be selected, and then a click on its twin takes the pair.
            if any(shown) and idle >= SPARKS and len(missing) == 1 and missing[0] in pair:
                return move
        return None

    def _may_fly_on(self) -> bool:
        """Whether to click another pair before those in flight are seen to go. The last pairs go singly."""
        follower, first, last = self.follower, self.flights[0], self.flights[-1]
        return (
            first.is_routine
            and last.is_routine
            and len(self.flights) < self._timing.most_flights(last.slides)
            and follower.seen.time < first.last.time + self._timing.going[first.slides].usual
            and follower.rules.is_predictable
            and (follower.rules.shift == "none" or not self._observer.is_slow)
            and len(follower.live) - 2 * len(self.flights) > TAKEN_AT_ONE_GO
        )

    def _choices(self, board: Board) -> list[Move]:
        """The plan's moves. At a dead end, once the game has had its turn, what only a guess forbids."""
        follower, strategy, untried = self.follower, self.strategy, self.patience.worth_trying
        if not self.flights:
            follower.rules = follower.rules.with_coats(follower.coats.on(board, follower.seen))
        rules, probation = follower.rules, self._probation
        if self._chosen[0] != (key := (board, rules, len(self.patience.failed))):
            moves = untried(strategy.tests(board, rules))
            if not moves and not probation.is_on and (timed := follower.coats.ticking(board, follower.seen)):
                moves = untried(strategy.towards(board, rules, timed))
            moves = moves or strategy.choices(board, rules, surest=probation.is_on)
            if probation.is_on and probation.clicks:
                moves = [move for move in moves if not rules.untried_sides(board, move)] or moves
            elif not probation.is_on and len(rules.shifts) == 1:
                # Blanks are the hardest tiles to find again, so they are not left for last.
                moves.sort(key=lambda move: board[move.a] not in follower.view.sight.templates.blank_kinds)
            if moves and strategy.hopeless(rules):
                self.say(reasons.NO_WIN)
            self._chosen = key, moves, [] if moves else untried(strategy.long_shots(board, rules))
        is_late = self.idle_for >= GAMES_TURN and not (follower.lost_for or self.flights)
        return self._chosen[1] or (self._chosen[2] if is_late else [])

    def _start(self, move: Move, style: Style, gap: float) -> bool:
        follower, board, seen = self.follower, self.follower.board, self.follower.seen
        if self._probation.is_on or follower.rules.is_suspect(board[move.a]):
            style = Style.HELD  # which suits every game, and here no click is to spare
        elif self._is_careful or len(follower.live) <= 2 or not follower.rules.is_routine(board, move):
            style = max(style, Style.WATCHED)
        flight = Flight(move, board, follower.rules, seen, style, gap, self._is_careful)
        first = move.a if seen.is_clickable(board, move.a) else move.b
        self._tell(MoveChosen(move))
        if not self._click(flight, first):
            return False
        self.flights.append(flight)
        is_made = style is not Style.HURRIED or self._click(flight, flight.twin(first))
        follower.coats.before_move(board, seen)
        self.strategy.expect(move, follower.rules)
        return is_made

    def _click(self, flight: Flight, cell: Cell) -> bool:
        observer, hold = self._observer, self._timing.hold(Style.HELD if flight.failures else flight.style)
        self._probation.allow_click()
        try:
            self._clicker.click_tile(self.follower.seen, self.follower.reading, cell, hold)
        except Withheld as withheld:
            self.patience.note_withheld(withheld, observer.now)
            self.say(withheld.message)
            self._is_careful, flight.is_timed = True, False
            observer.wait(SLOWEST_LOOK)
            return False
        flight.note_click(cell, observer.now)
        observer.wait(0)
        self._probation.clicks += 1
        self.acted_at, self.patience.withheld_at = observer.now, math.inf
        self._said &= {reasons.NO_WIN}
        return True

    def next_look(self) -> float:
        """Looks come thickest when news is expected, and ever more seldom while nothing happens."""
        observer, pause = self._observer, self.idle_for / 20
        for flight in self.flights[-1:] if observer.is_slow else self.flights[:1]:
            if flight.is_complete and (flight.clicks[0].showed or observer.is_slow):
                pause = self._timing.next_look(flight.slides, observer.now - flight.last.time)
        if self._probation.is_on and self.flights:
            pause = min(pause, 2 * QUICKEST_LOOK)
        if (until_due := self._due - observer.now - observer.frame_time) > 0:
            pause = min(pause, until_due)
        return min(max(pause, QUICKEST_LOOK), SLOWEST_LOOK + BLIND_FRAMES * observer.frame_time)

    def withdraw(self) -> None:
        self._clicker.withdraw(self.follower.reading.grid, self._observer.area)

    def say(self, message: str) -> None:
        """Once, until the next click."""
        if message not in self._said:
            self._said.add(message)
            self._tell(Noticed(message))
