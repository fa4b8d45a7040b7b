"""Going through screenshots in order."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from bot.errors import NoBoard
from bot.language import Text
from bot.matcher.board import UNKNOWN
from bot.matcher.link import Border
from bot.matcher.rules import Move, Rules
from bot.matcher.search import Search
from bot.matcher.shift import SHIFTS
from bot.pixels import Picture
from bot.replay.compare import mismatch
from bot.replay.screenshots.alignment import aligned, followed
from bot.replay.screenshots.changes import NEW_LEVEL, Change, explain_change
from bot.replay.screenshots.files import read_label
from bot.replay.story import Difference, ReplayReport, Scene
from bot.skins.index import read_picture
from bot.skins.skin import Skin
from bot.vision.image_io import load_picture
from bot.vision.reading import Detection, Reading

SEARCH_STEPS = 200  # a count and not a time, so that the move is the same on every machine


@dataclass(frozen=True)
class Screenshot:
    path: Path
    reading: Reading | None
    move: Move | None = None
    change: Change | None = None  # since the last screenshot that had a board
    label: Reading | None = None


def read_series(paths: Sequence[Path], skin: Skin | None) -> Iterator[Screenshot]:
    earlier: Detection | None = None
    shifts = tuple(SHIFTS)
    for path in paths:
        picture, label = load_picture(path), read_label(path)
        reading, used = _read(picture, skin, None if label else earlier)
        if reading is None:
            yield Screenshot(path, None, label=label)
            continue
        change, earlier = _step(earlier, Detection(picture, reading), shifts)
        if change:
            shifts = tuple(SHIFTS) if change.kind == "level" else change.shifts or shifts
        reading = reading.spanning(earlier.reading.grid)  # keeps the edges that have emptied
        yield Screenshot(path, reading, _first_move(reading, shifts, used or Skin("")), change, label)


def tell_series(name: str, shots: Sequence[Screenshot], skin: Skin | None) -> ReplayReport:
    scenes: list[Scene] = []
    differences: list[Difference] = []
    pairs = 0
    for frame, shot in enumerate(shots, 1):
        pairs += shot.change.pairs if shot.change else 0
        differences += _differences(shot, pairs + 1, frame)
        scenes.append(Scene(shot.reading, pairs + 1, shot.move, shot.path.name, notes=tuple(_notes(shot))))

    def pictures() -> Iterator[Picture]:
        return (load_picture(shot.path) for shot in shots)

    return ReplayReport(
        name, tuple(scenes), pictures, pairs, tuple(differences), skin=skin.name if skin else None
    )


def _read(
    picture: Picture, skin: Skin | None, earlier: Detection | None
) -> tuple[Reading | None, Skin | None]:
    reading: Reading | None
    try:
        reading, skin = read_picture(picture, skin)
    except NoBoard:
        reading = None
    if earlier and not (reading and reading.sure and earlier.reading.grid.offset_of(reading.grid)):
        rest = followed(earlier, picture)
        if rest and not (reading and reading.sure and reading.board.tile_count >= rest.board.tile_count):
            return rest, skin
    return reading, skin


def _step(
    earlier: Detection | None, later: Detection, shifts: tuple[str, ...]
) -> tuple[Change | None, Detection]:
    """The change, and the later board as the next screenshot is to be compared with it."""
    if earlier is None:
        return None, later
    if (both := aligned(earlier, later)) is None:
        return NEW_LEVEL, later
    before, after = both
    change = explain_change(before, after.board, shifts)
    if change.kind == "level":
        return change, later
    hidden = any(UNKNOWN in row for board in (before, after.board) for row in board.cells)
    if change.kind == "impossible" and (hidden or not (earlier.reading.sure and later.reading.sure)):
        change = Change("unclear", Text("What happened is unclear, as a reading is in doubt."))
    return change, Detection(later.picture, replace(after, doubts=later.reading.doubts))


def _first_move(reading: Reading, shifts: tuple[str, ...], skin: Skin) -> Move | None:
    shift = skin.rules.shift if skin.rules.shift in shifts else shifts[0]
    rules = Rules(shift or "none", Border.NONE if skin.rules.border is False else Border.ALL, skin.groups)
    return next(iter(Search(reading.board, rules).run(SEARCH_STEPS).moves), None)


def _notes(shot: Screenshot) -> Iterator[str]:
    if shot.change:
        yield shot.change.message
    if shot.reading is None:
        yield Text("No board is in sight.")
    elif shot.move is None:
        yield Text("No pair can be linked.")
    if shot.label and not mismatch(shot.label, shot.reading):
        yield Text("The label agrees.")


def _differences(shot: Screenshot, move: int, frame: int) -> Iterator[Difference]:
    name = shot.path.name
    if shot.label and (found := mismatch(shot.label, shot.reading)):
        message = Text(
            "{name}. Labelled: {label}. Read: {now}.", name=name, label=found.expected, now=found.found
        )
        row, col = (shot.reading and shot.reading.grid.offset_of(shot.label.grid)) or (0, 0)
        cells = tuple((r + row, c + col) for r, c in found.cells)
        yield Difference("label", move, frame, found.expected, found.found, message, cells)
    if shot.change and shot.change.kind == "impossible":
        message = Text("{name}. {change}", name=name, change=shot.change.message)
        yield Difference("impossible", move, frame, Text("the board before"), shot.change.message, message)
