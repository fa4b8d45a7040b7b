"""`llk play` against the practice game in a real window."""

import json
import signal
import subprocess
import sys

import pytest

from bot.cli.main import run
from tests.screen import wait_until

LLK = (sys.executable, "-m", "bot")


@pytest.fixture
def game(screen):
    process = screen.start(*LLK, "practice", "--rows", "6", "--cols", "8", "--kinds", "12", "--seed", "1")
    wait_until(lambda: any("practice" in title for title in screen.titles()))
    return process


def playing(screen):
    """A slow game, once its board has been found."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    player = screen.start(*LLK, "play", "--pace", "1", "--json", **pipes)
    assert any("Level 1" in line for line in iter(player.stderr.readline, ""))
    return player


def ending(player):
    outcome = json.loads(player.stdout.read())["outcome"]
    assert "Traceback" not in player.stderr.read()
    return player.wait(), outcome


@pytest.mark.parametrize(
    "flags",
    [["--shift", "sideways"], ["--levels", "-1"], ["--pace", "nan"], ["--region", "1,2,3"],
     ["--skin", "none"], ["--save-skin", "../up"], ["--timeout", "soon"]],
)  # fmt: skip
def test_bad_flags_are_refused_before_the_screen_is_touched(flags, capsys):
    assert run(["play", *flags, "--json"]) == 2
    out, err = capsys.readouterr()
    assert json.loads(out)["error"] == err.strip()


def test_no_board_and_no_such_window_exit_3(screen):
    for flags in (["--timeout", "1"], ["--window", "no such game"]):
        done = screen.llk("play", *flags, "--json")
        assert (done.returncode, json.loads(done.stdout)["outcome"]) == (3, "no-board")


def test_a_dry_run_then_a_win_that_is_recorded_and_kept_as_a_skin(screen, game, tmp_path):
    dry = json.loads(screen.llk("play", "--window", "PRACTICE", "--dry-run", "--json").stdout)
    assert (dry["outcome"], dry["clicks"], len(dry["plan"]["moves"])) == ("dry-run", 0, 24)

    done = screen.llk("play", "--record", tmp_path / "game", "--save-skin", "我的", "--json")
    assert (done.returncode, json.loads(done.stdout)["pairs"]) == (0, 24), done.stderr
    assert json.loads(screen.llk("replay", tmp_path / "game", "--json").stdout)["differences"] == []
    assert "我的" in screen.llk("skins").stdout


def test_ctrl_c_stops_it(screen, game):
    player = playing(screen)
    player.send_signal(signal.SIGINT)
    assert ending(player) == (130, "stopped")


def test_a_game_that_is_closed_is_lost_and_leaves_its_last_frames(screen, game, llk_home):
    player = playing(screen)
    game.terminate()
    assert ending(player) == (1, "lost-game")
    assert list(llk_home.rglob("*.png"))
