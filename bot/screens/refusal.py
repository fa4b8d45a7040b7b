"""What forbids a press: a price, a subscription, a consent, a sign-in or an advert, anywhere on the screen.

Asking costs the person one click for each game, and a wrong press costs money. So a hint is enough to keep
the bot from pressing unasked. Only what is beyond doubt also stops a press that the person has shown.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.pixels import Box, whole
from bot.screens import words
from bot.screens.screen import CAPTION, Item, Screen
from bot.screens.words import Role
from bot.vision.controls import overlap
from bot.vision.icons import shows_paid_icon

COMMITMENTS = ("subscription", "consent", "sign-in")


class Refusal(NamedTuple):
    sight: str  # the words that it rests on; empty for a sign
    is_certain: bool


def refusal(screen: Screen, control: Item | None) -> Refusal | None:
    """The weightiest reason not to press this control, or with None to touch anything on the screen."""
    found = [*(on_the_control(screen, control) if control else ()), *_on_the_screen(screen, control)]
    return max(found, key=lambda each: each.is_certain, default=None)


def is_advert(screen: Screen) -> bool:
    return any(words.says(each.text, "advert") for each in screen.items if not screen.owner(each.shape))


def on_the_control(screen: Screen, control: Item) -> Iterator[Refusal]:
    """What its label says, and its badges and small print."""
    uses = words.uses_left(control.text) if control.role is Role.SHUFFLE else None
    if control.role is Role.OFFER or uses == 0:  # with none left, the next use is for sale
        yield Refusal(control.text, True)
    elif words.says(control.text, "currency") or (uses is None and words.has_stray_number(control.text)):
        yield Refusal(control.text, False)
    for each in screen.items:
        if each is not control and screen.owner(each.shape) is control:
            count = (
                words.uses_left(" " + re.sub("^[oO]$", "0", each.text))
                if control.role is Role.SHUFFLE
                else None
            )
            if _is_priced(each.text) or count == 0 or words.says(each.text, "advert", "video"):
                yield Refusal(each.text, True)
            elif (
                count is None
                and (each.text or not each.plate)
                and re.fullmatch(r"([^\w+]*[x×]? ?[1-9][\d,.]*\W*)?", each.text)
            ):
                yield Refusal(each.text, False)
    near = control.plate.grown(2, 2) if control.plate else control.reach
    for sign in screen.money:
        is_its_plate = sign.height > 0.8 * control.shape.height and sign.width > 0.8 * control.shape.width
        is_a_stud = sign.height < 0.4 * control.box.height
        if is_its_plate or is_a_stud:
            continue
        if overlap(near, sign):
            yield Refusal("", not _is_a_reward(screen, sign))
        elif screen.owner(sign) is control and not (
            sign.top < control.box.top and _is_a_reward(screen, sign)
        ):
            yield Refusal("", True)
    if words.plain(control.text) and not control.text.isdigit():
        shape = (control.plate or control.reach).within(whole(screen.picture))
        if shows_paid_icon(screen.picture, shape, control.box):
            yield Refusal("", False)


def _on_the_screen(screen: Screen, control: Item | None) -> Iterator[Refusal]:
    for each in screen.items:
        text = each.text
        if each is control or words.is_garbled(text):
            continue
        owner = screen.owner(each.shape) if words.length(text) <= CAPTION else None
        if _is_another_button(each, screen, control) or (owner and owner is not control and owner.plate):
            # Another button's video leaves this one free. Its price may be this one's too.
            if (
                _is_priced(text)
                or words.says(text, *COMMITMENTS)
                or ((not each.role or words.says(text, "forward")) and _counts_money(screen, each))
            ):
                yield Refusal(text, False)
        elif words.says(text, "advert"):
            yield Refusal(text, each.role is not Role.OFFER or words.length(text) <= CAPTION // 2)
        elif words.says(text, *COMMITMENTS):
            yield Refusal(text, words.length(text) > words.LONGEST_LABEL)
        elif _is_priced(text):
            yield Refusal(text, bool(re.search("[0-9]", text)))
        elif (
            words.says(text, "video") and (words.asks(text) or not words.says(text, "reward"))
        ) or _counts_money(screen, each):
            yield Refusal(text, False)
    for sign in screen.money:
        if screen.is_among_words(sign) and not _is_a_reward(screen, sign):
            yield Refusal("", False)


def _is_another_button(item: Item, screen: Screen, control: Item | None) -> bool:
    """One that offers a video is known by its place too: beside the control, where no message stands."""
    if item in screen.buttons:
        return item not in screen.messages
    beside = control is not None and abs(item.box.center[1] - control.box.center[1]) < item.box.height / 2
    return beside and item.role is Role.OFFER and not words.says(item.text, "forward", "advert")


def _is_priced(text: str) -> bool:
    """ "For 20 gems" is a price, and "for 20 seconds" is none."""
    bargain = re.search(r"\b(?:for|por|pour|fur) [0-9].*", words.plain(text))
    for_so_much = bargain and (words.has_amount(bargain[0]) or not re.search("[a-z]", bargain[0][4:]))
    is_a_goal = re.search("[0-9]", text) and words.says(text, "tally") and not words.has_amount(text)
    costs = words.says(text, "cost") and not (is_a_goal and words.says(text, "reward", "won"))
    return bool(words.shows_money(text) or costs or for_so_much)


def _counts_money(screen: Screen, line: Item) -> bool:
    names_one = words.says(line.text, "currency") or words.has_amount(line.text)
    row = " ".join(each.text for each in screen.row(line.box))
    return (
        names_one or (bool(re.search("[0-9]", line.text)) and words.has_unexplained_number(row))
    ) and not _is_a_reward(screen, line.box)


def _is_a_reward(screen: Screen, box: Box) -> bool:
    """It stands in or under a line that gives it, or in a score sheet after a win."""
    row = screen.row(box)
    text = " ".join(each.text for each in row)
    if re.search(r"\+ ?\d", text) or (words.says(text, "reward") and not words.asks(text)):
        return not words.says(text, "forward")
    if screen.owner(box) or words.says(text, "forward", "level", "again", "shuffle"):
        return False
    height = max(each.height for each in (box, *(line.box for line in row)))
    above = (
        each for each in screen.saying("reward") if 0 < box.center[1] - each.box.center[1] < 3.5 * height
    )
    if any(not re.search("[0-9]", each.text) for each in above):
        return True
    figures = [each for each in screen.messages if each not in row and words.says(each.text, "tally")]
    return bool(
        screen.saying("won") and figures and row and words.says(re.split("[0-9]", row[0].text)[0], "currency")
    )
