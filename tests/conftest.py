import os
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.adb import NO_DISCOVERY, Listener
from tests.browser import browser  # noqa: F401 - a fixture
from tests.screen import Screen, need

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the command does
# A shell's background job ignores Ctrl-C, and so would the programs that the tests start and interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def llk_home(tmp_path, monkeypatch):
    """No test touches the user's own skins, or depends on the user's language."""
    home = tmp_path / "llk-home"
    monkeypatch.setenv("LLK_HOME", str(home))
    monkeypatch.setenv("LLK_LANG", "en")
    monkeypatch.setenv("LLK_THEME", "light")
    return home


@pytest.fixture(autouse=True)
def power_requests(monkeypatch):
    """No test puts the machine to sleep. What was asked for is listed."""
    requests = []
    monkeypatch.setattr("bot.devices.power.power_off", requests.append)
    return requests


@pytest.fixture(autouse=True, scope="session")
def no_real_phone():
    """No test reaches the user's own adb server. One that brings none of its own finds an empty list."""
    server = Listener(lambda link: link.recv(1024) and link.sendall(b"OKAY0000"))
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (NO_DISCOVERY | {"ANDROID_ADB_SERVER_PORT": str(server.port)}).items():
            patch.setenv(name, value)
        for name in ("ANDROID_SERIAL", "ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS"):
            patch.delenv(name, raising=False)
        yield
    server.close()


@pytest.fixture
def shared():
    """Other people's screenshots and deals, which cannot be part of the project."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not (folder / "screens").is_dir():
        pytest.skip("there is no folder of third-party test data beside the checkout")
    return folder


@pytest.fixture
def screen(tmp_path):
    need("Xvfb", "openbox", "xdotool", "wmctrl")
    home = tmp_path / "home"
    home.mkdir()
    screen = Screen(home)
    yield screen
    screen.close()
