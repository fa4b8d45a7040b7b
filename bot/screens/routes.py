"""What is known of one game's screens: the steps and buttons in its skin, and those learnt in this run."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

from bot.pixels import Box, Picture, Point, whole
from bot.privacy import game_name
from bot.screens import steps
from bot.screens.screen import Item, Moment, Screen
from bot.skins.samples import sampled
from bot.skins.skin import MAX_NAME, MAX_STEPS, Skin, Step, is_name
from bot.vision.buttons import find_button
from bot.vision.reading import Detection

# The steps and buttons that serve at each moment. A run may begin on any screen, and a menu follow a win.
SERVING = {
    Moment.START: ("start", "level-end", "defeat"),
    Moment.WON: ("level-end", "start", "defeat", "dialog"),
    Moment.LOST: ("defeat", "start", "dialog"),
    Moment.DEAD_END: ("dead-end", "dialog"),
    Moment.COVERED: ("dialog", "dead-end"),
}


@dataclass(frozen=True)
class Change:
    """What a skin has gained and lost. The stored skin may have changed meanwhile, and gets just this."""

    skin: Skin  # with the change
    added: Sequence[tuple[Step, Picture]]
    removed: Sequence[Step]

    def made_to(self, skin: Skin) -> Skin:
        again = [step for step, _ in self.added]  # the skin may have been saved with these already
        for number in [number for number, step in skin.steps.items() if step in (*self.removed, *again)]:
            skin = skin.without_step(number)
        for step, picture in self.added:
            if len(skin.steps) >= MAX_STEPS:
                skin = skin.without_step(
                    min(skin.steps, key=lambda number: (skin.steps[number].costs, number))
                )
            skin = skin.with_step(step, picture)
        return replace(skin, art=replace(skin.art, samples=self.skin.art.samples)) if skin.steps else skin


class Routes:
    def __init__(
        self, skin: Skin | None, title: str | None = None, taken_names: Collection[str] = ()
    ) -> None:
        self.skin = skin or _new_skin(title, taken_names)

    def steps_at(self, moment: Moment) -> Iterator[tuple[Step, Picture]]:
        """In the order in which they were shown."""
        for number, step in sorted(self.skin.steps.items()):
            if step.moment in SERVING[moment] and not step.costs:
                yield step, self.skin.art.screens[number]

    def buttons_on(self, screen: Screen, moment: Moment) -> Iterator[tuple[str, Point]]:
        """The skin's pictures of bare buttons, which say nothing of the screens that they belong to."""
        serving = {*SERVING[moment], "dialog"} if moment is Moment.START else set(SERVING[moment])
        for name, moments in self.skin.buttons.items():
            if serving.intersection(moments) and (
                box := find_button(screen.picture, self.skin.art.buttons[name])
            ):
                yield name, box.center

    def places_in(self, picture: Picture) -> Iterator[Box]:
        """Before the first board: where one of the game's screens may lie on the whole desktop."""
        for step, shown in self.steps_at(Moment.START):
            for place in steps.placements(step, shown, picture):
                if steps.has_control(step, shown, place, picture):
                    yield place
        for name, moments in self.skin.buttons.items():
            if set(moments) - {"dead-end"} and (box := find_button(picture, self.skin.art.buttons[name])):
                yield box.grown(box.width + 2 * box.height, 4 * box.height).within(whole(picture))

    def costly(self, screen: Screen, control: Item) -> list[Step]:
        """The steps which tell that a purse has fallen after a press on this."""
        return [
            step
            for number, step in self.skin.steps.items()
            if step.costs and steps.is_control(step, self.skin.art.screens[number], screen, control)
        ]

    def change(
        self, added: list[tuple[Step, Picture]], removed: list[Step], deals: Sequence[Detection]
    ) -> Change:
        """`deals` are of the game that the steps belong to."""
        art = replace(self.skin.art, samples=sampled(self.skin.art.samples, deals))
        change = Change(replace(self.skin, art=art), added, removed)
        self.skin = change.made_to(self.skin)
        return replace(change, skin=self.skin)


def _new_skin(title: str | None, taken: Collection[str]) -> Skin:
    window = game_name(title or "")
    stem = "-".join(re.findall(r"\w+", window))[: MAX_NAME // 2].strip("-")
    stem = stem if is_name(stem) else "game"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    name = next(name for name in names if name.casefold() not in {each.casefold() for each in taken})
    return Skin(name, window=window or None)
