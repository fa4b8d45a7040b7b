"""A screen: all that has appeared since the board was in play. Its words, its signs and its controls."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from bot.pixels import Box, Picture
from bot.screens import words
from bot.screens.words import Role
from bot.vision.controls import overlap

CAPTION = 16  # the most letters in a badge or in a button's small print


class Moment(StrEnum):
    """What a screen follows. The values are those that a skin's profile uses."""

    START = "start"
    WON = "level-end"
    LOST = "defeat"
    DEAD_END = "dead-end"
    COVERED = "dialog"  # in the middle of a level


@dataclass(frozen=True, eq=False)
class Item:
    """A line of text, or a control with a sign on it. Where nothing could be read, its text is empty."""

    text: str
    box: Box
    plate: Box | None = None  # the shape of a button behind it

    @cached_property
    def role(self) -> Role | None:
        return words.role_of(self.text)

    @property
    def shape(self) -> Box:
        return self.plate or self.box

    @property
    def reach(self) -> Box:
        """The room that a sign or a number beside it would take."""
        return self.box.grown(2 * self.box.height, self.box.height // 3)

    @property
    def is_button(self) -> bool:
        """A ribbon behind a heading, or a pill behind a score, is a plate too."""
        return bool(
            self.plate and not words.is_badge(self.text) and (self.role or not self.is_about_the_game)
        )

    @cached_property
    def is_about_the_game(self) -> bool:
        """Stars, a gain, a word on how the level went, or a figure that games count."""
        if re.fullmatch(r"★|\W*\+ ?\d+", self.text):
            return True
        is_a_figure = bool(re.search("[0-9]", self.text)) and words.says(
            self.text, "tally", "level", "reward"
        )
        return is_a_figure or words.says(self.text, "won", "lost", "over", "no-moves", "ready")


@dataclass(frozen=True)
class Screen:
    picture: Picture
    stage: Box  # where the game puts its dialogs
    items: tuple[Item, ...]
    money: tuple[Box, ...] = ()  # coins and gems
    is_on_the_page: bool = True  # the game's page still shows around it
    is_read: bool = True  # without the `ocr` extra, its items have only shapes

    @cached_property
    def buttons(self) -> list[Item]:
        """A small plate on another is its badge, unless it is a way on or out in its own right."""
        plates = (each for each in self.items if each.is_button)
        return [each for each in plates if _has_a_way(each) or not self.owner(each.shape)]

    @cached_property
    def messages(self) -> list[Item]:
        """The legible lines that are no button's label. A plate with no role may be a heading's."""
        lines = (
            each
            for each in self.items
            if not (each in self.buttons and (each.role or words.length(each.text) <= 2))
        )
        return [each for each in lines if words.plain(each.text) and not words.is_garbled(each.text)]

    def saying(self, *topics: str) -> list[Item]:
        return [each for each in self.messages if words.says(each.text, *topics)]

    def owner(self, mark: Box) -> Item | None:
        """The control that this is a badge on, or small print beside or under."""
        controls = (
            each
            for each in self.items
            if (each.is_button or (each.role and words.is_terse(each.text)))
            and mark not in (each.box, each.plate)
            and mark.height < (0.8 * each.plate.height if each.plate else 1.6 * each.box.height)
            and mark.width < max(1.2 * each.shape.width, 4 * mark.height)
        )  # fmt: skip
        nearest = min(controls, key=lambda each: _gap(each.shape, mark), default=None)
        return nearest if nearest and _gap(nearest.shape, mark) < 0.8 * mark.height else None

    def row(self, box: Box) -> list[Item]:
        """The messages at this height, from the left: a score sheet sets its names and numbers far apart."""
        level = (
            each for each in self.messages if abs(each.box.center[1] - box.center[1]) < 0.6 * each.box.height
        )
        near = (each for each in level if _gap(each.box, box) < 16 * each.box.height)
        return sorted(near, key=lambda each: each.box.left)

    def is_among_words(self, sign: Box) -> bool:
        """Scenery and confetti have golden discs too. A price stands in a line, or next to a number."""
        return any(
            sign.height >= 0.4 * each.box.height
            and (
                overlap(each.reach, sign)
                or (each.text.isdigit() and overlap(each.box.grown(0, sign.height), sign))
            )
            for each in self.items
        )

    @property
    def wording(self) -> frozenset[str]:
        """What it is known by on the next level."""
        return frozenset(words.masked(each.text) for each in self.items) - {""}

    def defeat(self, tiles_went: bool) -> Item | None:
        """The line that says that the level is lost. Of lines that disagree, the largest counts."""
        topics = ("lost",) if tiles_went else ("lost", "over")
        losses = [each for each in self.saying(*topics) if self.stage.contains(each.box.center)]
        # A network error fails too, and a hint at how to play tells how to lose.
        losses = [
            each for each in losses if not words.says(each.text, "mishap") and words.length(each.text) < 45
        ]
        wins = [
            each
            for each in self.saying("won")
            if not words.says(each.text, "lost") and not re.fullmatch(r"[^!！]*[:：] *\d+\D{0,4}", each.text)
        ]
        largest = max((each.box.height for each in (*wins, *self.saying("mishap"))), default=0)
        if largest:  # "Game over" says no more than that it has ended
            losses = [each for each in losses if each.box.height > 0.9 * largest]
            losses = [each for each in losses if not wins or words.says(each.text, "lost")]
        return max(losses, key=lambda each: each.box.height, default=None)

    def offer_of_another_try(self) -> Item | None:
        """With tiles left, and no word of a win, a pause or a mishap, this says as much as a defeat."""
        if self.saying("won", "paused", "no-moves", "shuffle", "mishap") or any(
            each.role in (Role.NEXT, Role.SHUFFLE) for each in self.items
        ):
            return None
        buttons = [each for each in self.buttons if each.role is Role.AGAIN]
        questions = [each for each in self.saying("again") if words.asks(each.text)]
        return next((each for each in (*questions, *buttons) if self.stage.contains(each.box.center)), None)


def _has_a_way(control: Item) -> bool:
    return len(control.text) > 1 and control.role not in (None, Role.OFFER)


def _gap(control: Box, mark: Box) -> float:
    """Small print is more often under its button than over it."""
    across = max(0, control.left - mark.right, mark.left - control.right)
    return max(across, mark.top - control.bottom, control.top - mark.bottom + 0.7 * mark.height)
