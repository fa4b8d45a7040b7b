"""The checks of `llk doctor --url`. Each does for real what play would do, in a passing profile."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.devices.browser.device import BrowserDevice, open_browser
from bot.devices.browser.program import find_browser
from bot.devices.checks import Check, in_turn
from bot.devices.clock import Clock
from bot.errors import Unsupported
from bot.language import Text

NAMES = ("browser", "grab", "click", "page")
PAGE = '<body style="margin:0;height:100vh;background:blue" onclick="this.style.background=`red`">'
BLUE, RED = 0, 2  # channels
MIDDLE, PATIENCE_SECONDS = (100, 100), 10.0


def check_browser(address: str) -> list[Check]:
    return in_turn(NAMES, _checks(address))


def _checks(address: str) -> Iterator[Check]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        page, profile = Path(folder, "test.html"), Path(folder, "profile")
        page.write_text(PAGE, encoding="utf-8")
        with open_browser(page.as_uri(), None, lambda _: None, Clock(), profile=profile) as device:
            yield Check("browser", "ok", Text("{name} is ready.", name=Path(find_browser()).name))
            _await_colour(device, BLUE, Text("The browser gives no picture of a test page. Update it."))
            yield Check("grab", "ok", Text("A test window was captured as it was drawn."))
            device.click(MIDDLE)
            _await_colour(device, RED, Text("A click did not reach the test page. Update the browser."))
            yield Check("click", "ok", Text("A click reached the test window."))
        with open_browser(address, None, lambda _: None, Clock(), profile=profile):
            pass
    yield Check("page", "ok", Text("The game's page opens."))


def _await_colour(device: BrowserDevice, channel: int, otherwise: Text) -> None:
    deadline = device.wait(0) + PATIENCE_SECONDS
    while (device.grab().picture[MIDDLE] > 128).nonzero()[0].tolist() != [channel]:
        if device.wait(0.05) > deadline:
            raise Unsupported(otherwise)
