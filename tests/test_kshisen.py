"""A real game on a real screen: KDE's KShisen says who won."""

import json
import subprocess
import sys
import time

from tests.kshisen import PROGRAMS, kshisen_won, open_kshisen
from tests.screen import need, wait_until


def test_llk_play_wins_with_no_flags(screen):
    need(*PROGRAMS)
    # Only without gravity can KShisen promise a winnable deal, so that the test does not hang on luck.
    open_kshisen(screen, Size=0, Speed=4, Gravity=False, Solvable=True)

    done = screen.llk("play", "--json")

    result = json.loads(done.stdout)
    assert (done.returncode, result["outcome"], result["pairs"]) == (0, "cleared", 42), done.stderr
    wait_until(lambda: kshisen_won(screen))


def test_a_window_that_is_moved_and_shrunk_in_mid_game_is_followed(screen):
    need(*PROGRAMS)
    open_kshisen(screen, Size=0, Speed=4, Gravity=False, Solvable=True)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    player = screen.start(
        sys.executable, "-m", "bot", "play", "--json", "--pace", "0.1", "--timeout", "60", **pipes
    )
    assert any("Level 1" in line for line in iter(player.stderr.readline, ""))
    time.sleep(4)

    screen.run("wmctrl", "-r", "Shisen-Sho", "-e", "0,500,200,900,660")

    assert player.poll() is None
    assert json.loads(player.stdout.read())["outcome"] == "cleared", player.stderr.read()
    wait_until(lambda: kshisen_won(screen))
