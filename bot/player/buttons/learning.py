"""Learning a button from the person's click: what was under it, and the skin that keeps it."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import count

from bot.devices.protocol import Frame
from bot.pixels import Box, Picture, Point, whole
from bot.skins.skin import MAX_NAME, Skin, is_name
from bot.vision.buttons import find_button
from bot.vision.controls import control_at, likeness

KEPT_FRAMES, FRAME_GAP = 8, 0.3  # reaches back to before the pointer came over the button
SAME_SCENE = 0.8  # correlation around the click
_COUNTER = re.compile("level|stage|round|score|time", re.IGNORECASE)
MOST_BUTTONS = 40  # a skin may have 50, and the rest is left to its author


@dataclass(frozen=True, eq=False)
class Click:
    """A control that the person has pressed, in a picture from before they did."""

    picture: Picture
    box: Box
    time: float


class ClickWatch:
    def __init__(self) -> None:
        self.clicks: deque[Click] = deque(maxlen=3)
        self._frames: deque[Frame] = deque(maxlen=KEPT_FRAMES)

    def see(self, frame: Frame, clicked: Point | None) -> None:
        """Call with each frame of the whole area, and the click since the one before."""
        if clicked and (click := self._under(clicked, frame)):
            self.clicks.append(click)
        if not self._frames or frame.time >= self._frames[-1].time + FRAME_GAP:
            self._frames.append(frame)

    def _under(self, point: Point, now: Frame) -> Click | None:
        """The last frame may have been taken just after the click, and show what followed it."""
        pictures = [frame.picture for frame in self._frames if frame.area == now.area]
        around = Box(*point, 0, 0).grown(150, 80).within(now.area)
        if len(pictures) > 1 and likeness(pictures[-2], pictures[-1], around) < SAME_SCENE < likeness(
            pictures[-1], now.picture, around
        ):
            pictures.pop()
        # The earliest picture of the same scene shows the button before it lit up under the pointer.
        for picture in pictures:
            if likeness(picture, pictures[-1], around) >= SAME_SCENE and (box := control_at(picture, point)):
                later = pictures[-1]
                if picture is later or find_button(
                    box.grown(30, 30).within(now.area).cut(later), box.cut(picture)
                ):
                    return Click(picture, box, now.time)
        return None


def with_button(skin: Skin, stem: str, click: Click, moments: tuple[str, ...]) -> tuple[Skin, str] | None:
    """The skin with one more button, and that button's name. None if it has that button, or no room."""
    around = click.box.grown(30, 30).within(whole(click.picture)).cut(click.picture)
    if len(skin.buttons) >= MOST_BUTTONS or any(
        find_button(around, each) for each in skin.buttons_for(moments[0])
    ):
        return None
    name = _unused(stem, skin.buttons)
    art = replace(skin.art, buttons={**skin.art.buttons, name: click.box.cut(click.picture).copy()})
    return replace(skin, buttons={**skin.buttons, name: moments}, art=art), name


def new_skin(title: str | None, taken: Collection[str]) -> Skin:
    """A skin for buttons alone. It goes by a part of the title that has no level or score in it."""
    parts = (part.strip(" -–—|:·/()[]") for part in re.split(r"\d+(?![\dD])", title or ""))
    window = next((part for part in parts if len(part) > 2 and not _COUNTER.fullmatch(part)), title or "")
    stem = "-".join(re.findall(r"\w+", window))[: MAX_NAME // 2].strip("-")
    return Skin(_unused(stem if is_name(stem) else "game", taken), window=window or None)


def _unused(stem: str, taken: Collection[str]) -> str:
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if name.casefold() not in {each.casefold() for each in taken})
