import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from bot.cli.main import run
from bot.practice.screenshot import screenshot
from bot.vision.image_io import save_picture
from tests.replay.editing import with_another_tile
from tests.replay.samples import SMALL, record


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    folder = tmp_path_factory.mktemp("连连看")
    record(SMALL, folder)
    return folder


def replay(capsys, *arguments):
    status = run(["replay", *map(str, arguments)])
    out, err = capsys.readouterr()
    return status, json.loads(out) if "--json" in arguments else out, err


def test_a_recording_replays_with_no_screen(recording):
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "bot", "replay", recording, "--json"]
    result = json.loads(subprocess.run(command, env=env, capture_output=True, check=True).stdout)
    assert (result["frames"], result["moves"], result["differences"]) == (13, 12, [])
    assert result["recorded"]["outcome"] == "cleared"


def test_any_of_its_files_stands_for_the_recording(recording, capsys):
    for sources in ([recording / "recording.json"], recording.iterdir()):
        status, out, _ = replay(capsys, *sources)
        assert status == 0 and "Frames: 13, moves: 12. No differences." in out


def test_a_difference_is_listed_with_exit_status_1(recording, tmp_path, capsys):
    changed = with_another_tile(recording, 3, tmp_path)
    status, out, _ = replay(capsys, changed)
    assert status == 1 and "Move 3, frame 3. Recorded: " in out
    status, result, _ = replay(capsys, changed, "--json")
    assert (status, result["differences"][0]["move"], result["differences"][0]["frame"]) == (1, 3, 3)


def test_an_older_recording_is_followed_unless_decisions_are_asked_for(capsys):
    old = Path(__file__).parents[2] / "fixtures" / "recordings" / "reshuffle"
    status, _, err = replay(capsys, old)
    assert status == 0 and "version 0.1.0" in err
    assert "--decisions" not in replay(capsys, old, "--decisions")[2]


def test_a_page_and_a_gif_are_written(recording, tmp_path, capsys):
    page, gif, other = tmp_path / "new" / "a.html", tmp_path / "a.gif", tmp_path / "b.gif"
    assert replay(capsys, recording, "--report", page, "--gif", gif, "--json")[0] == 0
    assert page.read_bytes().startswith(b"<!doctype html>") and gif.read_bytes().startswith(b"GIF89a")
    replay(capsys, recording, "--report", other)
    assert other.read_bytes() == gif.read_bytes()


@pytest.mark.parametrize("flag", ["--report", "--gif"])
def test_a_report_replaces_no_other_kind_of_file(recording, capsys, flag):
    before = (recording / "steps.jsonl").read_bytes()
    assert replay(capsys, recording, flag, recording / "steps.jsonl")[0] == 2
    assert (recording / "steps.jsonl").read_bytes() == before


def test_screenshots_give_their_moves_and_changes(tmp_path, capsys):
    for name in ("10.png", "2.png"):
        save_picture(tmp_path / name, screenshot(SMALL)[0])
    save_picture(tmp_path / "5.png", np.full((300, 400, 3), 200, np.uint8))
    status, result, _ = replay(capsys, tmp_path, "--json", "--report", tmp_path / "out.html")
    first, blank, last = result["screenshots"]
    assert (status, result["frames"], result["differences"]) == (0, 3, [])
    (a_row, a_col), (b_row, b_col), board = first["move"]["a"], first["move"]["b"], first["reading"]["board"]
    assert first["file"].endswith("2.png") and board[a_row][a_col] == board[b_row][b_col]
    assert (blank["reading"], last["change"]["kind"]) == (None, "nothing")
    out = replay(capsys, tmp_path / "10.png", tmp_path / "2.png")[1]
    assert out.index("2.png") < out.index("It would take") < out.index("10.png")
    assert replay(capsys, tmp_path / "5.png")[0] == 3


@pytest.mark.parametrize("name", ["missing", "empty", "notes.txt", "cut.png", "x" * 300])
def test_bad_input_is_named_with_exit_status_2(tmp_path, capsys, name):
    (tmp_path / "empty").mkdir()
    (tmp_path / "notes.txt").write_text("Dear diary")
    (tmp_path / "cut.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    status, result, err = replay(capsys, tmp_path / name, "--json")
    assert status == 2 and name in err and name in result["error"]


def test_an_unknown_skin_is_refused(recording, capsys):
    assert replay(capsys, recording, "--skin", "no such")[0] == 2


def test_a_failed_game_is_not_summed_up_as_having_no_differences(tmp_path, capsys):
    closed = Path(__file__).parents[2] / "fixtures" / "recordings" / "closed"
    status, out, _ = replay(capsys, closed, "--report", tmp_path / "a.html")
    assert status == 0 and out.startswith("Recorded: Lost the game.")
    for text in (out, (tmp_path / "a.html").read_text(encoding="utf-8")):
        assert "The game was not won" in text and "No differences" not in text
