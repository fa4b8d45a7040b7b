"""From a picture to a screen, and whether a later picture still shows that screen."""

from __future__ import annotations

import cv2
import numpy as np

from bot.pixels import Box, Picture, whole
from bot.screens import words
from bot.screens.items import found_in, read_items
from bot.screens.page import Page
from bot.screens.screen import Item, Screen
from bot.vision import ocr
from bot.vision.buttons import find_button
from bot.vision.controls import STROKE, is_dimmed, is_new, likeness, overlap, spanning
from bot.vision.icons import find_money
from bot.vision.ink import find_lines, is_text, stands_in

SAME_PLACE = 0.8  # correlation


def read_screen(picture: Picture, page: Page | None, reads: bool, within: Box | None = None) -> Screen:
    """What the picture shows beyond the page; or before the first board, all that it shows `within` a box.

    With `reads`, it raises Unsupported if the extra does not load.
    """
    on_the_page = page is not None and page.shows_in(picture)
    part = page.changed_part(picture) if page else (within or whole(picture)).within(whole(picture))

    def counts(box: Box) -> bool:
        return not page or not ((on_the_page and page.is_beside_the_game(box)) or page.has(picture, box))

    items = [
        each for each in read_items(picture, part, reads, counts) if not (reads and _is_a_counter(each, page))
    ]
    # A round golden button is no coin.
    largest = 0.8 * min((each.plate.height for each in items if each.plate and each.role), default=np.inf)
    money = (
        box for box in found_in(part, picture, find_money) if counts(box) and box.height < max(36, largest)
    )
    return Screen(
        picture,
        _stage(page if on_the_page else None, part, items),
        tuple(items),
        tuple(money),
        on_the_page,
        reads,
    )


def has_stayed(screen: Screen, control: Item, now: Picture) -> bool:
    """Whether the control is still there, if pulsing or under confetti, and no word or coin has come."""
    then, stage = screen.picture, screen.stage
    if now.shape != then.shape:
        return False
    around = control.shape.grown(control.box.height, control.box.height).within(whole(now))
    if not np.array_equal(around.cut(now), around.cut(then)):
        is_there = likeness(now, then, control.shape) > SAME_PLACE
        if is_dimmed(now, then, around) or not (
            is_there or find_button(around.cut(now), control.shape.cut(then))
        ):
            return False
    changed = np.asarray(
        cv2.absdiff(stage.cut(now), stage.cut(then))[::2, ::2].max(axis=2) > STROKE, np.uint8
    )
    if not changed.any():
        return True
    part = Box(*(2 * side for side in cv2.boundingRect(changed))).moved(stage.left, stage.top)
    part = part.grown(40, 40).within(whole(now))
    lines = (line for line in found_in(part, now, find_lines) if is_text(now, line))
    coins = (sign for sign in found_in(part, now, find_money) if screen.is_among_words(sign))
    return all(stands_in(then, now, line) for line in lines) and not any(
        is_new(now, then, sign) for sign in coins
    )


def _stage(page: Page | None, part: Box, items: list[Item]) -> Box:
    """Over the board, and wherever else the game speaks of itself. With the page gone, it is everywhere."""
    if page is None:
        return part
    telling = (
        each
        for each in items
        if each.is_about_the_game or words.says(each.text, "reward", "mishap", "notice")
    )
    headings = (each.box for each in telling if len(each.text) > 1)
    panels = (box.grown(page.board.width // 3, 0) for box in headings)
    return spanning([page.stage, *panels]).within(whole(page.picture))


def _is_a_counter(item: Item, page: Page | None) -> bool:
    """The page had the same words in this place, with other numbers."""
    if (
        not page
        or not item.text
        or overlap(item.box, page.board)
        or item.box.within(whole(page.picture)) != item.box
    ):
        return False
    before = ocr.read_line(item.box.cut(page.picture))
    return bool(before) and words.masked(before) == words.masked(item.text)
