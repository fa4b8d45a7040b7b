"""What is known of one game before it starts: its rules, its pace and its art; and what it may be called."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import EMPTY, WALL
from bot.matcher.rules import Rules
from bot.pixels import Box, Picture, Point

# When a button is pressed: no board yet, no move is left, a level is won, something covers the board.
MOMENTS = ("start", "dead-end", "level-end", "dialog")
STEP_MOMENTS = (*MOMENTS, "defeat")
# A kind that never matches and stays, or slides; that is the back of a tile; whose pairs take other tiles.
OBSTACLES = ("stone", "crate", "face-down", "rocket")

MAX_KIND = 999
MAX_SIDE = 100  # rows, or columns, of a field
MIN_PITCH, MAX_PITCH = 8, 1000

MAX_STEPS = 40

MAX_NAME = 50  # at four bytes a letter, a draft's name still fits in 255

_NAME = re.compile(r"\w([\w .+()（）·-]*[\w+)）])?")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.IGNORECASE)


@dataclass(frozen=True)
class LevelRules:
    """None means that the rule is to be worked out while playing."""

    shift: str | None = None
    border: bool | None = None


@dataclass(frozen=True)
class Step:
    """A press on the way to a board. Its places count from the corner of its screen's picture."""

    moment: str  # one of STEP_MOMENTS
    point: Point
    control: Box
    costs: bool = False  # a purse fell after it, so the person is asked every time


@dataclass(frozen=True, eq=False)
class Art:
    """A skin's pictures. A template is a picture of one whole cell."""

    kinds: Mapping[int, tuple[Picture, ...]] = field(default_factory=dict)  # the usual template first
    empties: tuple[Picture, ...] = ()  # cells that might be taken for tiles, but are not
    buttons: Mapping[str, Picture] = field(default_factory=dict)
    surround: Picture | None = None  # a thumbnail of the field and what lies around it
    screens: Mapping[int, Picture] = field(default_factory=dict)  # of the steps
    samples: Picture | None = None  # small tiles in a row, by which the steps' game is known again

    @property
    def templates(self) -> list[tuple[int, Picture]]:
        """Every template with its kind, those of empty cells last."""
        return [(kind, each) for kind, own in (*self.kinds.items(), (EMPTY, self.empties)) for each in own]


@dataclass(frozen=True)
class Skin:
    """Skins are equal if their names and profiles are. None means "work it out" throughout."""

    name: str
    window: str | None = None
    rows: int | None = None
    cols: int | None = None
    pitch: tuple[float, float] | None = None  # the size of a cell, at the scale of the art
    rules: LevelRules = LevelRules()
    levels: Mapping[int, LevelRules] = field(default_factory=dict)  # exceptions to `rules`
    walls: frozenset[int] = frozenset()  # kinds that are no tiles
    groups: tuple[frozenset[int], ...] = ()  # unlike kinds that match each other
    pause: float | None = None  # seconds between the two clicks of a pair, and between pairs
    hold: float | None = None  # seconds for which a click is held
    buttons: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # a name, and its moments
    art: Art = field(default=Art(), compare=False, repr=False)
    obstacles: Mapping[int, str] = field(default_factory=dict)  # a kind, and which of OBSTACLES it is
    lock: float | None = None  # seconds after a pair's last click for which the game drops clicks
    steps: Mapping[int, Step] = field(default_factory=dict)  # numbered in the order in which they were shown

    def rules_for(self, level: int, shift: str | None = None, border: bool | None = None) -> LevelRules:
        """The rules of a level, counted from 1. A `shift` or `border` that the person gives comes first."""
        own = self.levels.get(level, LevelRules())
        borders = (each for each in (border, own.border, self.rules.border) if each is not None)
        return LevelRules(shift or own.shift or self.rules.shift, next(borders, None))

    def without_tiles(self) -> Skin:
        """The skin less its templates, and all that was measured on them or numbered by them."""
        art = replace(self.art, kinds={}, empties=(), surround=None)
        return replace(
            self, rows=None, cols=None, pitch=None, walls=frozenset(), groups=(), obstacles={}, art=art
        )

    def family(self, kind: int) -> int:
        """WALL for a kind that is one, and else a number that two kinds share just if they match."""
        return WALL if kind in self.walls else Rules(groups=self.groups).family(kind)

    def with_step(self, step: Step, screen: Picture) -> Skin:
        number = 1 + max(self.steps, default=0)
        art = replace(self.art, screens={**self.art.screens, number: screen})
        return replace(self, steps={**self.steps, number: step}, art=art)

    def without_step(self, number: int) -> Skin:
        steps = {each: step for each, step in self.steps.items() if each != number}
        screens = {each: self.art.screens[each] for each in steps}
        art = replace(self.art, screens=screens, samples=self.art.samples if steps else None)
        return replace(self, steps=steps, art=art)

    @property
    def next_kind(self) -> int:
        """A number above all those that the skin uses."""
        return 1 + max([0, *self.art.kinds, *self.walls, *self.obstacles, *map(max, self.groups)])

    @property
    def tile_kinds(self) -> list[int]:
        return sorted(self.art.kinds.keys() - self.walls)


def is_name(name: str) -> bool:
    """A skin's or a button's name becomes a file's, so it must be safe as one on every system."""
    return len(name) <= MAX_NAME and bool(_NAME.fullmatch(name)) and not _WINDOWS_DEVICE.fullmatch(name)


def check_name(name: str) -> None:
    if not is_name(name):
        raise BadInput(
            Text(
                "{name!r} cannot be a name. Use up to {limit} letters, Chinese characters, "
                "digits, spaces, - and _.",
                name=name[: 2 * MAX_NAME],
                limit=MAX_NAME,
            )
        )
