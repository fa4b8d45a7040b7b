"""What only Windows has. tests/wine/run runs these."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="Windows only")


@pytest.mark.parametrize(("first", "aware"), [("pass", "True"), ("import pyautogui", "False")])
def test_per_monitor_awareness_is_taken_unless_a_library_came_first(live, first, aware):
    script = f"""
{first}
from bot.devices.desktop.desktop import Desktop
with Desktop() as desktop:
    print(desktop.machine.system.knows_scaling)
"""
    done = subprocess.run([sys.executable, "-c", script], input="", capture_output=True, encoding="utf-8")
    assert done.stdout.strip() == aware, done.stderr


def test_elevation_is_read_as_the_shell_reads_it(live):
    import ctypes

    from bot.devices.desktop.windows import _is_elevated

    assert _is_elevated(os.getpid()) == bool(ctypes.windll.shell32.IsUserAnAdmin())
    assert not _is_elevated(0)


@pytest.mark.parametrize(
    ("ours", "theirs", "outranked"), [(False, True, True), (True, True, False), (False, False, False)]
)
def test_only_an_elevated_game_outranks_a_plain_bot(desktop, monkeypatch, ours, theirs, outranked):
    system = desktop.machine.system
    [window] = [window for window in system.windows() if "Stand-in" in window.title]
    monkeypatch.setattr(
        "bot.devices.desktop.windows._is_elevated", lambda id_: ours if id_ == os.getpid() else theirs
    )
    assert system.outranks_us(window) == outranked
