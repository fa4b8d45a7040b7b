"""`llk play` against the practice game in a real window."""

import contextlib
import json
import os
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
    assert done.returncode == 3 and "are blank" in done.stderr
    replayed = json.loads(screen.llk("replay", tmp_path / "game", "--json").stdout)
    assert (replayed["recorded"]["outcome"], replayed["differences"]) == ("no-board", [])


def test_a_game_that_is_closed_is_lost_and_leaves_its_last_frames(screen, game, llk_home):
    player = playing(screen)
    game.terminate()
    assert ending(player) == (1, "lost-game")
    assert list(llk_home.rglob("*.png"))


def at_a_terminal(screen, *flags):
    """The player, and the far end of its terminal."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    player = screen.start(*LLK, "play", "--json", *flags, stdin=theirs, stderr=theirs, stdout=subprocess.PIPE)
    os.close(theirs)
    return player, os.fdopen(ours, "r+b", buffering=0)


def read_until(terminal, words):
    said = b""
    with contextlib.suppress(OSError):  # the player has ended
        while words.encode() not in said:
            said += terminal.read(4096)
    return said.decode()


def test_at_a_terminal_a_new_game_is_clicked_only_on_the_persons_word_and_they_are_asked_once(screen):
    deal = "--rows", "4", "--cols", "6", "--kinds", "6", "--seed", "1"
    first = screen.start(*LLK, "practice", *deal)
    wait_until(screen.titles)
    for answer, outcome, clicks in ((b"\n", "stopped", 0), (b"y\n", "cleared", 24)):
        player, terminal = at_a_terminal(screen)
        with terminal:
            assert "llk-bot practice" in read_until(terminal, "Type y")
            terminal.write(answer)
            read_until(terminal, "never said")
        result = json.loads(player.stdout.read())
        assert (result["outcome"], result["clicks"]) == (outcome, clicks)

    first.terminate()
    wait_until(lambda: not screen.titles())
    screen.start(*LLK, "practice", *deal)
    wait_until(screen.titles)
    player, terminal = at_a_terminal(screen)
    with terminal:
        assert "Type y" not in read_until(terminal, "Type y")
    assert json.loads(player.stdout.read())["outcome"] == "cleared"


def test_a_board_that_lies_wholly_under_another_window_is_found(screen, game):
    cover = "import tkinter; r = tkinter.Tk(); r.title('Notes'); r.geometry('1500x950+0+0'); r.mainloop()"
    screen.start(sys.executable, "-c", cover)
    wait_until(lambda: "Notes" in screen.titles())
    assert json.loads(screen.llk("play", "--dry-run", "--json").stdout)["outcome"] == "dry-run"
