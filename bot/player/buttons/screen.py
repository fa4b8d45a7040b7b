"""The text on a game's screen, with what is new since the deal, and the defeat that it may announce."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import cached_property

from bot.pixels import Box, Picture
from bot.player.buttons.phrases import mentions, role_of, says
from bot.vision.controls import is_dimmed, is_new, plate_around
from bot.vision.ocr import Line
from bot.vision.reading import Detection

DIALOG_REACH = 14  # heights of a line, within which another may belong to the same dialog


@dataclass(frozen=True, eq=False)
class Label:
    """A line of text, which may be a button's."""

    text: str
    box: Box
    picture: Picture
    deal: Picture

    @cached_property
    def role(self) -> str | None:
        return role_of(self.text)

    @cached_property
    def plate(self) -> Box | None:
        return plate_around(self.picture, self.box)

    @property
    def control(self) -> Box:
        """Its plate, or for a link the room that an icon or a price beside it would take."""
        return self.plate or self.box.grown(3 * self.box.height, self.box.height // 4)

    @cached_property
    def is_new(self) -> bool:
        """It was not there when the level was dealt, so it is a dialog's and not the page's."""
        return is_new(self.picture, self.deal, self.box)

    @property
    def is_dimmed(self) -> bool:
        return not self.is_new and is_dimmed(self.picture, self.deal, self.box)

    def is_near(self, other: Label) -> bool:
        reach = DIALOG_REACH * min(self.box.height, other.box.height)
        return overlap(self.box.grown(reach, reach), other.box)


@dataclass(frozen=True)
class Screen:
    picture: Picture
    board: Box  # where the level's board was
    labels: tuple[Label, ...]

    @classmethod
    def of(cls, picture: Picture, lines: list[Line], deal: Detection) -> Screen:
        labels = tuple(Label(line.text, line.box, picture, deal.picture) for line in lines)
        return cls(picture, deal.reading.grid.box, labels)

    def without(self, labels: list[Label]) -> Screen:
        return replace(self, labels=tuple(each for each in self.labels if each not in labels))

    @cached_property
    def messages(self) -> list[Label]:
        """The new lines that are no button that we know, above or below the board or over it."""
        column = self.board.grown(self.board.width // 4, self.picture.shape[0])
        return [each for each in self.labels if not each.role and overlap(column, each.box) and each.is_new]

    @cached_property
    def captions(self) -> dict[Label, Label]:
        """Each line that is a badge on a button, or small print next to it, with that button's label."""
        buttons = [each for each in self.labels if each.role or each.plate]
        found = {}
        for line in self.labels:
            height = line.box.height
            near = (
                (_gap(button.plate or button.box, line.box), index)
                for index, button in enumerate(buttons)
                if button is not line and (not line.plate or line.plate.height < 0.7 * button.control.height)
            )
            gap, index = min(near, default=(height, 0))
            if gap < 0.8 * height and not line.role and not asks(line.text):
                found[line] = buttons[index]
        return found

    def saying(self, *topics: str) -> list[Label]:
        return [each for each in self.messages if says(each.text, *topics)]

    def defeat(self, tiles_went: bool) -> Label | None:
        """The line that says that the level is lost. Of lines that disagree, the largest counts."""
        topics = ("lost",) if tiles_went else ("lost", "over")
        losses = [each for each in self.saying(*topics) if not says(each.text, "mishap")]
        wins = [
            each for each in self.saying("won") if not says(each.text, "lost") and not _is_figure(each.text)
        ]
        if wins:  # "Game over" says no more than that it has ended
            largest = max(each.box.height for each in wins)
            losses = [each for each in losses if says(each.text, "lost") and each.box.height > 0.9 * largest]
        return max(losses, key=lambda each: each.box.height, default=None)

    def offer_of_another_try(self) -> Label | None:
        """With tiles left, and no word of a win or a pause, this says as much as a defeat."""
        if self.saying("won", "paused", "no-moves", "mishap") or any(
            each.role in ("next", "shuffle") and each.is_new for each in self.labels
        ):
            return None
        buttons = [each for each in self.labels if each.role == "again" and overlap(self.board, each.box)]
        questions = [each for each in self.messages if mentions(each.text, "again") and asks(each.text)]
        return next((each for each in (*questions, *buttons) if each.is_new), None)


def overlap(box: Box, other: Box) -> bool:
    shared = box.within(other)
    return bool(shared.width and shared.height)


def _is_figure(line: str) -> bool:
    """Such as "Levels cleared: 3"."""
    return bool(re.fullmatch(r"[^!！]*[:：] *\d+\D{0,4}", line))


def asks(line: str) -> bool:
    return "?" in line or "？" in line


def _gap(button: Box, line: Box) -> float:
    """Small print is more often under its button than over it."""
    across = max(0, button.left - line.right, line.left - button.right)
    return max(across, line.top - button.bottom, button.top - line.bottom + line.height / 4)
