"""Reading a board with a skin, and telling which stored skin a picture shows."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace

import numpy as np

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.pixels import Box, Picture
from bot.skins.cells import cell_at
from bot.skins.field import in_field
from bot.skins.fit import CONVINCING, Fit, best_fit, fit_skin, trimmed
from bot.skins.pairing import pairing_doubts
from bot.skins.quarry import Quarry
from bot.skins.recognition import Shelf
from bot.skins.skin import Skin
from bot.vision.reader import area_of, read_board
from bot.vision.reading import Reading

SAME_PITCH = 0.03


def read_with_skin(picture: Picture, skin: Skin, region: Box | None = None) -> Reading:
    """The board, in the skin's numbers. Kinds that it lacks get numbers above those. Raises NoBoard."""
    box = area_of(picture, region)
    part = box.cut(picture)
    fit = fit_skin(part, skin)
    settled = fit and fit.reading.sure and not _new_tiles(fit)
    reading = fit.reading if fit and settled else _second_opinion(part, skin, fit)
    return _moved(in_field(part, reading, skin), box)


def recognise(
    picture: Picture, title: str | None = None, region: Box | None = None
) -> tuple[Reading, Skin | None]:
    """The board, and the stored skin that fits it, if any does. Raises NoBoard.

    A skin fits by its art. One without art fits by the title of the window.
    """
    box = area_of(picture, region)
    part = box.cut(picture)
    try:
        plain = read_board(part)
    except NoBoard:
        if not (found := Shelf().search(part)):
            raise
        return _moved(in_field(part, found.reading, found.skin), box), found.skin
    shelf = Shelf()
    fit = shelf.match(part, plain)
    reading, skin = (_better(fit, plain), fit.skin) if fit else (plain, shelf.by_title(title))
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
    """The skinless reader may do better on what the skin lacks, which on a new level can be all."""
    try:
        plain = read_board(picture)
    except NoBoard:
        if fit and (fit.mostly_known or fit.known >= CONVINCING):
            return fit.reading
        raise
    if skin.art.kinds and not (fit and fit.explains(plain.board)):
        # The game may be beyond the scales that were searched, or stretched along with its window.
        sized = best_fit(picture, [Quarry(replace(skin, pitch=plain.grid.pitch))], min(plain.grid.pitch))
        fit = sized if sized and sized.known > (fit.known if fit else 0) else fit
    return _better(fit, plain) if fit else renumbered(plain, skin)


def _better(fit: Fit, plain: Reading) -> Reading:
    """The skin's reading, unless the skinless one is the surer or has many more tiles."""
    if plain.sure:
        as_sure = fit.reading.sure or fit.reading.board.tile_count > plain.board.tile_count
        stands = fit.overrules(plain) or (as_sure and fit.explains(plain.board))
    else:
        stands = fit.overrules(plain) or fit.known >= CONVINCING or fit.explains(plain.board)
    return _completed(fit, plain) if stands else renumbered(plain, fit.skin, fit.reading)


def _with_covers(own: Reading, plain: Reading) -> Reading:
    """To a skin, what is none of its tiles is a hole. If it is in doubt, the cell may be covered instead."""
    holes = (cell for cell, value in own.board.items() if value == EMPTY and not own.sure)
    covered = {cell: UNKNOWN for cell in holes if value_at(plain, own.grid.center(cell)) == UNKNOWN}
    return replace(own, board=own.board.changed(covered))


def _completed(fit: Fit, plain: Reading) -> Reading:
    """The skin's reading, with a sure skinless reading's word on the tiles that the skin lacks."""
    own, new = _with_covers(fit.reading, plain), _new_tiles(fit)
    if not (new and plain.sure and np.allclose(own.grid.pitch, plain.grid.pitch, rtol=SAME_PITCH)):
        return own
    if not fit.skin.art.empties:  # nobody has had to correct a hole, so a blank tile may have been missed
        new += [cell for cell, value in own.board.items() if value == EMPTY]
    seconded = renumbered(plain, fit.skin, own)
    board = own.board.changed({cell: value_at(seconded, own.grid.center(cell)) for cell in new})
    agrees = board.tile_count and not pairing_doubts(board, fit.skin)
    doubts = tuple(doubt for doubt in own.doubts if doubt not in pairing_doubts(own.board, fit.skin))
    return trimmed(Reading(own.grid, board, doubts)) if agrees else own


def _new_tiles(fit: Fit) -> list[Cell]:
    first_new = fit.skin.next_kind
    return [cell for cell, kind in fit.reading.board.items() if kind >= first_new]


def _moved(reading: Reading, box: Box) -> Reading:
    return replace(reading, grid=reading.grid.moved(box.left, box.top))
