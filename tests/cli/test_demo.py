import json
import os
import subprocess
import sys

import pytest

from bot.cli.main import run
from bot.vision.image_io import load_picture


def test_the_headless_demo_wins_and_saves_a_picture(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(["demo", "--headless", "--seed", "3", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["outcome"], result["pairs"], result["clicks"], result["shift"]) == (
        "cleared",
        48,
        96,
        "down",
    )
    assert load_picture(tmp_path / "llk-demo.png").std() > 20


def test_with_no_screen_the_demo_plays_off_screen(tmp_path):
    if sys.platform != "linux":
        pytest.skip("only Linux can be without a screen")
    env = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    command = [sys.executable, "-m", "bot", "demo", "--json", "--seed", "1", "--picture", tmp_path / "a.png"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["outcome"] == "cleared"
    assert "off screen instead" in done.stderr


def test_the_demo_wins_in_a_real_window(screen):
    done = screen.llk("demo", "--json", "--seed", 1)
    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], result["picture"]) == (0, "cleared", None), done.stderr
