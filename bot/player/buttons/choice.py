"""Which of the labels on a screen may be pressed at a moment, the best first. In doubt, none."""

from __future__ import annotations

import math
import re
from enum import Enum, auto

from bot.pixels import Box, Picture, whole
from bot.player.buttons.phrases import ROLES, is_count, is_trap, mentions, role_of, says, shows_money
from bot.player.buttons.screen import Label, Screen, asks
from bot.vision.icons import shows_paid_icon
from bot.vision.ocr import TextReader, read_closely

SHORT = 12  # letters: a price or a badge, and no sentence


class Moment(Enum):
    WON = auto()
    LOST = auto()
    DEAD_END = auto()
    COVERED = auto()  # by a dialog, in the middle of a level


# The roles that a dialog's buttons may have, the best first. After a defeat, "Continue" is for sale.
IN_A_DIALOG = {
    Moment.WON: ("next", "continue", "start", "ok", "decline", "again", "restart"),
    Moment.LOST: ("again", "restart", "start", "ok", "decline"),
    Moment.DEAD_END: ("shuffle", "ok"),
    Moment.COVERED: ("shuffle", "ok"),
}
# Likewise for controls that were there all through the level.
ON_THE_PAGE = {
    Moment.WON: ("next", "again", "restart", "start"),
    Moment.LOST: ("again", "restart", "start"),
    Moment.DEAD_END: ("shuffle",),
    Moment.COVERED: (),
}
ANY_PAGE_HAS = ("continue", "start")  # in an advert, say, so they count only in line with the board


def candidates(screen: Screen, moment: Moment, page_too: bool) -> list[Label]:
    """Those that the moment calls for. Each must still pass `is_safe`."""
    if moment is Moment.COVERED and screen.saying("paused", "won", "lost", "over"):
        return []
    ranked = [
        ((not label.is_new, roles.index(label.role), not label.plate, _distance(label, screen)), label)
        for label in screen.labels
        if label.role
        and label.role in (roles := (IN_A_DIALOG if label.is_new else ON_THE_PAGE)[moment])
        and (label.is_new or (page_too and not label.is_dimmed))
        and _is_in_the_game(label, screen)
        and _suits_the_message(label, screen, moment)
    ]
    labels = [label for _, label in sorted(ranked, key=lambda each: each[0])]
    if any(label.role == "next" for label in labels):  # if that is for sale, the person has to choose
        return [label for label in labels if label.role not in ("again", "restart")]
    return labels


def is_safe(label: Label, screen: Screen, read: TextReader) -> bool:
    """Whether nothing on the control, or printed beside it, speaks of a price, an advert or leaving."""
    counted = label.role == "shuffle"
    for caption, button in screen.captions.items():
        on_it_or_under = caption.box.center[1] > label.control.top
        if button is label and (
            shows_money(caption.text)
            or says(caption.text, "cost")
            or (on_it_or_under and _is_price(caption.text, counted))
        ):
            return False
    return is_harmless(screen.picture, label.control, label.box, read, counted)


def is_harmless(picture: Picture, control: Box, label: Box, read: TextReader, counted: bool) -> bool:
    """A close look at one control. If it is `counted`, it may say how many uses are left."""
    for text, box in read_closely(picture, control, read, label.height):
        if box.bottom - box.height // 4 < control.top:  # small print of the button above
            continue
        # The label itself with a number that is no part of any phrase has a price too.
        priced = re.search("[1-9]", text) and not role_of(text) and mentions(text, *ROLES)
        if priced or _is_price(text, counted) or is_trap(text):
            return False
    return not shows_paid_icon(picture, control.within(whole(picture)), label)


def _is_price(text: str, counted: bool) -> bool:
    """A number with little or nothing to it, or with a currency. A reward has a plus."""
    if not re.search("[1-9]", text) or role_of(text) or (counted and is_count(text)):
        return False
    return "+" not in text and (sum(map(str.isalpha, text)) < 2 or is_trap(text))


def _is_in_the_game(label: Label, screen: Screen) -> bool:
    """A page has more than the game on it. But a browser shows its alerts far from the board."""
    board = screen.board
    if label.role in ("ok", "decline") and any(label.is_near(each) for each in screen.messages):
        return True
    if label.role in (*ANY_PAGE_HAS, "ok", "decline") and label.is_new:
        return board.grown(board.width // 8, board.height).contains(label.box.center)
    reach = max(board.width, board.height)
    return board.grown(*[reach // 2 if label.role in ANY_PAGE_HAS else reach] * 2).contains(label.box.center)


def _suits_the_message(label: Label, screen: Screen, moment: Moment) -> bool:
    """ "OK" agrees to whatever the dialog asks, and so may "Continue" or "Shuffle"."""
    if not label.is_new or label.role == "decline":
        return True
    lines = [each.text for each in screen.messages if label.is_near(each) and _is_a_message(each, screen)]
    if any(map(shows_money, lines)) and label.role != "restart":
        return False
    if label.role in ("next", "restart"):
        return True
    if any(says(line, "cost", "leave") for line in lines) and label.role != "again":
        return False
    if any(is_trap(line) and asks(line) for line in lines):
        return False
    if label.role != "ok":
        return True
    if moment in (Moment.DEAD_END, Moment.COVERED):
        restarts = any(mentions(line, "again", "restart") for line in lines)
        return not restarts and any(says(line, "no-moves") for line in lines)
    known = (says(line, "won", "lost", "over") or mentions(line, "next", "again") for line in lines)
    return any(known) and all(
        mentions(line, "next", "continue", "again", "restart") for line in filter(asks, lines)
    )


def _is_a_message(line: Label, screen: Screen) -> bool:
    """It is not the label of a button, or a word or two that belong to one."""
    return asks(line.text) or not (line.plate or (line in screen.captions and len(line.text) <= SHORT))


def _distance(label: Label, screen: Screen) -> float:
    return math.dist(label.box.center, screen.board.center)
