import signal
import subprocess
import sys

import pytest

from bot.cli.main import run


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "mahjong"),
        (["--rows", "0"], "rows"),
        (["--skin", "x"], "ivory"),
        (["--shift", "x"], "down"),
    ],
)
def test_bad_flags_are_explained(arguments, cause, capsys):
    assert run(["practice", *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_a_missing_tk_is_explained(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    assert run(["practice"]) == 4
    assert "no Tk" in capsys.readouterr().err


@pytest.fixture
def game(screen):
    pytest.importorskip("tkinter")
    flags = ["mahjong", "--rows", "4", "--cols", "5", "--seed", "3"]
    game = screen.start(sys.executable, "-m", "bot", "practice", *flags, stdout=subprocess.PIPE)
    assert "Deal 3." in game.stdout.readline()
    assert "F2" in game.stdout.readline()
    return game


def test_closing_the_window_ends_the_command(screen, game):
    screen.run("wmctrl", "-c", "llk-bot practice")
    assert game.wait(30) == 0
    assert "Tiles left: 20." in game.stdout.read()


def test_ctrl_c_ends_the_command(game):
    game.send_signal(signal.SIGINT)
    assert game.wait(30) == 130
