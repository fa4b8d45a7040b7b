"""The ways in which a board changes, and the boards that each could have left."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, product

import numpy as np

from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.link import find_path
from bot.matcher.rules import Move
from bot.player.core.belief import Cause, Hypothesis
from bot.player.rules import LearnedRules, Status
from bot.vision.evidence import CLEAR, FAINT, SURE, Evidence, around, as_array, cells_of

TWO_HOLES = 2 * FAINT  # the margin of a pair that has left only unknown looks behind

# fmt: off
#                                                                   seconds, decisive margin
ON_TIME    = Cause("a clicked pair, as soon as they usually go",       0.0,  FAINT)
EARLY      = Cause("a clicked pair, which may only be highlighted",    0.17, 2 * SURE)
UNSLID     = Cause("a clicked pair, after which tiles may yet slide",  0.45, FAINT)
UNPROVEN   = Cause("a clicked pair, of which both may be so",          0.65, FAINT)
UNFORESEEN = Cause("a clicked pair, and no slide where one was due",   1.2,  FAINT)
SLID       = Cause("a clicked pair, and one of several slides",        0.05, TWO_HOLES)
CAME_BACK  = Cause("the last pair had only been out of sight",         0.3,  TWO_HOLES)
TURNED     = Cause("tiles have turned face up or lost a coat",         0.1,  CLEAR)
PERSONS    = Cause("the person has taken a pair",                      0.04, TWO_HOLES)
SHUFFLED   = Cause("the same tiles stand in other places",             0.25, 2 * SURE)
REPLACED   = Cause("other tiles, or more",                             0.5,  CLEAR)
TAKEN      = Cause("the game has taken a pair itself",                 0.6,  2 * TWO_HOLES)
TAKEN_MANY = Cause("several pairs, unless the board has moved",        1.5,  2 * TWO_HOLES)
MISCOUNTED = Cause("the tiles were miscounted or misread",             1.2,  TWO_HOLES)
# fmt: on
CLICKED = ON_TIME, EARLY, UNSLID, UNPROVEN, UNFORESEEN, SLID

MISCOUNT = 4  # tiles that may go without our seeing it
NEW_DEAL = 6  # so many more tiles are a new deal's
STAYING = 1.0  # of support: a tile is likelier to be the one that was there


def counts(board: Board) -> Counter[int]:
    return Counter({kind: len(cells) for kind, cells in board.kinds().items()})


def whole_pairs(tiles: Counter[int]) -> bool:
    return not _odd(tiles)


def _odd(tiles: Counter[int]) -> int:
    return sum(count % 2 for count in tiles.values())


def after_move(board: Board, move: Move, rules: LearnedRules, usual: Cause) -> list[Hypothesis]:
    """`usual` is the cause if the rules leave no doubt of the outcome."""
    outcomes, unslid = rules.outcomes(board, move), board.without(move.a, move.b)
    is_certain = len(outcomes) == 1 and rules.trusted

    def cause(outcome: Board) -> Cause:
        if outcome != unslid:
            return usual if is_certain or usual is PERSONS else SLID
        if outcome != outcomes[0]:
            return UNPROVEN if outcome in outcomes else UNFORESEEN
        if is_certain or (usual is PERSONS and rules.regular):
            return usual
        return UNPROVEN if usual is EARLY else UNSLID

    return [Hypothesis(each, cause(each), ((move, each),)) for each in dict.fromkeys([*outcomes, unslid])]


def any_pair(board: Board, shown: Board, seen: Evidence) -> Iterator[Move]:
    """The moves whose tiles are missing from the board as it is `shown`."""
    missing, places, unusual = counts(board) - counts(shown), board.kinds(), seen.unusual(board)
    pairs = [pair for kind, count in missing.items() if count > 1 for pair in combinations(places[kind], 2)]
    if len(missing) == missing.total() == 2 and all(len(places[kind]) % 2 for kind in missing):
        one, other = missing  # unlike tiles may match, as flowers do
        pairs += product(places[one], places[other])
    for a, b in pairs if len(missing) <= MISCOUNT else ():
        if (unusual[a] or unusual[b]) and (path := find_path(board, a, b)):
            yield Move(a, b, path)


def turned(start: Hypothesis, seen: Evidence, rules: LearnedRules, clicked: list[Cell]) -> list[Hypothesis]:
    """Tiles that show in place of a back, a coat or a cover. A `clicked` one may only be highlighted."""
    news = {cell: int(seen.tiles[cell]) for cell in cells_of(seen.contradictions(start.board))}
    news = {
        c: kind for c, kind in news.items() if c not in clicked or counts(start.board)[start.board[c]] % 2
    }
    sources = {start.board[cell] for cell in news}
    if not news or not sources.isdisjoint({EMPTY, *news.values(), *rules.kinds(Status.MATCHED)}):
        return []
    cause = TURNED if sources <= rules.kinds(Status.FACE_DOWN) else REPLACED
    return [Hypothesis(start.board.changed(news), cause, start.steps)]


def as_shown(board: Board, seen: Evidence) -> Board:
    """The tiles that the frame shows, wherever they are. The board says which to look for among the faint."""
    old = as_array(board)
    new = np.where(seen.of(board) >= SURE, old, seen.tiles) * (old != WALL) + WALL * (old == WALL)
    wanted, unsure = counts(board) - Counter(new.ravel().tolist()), (new == EMPTY)[..., None]
    gains = (seen.support - seen.support[..., [EMPTY]]) * unsure
    gains += STAYING * (np.arange(gains.shape[2]) == old[..., None]) * unsure * (seen.support >= FAINT)
    found = np.argwhere(gains > 0)
    for row, col, kind in found[np.argsort(-gains[gains > 0], kind="stable")].tolist():
        if wanted[kind] and new[row, col] == EMPTY:
            new[row, col], wanted[kind] = kind, wanted[kind] - 1
    # A pair that was lost from the count may be under a tint, or be blanks.
    likeliest = np.where(gains.max(axis=2) >= CLEAR - FAINT, gains.argmax(axis=2), EMPTY) * (new == EMPTY)
    for kind, count in Counter(likeliest[likeliest > 0].tolist()).items():
        if count == 2 or (count == 1 and np.sum(new == kind) % 2):
            new[likeliest == kind] = kind
    # Tiles go in pairs, so a kind that is one short has a tile under a highlight or a message.
    hidden = (new == EMPTY) & (seen.support[..., EMPTY] < CLEAR)
    for kind in (kind for kind, count in wanted.items() if count % 2 and np.sum(new == kind) % 2):
        places = cells_of(hidden & (old == kind)) or cells_of(hidden & (old > 0) & (new == EMPTY))
        if len(places) == 1:
            new[places[0]] = kind
    new[(old == UNKNOWN) & hidden & (new == EMPTY)] = UNKNOWN
    return Board(tuple(map(tuple, new.tolist())))


def rearranged(
    starts: Sequence[Hypothesis], shown: Board, seen: Evidence, rules: LearnedRules
) -> list[Hypothesis]:
    """The board as it is `shown`, if it can follow from one of `starts`, which have ever more moves made."""
    tiles = counts(shown)
    start = min(
        starts, key=lambda each: (counts(each.board) - tiles).total() + (tiles - counts(each.board)).total()
    )
    gone, come = counts(start.board) - tiles, tiles - counts(start.board)
    because = partial(Hypothesis, shown, steps=start.steps)
    if not gone and not come:
        return [because(SHUFFLED)]
    # Look-alikes that were read wrongly are told otherwise in other places, and then the counts never agree.
    misread = [because(MISCOUNTED)] if come and seen.contradictions(start.board).sum() > MISCOUNT else []
    if come.total() >= gone.total():
        pairs_up = _odd(tiles) <= _odd(counts(start.board)) or come.total() >= NEW_DEAL
        have_turned = gone and gone.keys() <= rules.unusual | rules.kinds(Status.FACE_DOWN)
        return [because(REPLACED)] if pairs_up or have_turned else misread
    # Whatever covered these tiles would reach a neighbour too.
    vacated = (as_array(start.board) > 0) & (as_array(shown) == EMPTY) & (seen.support[..., EMPTY] < SURE)
    is_covered = (around(seen.amiss(shown) & ~vacated) & vacated).any()
    if is_covered or gone.total() > max(2 * MISCOUNT, shown.tile_count):
        return []
    if whole_pairs(gone) and not come:
        return [because(TAKEN if gone.total() == 2 else TAKEN_MANY)]
    return [because(MISCOUNTED)] if whole_pairs(tiles) else misread
