"""The parts of the app that need no screen."""

import json
import zipfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from bot.app.placement import free_place, overlaps
from bot.app.wording import broken, shortened
from bot.devices.checks import Check
from bot.pixels import Box
from bot.run.source import Source

SCREEN = Box(0, 0, 1366, 768)
RECORDING = Path(__file__).resolve().parents[2] / "fixtures" / "recordings" / "closed"


@pytest.mark.parametrize("board", [Box(300, 10, 800, 600), Box(0, 0, 1366, 690), Box(530, 0, 800, 768)])
def test_the_strip_stands_off_the_board(board):
    place = free_place((520, 74), [SCREEN], board, SCREEN)
    assert place.within(SCREEN) == place and not overlaps(place, board)


def test_a_board_that_fills_its_monitor_sends_the_strip_to_another():
    other = Box(-1920, 0, 1920, 1080)
    assert free_place((520, 36), [SCREEN], SCREEN, SCREEN) is None
    assert other.contains(free_place((520, 36), [SCREEN, other], SCREEN, SCREEN).center)


def test_a_title_becomes_one_short_line():
    assert shortened("a\x1b[2J\nb" + "c" * 50, 9) == "a [2J bc…"


def test_a_line_of_chinese_starts_with_no_full_stop_and_cuts_no_word():
    lines = broken("请按下。按 Esc 点“开始”", lambda line: len(line) <= 3).split("\n")
    assert lines == ["请按", "下。", "按 ", "Esc ", "点“开", "始”"]


@pytest.mark.parametrize(
    ("typed", "offered", "saved"),
    [
        ([()], [], None),
        ([".zip", " .ZIP", ""], ["bug.zip"] * 2, None),
        (["v1.2", "v1.2.zip"], ["v1.2.zip"], Path("v1.2.zip")),
    ],
)
def test_a_file_is_saved_only_under_a_name_that_the_dialog_has_seen(monkeypatch, typed, offered, saved):
    pytest.importorskip("tkinter")
    from bot.app import dialogs

    ask = Mock(side_effect=typed)
    monkeypatch.setattr(dialogs.filedialog, "asksaveasfilename", ask)
    assert dialogs.file_to_save(Mock(), dialogs.ZIP_FILES, "bug") == saved
    assert [call.kwargs["initialfile"] for call in ask.call_args_list] == ["bug.zip", *offered]


def test_a_failure_gives_a_report_and_one_file_to_pass_on(tmp_path, monkeypatch, llk_home):
    pytest.importorskip("tkinter")
    from bot.app import failure
    from bot.app.run import Ending

    monkeypatch.setattr(failure, "checks_apart", lambda serial: [Check("skins", "failed", f"No {llk_home}.")])
    reason, trace = "It broke.\n  'Inbox - jane@example.com'", f'File "{Path.home() / "llk.py"}"'
    report = failure.BugReport.of(replace(Ending(None, reason), recording=RECORDING, details=trace), Source())
    assert report.pictures and "recording/steps.jsonl" in report.files
    assert not any(json.dumps(str(each))[1:-1] in report.about for each in (llk_home, Path.home(), "jane"))
    opened = []
    monkeypatch.setattr(failure.webbrowser, "open", opened.append)
    page = failure.open_report(RECORDING, "Stuck!", "Press Start.").values["path"]
    assert opened == [page.as_uri()] and "Press Start." in page.read_text(encoding="utf-8")
    with zipfile.ZipFile(report.write(tmp_path / "bug.zip")) as archive:
        about = json.loads(archive.read("about.json"))
        assert archive.read("recording/steps.jsonl") == (RECORDING / "steps.jsonl").read_bytes()
    assert (about["reason"], about["doctor"][0]["status"]) == ("It broke.", "failed")
    assert about["version"] and about["system"]
