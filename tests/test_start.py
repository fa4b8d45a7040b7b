"""start.py with real environments, and a stand-in for pip that makes only the records of an install."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import start

PROJECT = tomllib.loads((start.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


def site_packages():
    return next(start.VENV.glob("**/site-packages"))


@pytest.fixture
def installs(tmp_path, monkeypatch):
    """The arguments of each install of the project."""
    calls, succeeds = [], start.succeeds

    def pip(*arguments):
        if "--editable" in arguments:
            calls.append(arguments)
            tools = PROJECT["optional-dependencies"]["test"] if ".[test]" in arguments else []
            for requirement in PROJECT["dependencies"] + tools:
                name = re.match(r"[\w-]+", requirement)[0].replace("-", "_")
                (record := site_packages() / f"{name}-1.dist-info").mkdir(exist_ok=True)
                (record / "METADATA").write_text(f"Name: {name}\n")
            (site_packages() / "llk.pth").write_text(str(start.ROOT))
        return subprocess.CompletedProcess(arguments, 0)

    monkeypatch.setattr(start, "PYTHON", tmp_path / ".venv" / start.PYTHON.relative_to(start.VENV))
    monkeypatch.setattr(start, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(start, "pip", pip)
    monkeypatch.setattr(start, "succeeds", lambda *words: "pip" in words or succeeds(*words))
    start.set_up(testing=False)
    return calls


def test_a_player_gets_wheels_once_and_the_test_tools_only_for_the_tests(installs):
    for testing in (False, True, True, False):
        start.set_up(testing)
    assert installs == [("install", "--prefer-binary", "--editable", what) for what in (".", ".[test]")]
    assert start.PYTHON.is_symlink() == (sys.platform != "win32")


@pytest.mark.parametrize("harm", ["no python", "no library", "moved"])
def test_a_broken_environment_is_repaired(installs, harm):
    (own := site_packages() / "own.py").touch()
    if harm == "no python":
        start.PYTHON.unlink()
    elif harm == "no library":
        shutil.rmtree(site_packages() / "numpy-1.dist-info")
    else:
        (site_packages() / "llk.pth").write_text(str(Path("elsewhere").resolve()))
    for _ in range(2):
        start.set_up(testing=False)
    assert len(installs) == 2 and own.exists() == (harm != "no python")


def test_a_failed_install_of_ocr_is_tried_again_later_until_it_works(installs, monkeypatch):
    statuses, tries = [1, 0], []

    def pip(*arguments):
        tries.append(arguments)
        return subprocess.CompletedProcess(arguments, statuses.pop(0))

    monkeypatch.setattr(start, "pip", pip)
    (start.VENV / "ocr.txt").unlink()
    for wait, tried in ((3600, 1), (3600, 1), (-9, 2), (-9, 2)):
        monkeypatch.setattr(start, "OCR_RETRY_SECONDS", wait)
        start.set_up(testing=False)
        assert len(tries) == tried
    assert all("rapidocr" in " ".join(each) for each in tries)


def test_an_old_python_is_told_so_before_anything_is_made(monkeypatch, capsys):
    monkeypatch.setattr(start, "set_up", None)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "version_info", (3, 9, 18))
        assert start.main(["demo"]) == 4
    assert "This is Python 3.9. Install 3.11" in capsys.readouterr().err
