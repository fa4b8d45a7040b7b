"""Reading a board with a skin, and telling which stored skin a picture shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.errors import BadInput, NoBoard
from bot.language import Text
from bot.matcher.board import EMPTY, WALL, Board
from bot.pixels import Box, Picture, whole
from bot.skins.cells import Array, cell_at, cells_of, faces, shapes
from bot.skins.field import in_field
from bot.skins.fit import CONVINCING, Fit, best_fit, fit_skin
from bot.skins.quarry import Quarry
from bot.skins.skin import Skin
from bot.skins.store import load_all
from bot.vision.grid import Grid
from bot.vision.reader import read_board
from bot.vision.reading import Reading

FEW_TILES = 24  # below this, a skinless reading in doubt may have the wrong pitch too
SAME_SHAPE = 0.04  # by which two cells' proportions may differ
GLIMPSE = 0.6  # correlation that earns a skin a closer look; it is low, as two grids may differ a little


def read_with_skin(picture: Picture, skin: Skin, region: Box | None = None) -> Reading:
    """The board, in the skin's numbers. Kinds that it lacks get numbers above those. Raises NoBoard."""
    box = _area(picture, region)
    part = box.cut(picture)
    fit = fit_skin(part, skin)
    reading = (
        fit.reading if fit and fit.reading.sure and fit.mostly_known else _second_opinion(part, skin, fit)
    )
    return _moved(in_field(part, reading, skin), box)


def recognise(
    picture: Picture, title: str | None = None, region: Box | None = None
) -> tuple[Reading, Skin | None]:
    """The board, and the stored skin that fits it, if any does. Raises NoBoard.

    A skin fits by its art. One without art fits by the title of the window.
    """
    box = _area(picture, region)
    part, skins = box.cut(picture), load_all()
    quarries = [Quarry(skin) for skin in skins if skin.art.kinds]
    try:
        reading = read_board(part)
    except NoBoard:
        fit = best_fit(part, quarries)
        if not (fit and fit.mostly_known and fit.reading.sure):
            raise
    else:
        fit = _fit_like(part, quarries, reading)
    reading, skin = (fit.reading, fit.skin) if fit else (reading, _by_title(skins, title))
    return _moved(in_field(part, reading, skin) if skin else reading, box), skin


def read_picture(
    picture: Picture, skin: Skin | None, region: Box | None = None
) -> tuple[Reading, Skin | None]:
    """The board, read with this skin or else with any that fits; and that skin."""
    return (read_with_skin(picture, skin, region), skin) if skin else recognise(picture, region=region)


def renumbered(plain: Reading, skin: Skin, skinned: Reading | None = None) -> Reading:
    """A skinless reading in the skin's numbers, as far as the skin's own reading has them."""
    numbers: dict[int, int] = {}
    for kind, cells in plain.board.kinds().items():
        votes = Counter(value_at(skinned, plain.grid.center(cell)) if skinned else EMPTY for cell in cells)
        own = votes.most_common(1)[0][0]
        is_own = own == WALL or (0 < own < skin.next_kind and own not in numbers.values())
        numbers[kind] = own if is_own else max([skin.next_kind - 1, *numbers.values()]) + 1
    return replace(
        plain, board=Board.of([numbers.get(kind, kind) for kind in row] for row in plain.board.cells)
    )


def value_at(reading: Reading, point: tuple[float, float]) -> int:
    """What the reading has at this place in the picture. Beyond its board all is empty."""
    cell = cell_at(reading.grid, point)
    return reading.board[cell] if cell in reading.board else EMPTY


def _second_opinion(picture: Picture, skin: Skin, fit: Fit | None) -> Reading:
    """Where the skin explains little, as on a level with new art, the skinless reader may do better."""
    try:
        plain = read_board(picture)
    except NoBoard:
        if fit and (fit.mostly_known or fit.known >= CONVINCING):
            return fit.reading
        raise
    if (
        skin.art.kinds
        and not (fit and fit.explains(plain.board))
        and not _has_shape(Quarry(skin), plain.grid)
    ):
        stretched = Quarry(replace(skin, pitch=plain.grid.pitch))  # some games stretch with their window
        fit = best_fit(picture, [stretched], min(plain.grid.pitch)) or fit
    return _better(fit, plain) if fit else renumbered(plain, skin)


def _better(fit: Fit, plain: Reading) -> Reading:
    """The skin's reading, unless the skinless one is the surer or has many more tiles."""
    if plain.sure:
        as_sure = fit.reading.sure or fit.reading.board.tile_count > plain.board.tile_count
        stands = as_sure and fit.explains(plain.board)
    else:
        stands = fit.reading.sure or fit.known >= CONVINCING or fit.explains(plain.board)
    return fit.reading if stands else renumbered(plain, fit.skin, fit.reading)


def _by_title(skins: Sequence[Skin], title: str | None) -> Skin | None:
    named = (skin for skin in skins if skin.window and skin.window.casefold() in (title or "").casefold())
    return next((skin for skin in named if not skin.art.kinds), None)


def _fit_like(picture: Picture, quarries: Sequence[Quarry], reading: Reading) -> Fit | None:
    """The skin whose tiles a skinless reading shows."""
    endgame = not reading.sure and reading.board.tile_count < FEW_TILES
    if endgame:
        fit = best_fit(picture, quarries)
    elif shaped := [quarry for quarry in quarries if _has_shape(quarry, reading.grid)]:
        seen = shapes(faces(cells_of(picture, reading.grid)[np.array(reading.board.cells) > 0]))
        fits = (fit_skin(picture, q.skin, min(reading.grid.pitch)) for q in shaped if _glimpsed(q, seen))
        fit = max(filter(None, fits), key=lambda fit: fit.known, default=None)
    else:
        return None
    # A few of a skin's tiles beside another game's board are no reason to give that board up.
    stands = (
        fit and fit.mostly_known and (fit.explains(reading.board) or (fit.reading.sure and not reading.sure))
    )
    return replace(fit, reading=_better(fit, reading)) if fit and stands else None


def _has_shape(quarry: Quarry, grid: Grid) -> bool:
    return abs(grid.pitch[0] / grid.pitch[1] * quarry.pitch[1] / quarry.pitch[0] - 1) < SAME_SHAPE


def _glimpsed(quarry: Quarry, seen: Array) -> bool:
    return bool(len(seen)) and float(np.median((seen @ quarry.shapes.T).max(axis=1))) > GLIMPSE


def _area(picture: Picture, region: Box | None) -> Box:
    box = (region or whole(picture)).within(whole(picture))
    if not box.width or not box.height:
        raise BadInput(Text("The region lies outside the picture."))
    return box


def _moved(reading: Reading, box: Box) -> Reading:
    return replace(reading, grid=reading.grid.moved(box.left, box.top))
