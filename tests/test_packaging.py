"""The zip's notices, its check and the path that it is built with. No zip is built."""

import importlib
import os
from importlib import metadata
from pathlib import Path

import pytest

PACKAGING = Path(__file__).resolve().parents[1] / "packaging"
WON = {"outcome": "cleared", "picture": None}


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return importlib.import_module


def install(site, name, files, fields=""):
    info = f"{name}-1.dist-info"
    files = {**files, f"{info}/METADATA": f"Name: {name}\nVersion: 1\n{fields}"}
    for file, text in {**files, f"{info}/RECORD": "".join(f"{file},,\n" for file in files)}.items():
        (site / file).parent.mkdir(parents=True, exist_ok=True)
        (site / file).write_text(text)
    return metadata.Distribution.at(site / info)


def test_the_notices_are_those_of_what_is_bundled_wherever_they_lie(script, tmp_path):
    among_code = {"a/x.py": "", "a/LICENSE": "A's terms", "a/ThirdPartyNotices.txt": "A's debts"}
    libraries = [
        install(tmp_path, "a", among_code | {"a/license.py": "mere code"}),
        install(tmp_path, "bare", {"bare.py": ""}, "License: BSD\nAuthor: Someone\n"),
        install(tmp_path, "excluded", {"excluded.py": "", "excluded-1.dist-info/LICENSE": "GPL text"}),
        install(tmp_path, "pyinstaller", {"pyinstaller-1.dist-info/COPYING.txt": "The loader's terms"}),
    ]
    (tmp_path / "license.terms").write_text("Tk's terms")
    bundled = [str(tmp_path / file) for file in ("a/x.py", "bare.py", "license.terms")]
    text = script("notices").notices(bundled, libraries)
    wanted = "A's terms", "A's debts", "License: BSD", "The loader's terms", "Tk's terms", "PYTHON SOFTWARE"
    assert [each for each in wanted if each not in text] == []
    assert [each for each in ("GPL text", "excluded 1", "mere code", str(tmp_path)) if each in text] == []


@pytest.mark.parametrize(
    ("has_notices", "doctor", "demo", "fault"),
    [
        (True, {"ok": True}, WON, None),
        (False, {"ok": True}, WON, "is missing"),
        (True, {"ok": False}, WON, "reads no text"),
        (True, {"ok": True}, WON | {"picture": "llk-demo.png"}, "on the screen"),
        (True, {"ok": True}, {}, "did not win"),
    ],
)
def test_the_check_passes_only_a_whole_zip(script, tmp_path, monkeypatch, has_notices, doctor, demo, fault):
    check = script("check")
    monkeypatch.setattr(check, "llk", lambda _, command, *__: {"doctor": doctor, "demo": demo}[command])
    if has_notices:
        (tmp_path / check.FILE_NAME).touch()
    assert [fault in each for each in check.faults(tmp_path)] == ([True] if fault else [])


def test_windows_own_runtime_is_found_before_javas(script, monkeypatch):
    monkeypatch.setenv("SYSTEMROOT", "Windows")
    monkeypatch.setenv("PATH", "Java")
    path = script("build").system_first()["PATH"]
    assert path.split(os.pathsep) == [str(Path("Windows", "System32")), "Java"]
