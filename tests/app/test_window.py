"""The app and `llk hint`, on a real screen."""

import json
import re
import signal
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from bot.app.choices import Choices
from bot.skins.store import list_skins
from tests.adb import Adb
from tests.screen import need, wait_until

pytest.importorskip("tkinter")
ROOT = str(Path(__file__).resolve().parents[2])


def test_the_practice_game_is_won_with_the_mouse_after_a_pause_and_a_stop(screen):
    screen.env["PYTHONPATH"] = ROOT
    done = screen.run(sys.executable, "-m", "tests.app.drive", "desktop")
    assert (done.returncode, done.stderr) == (0, "")
    verdict = json.loads(done.stdout)
    assert (verdict["won"], verdict["stray_clicks"]) == (True, 0)
    assert Choices.load() == Choices(mode="hint", language="zh")


def test_a_phone_is_played_and_a_click_on_its_picture_teaches_a_button(screen):
    need("adb")
    (screen.home / ".Xdefaults").write_text("Xft.dpi: 120\n")
    Choices(levels=2).save()
    with closing(Adb(screen.home)) as adb:
        screen.env |= {"PYTHONPATH": ROOT, "ANDROID_ADB_SERVER_PORT": str(adb.port)}
        done = screen.run(sys.executable, "-m", "tests.app.drive", "phone")
    assert (done.returncode, done.stderr) == (0, "")
    verdict = json.loads(done.stdout)
    assert (verdict["won"], verdict["stray_clicks"]) == (True, 0)
    assert [len(each.load().steps) for each in list_skins() if not each.shipped] == [1]


def test_clicks_on_the_marks_go_through_them_and_win(screen):
    screen.env["PYTHONPATH"] = ROOT
    deal = "--rows", "4", "--cols", "4", "--kinds", "4", "--shift", "down", "--seed", "1"
    game = screen.start(sys.executable, "-m", "bot", "practice", *deal, stdout=subprocess.PIPE)
    wait_until(screen.titles)
    hints = screen.start(sys.executable, "-m", "bot", "hint", "--window", "practice", stdout=subprocess.PIPE)

    done = screen.run(sys.executable, "-m", "benchmarks.hints", "--pairs", "8", "--on-frames")

    assert done.returncode == 0, done.stderr
    assert screen.run("xdotool", "getactivewindow", "getwindowname").stdout.strip() == "llk-bot practice"
    hints.send_signal(signal.SIGINT)
    assert hints.wait(20) == 130
    assert re.search(r"pairs: [78]\.", hints.stdout.read())
    screen.run("wmctrl", "-c", "practice")
    assert "Tiles left: 0." in game.stdout.read()


def test_a_run_in_the_background_has_a_log_a_history_and_a_shutdown_that_can_be_cancelled(screen):
    screen.env["PYTHONPATH"] = ROOT
    done = screen.run(sys.executable, "-m", "tests.app.drive_night", timeout=240)
    assert (done.returncode, done.stderr) == (0, "")


def test_stones_in_a_screenshot_are_walls_until_one_is_clicked(screen):
    screen.env["PYTHONPATH"] = ROOT
    done = screen.run(sys.executable, "-m", "tests.app.drive_steps")
    assert (done.returncode, done.stderr) == (0, "")
