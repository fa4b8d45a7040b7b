"""A skin being corrected on one picture. Each correction gives a new draft, so undoing is free."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

from bot.errors import NoBoard
from bot.matcher.board import EMPTY, UNKNOWN, WALL, Board, Cell
from bot.matcher.rules import Rules
from bot.pixels import Box, Picture
from bot.skins.calibration import (
    corrected,
    doubles_of,
    grid_in,
    read_by_hand,
    scale_of,
    with_button,
    with_group,
)
from bot.skins.reader import read_with_skin
from bot.skins.skin import Skin
from bot.vision.grid import Grid
from bot.vision.reading import Reading

T = TypeVar("T")

BUTTON_NAMES = {"start": "start", "dead-end": "shuffle", "level-end": "next", "dialog": "ok"}
_NOTHING = Board(((EMPTY,),))


@dataclass(frozen=True)
class Pile:
    """The cells that hold one kind, or WALL, or UNKNOWN."""

    kind: int
    cells: tuple[Cell, ...]
    odd: bool
    doubted: bool


@dataclass(frozen=True, eq=False)
class Draft:
    picture: Picture
    skin: Skin
    grid: Grid | None = None  # None if the picture shows no board, only a button perhaps
    board: Board = _NOTHING
    doubted: frozenset[Cell] = frozenset()  # by the reader, and not corrected since
    forgotten: Skin | None = None  # the skin as it was, while the grid contradicts its tiles
    boxes: Mapping[str, Box] = field(default_factory=dict)  # of the buttons that were boxed on this picture

    @classmethod
    def open(cls, picture: Picture, skin: Skin, region: Box | None = None) -> Draft:
        try:
            return cls.of(picture, skin, read_with_skin(picture, skin, region))
        except NoBoard:
            return cls(picture, skin)

    @classmethod
    def of(cls, picture: Picture, skin: Skin, reading: Reading) -> Draft:
        doubted = frozenset(cell for doubt in reading.doubts for cell in doubt.cells)
        draft = cls(picture, skin, reading.grid, reading.board)
        return replace(draft, doubted=doubted - draft.unpaired)  # those are counted afresh at each step

    @property
    def unpaired(self) -> frozenset[Cell]:
        """The tiles of each kind, or group of kinds, whose count is odd."""
        families = Rules(groups=self.skin.groups).families(self.board)
        return frozenset(cell for cells in families if len(cells) % 2 for cell in cells)

    def piles(self) -> list[Pile]:
        """Those that need a look come first, and walls last."""
        places: dict[int, list[Cell]] = {}
        for cell, value in self.board.items():
            if value != EMPTY:
                places.setdefault(value, []).append(cell)
        unpaired = self.unpaired
        piles = [
            Pile(
                kind,
                tuple(cells),
                cells[0] in unpaired,
                kind == UNKNOWN or not self.doubted.isdisjoint(cells),
            )
            for kind, cells in places.items()
        ]
        return sorted(piles, key=lambda pile: (not pile.odd, not pile.doubted, pile.kind == WALL, pile.kind))

    def kinds_at(self, cells: Collection[Cell]) -> set[int]:
        return {self.board[cell] for cell in cells if self.board[cell] > 0}

    def regridded(self, box: Box, rows: int, cols: int) -> Draft:
        """The picture read afresh on the grid that fills the box."""
        grid = grid_in(box, rows, cols, self.picture)
        before = self._restored()
        skin, reading = read_by_hand(self.picture, before, grid)
        forgotten = before if before.art.kinds and not skin.art.kinds else None
        return replace(Draft.of(self.picture, skin, reading), forgotten=forgotten, boxes=self.boxes)

    def without_grid(self) -> Draft:
        return Draft(self.picture, self._restored(), boxes=self.boxes)

    def _restored(self) -> Skin:
        """A grid is wrong for a while as it is dragged into place. That must cost the skin nothing."""
        if self.forgotten is None:
            return self.skin
        art = replace(self.forgotten.art, buttons=self.skin.art.buttons)
        return replace(self.forgotten, buttons=self.skin.buttons, art=art)

    def marked(self, cells: Collection[Cell], value: int) -> Draft:
        """These cells hold a kind, or EMPTY, or WALL."""
        board = self.board.changed(dict.fromkeys(cells, value))
        return replace(self, board=board, doubted=self.doubted.difference(cells))

    def walled(self, cells: Collection[Cell]) -> Draft:
        """These cells are walls, and so are all that look the same."""
        kinds = self.kinds_at(cells)
        mates = [cell for cell, value in self.board.items() if value in kinds]
        doubles = doubles_of(self.picture, self.grid, cells) if self.grid else []
        return self.marked([*cells, *mates, *doubles], WALL)

    def split(self, cells: Collection[Cell]) -> Draft:
        """These cells are a kind of their own."""
        return self.marked(cells, max([self.skin.next_kind - 1, *self.board.kinds()]) + 1)

    def merged(self, cells: Collection[Cell]) -> Draft:
        """These cells are of one kind, and so are all the other tiles of their kinds."""
        kinds = self.kinds_at(cells)
        if not kinds:
            return self.split(cells)
        kept, skin = min(kinds), with_group(self.skin, kinds)
        gone = kinds - {kept}
        templates = {kind: templates for kind, templates in skin.art.kinds.items() if kind not in kinds}
        if joined := tuple(template for kind in sorted(kinds) for template in skin.art.kinds.get(kind, ())):
            templates[kept] = joined
        groups = tuple(group - gone for group in skin.groups if len(group - gone) > 1)
        skin = replace(skin, groups=groups, art=replace(skin.art, kinds=templates))
        mates = [cell for cell, value in self.board.items() if value in kinds]
        return replace(self.marked([*cells, *mates], kept), skin=skin)

    def grouped(self, cells: Collection[Cell]) -> Draft:
        """The kinds of these cells match each other from now on; or no longer, if they already did."""
        kinds, groups = self.kinds_at(cells), self.skin.groups
        if not any(kinds <= group for group in groups):
            return replace(self, skin=with_group(self.skin, kinds))
        left = tuple(group - kinds for group in groups if len(group - kinds) > 1)
        return replace(self, skin=replace(self.skin, groups=left))

    def with_button(self, box: Box, when: str) -> Draft:
        name, scale = self._name_for(when), scale_of(self.skin, self.grid) if self.grid else 1.0
        skin = with_button(self.skin, name, [when], self.picture, box, scale)
        return replace(self, skin=skin, boxes={**self.boxes, name: box})

    def with_moment(self, name: str, when: str) -> Draft:
        """A button that was boxed on this picture is named after its moment, so its name changes too."""
        new = self.without_button(name)._name_for(when) if name in self.boxes else name

        def renamed(values: Mapping[str, T]) -> dict[str, T]:
            return {new if key == name else key: value for key, value in values.items()}

        art = replace(self.skin.art, buttons=renamed(self.skin.art.buttons))
        skin = replace(self.skin, buttons=renamed({**self.skin.buttons, name: (when,)}), art=art)
        return replace(self, skin=skin, boxes=renamed(self.boxes))

    def without_button(self, name: str) -> Draft:
        def others(values: Mapping[str, T]) -> dict[str, T]:
            return {key: value for key, value in values.items() if key != name}

        art = replace(self.skin.art, buttons=others(self.skin.art.buttons))
        skin = replace(self.skin, buttons=others(self.skin.buttons), art=art)
        return replace(self, skin=skin, boxes=others(self.boxes))

    def _name_for(self, when: str) -> str:
        names = (BUTTON_NAMES[when] + (f"-{number}" if number > 1 else "") for number in count(1))
        return next(name for name in names if name not in self.skin.buttons)

    def reading(self) -> Reading | None:
        return Reading(self.grid, self.board) if self.grid and self.board.tile_count else None

    def finished(self) -> Skin:
        """The skin that reads the picture as the draft has it."""
        reading = self.reading()
        return corrected(self.skin, self.picture, reading) if reading else self._restored()


class History:
    """The drafts so far, and those that were undone."""

    def __init__(self, first: Draft) -> None:
        self._done = [first]
        self._undone: list[Draft] = []

    @property
    def draft(self) -> Draft:
        return self._done[-1]

    @property
    def can_undo(self) -> bool:
        return len(self._done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def add(self, draft: Draft) -> None:
        self._done.append(draft)
        self._undone.clear()

    def undo(self) -> None:
        if self.can_undo:
            self._undone.append(self._done.pop())

    def redo(self) -> None:
        if self.can_redo:
            self._done.append(self._undone.pop())
