"""Picking from a recording's many looks the frames that the loop acted on, and where the time went."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from bot.language import Text
from bot.matcher.rules import Move
from bot.pixels import Box, Picture
from bot.player.events import BoardChanged, MoveChosen, Noticed, PairGone, Planned, Retried
from bot.replay.canvas import Canvas
from bot.replay.steps import Cleared, Click, Dealt, Grab, Standing, Step, Wait
from bot.replay.story import Phase, Scene


def find_scenes(steps: Sequence[Step]) -> dict[int, Scene]:
    """A scene for each move, notice and level's end, and for the last look; by the position of its grab."""
    finder = _Finder()
    for position, step in enumerate(steps):
        finder.follow(position, step)
    finder.show()
    return finder.scenes


def pictures_at(steps: Sequence[Step], positions: Collection[int]) -> Iterator[Picture]:
    canvas = Canvas()
    for position, step in enumerate(steps):
        if isinstance(step, Grab):
            canvas.paint(step)
        if position in positions:
            yield canvas.picture.copy()


class _Finder:
    def __init__(self) -> None:
        self.scenes: dict[int, Scene] = {}
        self._standing = Standing()
        self._grab: int | None = None  # the position of the latest
        self._view: Box | None = None
        self._started, self._start, self._time = False, 0.0, 0.0
        self._phase = Phase.READING
        self._thought = False  # since the clock was last read
        self._turn: int | None = None  # the scene whose move is under way
        self._clicks = 0
        self._afresh = False
        # These go to the move under way, or else to the next scene.
        self._spent: defaultdict[Phase, float] = defaultdict(float)
        self._notes: list[str] = []

    def follow(self, position: int, step: Step) -> None:
        self._standing = self._standing.after(step)
        self._afresh |= isinstance(step, Standing | Dealt | BoardChanged)
        match step:
            case Grab():
                self._pass_time(step.time)
                self._grab, self._view = position, step.box
            case Wait():
                self._thought |= step.work > 0
                if step.time is not None:
                    self._pass_time(step.time)
            case Click() if self._phase is Phase.CLICKING:
                self._clicks += 1
                self._phase = Phase.CLICKING if self._clicks < 2 else Phase.GAME
            case MoveChosen(move):
                self.show(move)
                self._turn, self._phase, self._clicks = self._grab, Phase.CLICKING, 0
            case Retried() if self._turn is not None:
                scene = self.scenes[self._turn]
                self.scenes[self._turn] = replace(scene, retries=scene.retries + 1)
                self._phase = Phase.RETRYING
            case PairGone():
                self._end_turn()
            case Planned(plan):
                self.show(next(iter(plan.moves), None))
            case Noticed(message):
                self._notes.append(message)
                self.show()
            case Standing():
                self._phase = Phase.WAITING
            case Dealt(level):
                self._notes.append(Text("Level {level}.", level=level))
                self._phase = Phase.WAITING
            case BoardChanged():
                self._notes.append(Text("The board was not as planned, and was taken from the screen."))
            case Cleared(level):
                self._notes.append(Text("Level {level} is cleared.", level=level))
                self.show()
                self._phase = Phase.READING

    def show(self, move: Move | None = None) -> None:
        """Make a scene of the latest grab, or add to the one that it has."""
        self._end_turn()
        if self._grab is None:
            return
        reading, number = self._standing.reading, self._standing.pairs + 1
        scene = self.scenes.get(self._grab) or Scene(
            reading, number, time=self._time - self._start, view=self._view
        )
        if move and scene.move:
            scene = replace(scene, further_moves=(*scene.further_moves, move))
        elif move:
            scene = replace(scene, reading=reading, number=number, move=move, read_afresh=self._afresh)
            self._afresh = False
        self.scenes[self._grab] = self._charged(replace(scene, notes=(*scene.notes, *self._notes)))
        self._notes = []

    def _pass_time(self, time: float) -> None:
        if not self._started:
            self._started, self._start, self._time = True, time, time
        planning = self._thought and self._phase is Phase.WAITING
        self._spent[Phase.PLANNING if planning else self._phase] += max(0.0, time - self._time)
        self._time, self._thought = time, False

    def _end_turn(self) -> None:
        if self._turn is not None:
            self.scenes[self._turn] = self._charged(self.scenes[self._turn])
            self._turn, self._phase = None, Phase.WAITING

    def _charged(self, scene: Scene) -> Scene:
        spent, self._spent = self._spent, defaultdict(float)
        for phase, seconds in scene.spent.items():
            spent[phase] += seconds
        return replace(scene, spent=dict(spent))
