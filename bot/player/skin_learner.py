"""A listener that keeps what is learnt in play, to be saved as a skin."""

from __future__ import annotations

from bot.player.events import Event, GameFound, LevelCleared, LevelFound
from bot.player.pace import Pace
from bot.skins.calibration import calibrated
from bot.skins.skin import LevelRules, Skin, check_name
from bot.skins.store import save_skin, skin_named
from bot.vision.reading import Detection

MOST_DEALS = 20  # later levels seldom bring new art, and each picture is megabytes


class SkinLearner:
    def __init__(self, name: str) -> None:
        """A skin of this name is added to. A bad name or a broken skin fails now, not after the game."""
        check_name(name)
        stored = skin_named(name)
        self._skin = stored.load() if stored else Skin(name)
        self._title: str | None = None
        self._deals: list[Detection] = []
        self._levels: dict[int, LevelRules] = {}
        self._pace = Pace()

    def __call__(self, event: Event) -> None:
        match event:
            case GameFound(title):
                self._title = title
            case LevelFound(_, picture, reading) if len(self._deals) < MOST_DEALS:
                self._deals.append(Detection(picture, reading))
            case LevelCleared(level, rules, pace) if level <= MOST_DEALS:
                shift = rules.shift if len(rules.shifts) == 1 else None
                self._levels[level], self._pace = LevelRules(shift, rules.border), pace

    def save(self) -> bool:
        """False if no board was seen."""
        if self._deals:
            pause, hold = self._pace.pause or None, self._pace.hold or None
            save_skin(calibrated(self._skin, self._deals, self._levels, pause, hold, self._title))
        return bool(self._deals)
