"""`llk play` against the practice game in a real window."""

import json
import signal
import subprocess
import sys

import pytest

from bot.cli.main import run
from bot.replay.format.reader import open_recording
from bot.skins.skin import Skin
from bot.skins.store import save_skin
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


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_in_mid_click_releases_the_button_and_closes_the_recording(screen, game, name, tmp_path):
    save_skin(Skin("slow", hold=30))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    player = screen.start(*LLK, "play", "--skin", "slow", "--record", tmp_path / "game", "--json", **pipes)

    def button_is_down():
        ask = "from bot.devices.desktop.x11_connection import connect\n"
        ask += "print(connect().screen().root.query_pointer().mask)"
        return int(screen.run(sys.executable, "-c", ask).stdout) & 0x100

    wait_until(button_is_down)
    player.send_signal(getattr(signal, name))
    assert ending(player) == (130, "stopped")
    assert not button_is_down()
    assert open_recording(tmp_path / "game").result.outcome == "stopped"


def test_a_search_that_finds_nothing_is_recorded(screen, tmp_path):
    done = screen.llk("play", "--timeout", "1", "--record", tmp_path / "game")
    assert done.returncode == 3 and "before you share it" in done.stderr
    replayed = json.loads(screen.llk("replay", tmp_path / "game", "--json").stdout)
    assert (replayed["recorded"]["outcome"], replayed["differences"]) == ("no-board", [])


def test_a_game_that_is_closed_is_lost_and_leaves_its_last_frames(screen, game, llk_home):
    player = playing(screen)
    game.terminate()
    assert ending(player) == (1, "lost-game")
    assert list(llk_home.rglob("*.png"))
