"""Imports run one way, and the light commands stay light."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import bot

PACKAGE = Path(bot.__file__).parent
LEAVES = ("bot.__version__", "bot.errors", "bot.files", "bot.language", "bot.pixels", "bot.privacy")
MAY_IMPORT = {
    "language": (),
    "matcher": (),
    "vision": ("bot.matcher.board", "bot.matcher.rules"),
    "skins": ("bot.vision", "bot.matcher"),
    "screens": ("bot.devices.protocol", "bot.skins", "bot.vision"),
    "player": ("bot.devices.protocol", "bot.screens", "bot.skins", "bot.vision", "bot.matcher"),
    "devices": (),
    "practice": ("bot.matcher", "bot.devices.protocol"),
    "replay": ("bot.devices.protocol", "bot.player", "bot.skins", "bot.vision", "bot.matcher"),
    "history": ("bot.player", "bot.replay.format"),
    "steps": ("bot.vision", "bot.matcher"),
    "app/editor": ("bot.app", "bot.skins", "bot.vision", "bot.matcher"),
}


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{name.name}" for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (name.name for name in node.names)


def test_every_folder_has_its_rule():
    assert {path.parent.name for path in PACKAGE.glob("*/__init__.py")} == {
        *MAY_IMPORT,
        "app",
        "cli",
        "run",
    } - {"app/editor"}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_what_lies_below_it(folder):
    allowed = (*LEAVES, *MAY_IMPORT[folder], f"bot.{folder}")
    strays = [
        f"{path.name}: {name}"
        for path in (PACKAGE / folder).rglob("*.py")
        for name in imported_by(path)
        if name.startswith("bot.") and not name.startswith(allowed)
    ]
    assert strays == []


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
        for path in PACKAGE.rglob("*.py")
        if path.stem != "__init__"
    }
    graph = {
        module: {name.rpartition(".")[0] for name in imported_by(path)} & modules.keys()
        for module, path in modules.items()
    }
    assert set(TopologicalSorter(graph).static_order()) == modules.keys()  # it raises on a circle


def test_help_loads_nothing_heavy():
    program = "import sys; from bot.cli.main import run; run(['--help']); print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not {"cv2", "numpy", "mss", "pyautogui", "tkinter", "rich"} & set(loaded.split())


def test_the_manual_names_only_files_that_exist():
    manual = (PACKAGE.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:bot|tests)/[\w/.]*)`", manual)
    assert paths
    assert [path for path in paths if not (PACKAGE.parent / path).exists()] == []
