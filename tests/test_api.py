import json
import re
import sys
from pathlib import Path

import numpy as np
import pytest

import bot
from bot.practice.screenshot import screenshot
from bot.practice.settings import Settings
from tests.screen import wait_until

ROOT = Path(__file__).parents[1]
READ, SOLVE, PLAY = re.findall(
    r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(encoding="utf-8"), re.S
)


def test_every_public_name_exists_and_is_documented():
    page = (ROOT / "docs/api.md").read_text(encoding="utf-8")
    for name in bot.__all__:
        assert getattr(bot, name).__name__ == name
        assert f"`{name}" in page


@pytest.mark.parametrize("example", [READ, SOLVE], ids=["read", "solve"])
def test_the_offline_examples_run(example, monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(example, {})
    assert capsys.readouterr().out


def test_the_example_of_play_wins(screen):
    screen.start(
        sys.executable, "-m", "bot", "practice", "--rows", "6", "--cols", "8", "--kinds", "12", "--seed", "1"
    )
    wait_until(lambda: "llk-bot practice" in screen.titles())
    assert screen.run(sys.executable, "-c", PLAY).stdout.endswith("True The board is clear. 24\n")


def test_an_array_with_a_fourth_channel_is_read_and_can_be_solved():
    picture, _ = screenshot(Settings(rows=6, cols=8, kinds=12))
    reading = bot.read(np.dstack([picture, np.zeros(picture.shape[:2], np.uint8)]))
    assert len(bot.solve(reading.board).moves) == 24
    assert json.dumps([reading.board.to_lists(), reading.grid.first_center, reading.grid.center((0, 0))])


@pytest.mark.parametrize(
    "call",
    [
        lambda: bot.read(np.zeros((9, 9))),
        lambda: bot.solve([[1, 1], [2]]),
        lambda: bot.solve([[1, 1]], shift="sideways"),
        lambda: bot.solve([[1, 1]], budget=-1),
        lambda: bot.play(levels=-1),
    ],
)
def test_bad_arguments_raise_bad_input(call):
    with pytest.raises(bot.BadInput):
        call()
