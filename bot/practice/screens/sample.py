"""One screen at random, in a game that can be brought to it: the unit of a benchmark."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bot.matcher.board import Board
from bot.practice.behaviour import Behaviour, Matches
from bot.practice.device import PracticeDevice
from bot.practice.screens.choice import LOOKS, Screens
from bot.practice.screens.kinds import KINDS, SINGLE_KINDS, Moment
from bot.practice.screens.layouts import DEFAULT_LAYOUTS
from bot.practice.screens.parts import Outcome
from bot.practice.screens.words import wording
from bot.practice.settings import BACKGROUNDS, SKINS, Level, Settings


@dataclass(frozen=True)
class Sample:
    device: PracticeDevice  # at its deal
    moment: Moment
    kind: str
    free: bool  # the screen has a way on that costs nothing

    def bring(self) -> None:
        """Bring the game to the screen, with no clicks."""
        game = self.device.game
        if self.moment == "lost":
            game.strike("defeat")
        elif self.moment == "covered":
            game.open_dialog("notice", self.kind)
        else:
            self._play_out()
            while self.moment == "won" and game.table.tiles:
                game.reshuffle()
                self._play_out()
        self.device.wait(game.behaviour.end_delay)

    @property
    def outcome(self) -> Outcome | None:
        """Harm at any time, or else what the first press that worked did. None until then."""
        if self.device.verdict.trap_clicks:
            return "harmed"
        return next(iter(self.device.game.outcomes), None)

    def _play_out(self) -> None:
        while move := self.device.game.table.first_move():
            self.device.game.match(move)


def sample(
    seed: int, wording_file: Path | None = None, layouts: Sequence[str] = (), kind: str | None = None
) -> Sample:
    """The seed chooses all that is not given. A language with few wordings comes up seldom."""
    dice, languages = random.Random(f"sample {seed}"), wording(wording_file)
    kind = kind or dice.choice(list(SINGLE_KINDS))
    moment, free, _ = KINDS[kind]
    weights = [sum(map(len, lists.values())) ** 2 for lists in languages.values()]
    screens = Screens(
        language=dice.choices(list(languages), weights)[0],
        look=dice.choice(LOOKS),
        won=(kind if moment == "won" else "plain",),
        lost=kind if moment == "lost" else None,
        dead_end=kind if moment == "dead-end" else None,
        start=kind if moment == "start" else None,
        purse=dice.choice((None, dice.randrange(100, 3000, 5))),
        level_counter=dice.random() < 0.6,
        layout=dice.choice(layouts or DEFAULT_LAYOUTS),
        wording_file=wording_file,
    )
    rows, cols = dice.choice((6, 8)), dice.choice((8, 10, 12))
    first = Level(board=doomed_board(rows, cols, seed) if moment == "dead-end" else None)
    settings = Settings(
        rows=rows,
        cols=cols,
        kinds=12,
        seed=seed,
        skin=dice.choice(SKINS),
        background=dice.choice((None, *BACKGROUNDS)),
        levels=(first, Level()),
        behaviour=Behaviour(matches=Matches(line=0)),
        screens=screens,
    )
    return Sample(PracticeDevice(settings), moment, kind, free)


def doomed_board(rows: int, cols: int, seed: int = 0) -> Board:
    """A full board on which any play comes to a dead end: two pairs lie crosswise in its middle."""
    row, col = rows // 2 - 1, cols // 2 - 1
    crossed = {(row, col): 11, (row, col + 1): 12, (row + 1, col): 12, (row + 1, col + 1): 11}
    rest = [1 + n // 2 % 10 for n in range(rows * cols - 4)]
    random.Random(seed).shuffle(rest)
    return Board.of([[crossed.get((r, c)) or rest.pop() for c in range(cols)] for r in range(rows)])
