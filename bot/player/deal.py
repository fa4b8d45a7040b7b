"""Whether a reading is a link game's whole deal, and if not, why not."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from bot.language import Text
from bot.language.problem import Problem
from bot.matcher.board import EMPTY, UNKNOWN, Board, Cell
from bot.pixels import Floats, Picture, whole
from bot.player.obstacles import MOST_OBSTACLES, SAME_UNDER_COAT, unlike_kinds
from bot.skins.check import checked
from bot.skins.reader import read_with_skin
from bot.skins.skin import Skin
from bot.vision.cells import cut_cells
from bot.vision.classify import RIVAL_LEAD, partly_shown
from bot.vision.evidence import MOST_OVERLAID
from bot.vision.grid import Grid
from bot.vision.reader import TWO_BOARDS, read_board
from bot.vision.reading import Detection, Doubt, Reading
from bot.vision.templates import SIDE, TemplateSet
from bot.vision.walls import backed_otherwise

DOUBTED_SHARE = 0.34  # flowers and a selected tile raise a few doubts; a grid of icons raises many
BY_CHANCE = 0.025  # how seldom things that are not dealt in pairs may come out as even as a deal must
FEWEST_KINDS = 6  # of tiles, beside the obstacles
SLIVER = 0.15  # of a cell: less of a row cannot be told from the board's frame
FLUSH = 0.35  # with less room than this, a next row could be there without showing
SAME_SLIVER = 0.6  # correlation

CUT_OFF = Problem(
    "cut-off",
    Text("The board is cut off by the edge of its window."),
    Text("Scroll or zoom out until all of it shows."),
)


def read(picture: Picture, skin: Skin | None) -> Reading:
    return checked(picture, read_with_skin(picture, skin), skin) if skin else read_board(picture)


def see_through(picture: Picture, reading: Reading) -> Reading:
    """The reading, with kinds for the tiles that something lies over."""
    return _under_coats(picture, _under_overlay(picture, reading))


def _under_coats(picture: Picture, reading: Reading) -> Reading:
    """A tile under ice or a lock has no twin, but the edges of a kind that is one short."""
    places = reading.board.kinds()
    alone = [cells[0] for cells in places.values() if len(cells) == 1]
    short = {kind: cells for kind, cells in places.items() if len(cells) % 2 and len(cells) > 1}
    if not alone or not short:
        return reading
    templates = TemplateSet.cut(Detection(picture, replace(reading, board=reading.board.without(*alone))))
    scores = templates.correlations(cut_cells(picture, reading.grid, SIDE, alone))
    shared = np.median(scores, axis=1, keepdims=True).clip(0, 0.9)  # a caption or a button, on every tile
    scores = (scores - shared) / (1 - shared)
    kinds: dict[Cell, int] = {}
    for cell, own in sorted(zip(alone, scores, strict=True), key=lambda each: -each[1].max()):
        likely = templates.kinds[
            np.argsort(-own)[: np.sum(own >= max(SAME_UNDER_COAT, own.max() - RIVAL_LEAD))]
        ]
        if kind := next((k for k in likely.tolist() if k in short and k not in kinds.values()), None):
            kinds[cell] = kind
    explained = set(kinds).union(*(short[kind] for kind in kinds.values()))
    return Reading(reading.grid, reading.board.changed(kinds), _doubts_besides(reading, explained))


def _under_overlay(picture: Picture, reading: Reading) -> Reading:
    """A few tiles under a clock or a line of figures have no twin. What shows may tell their kinds."""
    board = reading.board
    alone = [cells[0] for cells in board.kinds().values() if len(cells) == 1]
    cells, rest = [*alone, *(cell for cell, kind in board.items() if kind == UNKNOWN)], board.without(*alone)
    if reading.sure or not 0 < len(cells) <= MOST_OVERLAID or not rest.tile_count:
        return reading
    templates = TemplateSet.cut(Detection(picture, Reading(reading.grid, rest)))
    patches = cut_cells(picture, reading.grid, SIDE, cells)
    choices = [
        (*partly_shown(patch, templates)[:3], board[cell]) for cell, patch in zip(cells, patches, strict=True)
    ]
    best = min(
        (board.changed(dict(zip(cells, kinds, strict=True))) for kinds in product(*choices)), key=_odd_kinds
    )
    # One more tile may be selected. But parity must clearly gain, as flowers have no twins either.
    if best == board or _odd_kinds(best) > min(2, max(0, _odd_kinds(rest) - 1)):
        return reading
    return Reading(
        reading.grid,
        best,
        (
            Doubt(
                Problem(
                    "covered",
                    Text("Something covers part of the board."),
                    in_app=Text("Uncover it, or use Pick a window."),
                ),
                tuple(cells),
            ),
        ),
    )


def _odd_kinds(board: Board) -> int:
    return sum(len(cells) % 2 for cells in board.kinds().values())


def objection(found: Detection, trusted: bool) -> Text | None:
    """Why not to click on this. `trusted` means that the user or a skin says that it is the game."""
    reading = found.reading
    if is_cut_off(found):
        return CUT_OFF
    if Doubt(TWO_BOARDS) in reading.doubts:
        return TWO_BOARDS
    if not (is_readable(reading) and (trusted or _pairs_up(reading))):
        reading = without_obstacles(found)
    if any(kind == UNKNOWN for _, kind in reading.board.items()) and not is_readable(reading):
        return Problem(
            "covered",
            Text("Something covers part of the board."),
            Text("Uncover it, or name the game with --window."),
            in_app=Text("Uncover it, or use Pick a window."),
        )
    if not is_readable(reading):
        return Problem(
            "misread",
            Text(
                "What looks like a board is too doubtful to click on: {doubt}", doubt=reading.doubts[0].reason
            ),
            Text("Try llk calibrate."),
            in_app=Text("Make the game larger, or press Fix the reading."),
        )
    if not trusted and (not _pairs_up(reading) or _is_mostly_one_kind(found.reading.board)):
        return Problem(
            "not-a-game",
            Text(
                "A grid of {cols} x {rows} pictures is in sight, but they do not pair up as a link "
                "game's do, so nothing was clicked.",
                cols=reading.board.cols,
                rows=reading.board.rows,
            ),
            Text("If it is the game, name it with --window."),
            in_app=Text("If it is the game, use Pick a window."),
        )
    return None


def without_obstacles(found: Detection) -> Reading:
    """The reading less what look like walls and backs, and less the odd tiles whose twins those may hide."""
    reading, places = found.reading, found.reading.board.kinds()
    # Being grey is too weak a sign here: so are many icons of files.
    obstacles = unlike_kinds(found, TemplateSet.cut(found), backed_otherwise)
    sizes = [len(cells) for kind, cells in places.items() if kind not in obstacles]
    if not 0 < len(obstacles) <= MOST_OBSTACLES or len(sizes) < FEWEST_KINDS:
        return reading
    if np.var(sizes) > np.mean(sizes) / 2:  # a game deals its kinds more evenly than chance does
        return reading
    cells = [cell for kind in obstacles for cell in places[kind]]
    odd = [each for kind, each in places.items() if len(each) % 2 and kind not in obstacles][: len(cells)]
    board = reading.board.without(*cells, *(each[0] for each in odd))
    return Reading(reading.grid, board, _doubts_besides(reading, set(cells).union(*odd)))


def _doubts_besides(reading: Reading, explained: set[Cell]) -> tuple[Doubt, ...]:
    left = ((doubt, tuple(cell for cell in doubt.cells if cell not in explained)) for doubt in reading.doubts)
    return tuple(replace(doubt, cells=cells) for doubt, cells in left if cells or not doubt.cells)


def is_readable(reading: Reading) -> bool:
    """Whether the reading's doubts are few enough to play around."""
    doubted = {cell for doubt in reading.doubts for cell in doubt.cells}
    # One misread tile makes its whole kind odd, so such a kind counts as one doubt.
    odd = [
        set(cells) for cells in reading.board.kinds().values() if len(cells) % 2 and doubted.issuperset(cells)
    ]
    count = len(doubted.difference(*odd)) + len(odd)
    few_odd = sum(len(cells) > 1 for cells in odd) <= max(2, DOUBTED_SHARE * len(reading.board.kinds()))
    return (
        all(d.cells for d in reading.doubts) and few_odd and count <= DOUBTED_SHARE * reading.board.tile_count
    )


def is_cut_off(found: Detection) -> bool:
    """Whether the board seems to go on beyond an edge of the picture."""
    grid, picture, occupied = found.reading.grid, found.picture, np.array(found.reading.board.cells) != EMPTY
    if not all(whole(picture).contains(grid.center((r, c))) for r, c in np.argwhere(occupied)):
        return True
    # The line of cells beyond each side, the step from there back into the board, and the board's last line.
    sides = [
        (grid.part(-1, 0, 1, grid.cols), (1, 0), occupied[0]),
        (grid.part(grid.rows, 0, 1, grid.cols), (-1, 0), occupied[-1]),
        (grid.part(0, -1, grid.rows, 1), (0, 1), occupied[:, 0]),
        (grid.part(0, grid.cols, grid.rows, 1), (0, -1), occupied[:, -1]),
    ]
    unseen = [side for side in sides if side[0].box.within(whole(picture)) != side[0].box]
    if any(last.mean() > 0.75 and _shows_sliver(picture, beyond, inward) for beyond, inward, last in unseen):
        return True
    covered = any(kind == UNKNOWN for _, kind in found.reading.board.items())
    flush = sum(_share_shown(picture, beyond) < FLUSH for beyond, _, _ in unseen)
    return 0 < flush < len(sides) - 1 and not covered and not _pairs_up(found.reading)


def _share_shown(picture: Picture, line: Grid) -> float:
    """How much of its thickness a row or a column of cells has in the picture."""
    shown = line.box.within(whole(picture))
    return min(shown.width / line.pitch[0], shown.height / line.pitch[1])


def _shows_sliver(picture: Picture, beyond: Grid, inward: tuple[int, int]) -> bool:
    """Whether what shows of the row beyond the board repeats the same part of the board's last row."""
    sliver = beyond.box.within(whole(picture))
    if _share_shown(picture, beyond) < SLIVER:
        return False
    inner = sliver.moved(round(inward[1] * beyond.pitch[0]), round(inward[0] * beyond.pitch[1]))
    if inner.within(whole(picture)) != inner:
        return False
    cells = beyond.rows * beyond.cols
    one, other = (_usual_cell(box.cut(picture), cells, is_row=bool(inward[0])) for box in (sliver, inner))
    return bool(one @ other > SAME_SLIVER * (max(one @ one, other @ other) + one.size))


def _usual_cell(line: Picture, cells: int, is_row: bool) -> Floats:
    """The mean of a line of cells. That keeps what all tiles share, such as the gaps, and evens out icons."""
    grey = cv2.cvtColor(line, cv2.COLOR_BGR2GRAY).astype(np.float32)
    grey = grey if is_row else grey.T
    cell = (
        cv2.resize(grey, (cells * SIDE, len(grey)), interpolation=cv2.INTER_AREA)
        .reshape(-1, cells, SIDE)
        .mean(axis=1)
    )
    # Along the line only: a frame or a margin is the same all along.
    return np.asarray(cell - cell.mean(axis=1, keepdims=True)).ravel()


def _is_mostly_one_kind(board: Board) -> bool:
    """As the backs of cards are, in a game of memory."""
    return 2 * max(map(len, board.kinds().values()), default=0) > board.tile_count


def _pairs_up(reading: Reading) -> bool:
    """Whether more kinds are even than by chance. In a folder of files, half of them are."""
    sizes = [len(cells) for cells in reading.board.kinds().values() if len(cells) > 1]
    covered = sum(kind == UNKNOWN for _, kind in reading.board.items())
    # A single picture excuses no odd kind: it may be a selected tile, but shops have them too.
    odd = max(0, sum(size % 2 for size in sizes) - covered)
    return (
        reading.sure
        or not odd
        or sum(math.comb(len(sizes), n) for n in range(odd + 1)) <= BY_CHANCE * 2 ** len(sizes)
    )
