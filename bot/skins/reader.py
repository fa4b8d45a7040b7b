"""Reading a board with a skin, and telling which stored skin a picture shows."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.matcher.board import WALL, Board
from bot.matcher.rules import Rules
from bot.pixels import Box, Picture, whole
from bot.skins.cells import Array, cell_at, cells_of, faces, part_of, shapes
from bot.skins.field import OVERHANG, in_field
from bot.skins.known import match_cells
from bot.skins.quarry import Quarry
from bot.skins.search import lattices
from bot.skins.skin import MAX_SIDE, Skin
from bot.skins.store import list_skins
from bot.skins.strangers import settle_strangers
from bot.vision.grid import Grid
from bot.vision.reader import read_board
from bot.vision.reading import Doubt, Reading

REACH = 4  # cells beyond the tiles first found, and beyond the field, in which more are looked for
CONVINCING = 12  # known tiles, after which no other scale is tried
CLOSE_CALL = 1.25  # a tile is in doubt if another kind is nearly as near as its own
MOSTLY = 0.6  # the share of known tiles at which a skin is taken to be the game's
FEW_TILES = 24  # below this, a skinless reading in doubt may have the wrong pitch too
GLIMPSE = 0.6  # correlation with a look that earns a skin a closer look, though the grids may differ a little


@dataclass(frozen=True)
class _Fit:
    reading: Reading
    skin: Skin
    known: int  # tiles and walls that the skin has

    @property
    def mostly_known(self) -> bool:
        return self.known >= MOSTLY * int(np.count_nonzero(self.reading.board.cells))


def read_with_skin(picture: Picture, skin: Skin, region: Box | None = None) -> Reading:
    """The board, in the skin's numbers. Kinds that it lacks get numbers above those. Raises NoBoard."""
    box = _area(picture, region)
    part = box.cut(picture)
    fit = _best_fit(part, [Quarry(skin)]) if skin.art.kinds else None
    if fit and fit.reading.sure and fit.mostly_known:
        reading = fit.reading
    else:
        reading = _second_opinion(part, skin, fit)
    return _moved(in_field(part, reading, skin), box)


def read_cells(picture: Picture, skin: Skin, grid: Grid) -> Reading:
    """What a skin with art makes of exactly these cells."""
    return _fit_on(picture, Quarry(skin), grid).reading


def find_skin_grid(picture: Picture, skin: Skin, cell_size: float | None = None) -> Grid | None:
    """Where the skin's tiles stand, if any do."""
    fit = _best_fit(picture, [Quarry(skin)], cell_size) if skin.art.kinds else None
    return fit.reading.grid if fit else None


def recognise(
    picture: Picture, title: str | None = None, region: Box | None = None
) -> tuple[Reading, Skin | None]:
    """The board, and the stored skin that fits it, if any does. Raises NoBoard.

    A skin fits by its art. One without art fits by the title of the window.
    """
    box = _area(picture, region)
    part, skins = box.cut(picture), stored_skins()
    quarries = [Quarry(skin) for skin in skins if skin.art.kinds]
    try:
        reading = read_board(part)
    except NoBoard:
        fit = _best_fit(part, quarries)
        if not (fit and fit.mostly_known and fit.reading.sure):
            raise
    else:
        fit = _fit_like(part, quarries, reading)
        if not fit:
            skin = _by_title(skins, title)
            return _moved(in_field(part, reading, skin) if skin else reading, box), skin
    return _moved(in_field(part, fit.reading, fit.skin), box), fit.skin


def stored_skins() -> list[Skin]:
    """All that can be loaded. `llk skins` tells of the others."""
    skins = []
    for stored in list_skins():
        with contextlib.suppress(BadInput):
            skins.append(stored.load())
    return skins


def pairing_doubts(board: Board, skin: Skin) -> list[Doubt]:
    family = Rules(groups=skin.groups).family
    counts = Counter(family(kind) for _, kind in board.items() if kind > 0)
    odd = tuple(cell for cell, kind in board.items() if kind > 0 and counts[family(kind)] % 2)
    return [Doubt(Text("Some kinds have an odd number of tiles."), odd)] if odd else []


def _by_title(skins: Sequence[Skin], title: str | None) -> Skin | None:
    named = (skin for skin in skins if skin.window and skin.window.casefold() in (title or "").casefold())
    return next((skin for skin in named if not skin.art.kinds), None)


def _fit_like(picture: Picture, quarries: Sequence[Quarry], reading: Reading) -> _Fit | None:
    """The skin whose tiles a skinless reading shows."""
    if not reading.sure and reading.board.tile_count < FEW_TILES:
        fit = _best_fit(picture, quarries)
    else:
        grid = reading.grid
        seen = shapes(faces(cells_of(picture, grid)[np.array(reading.board.cells) > 0]))
        likely = [q for q in quarries if _has_shape(q, grid) and _glimpsed(q, seen)]
        fit = _best_fit(picture, likely, min(grid.pitch))
    if not fit or not fit.mostly_known:
        return None
    # A few of a skin's tiles beside another game's board are no reason to give that board up.
    explains = fit.known >= MOSTLY * reading.board.tile_count or (fit.reading.sure and not reading.sure)
    return fit if explains else None


def _has_shape(quarry: Quarry, grid: Grid) -> bool:
    return abs(grid.pitch[0] / grid.pitch[1] * quarry.pitch[1] / quarry.pitch[0] - 1) < 0.08


def _glimpsed(quarry: Quarry, seen: Array) -> bool:
    return bool(len(seen)) and float(np.median((seen @ quarry.shapes.T).max(axis=1))) > GLIMPSE


def _best_fit(picture: Picture, quarries: Sequence[Quarry], cell_size: float | None = None) -> _Fit | None:
    best: _Fit | None = None
    for quarry, grid in lattices(picture, quarries, cell_size):
        fit = _fit_on(picture, quarry, widened(grid, quarry.skin, picture))
        if fit.known >= 2 and fit.reading.board.tile_count and fit.known > (best.known if best else 0):
            best = replace(fit, reading=_trimmed(fit.reading))
        if best and best.known >= CONVINCING and best.mostly_known and not cell_size:
            break
    return best


def _fit_on(picture: Picture, quarry: Quarry, grid: Grid) -> _Fit:
    skin, matches = quarry.skin, match_cells(picture, quarry, grid)
    kinds = settle_strangers(picture, matches, skin)
    kinds[np.isin(kinds, list(skin.walls))] = WALL
    board = Board.of(kinds.reshape(grid.rows, grid.cols).tolist())
    doubts = pairing_doubts(board, skin)
    close = (matches.kinds > 0) & (kinds > 0) & (matches.rivals < CLOSE_CALL * matches.distances)
    if cells := tuple(divmod(int(index), grid.cols) for index in np.flatnonzero(close)):
        doubts.append(Doubt(Text("Some tiles look like two of the skin's kinds."), cells))
    return _Fit(Reading(grid, board, tuple(doubts)), skin, int((matches.kinds > 0).sum()))


def _second_opinion(picture: Picture, skin: Skin, fit: _Fit | None) -> Reading:
    """Where the skin explains little, as on a level with new art, the skinless reader may do better."""
    try:
        plain = read_board(picture)
    except NoBoard:
        if fit and (fit.mostly_known or fit.known >= CONVINCING):
            return fit.reading
        raise
    if fit and (fit.known >= MOSTLY * plain.board.tile_count or (fit.reading.sure and not plain.sure)):
        return fit.reading
    board = renumbered(plain, skin, fit.reading if fit else None)
    return replace(plain, board=board) if plain.sure or not fit or fit.known < CONVINCING else fit.reading


def renumbered(plain: Reading, skin: Skin, skinned: Reading | None) -> Board:
    """A skinless reading in the skin's numbers, as far as the skin's own reading has them."""
    numbers: dict[int, int] = {}
    for kind, cells in plain.board.kinds().items():
        seen = (
            Counter(value_at(skinned, plain.grid.center(cell)) for cell in cells) if skinned else Counter([0])
        )
        own = seen.most_common(1)[0][0]
        if own == WALL or (0 < own < skin.next_kind and own not in numbers.values()):
            numbers[kind] = own
        else:
            numbers[kind] = max([skin.next_kind - 1, *numbers.values()]) + 1
    return Board.of([[numbers.get(value, value) for value in row] for row in plain.board.cells])


def value_at(reading: Reading, point: tuple[float, float]) -> int:
    """What the reading has at this place in the picture. Beyond its board all is empty."""
    cell = cell_at(reading.grid, point)
    return reading.board[cell] if cell in reading.board else 0


def widened(grid: Grid, skin: Skin, picture: Picture) -> Grid:
    """All the cells of this lattice on which the board may lie."""
    spans = []
    for axis, count, field in ((1, grid.rows, skin.rows), (0, grid.cols, skin.cols)):
        reach = REACH + max(0, (field or 4 * REACH) - count)
        first, pitch = grid.first_center[axis], grid.pitch[axis]
        low = max(-reach, int(np.ceil(0.5 - OVERHANG - first / pitch)))
        high = min(
            count - 1 + reach, int(np.floor((picture.shape[1 - axis] - first) / pitch - 0.5 + OVERHANG))
        )
        spans.append((low, min(max(high - low + 1, 1), MAX_SIDE)))
    (top, rows), (left, cols) = spans
    return part_of(grid, (top, left), rows, cols)


def _trimmed(reading: Reading) -> Reading:
    cells = np.array(reading.board.cells)
    (top, bottom), (left, right) = ((int(at.min()), int(at.max()) + 1) for at in np.nonzero(cells))
    doubts = (replace(d, cells=tuple((r - top, c - left) for r, c in d.cells)) for d in reading.doubts)
    grid = part_of(reading.grid, (top, left), bottom - top, right - left)
    return Reading(grid, Board.of(cells[top:bottom, left:right].tolist()), tuple(doubts))


def _area(picture: Picture, region: Box | None) -> Box:
    box = (region or whole(picture)).within(whole(picture))
    if not box.width or not box.height:
        raise BadInput(Text("The region lies outside the picture."))
    return box


def _moved(reading: Reading, box: Box) -> Reading:
    return replace(reading, grid=reading.grid.moved(box.left, box.top))
