"""Whatever is dropped into fixtures/, at any depth, is a case: see docs/replay.md."""

import shutil
from pathlib import Path

import pytest

from bot.replay.format.reader import open_recording, recording_at
from bot.replay.rerun import replay_recording
from bot.replay.screenshots.files import SUFFIXES
from bot.replay.screenshots.series import read_series, tell_series

FIXTURES = Path(__file__).resolve().parents[1] / "fixtures"


def cases(path):
    if (path / "calibration").is_dir():  # a skin, whose pictures are no screenshots
        return []
    if path.is_dir() and not recording_at(path):
        return [case for each in sorted(path.iterdir()) if each.name[0] != "." for case in cases(each)]
    return [path] if path.is_dir() or path.suffix.lower() in SUFFIXES else []


def check(case):
    if case.is_dir():
        story = replay_recording(open_recording(case))
        assert [difference.message for difference in story.differences] == []
        return
    (shot,) = read_series([case], None)
    assert [difference.message for difference in tell_series("", [shot], None).differences] == []
    assert shot.reading, "no board was found"
    assert shot.label or shot.reading.sure, [doubt.message for doubt in shot.reading.doubts]


@pytest.mark.parametrize("case", cases(FIXTURES), ids=lambda path: path.relative_to(FIXTURES).as_posix())
def test_fixture(case):
    check(case)


def test_what_is_dropped_in_becomes_a_case(tmp_path):
    recording = shutil.copytree(FIXTURES / "recordings" / "walls", tmp_path / "a" / "game")
    unlabelled = Path(shutil.copy(FIXTURES / "screens" / "candy-full.png", tmp_path / "b.PNG"))
    (tmp_path / "notes.txt").touch()
    assert cases(tmp_path) == [recording, unlabelled]
    check(unlabelled)
    shutil.copy(FIXTURES / "screens" / "candy-walls.json", tmp_path / "b.json")
    with pytest.raises(AssertionError, match="Labelled"):
        check(unlabelled)
