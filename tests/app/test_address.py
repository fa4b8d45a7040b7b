import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.adb import Adb
from tests.screen import need

pytest.importorskip("tkinter")
ROOT = str(Path(__file__).resolve().parents[2])


def test_a_phone_that_is_not_listed_is_connected_by_its_address(screen):
    need("adb")
    with closing(Adb(screen.home)) as adb:
        screen.env |= {"PYTHONPATH": ROOT, "ANDROID_ADB_SERVER_PORT": str(adb.port)}
        done = screen.run(sys.executable, "-m", "tests.app.drive_address")
    assert (done.returncode, done.stderr) == (0, "")
