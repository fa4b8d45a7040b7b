"""Following a level, whoever plays it: each frame updates the belief, and each change teaches the rules."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.matcher.board import Board, Cell
from bot.matcher.rules import Move
from bot.player.core import causes
from bot.player.core.belief import Belief, Cause, Hypothesis, Lead, score, update
from bot.player.core.causes import MISCOUNT, counts
from bot.player.observer import Observer
from bot.player.obstacles import Coats, likely_walls, same_icon
from bot.player.rules import LearnedRules, Status
from bot.player.views import LASTING, Search, View, first_view
from bot.skins.skin import Skin
from bot.vision.evidence import AS_DEALT
from bot.vision.reading import Detection, Reading

LATE = 1.5  # seconds for which a change may still belong to the last move
FIRST_SEARCH, LONGEST_GAP = 0.8, 6.0  # seconds between searches of the whole window, which are costly


@dataclass(frozen=True)
class Made:
    """A move that is believed to have been made, and how things stood before it."""

    move: Move
    board: Board
    rules: LearnedRules
    time: float  # minus infinity once the view has changed


class Follower:
    """It owns the belief and the learnt rules. `person`: someone else makes the moves."""

    belief: Belief
    _weighed: object  # the evidence and the clicks that the belief is of
    _live: tuple[LearnedRules | None, list[Cell]]

    def __init__(
        self, observer: Observer, deal: Detection, skin: Skin | None, rules: LearnedRules, person: bool
    ) -> None:
        self._observer, self._skin, self._person, self._given = observer, skin, person, rules
        self.view = view = first_view(deal, skin, observer.now)
        self.rules, self.dealt, self.made = _suspecting(rules, view), view.board.tile_count, list[Made]()
        self.dealt_at = {kind: cells[0] for kind, cells in view.board.kinds().items()}
        self.seen = self._calm = view.seen
        self.coats, self.last_time, self.is_whole = Coats(view.board, view.seen), observer.now, False
        self._settle(view.board)

    @property
    def board(self) -> Board:
        return self.belief.board

    @property
    def reading(self) -> Reading:
        return Reading(self.view.sight.grid, self.board)

    @property
    def live(self) -> list[Cell]:
        """The cells that must be cleared for a win. A person does not try what looks like stones."""
        if self._live[0] is not self.rules:
            rules = self.rules.suspecting(self.view.unlike) if self._person else self.rules
            self._live = self.rules, rules.live_tiles(self.board)
        return self._live[1]

    @property
    def lost_for(self) -> float:
        return max(0.0, self.seen.time - self.belief.lost_at)

    @property
    def is_in_doubt(self) -> bool:
        """Whether the frames show something else than the board, or than our own moves leave of it."""
        belief, is_unsettled = self.belief, self.seen.time < self._surprised_at + causes.SHUFFLED.seconds
        return belief.is_dimmed or is_unsettled or (belief.is_contradicted and not belief.leads)

    def similarity(self, kind: int, other: int) -> float:
        return self.view.sight.templates.similarity(kind, other)

    def is_visible(self, cells: Sequence[Cell]) -> bool:
        """Whether no other program's window lies over these cells. Of many, a sample is asked about."""
        return self._observer.is_visible([*map(self.view.sight.grid.center, cells[:: 1 + len(cells) // 16])])

    def look(self, *, everywhere: bool) -> None:
        """The level's only grab. Unless asked for `everywhere` it takes the board alone, which is quicker."""
        observer, sight, self.is_whole = self._observer, self.view.sight, everywhere
        self.frame = frame = observer.grab(None if everywhere else sight.grid.box.grown(2, 2))
        self.last_time, self.seen = self.seen.time, sight.see(frame.picture, frame.box[:2], observer.shown_at)

    def weigh(self, clicked: Sequence[tuple[Move, Cause]]) -> Lead | None:
        """The next change that the frame makes us believe. `clicked` are the pairs that may be going."""
        seen, board = self.seen, self.board
        if self._weighed != (key := (seen.version, tuple(clicked))):
            self._weighed, self.belief = key, update(self.belief, self._ranks(clicked), seen, self.last_time)
        if self.belief.is_surprised:
            self._surprised_at = seen.time
        if self.belief.lost_at == math.inf:
            self._search_at, self._calm = FIRST_SEARCH, seen
        lead = self.belief.winner(seen.time)
        if lead and self.is_visible([c for c, kind in board.items() if kind != lead.hypothesis.board[c]]):
            self._believe(lead)
            return lead
        if not (self.belief.is_dimmed or self.belief.is_contradicted):
            self._learn_looks()
        return None

    def search(self) -> Search:
        return Search(self.view, self.board, self.frame.picture, self.seen, self._skin)

    def seek(self, lost_for: float, *, may_read: bool = True) -> bool:
        """Take another view, if one explains a whole frame better. An infinite time is the last resort."""
        if lost_for < self._search_at:
            return False
        self._search_at = min(lost_for, self.lost_for) + min(max(FIRST_SEARCH, 0.6 * lost_for), LONGEST_GAP)
        search = self.search()
        view = search.moved() or search.widened(self.board.tile_count)
        if not view and lost_for >= LASTING and not self.belief.leads:
            view = search.tinted(self._calm) or (search.reread(lost_for == math.inf) if may_read else None)
        if view:
            self.adopt(view)
        return view is not None

    def adopt(self, view: View) -> None:
        if (numbers := view.numbers) is not None:
            is_new = self._person and view.board.tile_count > self.board.tile_count + MISCOUNT
            self.rules = _suspecting(self._given if is_new else self.rules.reread(numbers), view)
            self.dealt_at = {numbers[kind]: at for kind, at in self.dealt_at.items() if kind in numbers}
        self.view, self.rules, self.coats = view, self.rules.relocated(), Coats(view.board, view.seen)
        self.seen = self._calm = view.seen
        self.made = [replace(each, time=-math.inf) for each in self.made]
        self._settle(view.board)

    def take(self, move: Move) -> None:
        """The level is won, so this last pair has gone too."""
        self.made.append(Made(move, self.board, self.rules, self.seen.time))
        self._settle(self.board.without(move.a, move.b))

    def part(self, move: Move) -> bool:
        """A pair was refused. True if that is because its kind is two, which are told apart from now on."""
        kind, seen = self.board[move.a], self.coats.before
        cells = [cell for cell in self.board.kinds()[kind] if seen.support[cell][kind] >= AS_DEALT]
        if others := {move.a, move.b} <= {*cells} and self.view.sight.part(seen, cells, move.a, move.b, kind):
            self._settle(self.board.changed(others))
        return bool(others)

    def _settle(self, board: Board) -> None:
        self.belief, self.dealt = Belief(board), max(self.dealt, board.tile_count)
        self._search_at, self._surprised_at = FIRST_SEARCH, -math.inf
        self._weighed, self._live = None, (None, [])
        self.outcomes = cache(lambda board, move, cause: causes.after_move(board, move, self.rules, cause))

    def _ranks(self, clicked: Sequence[tuple[Move, Cause]]) -> Iterator[list[Hypothesis]]:
        """What may have happened, the simplest first."""
        seen, board = self.seen, self.board
        chain = [Hypothesis(board, causes.ON_TIME)]  # with none of the clicked pairs gone, the first, ...
        foreseen = list(chain)
        for move, cause in clicked:
            yield (alone := self.outcomes(board, move, cause))
            then = self.outcomes(chain[-1].board, move, cause)[0]
            chain.append(replace(then, steps=chain[-1].steps + then.steps))
            foreseen += [*alone, chain[-1]]
        yield chain[2:]
        yield [Hypothesis(last.board, causes.CAME_BACK) for last in self.made[-1:] if last.time > -math.inf]
        best, shown = max(foreseen, key=lambda each: score(each.board, seen)), causes.as_shown(board, seen)
        if shown not in (best.board, board):
            yield causes.turned(
                best, seen, self.rules, [cell for move, _ in clicked for cell in (move.a, move.b)]
            )
            surprise = causes.rearranged(chain, shown, seen, self.rules)
            if self._person and (surprise or seen.contradictions(board).any()):
                moves = causes.any_pair(board, shown, seen)
                yield [each for move in moves for each in self.outcomes(board, move, causes.PERSONS)]
            yield surprise

    def _believe(self, lead: Lead) -> None:
        board, rules, new, cause = self.board, self.rules, lead.hypothesis.board, lead.hypothesis.cause
        for move, after in lead.hypothesis.steps:
            self.made.append(Made(move, board, rules, lead.since))
            board, rules = after, rules.after_pair(board, move, after)
        last = next((each for each in self.made[-1:] if lead.since < each.time + LATE), None)
        if self.made and new == self.made[-1].board:
            rules = self.made.pop().rules
        elif last and cause is causes.SHUFFLED:  # a slide that came late, or by no known rule
            rules = last.rules.after_pair(last.board, last.move, new)
        elif new.tile_count < board.tile_count:
            rules = rules.after_taking(last.board[last.move.a] if last else None)
        elif new.tile_count == board.tile_count:
            rules = self._after_turning(rules, board, new) if last else rules
        elif self._person and new.tile_count > board.tile_count + MISCOUNT:  # a new deal
            rules = self._given
        self.rules = rules if cause is causes.TURNED else rules.after_return(counts(new) - counts(board))
        self._settle(new)

    def _after_turning(self, rules: LearnedRules, before: Board, after: Board) -> LearnedRules:
        cells = [cell for cell, kind in before.items() if kind != after[cell]]
        templates, left = self.view.sight.templates, after.kinds().keys() - rules.kinds(Status.MATCHED)
        backs = {
            before[c] for c in cells if before[c] in left and not same_icon(templates, before[c], after[c])
        }
        if rules.shifts != ["none"]:  # a neighbour that slides in looks the same
            backs = {kind for kind in backs if kind in rules.unusual or rules.is_suspect(kind)}
        is_turn = len(cells) == (counts(after) - counts(before)).total()
        return rules.after_turning(backs, cells) if is_turn else rules

    def _learn_looks(self) -> None:
        board, missing, sight = self.board, self.belief.missing, self.view.sight
        if len(missing) <= 1 and self.live and not self.belief.leads:
            sight.learn_holes(self.seen, board)
        for cell in missing:
            is_back = self.rules.status(board[cell]) in (Status.FACE_DOWN, Status.UNLIKE)
            if is_back and (kind := sight.learn_face(self.seen, cell)):
                self.rules = self.rules.after_turning({board[cell]}, [cell])
                self._settle(board.changed({cell: kind}))
                break


def _suspecting(rules: LearnedRules, view: View) -> LearnedRules:
    """The rules, with what the looks of a newly read board tell."""
    return replace(rules.suspecting(likely_walls(view.board, view.unlike)), unusual=view.unlike)
