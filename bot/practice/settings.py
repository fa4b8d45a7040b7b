"""Everything that decides a practice game. The same settings always give the same game."""

from __future__ import annotations

import random
from dataclasses import dataclass, field
from typing import Literal

from bot.errors import BadInput
from bot.language import Text
from bot.matcher.board import Board
from bot.matcher.rules import Rules
from bot.practice.behaviour import Behaviour, Faults
from bot.practice.dialogs import LANGUAGES, LOOKS
from bot.practice.screens import choice
from bot.practice.screens.kinds import KINDS
from bot.practice.screens.layouts import LAYOUTS
from bot.practice.screens.words import wording

SKINS = ("candy", "ivory", "critters")
HARD_SKINS = ("blocks", "strokes", "photos")  # to test the reading; no templates are shipped for them
BACKGROUNDS = ("dusk", "felt", "meadow", "paper", "plain")
SHAPES = ("full", "diamond", "ring", "islands", "corners")
MAX_KINDS = 48  # what each skin has pictures for
MAX_SIDE = 40  # cells; the largest real game has 30
MIN_PITCH, MAX_PITCH = 18, 160


@dataclass(frozen=True)
class Level:
    rules: Rules = field(default_factory=Rules)
    shifts: tuple[str, ...] = ()  # taken in turn, in place of the rules' own shift
    random_shifts: bool = False  # or drawn from `shifts` after each pair
    board: Board | None = None  # in place of a deal


@dataclass(frozen=True)
class Settings:
    rows: int = 8
    cols: int = 12
    kinds: int = 24
    seed: int = 0
    skin: str = "candy"
    pitch: tuple[float, float] = (60.0, 60.0)
    background: str | None = None  # by default, the skin's own
    status_bar: bool = True
    rules: Rules = field(default_factory=Rules)
    board: Board | None = None  # in place of a deal; it also sets the rows and columns
    levels: tuple[Level, ...] = ()  # in place of the one level that `rules` and `board` make
    shape: str = "full"
    walls: int = 0
    wall_look: Literal["block", "stone"] = "block"  # stones look like tiles of one more kind
    cleared: float = 0.0  # the share of the pairs that is gone at the start
    iced: int = 0  # tiles whose pair must be made twice
    pulsing: int = 0
    crates: int = 0  # walls that slide with the tiles
    locked: int = 0  # tiles that ignore clicks until a neighbour goes
    face_down: int = 0  # likewise, and their faces do not show until then
    badged: int = 0  # tiles with a timer in a corner
    fuse: float = 0.0  # seconds after which a badged tile loses the game; 0 is never
    rockets: int = 0  # pairs that each pair of kind 1 takes with it
    behaviour: Behaviour = field(default_factory=Behaviour)
    faults: Faults = field(default_factory=Faults)
    screens: choice.Screens | None = None

    def __post_init__(self) -> None:
        check_name(self.skin, SKINS + HARD_SKINS)
        check_name(self.shape, SHAPES)
        if self.background is not None:
            check_name(self.background, BACKGROUNDS)
        if worded := self.behaviour.wording:
            check_name(worded.language, LANGUAGES)
            check_name(worded.look, LOOKS)
            _check_range("traps", worded.traps, 0, 2)
        if self.screens:
            _check_screens(self.screens)
        rows, cols = self.size
        _check_range("rows", rows, 1, MAX_SIDE)
        _check_range("cols", cols, 1, MAX_SIDE)
        _check_range("kinds", self.kinds, 1, MAX_KINDS)
        _check_range("walls", self.walls, 0, rows * cols // 3)
        _check_range("crates", self.crates, 0, rows * cols // 6)
        _check_range("cleared", self.cleared, 0, 1)
        for pitch in self.pitch:
            _check_range("pitch", pitch, MIN_PITCH, MAX_PITCH)
        for level in self.all_levels:
            self._check_level(level)

    def _check_level(self, level: Level) -> None:
        for shift in level.shifts:
            Rules(shift)
        for kind in set(level.board.kinds() if level.board else ()).union(*level.rules.groups):
            _check_range("kinds", kind, 1, MAX_KINDS)
        if level.board and (level.board.rows, level.board.cols) != self.size:
            raise BadInput(Text("Give every level a board of the same size."))

    @property
    def all_levels(self) -> tuple[Level, ...]:
        return self.levels or (Level(self.rules, board=self.board),)

    @property
    def size(self) -> tuple[int, int]:
        """Rows and columns."""
        given = self.all_levels[0].board
        return (given.rows, given.cols) if given else (self.rows, self.cols)

    def dice(self, *purpose: object) -> random.Random:
        """Random numbers for one purpose, so that no draw disturbs another."""
        return random.Random(repr((self.seed, *purpose)))

    def shift(self, level: int, pair: int) -> str:
        """The shift that follows a level's pair. Both count from 0."""
        plan = self.all_levels[level]
        if not plan.shifts:
            return plan.rules.shift
        if plan.random_shifts:
            return self.dice("shift", level, pair).choice(plan.shifts)
        return plan.shifts[pair % len(plan.shifts)]


def check_name(name: str, names: tuple[str, ...]) -> None:
    if name not in names:
        raise BadInput(
            Text("The practice game has no {name!r}. Use one of: {names}.", name=name, names=", ".join(names))
        )


def _check_screens(screens: choice.Screens) -> None:
    check_name(screens.language, tuple(wording(screens.wording_file)))
    check_name(screens.look, choice.LOOKS)
    if screens.layout:
        check_name(screens.layout, tuple(LAYOUTS))
    covered = [kind for _, kind in screens.covered]
    for kind in filter(None, (*screens.won, *covered, screens.lost, screens.dead_end, screens.start)):
        check_name(kind, tuple(KINDS))


def _check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise BadInput(
            Text("Give {name} from {low} to {high}, not {value}.", name=name, low=low, high=high, value=value)
        )
