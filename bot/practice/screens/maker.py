"""Makes one game's pages from its settings."""

from __future__ import annotations

from dataclasses import replace

from bot.pixels import Box
from bot.practice.screens.choice import Screens
from bot.practice.screens.forms import BAR_HEIGHT, FORMS
from bot.practice.screens.kinds import KINDS
from bot.practice.screens.layouts import DEFAULT_LAYOUTS, LAYOUTS
from bot.practice.screens.parts import CURRENCIES, Control, Mark, Page, Part, Screen
from bot.practice.screens.stacking import Style, content, moved
from bot.practice.screens.words import Writer, wording
from bot.practice.settings import Settings


class Maker:
    def __init__(self, settings: Settings, screens: Screens, stage: Box) -> None:
        self._settings, self._screens, self._stage = settings, screens, stage
        dice = settings.dice("style")
        self._style = Style.random(dice)
        self._currency, self._twinkles = dice.choice(CURRENCIES), dice.random() < 0.3
        self._arrange = LAYOUTS[screens.layout or dice.choice(DEFAULT_LAYOUTS)]

    def screen(self, kind: str, level: int = 1, has_paid: bool = False) -> Screen:
        return KINDS[kind].write(replace(self._writer(kind, level), has_paid=has_paid))

    def page(self, kind: str, screen: Screen, level: int) -> Page:
        arrange = FORMS[screen.form] if screen.form else self._arrange
        parts = arrange(screen, self._style, self._stage)
        dice, (x, y) = self._settings.dice("sparkles", level), self._stage.center
        spots = [(x + dice.randint(-380, 380), y + dice.randint(-280, 120)) for _ in range(12)]
        solid = [part.box.grown(14, 14) for part in parts if isinstance(part, Control) or part.text]
        clear = tuple(spot for spot in spots if screen.stars and not any(b.contains(spot) for b in solid))
        return replace(
            self._page(self._stage, parts),
            look="system" if screen.form == "system" else self._screens.look,
            kind=kind,
            dims=screen.form not in ("system", "shop", "spinner"),
            sparkles=clear,
            twinkles=self._twinkles and bool(clear),
        )

    def bar(self, level: int, purse: int | None) -> Page:
        """What the status bar has in words."""
        box, kind = self._stage._replace(height=BAR_HEIGHT), self._screens.dead_end
        # A surface of no size draws nothing, but makes the writing light.
        parts: list[Part] = [Mark("shade", Box(0, 0, 0, 0))]
        if self._screens.level_counter:
            parts.append(Mark("text", Box(10, 10, 116, 36), self._writer("bar", 1).word("level", level), 21))
        if purse is not None:
            parts.append(Mark("text", Box(256, 10, 130, 36), str(purse), 21, self._currency))
        if kind and (screen := self.screen(kind)).form == "bar":
            parts += FORMS["bar"](screen, self._style, box)
        return self._page(box, parts)

    def side_advert(self, strip: Box) -> Page:
        """The scene adds what moves in it. All of it is a link."""
        writer, inside = self._writer("side", 1), Box(0, 0, strip.width, strip.height)
        screen = Screen(writer.words("advert")[0], controls=(Control(writer.word("play"), True),))
        style = replace(self._style, scale=0.9, heading="title", shape="glossy")
        parts: list[Part] = [
            Mark("poster", inside),
            Mark("badge", Box(6, 6, 70, 20), writer.word("ad"), 12),
            *moved(content(screen, style, strip.width - 16, 260), 8, 110),
            Control(is_trap=True, shape="unseen", box=inside),
        ]
        return self._page(strip, parts)

    def _page(self, box: Box, parts: list[Part]) -> Page:
        marks = tuple(part for part in parts if isinstance(part, Mark))
        controls = tuple(part for part in parts if isinstance(part, Control))
        return Page(box, self._screens.language, self._screens.look, marks, controls)

    def _writer(self, kind: str, level: int) -> Writer:
        settings, lists = self._settings, wording(self._screens.wording_file)[self._screens.language]
        return Writer(lists, settings.seed, settings.dice("kind", kind), settings.dice("luck", level), level)
