"""No command replaces what is not its own, or loses another's work."""

import shutil
import threading
from pathlib import Path

import cv2
import pytest

from bot import files
from bot.cli.main import run
from bot.errors import BadInput
from bot.skins import store
from bot.skins.skin import Skin
from bot.skins.store import load_skin, save_skin, skin_lock

FIXTURES = Path(__file__).resolve().parents[2] / "fixtures"
SHOT, RECORDING = FIXTURES / "screens/candy-part-cleared.png", FIXTURES / "recordings/closed"


def llk(*arguments):
    return run([*map(str, arguments)])


@pytest.mark.parametrize(
    ("command", "name"),
    [
        (("read", SHOT, "--overlay"), "thesis.docx"),
        (("solve", SHOT, "--overlay"), "thesis.png"),
        (("replay", RECORDING, "--report"), "index.html"),
        (("replay", RECORDING, "--gif"), "notes.gif"),
    ],
)
def test_another_kind_of_file_is_not_replaced(command, name, tmp_path, capsys):
    (tmp_path / name).write_text("<!doctype html> years of work")
    assert llk(*command, tmp_path / name) == 2
    assert "another kind of file" in capsys.readouterr().err
    assert (tmp_path / name).read_text().endswith("years of work")


@pytest.mark.parametrize(("command", "flag"), [("read", "--overlay"), ("replay", "--report")])
def test_an_earlier_output_is_replaced(command, flag, tmp_path):
    assert [llk(command, SHOT, flag, tmp_path / "out") for _ in range(2)] == [0, 0]


def test_calibrate_does_not_replace_its_input(llk_home, capsys):
    (llk_home / "calibration").mkdir(parents=True)
    shot = shutil.copy(SHOT, llk_home / "calibration/mine.png")
    assert llk("calibrate", "mine", shot) == 2
    assert shot.read_bytes() == SHOT.read_bytes() and "Move it" in capsys.readouterr().err


def test_a_doubtful_picture_is_learnt_only_by_force(tmp_path, llk_home, capsys):
    picture = cv2.imread(str(FIXTURES / "screens/candy-full.png"))
    height, width = picture.shape[:2]
    picture[height // 2 - 40 : height // 2 + 35, width // 3 : width // 2] = 235
    cv2.imwrite(str(tmp_path / "covered.png"), picture)
    assert llk("calibrate", "mine", tmp_path / "covered.png") == 2
    assert "--force" in capsys.readouterr().err and store.skin_named("mine") is None
    llk("calibrate", "mine", tmp_path / "covered.png", "--force")
    assert load_skin("mine").tile_kinds


def test_a_cut_off_template_is_named_and_fresh_mends_it(llk_home, capsys):
    assert llk("calibrate", "mine", SHOT, "--shift", "down") == 0
    template = llk_home / "templates/mine/1.png"
    template.write_bytes(template.read_bytes()[:200])
    assert llk("calibrate", "mine", SHOT) == 2
    assert "1.png is damaged" in (said := capsys.readouterr().err) and "--fresh" in said
    assert llk("calibrate", "mine", SHOT, "--fresh") == 0
    assert load_skin("mine").rules.shift == "down"


def test_two_calibrations_at_once_keep_the_settings_of_both():
    statuses = []
    threads = [
        threading.Thread(target=lambda flag=flag: statuses.append(llk("calibrate", "mine", SHOT, flag)))
        for flag in ("--shift=down", "--no-border")
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    skin = load_skin("mine")
    assert statuses == [0, 0] and (skin.rules.shift, skin.rules.border) == ("down", False) and skin.tile_kinds


def test_a_save_that_cannot_get_its_turn_says_so(monkeypatch):
    monkeypatch.setattr(store, "LOCK_SECONDS", 0.05)
    errors = []

    def save():
        with pytest.raises(BadInput, match="Another llk") as caught:
            save_skin(Skin("Mine"))
        errors.append(caught)

    with skin_lock("mine"):
        (thread := threading.Thread(target=save)).start()
        thread.join()
    assert errors and store.skin_named("mine") is None


def test_a_file_that_a_virus_scanner_holds_is_renamed_once_it_lets_go(monkeypatch, tmp_path):
    replace, refusals = Path.replace, iter([5, 32, None] * 9)

    def held(old, new):
        if code := next(refusals):
            error = PermissionError(13, "Access is denied")
            error.winerror = code
            raise error
        return replace(old, new)

    monkeypatch.setattr(Path, "replace", held)
    save_skin(Skin("mine", window="Onet"))
    assert load_skin("mine").window == "Onet"
    monkeypatch.setattr(files, "RENAME_SECONDS", -1)
    with pytest.raises(BadInput, match="Permission denied"):
        files.write_bytes(tmp_path / "out", b"new")
