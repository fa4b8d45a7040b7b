"""Ways to replay a recording, and to tamper with one."""

from contextlib import closing

from bot.devices.protocol import Frame
from bot.player.events import MoveChosen
from bot.replay.canvas import Canvas
from bot.replay.format.reader import open_recording
from bot.replay.format.writer import Writer
from bot.replay.rerun import replay_recording
from bot.replay.scenes import find_scenes
from bot.replay.steps import Dealt, Grab


def replayed(folder):
    return replay_recording(open_recording(folder))


def moves_of(recording):
    return [step.move for step in recording.steps if isinstance(step, MoveChosen)]


def first_reading(recording):
    return next(step.reading for step in recording.steps if isinstance(step, Dealt))


def repaint(recording, folder, paint):
    """A copy in which `paint(position, picture)` has been let loose on each frame."""
    old, new = Canvas(), Canvas()
    with closing(Writer(folder, recording.options, recording.title)) as writer:
        for position, step in enumerate(recording.steps):
            if isinstance(step, Grab):
                old.paint(step)
                picture = old.picture.copy()
                paint(position, picture)
                step = new.take(Frame(step.box.cut(picture), step.box, step.area, step.time))
            writer.add(step)
    return folder


def with_another_tile(source, move, folder):
    """A copy in which the move's first tile shows another kind, from the look that it was chosen on."""
    recording = open_recording(source)
    scenes = find_scenes(recording.steps).items()
    look, scene = next((look, scene) for look, scene in scenes if scene.move and scene.number == move)
    grid, board = scene.reading.grid, scene.reading.board
    other = next(cell for cell, kind in board.items() if 0 < kind != board[scene.move.a])

    def paint(position, picture):
        if position >= look:
            grid.part(*scene.move.a, 1, 1).box.cut(picture)[:] = grid.part(*other, 1, 1).box.cut(picture)

    return repaint(recording, folder, paint)
