"""Whatever happens to app.json, Hint does not turn into Play, nor the buttons on, without a word."""

import json
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from bot.app import choices_file
from bot.app.choices import Choices
from bot.errors import BadInput
from bot.pixels import Box

MINE = Choices(
    "region",
    "连连看",
    Box(-5, 2, 300, 400),
    "x:1",
    mode="hint",
    levels=0,
    speed="slow",
    buttons=False,
    language="zh",
)
WITH_NO_VERSION = (
    '{"source": "region", "title": "\\u8fde\\u8fde\\u770b", "region": [-5, 2, 300, 400], "serial": "x:1", '
    '"mode": "hint", "levels": 0, "speed": "slow", "buttons": false, "language": "zh"}'
)
DAMAGE = {
    "zeroed": bytes(200),
    "empty": b"",
    "cut off": WITH_NO_VERSION[:150].encode(),
    "a list": b"[1]",
    "deeply nested": b"[" * 9000,
    "too large": b" " * 70_000,
    "senseless": b'{"mode": "hnt", "buttons": "false", "levels": true, "region": [1, 2, 3], "source": {}}',
    "from a later version": b'{"version": 2, "mode": "play", "buttons": true}',
}


@pytest.fixture
def file(llk_home):
    llk_home.mkdir()
    return llk_home / "app.json"


def load():
    told = []
    return Choices.load(told.append), " ".join(told)


def test_a_first_start_has_the_defaults_and_no_warning():
    assert load() == (Choices(), "")


def test_choices_are_remembered_with_a_version(file):
    MINE.save()
    assert load() == (MINE, "") and json.loads(file.read_bytes())["version"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_with_no_version_opens_whole_and_is_kept_as_the_last_good(file, encoding):
    file.write_text(WITH_NO_VERSION, encoding=encoding)
    assert load() == (MINE, "")
    file.write_bytes(b"")
    assert load()[0] == MINE


@pytest.mark.parametrize("damage", [*DAMAGE, "deleted"])
def test_the_last_good_settings_stand_in_for_a_damaged_file(file, damage):
    MINE.save()
    file.unlink() if damage == "deleted" else file.write_bytes(DAMAGE[damage])
    choices, told = load()
    assert choices == MINE and "app.json" in told and "last good settings" in told


@pytest.mark.parametrize("damage", DAMAGE)
def test_with_no_good_copy_the_bot_clicks_nothing(file, damage):
    for path in (file, choices_file.copy_path()):
        path.write_bytes(DAMAGE[damage])
    choices, told = load()
    assert (choices.mode, choices.buttons) == ("hint", False) and "Cautious settings" in told


@pytest.mark.parametrize("zeroed_meanwhile", [False, True])
def test_a_second_apps_save_changes_only_what_was_chosen_in_it(file, zeroed_meanwhile):
    first = second = Choices.load()
    replace(first, mode="hint", buttons=False).save(since=first)
    if zeroed_meanwhile:
        file.write_bytes(DAMAGE["zeroed"])
    replace(second, speed="slow").save(since=second)
    assert load() == (Choices(mode="hint", buttons=False, speed="slow"), "")


def test_a_later_versions_file_is_not_overwritten(file):
    file.write_bytes(later := DAMAGE["from a later version"])
    with pytest.raises(BadInput, match="newer llk-bot"):
        MINE.save()
    assert file.read_bytes() == later


def test_two_apps_do_not_save_at_once(monkeypatch):
    monkeypatch.setattr(choices_file, "LOCK_SECONDS", 0)
    with choices_file.locked(), pytest.raises(BadInput, match="Another llk-bot"):
        MINE.save()


def test_the_window_tells_of_damage_and_of_a_failed_save(screen, file):
    pytest.importorskip("tkinter")
    file.write_bytes(DAMAGE["zeroed"])
    screen.env["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
    done = screen.run(sys.executable, "-m", "tests.app.drive_settings")
    assert (done.returncode, done.stderr) == (0, "")
    assert load() == (Choices(mode="play", buttons=False, speed="slow"), "")
