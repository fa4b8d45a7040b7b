"""Checking a skin against the picture. One taught from a misreading takes unlike tiles for one kind."""

from __future__ import annotations

from collections import Counter
from itertools import count

import numpy as np

from bot.language import Text
from bot.language.problem import Problem
from bot.matcher.board import Cell
from bot.pixels import Picture
from bot.skins.skin import Skin
from bot.vision.reader import read_grid
from bot.vision.reading import Detection, Doubt, Reading
from bot.vision.templates import TemplateSet, face

# A skin may rightly merge one icon on two colours of face.
OTHER_ICON = 0.7  # similarity; the same icon has more, and so has a look-alike
SAME_FACE = 8.0  # grey levels


def merged_cells(picture: Picture, reading: Reading, skin: Skin) -> dict[Cell, int]:
    """The cells that the skin's reading puts in a kind with another icon, each with a new kind.

    There are none unless the picture by itself gives a sure reading, in which those icons pair up apart.
    """
    mixed = [cells for kind, cells in reading.board.kinds().items() if len(skin.art.kinds.get(kind, ())) > 1]
    if not mixed or not (plain := read_grid(picture, reading.grid)).sure or not plain.board.tile_count:
        return {}
    templates = TemplateSet.cut(Detection(picture, plain))
    free = count(max(skin.next_kind, max(reading.board.kinds()) + 1))
    parted: dict[Cell, int] = {}
    for cells in mixed:
        icons = [icon for icon, _ in Counter(plain.board[cell] for cell in cells).most_common() if icon > 0]
        for icon in icons[1:]:
            if templates.similarity(icons[0], icon) < OTHER_ICON or _on_one_face(templates, icons[0], icon):
                parted |= dict.fromkeys((cell for cell in cells if plain.board[cell] == icon), next(free))
    return parted


def _on_one_face(templates: TemplateSet, kind: int, other: int) -> bool:
    """Whether the two faces' corners have the same colours, so that it is the icons that differ."""
    one, two = (face(templates.only_kinds([each]).patches[0]) for each in (kind, other))
    apart = np.abs(one - two).max(axis=-1)
    return bool(np.median(apart[np.ix_([0, -1], [0, -1])]) < SAME_FACE)


def checked(picture: Picture, reading: Reading, skin: Skin) -> Reading:
    """The skin's reading with what it merged parted again, and a doubt that names the skin."""
    if not (parted := merged_cells(picture, reading, skin)):
        return reading
    one_of_each = tuple({kind: cell for cell, kind in parted.items()}.values())
    doubt = Doubt(disagreement(skin), one_of_each)
    return Reading(reading.grid, reading.board.changed(parted), (*reading.doubts, doubt))


def disagreement(skin: Skin) -> Text:
    return Problem(
        "bad-skin",
        Text(
            "The skin {name!r} takes different tiles for one kind, so the picture was believed instead.",
            name=skin.name,
        ),
        Text("Mend it with llk calibrate on this board."),
        in_app=Text("Edit it under Skins."),
    )
