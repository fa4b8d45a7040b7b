"""The game's window while a board is in play. Whatever a later picture shows beyond this is a screen."""

from __future__ import annotations

import re
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from bot.pixels import Box, Picture, whole
from bot.screens import words
from bot.screens.items import read_items
from bot.screens.screen import Item
from bot.vision import ocr
from bot.vision.controls import edge_share, is_new, kept_share, likeness, overlap, spanning, strokes
from bot.vision.grid import Grid
from bot.vision.icons import find_money
from bot.vision.ink import stands_in

SAME_TILE = 0.85  # correlation
SAME_PAGE = 0.3  # the share of its details that a dialog, and its shade or blur, leave as they were
BUSY = 0.08  # the share of edges in a place that holds a picture or text
EMPTIED = 0.6  # of the edges that the board had when it was dealt

_READER = ThreadPoolExecutor(1, "llk-page")


class Page:
    def __init__(self, picture: Picture, grid: Grid) -> None:
        self.picture, self.grid, self.board = picture, grid, grid.box.within(whole(picture))
        self._items: Future[list[Item]] | None = None

    def read_ahead(self) -> None:
        """Read the page in another thread, so that neither it nor the loading of the models is waited for."""
        self._items = self._items or _READER.submit(self._read)

    @property
    def items(self) -> list[Item]:
        """The text around the board. Raises Unsupported if the `ocr` extra does not load."""
        self.read_ahead()
        assert self._items
        return self._items.result()

    @property
    def level(self) -> int | None:
        """The game's own number for this level. A page that lists several levels does not tell."""
        levels = {words.level_in(each.text) for each in self.items} - {None}
        return levels.pop() if len(levels) == 1 else None

    @cached_property
    def purses(self) -> list[Item]:
        """The counters that stand beside a coin, a gem or the name of a currency."""
        names = [
            each for each in self.items if words.says(each.text, "currency") or words.shows_money(each.text)
        ]
        return [
            each
            for each in self.items
            if number_in(each.text) is not None
            and not words.says(each.text, "level", "shuffle", "away")
            and any(overlap(each.reach, sign) for sign in (*self.money, *(name.box for name in names)))
        ]

    @cached_property
    def money(self) -> list[Box]:
        """The coins and gems around the board."""
        return [sign for sign in find_money(self.picture) if not overlap(sign, self.board)]

    def has_paid(self, pressed_on: Sequence[Picture], now: Picture) -> bool:
        """Whether a purse holds less now than at a press; or than at the deal, if it was hidden then."""
        for purse in self.purses:
            box = purse.box.grown(purse.box.height // 4, 0).within(whole(self.picture))
            amounts = [self._amount(box, picture) for picture in pressed_on]
            before = max(
                (each for each in amounts if each is not None), default=self._amount(box, self.picture)
            )
            if before is not None and (after := self._amount(box, now)) is not None and after < before:
                return True
        return False

    def as_it_is(self, control: Item, picture: Picture) -> Item:
        """One of the page's controls, with the count of uses that it shows by now."""
        if not control.text or np.array_equal(control.box.cut(picture), control.box.cut(self.picture)):
            return control
        return replace(control, text=ocr.read_line(control.box.cut(picture)))

    @property
    def stage(self) -> Box:
        """Where a game puts its dialogs: over the board, and above and below it."""
        return self.board.grown(self.board.width // 5, len(self.picture)).within(whole(self.picture))

    def changed_part(self, picture: Picture) -> Box:
        """The board, and all that has been drawn around it since."""
        if picture.shape != self.picture.shape:
            return whole(picture)
        drawn = cv2.subtract(
            strokes(picture), cv2.dilate(strokes(self.picture, 12), np.ones((5, 5), np.uint8))
        )
        return (
            spanning([self.board, Box(*cv2.boundingRect(drawn)) if drawn.any() else self.board])
            .grown(24, 24)
            .within(whole(picture))
        )

    def has(self, picture: Picture, box: Box) -> bool:
        """Whether this is a part of the page, if dimmed or with another number; or of one of its tiles."""
        if picture.shape != self.picture.shape:
            return False
        if not is_new(picture, self.picture, box):
            return True
        if self.board.contains(box.center):
            return self._is_on_a_tile(picture, box)
        return box.width > box.height / 2 and stands_in(self.picture, picture, box)

    def is_beside_the_game(self, box: Box) -> bool:
        """Whether the page had something here, away from the board. Such a place holds adverts in turn."""
        around = box.grown(box.height, box.height).within(whole(self.picture))
        if overlap(self.stage, box) or not (around.width and around.height):
            return False
        before = around.cut(self.picture)
        return edge_share(before) > BUSY or float(before.std(axis=(0, 1)).max()) > 25

    def shows_in(self, picture: Picture) -> bool:
        """Whether the page is still there, behind whatever has appeared."""
        if picture.shape != self.picture.shape:
            return False
        return kept_share(self.picture, picture, but_for=self.board) >= SAME_PAGE

    def is_emptied(self, picture: Picture) -> bool:
        """Whether the board's place has too few edges for a deal."""
        return edge_share(self.board.cut(picture)) < EMPTIED * self._dealt_edges

    @cached_property
    def _dealt_edges(self) -> float:
        return edge_share(self.board.cut(self.picture))

    def _amount(self, counter: Box, picture: Picture) -> int | None:
        """None if the counter is hidden, or the page has been laid out anew."""
        around = counter.grown(2 * counter.height, counter.height // 2).within(whole(self.picture))
        if likeness(picture, self.picture, around) < 0.3:
            return None
        text, usual = (ocr.read_line(counter.cut(each)) for each in (picture, self.picture))
        return number_in(text) if abs(len(words.masked(text)) - len(words.masked(usual))) < 2 else None

    def _is_on_a_tile(self, picture: Picture, box: Box) -> bool:
        """Tiles slide and are shuffled, so the same part of every cell is tried."""
        part, field = box.grown(3, 3).within(whole(picture)), self.board.grown(8, 8).within(whole(picture))
        if part.width > 1.3 * self.grid.pitch[0] or part.height > min(1.3 * self.grid.pitch[1], field.height):
            return False
        tiles, mark = (
            cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (field.cut(self.picture), part.cut(picture))
        )
        scores = cv2.dilate(cv2.matchTemplate(tiles, mark, cv2.TM_CCOEFF_NORMED), np.ones((5, 5), np.uint8))
        across, down = (
            np.arange(start % pitch, limit - 1, pitch).round().astype(int)
            for start, pitch, limit in zip(
                part.moved(-field.left, -field.top), self.grid.pitch, scores.shape[::-1], strict=False
            )
        )
        return bool(scores[np.ix_(down, across)].max(initial=0) > SAME_TILE)

    def _read(self) -> list[Item]:
        reach = max(self.board.width, self.board.height)
        part = self.board.grown(reach, reach).within(whole(self.picture))
        bare = self.picture.copy()
        self.board.cut(bare)[:] = 128
        items = read_items(bare, part, True, lambda box: not self.board.contains(box.center))
        return [each for each in items if each.text]


def number_in(text: str) -> int | None:
    """The amount that a counter shows: 1200 for "1,200", 3 for "3/5". None for a clock."""
    found = re.search(r"\d[\d,.]{0,15}", text)
    return int(re.sub(r"\D", "", found[0])) if found and not re.search(r"\d:\d", text) else None
