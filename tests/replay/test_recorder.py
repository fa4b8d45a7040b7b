import errno
import os
import threading
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from bot.errors import BadInput
from bot.pixels import whole
from bot.player.events import Noticed
from bot.player.loop import play
from bot.player.options import Options
from bot.player.result import Outcome
from bot.practice.behaviour import Faults
from bot.practice.device import PracticeDevice
from bot.replay import format, recorder, tail
from bot.replay.canvas import Canvas
from bot.replay.format.reader import open_recording
from bot.replay.format.writer import Writer
from bot.replay.recorder import check_folder, play_recorded
from bot.replay.report.page import report_page
from bot.replay.steps import Grab, Wait
from bot.vision.image_io import load_picture
from tests.player.games import OnADesktop
from tests.replay.editing import replayed
from tests.replay.samples import SAMPLES, SMALL, record

CLOSING = replace(SMALL, faults=Faults(mishaps=((9, "close"),)))


def play_and_listen(settings, folder=None):
    events = []
    result = play_recorded(PracticeDevice(settings), Options(), events.append, folder=folder)
    return result, [event.message for event in events if isinstance(event, Noticed)]


@pytest.mark.parametrize("backlog", [recorder.BACKLOG_BYTES, 1])
def test_every_frame_is_kept_exactly_and_the_game_is_as_it_would_have_been(tmp_path, monkeypatch, backlog):
    monkeypatch.setattr(recorder, "BACKLOG_BYTES", backlog)
    frames = []

    class Narrowing(PracticeDevice):
        def grab(self, box=None):
            area = self.game.layout.area
            area = area._replace(width=area.width - self.verdict.pairs // 8)
            frames.append(replace(super().grab((box or area).within(area)), area=area))
            return frames[-1]

    assert record(SMALL, tmp_path, device=Narrowing) == play(PracticeDevice(SMALL), Options())
    canvas = Canvas()
    grabs = [step for step in open_recording(tmp_path).steps if isinstance(step, Grab)]
    assert len({grab.area for grab in grabs}) == 2
    for grab, frame in zip(grabs, frames, strict=True):
        canvas.paint(grab)
        assert (grab.time, grab.box, grab.area) == (frame.time, frame.box, frame.area)
        assert np.array_equal(grab.box.cut(canvas.picture), frame.picture)
    assert not any(thread.name.startswith("recorder") for thread in threading.enumerate())


def test_the_rest_of_the_screen_is_left_out_once_the_game_is_found(tmp_path):
    assert record(replace(SMALL, rows=6, cols=8), tmp_path, device=OnADesktop).outcome is Outcome.CLEARED
    recording = open_recording(tmp_path)
    areas = {step.area for step in recording.steps if isinstance(step, Grab)}
    assert areas == {PracticeDevice(replace(SMALL, rows=6, cols=8)).grab().area}
    assert (recording.title, replayed(tmp_path).differences) == ("The game", ())


def test_a_crash_leaves_a_recording_that_opens(tmp_path):
    class Crashing(PracticeDevice):
        def click(self, point, hold=0.0):
            if self.verdict.pairs == 5:
                raise ZeroDivisionError
            super().click(point, hold)

    with pytest.raises(ZeroDivisionError):
        record(SMALL, tmp_path, device=Crashing)
    story = replayed(tmp_path)
    assert (story.moves, story.result, story.differences) == (5, None, ())


def test_a_full_disk_ends_the_recording_but_not_the_game(tmp_path, monkeypatch):
    store, room = Writer._store, iter(range(12))

    def store_while_there_is_room(self, change):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        return store(self, change)

    monkeypatch.setattr(Writer, "_store", store_while_there_is_room)
    result, notices = play_and_listen(SMALL, tmp_path)
    assert result.outcome is Outcome.CLEARED
    assert len(notices) == 1 and "No space left" in notices[0]
    story = replayed(tmp_path)
    assert 0 < story.moves < 12 and story.differences == ()


@pytest.mark.parametrize(("limit", "size"), [("MAX_STEPS_BYTES", 6000), ("MAX_PATCHES_BYTES", 30_000)])
def test_the_writer_stops_where_the_reader_would_refuse(tmp_path, monkeypatch, limit, size):
    monkeypatch.setattr(format, limit, size)
    result, notices = play_and_listen(SMALL, tmp_path)
    assert result.outcome is Outcome.CLEARED and "limit" in notices[0]
    assert open_recording(tmp_path).result is None


def test_an_earlier_recording_is_never_replaced(won):
    before = {file: file.read_bytes() for file in won.iterdir()}
    with pytest.raises(BadInput, match="there already"):
        record(SMALL, won)
    assert {file: file.read_bytes() for file in won.iterdir()} == before


def test_checking_a_folder_leaves_no_trace(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    check_folder(tmp_path)
    check_folder(tmp_path / "新的" / "game")
    assert [file.name for file in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("name", ["notes.txt", "notes.txt/game", "x" * 300])
def test_a_place_that_cannot_be_a_folder_is_refused(tmp_path, name):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(BadInput):
        check_folder(tmp_path / name)


def test_a_read_only_place_is_refused(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(Path, "open", refuse)
    with pytest.raises(BadInput, match="Permission denied"):
        check_folder(tmp_path / "game")


def test_a_win_leaves_nothing_behind(llk_home):
    assert play_and_listen(SMALL)[1] == []
    assert not llk_home.exists()


def test_a_short_failure_is_kept_whole(llk_home):
    result, notices = play_and_listen(CLOSING)
    (folder,) = (llk_home / "failures").iterdir()
    assert str(folder) in notices[-1]
    story = replayed(folder)
    assert (story.result, story.differences, story.caveats) == (result, (), ())


def test_a_long_failure_keeps_its_end(llk_home, tmp_path, monkeypatch):
    monkeypatch.setattr(tail, "TAIL_BYTES", 150_000)
    result, _ = play_and_listen(CLOSING)
    (folder,) = (llk_home / "failures").iterdir()
    record(CLOSING, tmp_path / "all")
    end, everything = replayed(folder), replayed(tmp_path / "all")
    assert 1 < len(end.scenes) < len(everything.scenes)
    assert (end.result, end.differences) == (result, ()) and "Only the end" in end.caveats[0]
    kept = everything.scenes[-len(end.scenes) :]
    assert [(s.number, s.move, s.reading) for s in end.scenes] == [
        (s.number, s.move, s.reading) for s in kept
    ]
    last = load_picture(folder / "last.png")
    assert whole(last) == PracticeDevice(CLOSING).grab().area
    assert np.array_equal(last, list(end.pictures())[-1])
    assert np.array_equal(last, list(everything.pictures())[-1])
    assert "Only the end" in report_page(end, "")


def test_a_late_failure_keeps_its_level_and_the_one_before(llk_home):
    record(replace(SAMPLES["shifts"], faults=Faults(mishaps=((3 * 12 + 5, "close"),))), None)
    (folder,) = (llk_home / "failures").iterdir()
    story = replayed(folder)
    assert next(scene.number for scene in story.scenes if scene.move) == 2 * 12 + 1
    assert (story.result.levels, story.differences) == (3, ())


def test_a_tail_does_not_grow():
    kept = tail.Tail()
    for _ in range(2 * tail.TAIL_BYTES // tail.CALL_BYTES):
        kept.add(Wait(0.1, 0))
    assert len(kept._steps) == tail.TAIL_BYTES // tail.CALL_BYTES


def test_only_the_newest_failures_are_kept_and_whatever_the_user_has_touched(llk_home):
    failures = llk_home / "failures"
    names = [f"2020010{day}-120000" for day in range(1, 9)]
    for age, name in enumerate(["my game", "20190101-120000", *names]):
        (failures / name).mkdir(parents=True)
        (failures / name / ("report.html" if name.startswith("2019") else "last.png")).touch()
        os.utime(failures / name, (age, age))
    new = tail.Tail().save(Options(), None, np.zeros((4, 4, 3), np.uint8))
    assert {each.name for each in failures.iterdir()} == {"my game", "20190101-120000", *names[-4:], new.name}


def test_a_home_that_cannot_be_written_costs_only_the_last_frames(llk_home):
    llk_home.write_text("in the way")
    result, notices = play_and_listen(CLOSING)
    assert result.outcome is Outcome.LOST_GAME and "could not be saved" in notices[-1]
