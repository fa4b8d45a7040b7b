"""Running today's loop over a recording, and noting where it reads or decides otherwise."""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import replace
from functools import partial
from typing import Literal

from bot import __version__
from bot.devices.protocol import Stopped
from bot.language import Text
from bot.language.numbers import cell_names
from bot.matcher.rules import Move
from bot.pixels import Picture, Point
from bot.player.deal import read, see_through
from bot.player.events import Event, LevelFound, Planned
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome, Result
from bot.privacy import game_name
from bot.replay.compare import Mismatch, difference, mismatch
from bot.replay.device import OutOfFrames, Overstayed, RecordedDevice
from bot.replay.follow import follow_clicks
from bot.replay.format.reader import Recording
from bot.replay.scenes import find_scenes, pictures_at
from bot.replay.steps import Click, Dealt, Standing, remark_for
from bot.replay.story import Difference, ReplayReport
from bot.skins.skin import Skin
from bot.vision.grid import SAME_PLACE
from bot.vision.reading import Reading

BUTTON_REACH = 8  # pixels by which a click may be off, where there is no grid to measure it by


def replay_recording(
    recording: Recording, skin: Skin | None = None, decisions: bool | None = None
) -> ReplayReport:
    """`skin` takes the place of the recorded one.

    With `decisions` the loop plays the game again, and must choose as it did. That is the default for a
    recording by this version. Any change to the search changes the moves, so others are only followed.
    """
    options = replace(recording.options, skin=skin or recording.options.skin)
    scenes = find_scenes(recording.steps)
    caveats: list[str] = []
    if recording.result is None:
        caveats.append(Text("The recording was cut short. It is compared as far as it goes."))
    if recording.is_tail:
        differences = list(follow_clicks(recording, scenes, options.skin))
        caveats.append(
            Text("Only the end of this game was kept, so its boards are checked, but not its choices.")
        )
    elif not (recording.bot_version == __version__ if decisions is None else decisions):
        differences = list(follow_clicks(recording, scenes, options.skin))
        caveats.append(
            Text(
                "This was recorded by version {version}. Its boards and outcome are checked; "
                "add --decisions to compare its choices too.",
                version=repr(recording.bot_version)[1:-1],
            )
        )
    else:
        rerun = _Rerun(recording, list(scenes))
        rerun.play(options)
        differences = rerun.differences
        if any(each.kind == "decision" for each in differences):
            caveats.append(Text("The later frames answer other clicks, so they are not compared."))
    return ReplayReport(
        name=recording.folder.resolve().name,
        scenes=tuple(scenes.values()),
        pictures=partial(pictures_at, recording.steps, scenes),
        moves=recording.pairs,
        differences=tuple(differences),
        caveats=tuple(caveats),
        title=recording.title and game_name(recording.title),  # older recordings hold all of it
        skin=options.skin.name if options.skin else None,
        result=recording.result,
    )


class _Parted(Exception):
    """The loop has clicked elsewhere."""


class _Rerun:
    """The two loops are compared at each deal, each click and the end. How they got there does not matter."""

    def __init__(self, recording: Recording, scene_positions: list[int]) -> None:
        self.differences: list[Difference] = []
        self._recording, self._scene_positions = recording, scene_positions
        self._device = RecordedDevice(recording.steps, self._judge_click)
        self._deals = {
            step.level: (position, step)
            for position, step in enumerate(recording.steps)
            if isinstance(step, Dealt)
        }
        self._standing = Standing()
        self._misread = False  # one misreading lasts for many moves, and is listed once

    def play(self, options: Options) -> None:
        try:
            result = play(self._device, options, self._hear, reader=self._read)
        except (OutOfFrames, _Parted):
            return
        except Overstayed:
            result = None
        if result and result.outcome is Outcome.STOPPED and not self._device.halted:
            raise Stopped(result.reason)  # by today's user
        self._judge_ending(result)

    def _read(self, picture: Picture, skin: Skin | None) -> Reading:
        """Today's reading, on the recorded grid if they agree: that may come from the whole screen."""
        found = see_through(picture, read(picture, skin))
        for _, dealt in self._deals.values():
            if found.board == dealt.reading.board and not mismatch(dealt.reading, found):
                return replace(found, grid=dealt.reading.grid)
        return found

    def _hear(self, event: Event) -> None:
        if remark := remark_for(event):
            self._standing = self._standing.after(remark)
        if isinstance(event, LevelFound):
            self._judge_deal(event)
        if isinstance(event, Planned):
            self._judge_plan(event.plan.moves)

    def _judge_click(self, point: Point, due: Click | None) -> None:
        recorded = self._device.standing
        if recorded.pairs == self._standing.pairs:  # either may click before it has seen a pair go
            self._judge_reading()
        reach = SAME_PLACE * min(recorded.reading.grid.pitch) if recorded.reading else BUTTON_REACH
        if due is None or max(abs(point[0] - due.point[0]), abs(point[1] - due.point[1])) > reach:
            before = _clicking(due.point, recorded) if due else _ending(self._recording.result)
            self._note("decision", Mismatch(before, _clicking(point, self._standing)))
            raise _Parted

    def _judge_deal(self, found: LevelFound) -> None:
        """At once, since the loop may well put a misreading right before it clicks."""
        position, dealt = self._deals.get(found.level, (0, None))
        if dealt and (different := mismatch(dealt.reading, found.reading)):
            last_frame = len(self._scene_positions)
            frame = min(bisect_left(self._scene_positions, position) + 1, last_frame)
            self.differences.append(difference("reading", self._standing.pairs + 1, frame, different))
            self._misread = True

    def _judge_plan(self, moves: tuple[Move, ...]) -> None:
        recorded = next((step.plan.moves for step in self._recording.steps if isinstance(step, Planned)), ())
        if [{move.a, move.b} for move in moves] != [{move.a, move.b} for move in recorded]:
            self._device.skip_to_click()
            before = Text("a plan of {count} moves", count=len(recorded))
            self._note("outcome", Mismatch(before, Text("another plan, of {count} moves", count=len(moves))))

    def _judge_ending(self, result: Result | None) -> None:
        due, recorded = self._device.skip_to_click(), self._recording.result
        self._judge_reading()
        if isinstance(due, Click):
            self._note("decision", Mismatch(_clicking(due.point, self._device.standing), _ending(result)))
        elif recorded and not (result and _gist(result) == _gist(recorded)):
            self._note("outcome", Mismatch(_ending(recorded), _ending(result)))

    def _judge_reading(self) -> None:
        found = mismatch(self._device.standing.reading, self._standing.reading)
        if found and not self._misread:
            self._note("reading", found)
        self._misread = found is not None

    def _note(self, kind: Literal["reading", "decision", "outcome"], found: Mismatch) -> None:
        frame = max(1, bisect_left(self._scene_positions, self._device.position))
        self.differences.append(difference(kind, self._device.standing.pairs + 1, frame, found))


def _gist(result: Result) -> tuple[object, ...]:
    return result.outcome, result.levels, result.pairs, result.shift


def _clicking(point: Point, standing: Standing) -> Text:
    if move := standing.move:
        return Text(
            "a click at {point} for the pair {a} and {b}",
            point=_pixel(point),
            a=cell_names(move.a),
            b=cell_names(move.b),
        )
    return Text("a click at {point}", point=_pixel(point))


def _pixel(point: Point) -> str:
    return f"({point[0]}, {point[1]})"


def _ending(result: Result | None) -> Text:
    if result is None:
        return Text("more waiting")
    return Text(
        "the end, as {outcome} after {pairs} pairs with shift {shift} ({reason})",
        outcome=result.outcome.value, pairs=result.pairs, shift=result.shift or "?", reason=result.reason,
    )  # fmt: skip
