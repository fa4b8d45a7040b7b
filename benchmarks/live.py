"""Pace on real KShisen, and the cost of waiting for a board: python -m benchmarks.live [GAMES]

Needs Linux with kshisen, dbus-x11, Xvfb, openbox, wmctrl and xinput. Clicks are timed at the X server.
"""

from __future__ import annotations

import os
import shutil
import statistics
import subprocess
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.kshisen import PROGRAMS, kshisen_won, open_kshisen
from tests.screen import Screen

GAMES_OWN_TIME = 71 * 0.125  # it shows each link for 125 ms, and takes no click meanwhile
IDLE_SECONDS = 30


def one_game(screen: Screen) -> tuple[bool, float, float, int]:
    """Whether it was won, the seconds to the first click and from there to the last, and the clicks."""
    open_kshisen(screen, Speed=4)
    time.sleep(2)
    events = screen.start("stdbuf", "-oL", "xinput", "test-xi2", "--root", stdout=subprocess.PIPE).stdout
    clicks: list[float] = []

    def log() -> None:
        clicks.extend(time.monotonic() for line in events if "RawButtonPress" in line)

    threading.Thread(target=log, daemon=True).start()
    started = time.monotonic()
    screen.llk("play")
    time.sleep(1)
    return kshisen_won(screen), clicks[0] - started, clicks[-1] - clicks[0], len(clicks)


def idle_share(screen: Screen) -> float:
    """With a window that keeps changing, since a still screen is never read twice."""
    program = "import tkinter as t, time\nl = t.Label(font=('', 40)); l.pack()\n"
    screen.start(
        sys.executable, "-c", program + "while 1: l['text'] = time.time(); l.update(); time.sleep(.1)"
    )
    player = screen.start(sys.executable, "-m", "bot", "play", "--levels", "0")

    def cpu_seconds() -> float:
        fields = Path(f"/proc/{player.pid}/stat").read_text(encoding="utf-8").split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    time.sleep(2)
    before = cpu_seconds()
    time.sleep(IDLE_SECONDS)
    return (cpu_seconds() - before) / IDLE_SECONDS


def on_a_new_screen(measure):
    with TemporaryDirectory() as home:
        screen = Screen(Path(home))
        try:
            return measure(screen)
        finally:
            screen.close()


def main(games: int = 9) -> None:
    if missing := [p for p in (*PROGRAMS, "Xvfb", "openbox", "wmctrl", "xinput") if not shutil.which(p)]:
        print(f"Live figures are skipped. Not installed: {', '.join(missing)}")
        return
    won, first, seconds, clicks = zip(*(on_a_new_screen(one_game) for _ in range(games)), strict=True)
    pace = statistics.median(seconds)
    print(
        f"KShisen: {sum(won)} of {games} won. Medians: first click {statistics.median(first):.2f} s, "
        f"{statistics.median(clicks):.0f} clicks, {pace:.1f} s, "
        f"{pace / GAMES_OWN_TIME:.2f} times the game's own"
    )
    print(f"Waiting for a board on a changing screen: {on_a_new_screen(idle_share):.1%} of a core")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
