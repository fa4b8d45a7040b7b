"""Nothing leaves the machine, and nothing but the game is stored."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from bot.devices.protocol import View
from bot.errors import Unsupported
from bot.player.options import Options
from bot.player.result import Outcome
from bot.player.skin_learner import SkinLearner
from bot.practice.device import PracticeDevice
from bot.replay.canvas import Canvas
from bot.replay.format.reader import open_recording
from bot.replay.recorder import play_recorded
from bot.replay.report.page import report_page
from bot.replay.rerun import replay_recording
from bot.replay.steps import Grab
from bot.vision import ocr
from tests.player.games import small
from tests.screens.games import needs_ocr

SECRET_INK = (1, 2, 253)  # a colour that no game has
READS = """
import socket, cv2, numpy
from bot.vision import ocr
def refuse(*_): raise SystemExit("it opened a connection")
socket.socket.connect = socket.getaddrinfo = refuse
picture = cv2.putText(numpy.full((64, 240, 3), 255, numpy.uint8), "Next", (20, 45), 0, 1.2, (0, 0, 0), 2)
print(*(ocr.read_line(box.cut(picture)) for box in ocr.find_text(picture)))
"""


class TurnsToAnInbox(PracticeDevice):
    """After five pairs its window shows mail for so many seconds, with no change of title."""

    SECONDS, PAIRS = 1000.0, 5
    since = None

    def grab(self, box=None):
        frame = super().grab(box)
        if self.since is None and self.verdict.pairs >= self.PAIRS:
            self.since = frame.time
        if self.since is None or frame.time > self.since + self.SECONDS:
            return frame
        inbox = np.full((frame.area.height, frame.area.width, 3), 255, np.uint8)
        for top in range(20, len(inbox), 28):
            cv2.putText(inbox, "Jane: your code is 4711, see you at six", (8, top), 0, 0.6, SECRET_INK, 2)
        return replace(frame, picture=frame.box.cut(inbox))

    def focus(self, board):
        return View("Fruit Link - jane@example.com - Games Portal", self.game.layout.area)


def secret_pixels(folder):
    canvas, count = Canvas(), 0
    for step in open_recording(folder).steps:
        if isinstance(step, Grab):
            canvas.paint(step)
            count += np.count_nonzero(cv2.inRange(canvas.picture, SECRET_INK, SECRET_INK))
    return count + np.count_nonzero(cv2.inRange(cv2.imread(str(folder / "last.png")), SECRET_INK, SECRET_INK))


def test_a_failure_keeps_neither_the_page_that_replaced_the_game_nor_an_address_from_its_title(llk_home):
    learner = SkinLearner("mine")
    result = play_recorded(TurnsToAnInbox(small()), Options(), learner, folder=None)
    learner.save()

    [failure] = (llk_home / "failures").iterdir()
    recording = open_recording(failure)
    assert (result.outcome, secret_pixels(failure), recording.title) == (Outcome.LOST_GAME, 0, "Fruit Link")
    assert recording.pairs == 4  # the fifth was not seen to go
    assert "jane" not in report_page(replay_recording(recording), "Lost")
    assert not [file for file in llk_home.rglob("*") if file.is_file() and b"jane" in file.read_bytes()]


def test_a_page_that_comes_and_goes_is_left_out_of_a_recording(tmp_path, monkeypatch):
    monkeypatch.setattr(TurnsToAnInbox, "SECONDS", 4.0)
    result = play_recorded(TurnsToAnInbox(small()), Options(), lambda event: None, folder=tmp_path)
    assert (result.outcome, secret_pixels(tmp_path)) == (Outcome.CLEARED, 0)
    assert replay_recording(open_recording(tmp_path), decisions=False).differences == ()


@pytest.mark.parametrize("is_pointed_out", [False, True])
def test_a_search_that_finds_no_game_keeps_its_pictures_only_if_the_window_was_named(
    tmp_path, monkeypatch, is_pointed_out
):
    monkeypatch.setattr(TurnsToAnInbox, "PAIRS", 0)
    options = Options(trusted=is_pointed_out, timeout=2)
    result = play_recorded(TurnsToAnInbox(small()), options, lambda event: None, folder=tmp_path)
    assert (result.outcome, secret_pixels(tmp_path) > 0) == (Outcome.NO_BOARD, is_pointed_out)


@needs_ocr
def test_reading_text_needs_no_network_and_leaves_an_empty_home_empty(tmp_path):
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_", "CI"))}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "APPDATA"), str(tmp_path))
    offline = ["unshare", "--net", "--map-root-user"]
    if not shutil.which("unshare") or subprocess.run([*offline, "true"], capture_output=True).returncode:
        offline = []
    done = subprocess.run(
        [*offline, sys.executable, "-c", READS], env=kept | homes, capture_output=True, text=True
    )
    assert (done.stdout.strip(), done.stderr, list(tmp_path.iterdir())) == ("Next", "", [])


@needs_ocr
def test_a_missing_model_is_reported_and_not_downloaded(monkeypatch):
    monkeypatch.setattr(ocr, "READER", "missing.onnx")
    monkeypatch.setattr("socket.getaddrinfo", lambda *_, **__: pytest.fail("it looked for a host"))
    with pytest.raises(Unsupported, match="Install it again"):
        ocr._engine.__wrapped__()
