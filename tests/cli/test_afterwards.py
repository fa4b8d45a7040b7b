"""What follows `llk play`. The game and the computer's power switch are stand-ins."""

import subprocess

import pytest

from bot.cli.main import run
from bot.devices.notification import notify_desktop
from bot.history.writer import in_history
from bot.language import Text
from bot.player.result import Outcome, Result
from bot.run import afterwards

WON = Result(Outcome.CLEARED, Text("The board is clear."), levels=1, clicks=24)


@pytest.fixture(autouse=True)
def commands(monkeypatch):
    """Those that would have been started."""
    started = []

    def refuse(command, **_):
        started.append(command)
        raise FileNotFoundError

    monkeypatch.setattr(subprocess, "Popen", refuse)
    return started


def play(monkeypatch, result, *flags, seconds=0):
    monkeypatch.setattr("bot.run.live.play_live", lambda *_, **__: result)
    monkeypatch.setattr(afterwards, "SECONDS_TO_CANCEL", seconds)
    return run(["play", *flags])


def test_the_end_is_announced_and_by_default_nothing_else_happens(monkeypatch, commands, power_requests):
    assert (play(monkeypatch, WON), len(commands), power_requests) == (0, 1, [])


def test_the_computer_is_shut_down_only_after_a_run_that_was_left_alone(monkeypatch, power_requests):
    for result in (Result(Outcome.STOPPED, "Esc", clicks=9), Result(Outcome.NO_BOARD, "None"), WON):
        assert power_requests == []
        play(monkeypatch, result, "--when-done", "shutdown")
    assert power_requests == ["shutdown"]


def test_ctrl_c_within_the_minute_cancels(monkeypatch, power_requests, capsys):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("time.sleep", interrupt)
    assert (play(monkeypatch, WON, "--when-done", "sleep", seconds=60), power_requests) == (0, [])
    assert "Cancelled" in capsys.readouterr().err


def test_it_stays_on_for_another_run(monkeypatch, power_requests):
    with in_history(print):
        play(monkeypatch, WON, "--when-done", "shutdown")
    assert power_requests == []


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32"])
def test_a_games_words_are_never_part_of_a_script(monkeypatch, commands, platform):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", platform)
        notify_desktop("title", "-x \"'$(boom)")
    (command,) = commands
    assert [word for word in command if "boom" in word] == ([] if platform == "win32" else ["-x \"'$(boom)"])
