"""A listener that keeps what is learnt in play, to be saved as a skin."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import reduce

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import Cell
from bot.player.core.timing import Pace
from bot.player.events import (
    Event,
    GameFound,
    LevelCleared,
    LevelFound,
    Listener,
    Noticed,
    PaceLearnt,
    StepsLearnt,
)
from bot.privacy import game_name
from bot.screens.routes import Change
from bot.skins.calibration import calibrated, with_obstacles
from bot.skins.skin import LevelRules, Skin, check_name
from bot.skins.store import save_skin, skin_lock, skin_named, skin_to_change
from bot.vision.reading import Detection

MOST_DEALS = 20  # later levels seldom bring new art, and each picture is megabytes


def saving_what_is_learnt(listener: Listener) -> Listener:
    """The listener, with each step and pace that is learnt saved at once. Play goes on if that fails."""

    def listen(event: Event) -> None:
        listener(event)
        if isinstance(event, StepsLearnt):
            listener(Noticed(_save_steps(event.change)))
        elif isinstance(event, PaceLearnt) and not _is_shipped(event.skin):
            listener(Noticed(_save_pace(event.skin)))

    return listen


def _save_steps(change: Change) -> Text:
    try:
        with skin_lock(change.skin.name):
            earlier = skin_named(change.skin.name)  # which may have been changed since play began
            stored = save_skin(change.made_to(earlier.load()) if earlier else change.skin)
    except BadInput as error:
        return Text("That is learnt for this run, but could not be saved. {cause}", cause=error.message)
    return Text(
        "Steps learnt: {count}. They are kept in the skin {skin!r}, in {path}.",
        count=len(change.added), skin=stored.name, path=stored.templates,
    )  # fmt: skip


def _is_shipped(skin: Skin) -> bool:
    """A copy of it would hide later releases' versions, which a pace is not worth."""
    return (stored := skin_named(skin.name)) is not None and stored.shipped


def _save_pace(learnt: Skin) -> Text:
    try:
        with skin_lock(learnt.name):
            earlier = skin_named(learnt.name)
            skin = earlier.load() if earlier else learnt
            stored = save_skin(replace(skin, lock=learnt.lock, hold=learnt.hold))
    except BadInput as error:
        return Text("The game's pace could not be saved. {cause}", cause=error.message)
    return Text("The game's pace is kept in the skin {skin!r}.", skin=stored.name)


class SkinLearner:
    def __init__(self, name: str) -> None:
        """A skin of this name is added to. A bad name or a broken skin fails now, not after the game."""
        check_name(name)
        self._name = skin_to_change(name).name
        self._changes: list[Change] = []
        self._title: str | None = None
        self._deals: list[Detection] = []
        self._levels: dict[int, LevelRules] = {}
        self._obstacles: dict[int, Mapping[Cell, str]] = {}  # by deal
        self._pace = Pace()

    def __call__(self, event: Event) -> None:
        match event:
            case GameFound(title):
                self._title = title and game_name(title)
            case LevelFound(_, picture, reading) if len(self._deals) < MOST_DEALS:
                self._deals.append(Detection(picture, reading))
            case StepsLearnt(change):
                self._changes.append(change)
            case LevelCleared(level, rules, pace, obstacles) if len(self._deals) < MOST_DEALS:
                self._obstacles[len(self._deals) - 1] = obstacles
                shift = rules.shift if len(rules.shifts) == 1 else None
                self._levels[level], self._pace = LevelRules(shift, rules.border), pace

    def save(self) -> bool:
        """False if no board was seen."""
        if not self._deals:
            return False
        pause, hold = self._pace.pause or None, self._pace.hold or None
        with skin_lock(self._name):
            skin = reduce(
                lambda skin, change: change.made_to(skin), self._changes, skin_to_change(self._name)
            )
            skin = calibrated(skin, self._deals, self._levels, pause, hold, self._title)
            for deal, obstacles in self._obstacles.items():
                skin = with_obstacles(skin, self._deals[deal], obstacles)
            save_skin(self._pace.kept_in(skin))
        return True
