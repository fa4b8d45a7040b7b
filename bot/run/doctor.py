"""The doctor's checks, and their names for people."""

from __future__ import annotations

import os

import cv2
import numpy as np

from bot.devices.android.checkup import check_phone
from bot.devices.background.checkup import check_background
from bot.devices.browser.checkup import check_browser
from bot.devices.checks import Check
from bot.devices.desktop.checkup import check_desktop
from bot.errors import BadInput, Unsupported
from bot.files import user_home, write_bytes
from bot.language import Text
from bot.run.source import Source
from bot.vision import ocr

SAMPLE = "Next level"

LABELS = {
    "adb": Text("adb server"),
    "device": Text("Device"),
    "browser": Text("Browser"),
    "page": Text("Page"),
    "display": Text("Display"),
    "permissions": Text("Permissions"),
    "scaling": Text("Scaling"),
    "grab": Text("Capture"),
    "click": Text("Click"),
    "stop-key": Text("Stop key"),
    "skins": Text("Skins folder"),
    "ocr": Text("Reading text"),
}
STATUSES = {
    "ok": Text("ok"),
    "warning": Text("warning"),
    "failed": Text("FAILED"),
    "skipped": Text("skipped"),
}


def run_checks(source: Source) -> list[Check]:
    if source.is_phone:
        checks = check_phone(source.serial)
    elif source.url is not None:
        checks = check_browser(source.url)
    else:
        checks = check_background() if source.background else check_desktop()
    return [*checks, _check_skins_folder()]


def check_reading() -> Check:
    """Apart from the other checks, as the models take seconds to load and play works without them."""
    if not ocr.is_installed():
        return Check("ocr", "failed", Text('The ocr extra is not installed. Run pip install ".[ocr]".'))
    picture = np.full((64, 240, 3), 255, np.uint8)
    cv2.putText(picture, SAMPLE, (24, 44), cv2.FONT_HERSHEY_SIMPLEX, 1.2, (0, 0, 0), 2, cv2.LINE_AA)
    try:
        read = " ".join(ocr.read_line(box.cut(picture)) for box in sorted(ocr.find_text(picture)))
    except Unsupported as error:
        return Check("ocr", "failed", error.message)
    if read.lower().split() != SAMPLE.lower().split():
        advice = Text("{sample!r} was read as {read!r}. Install llk-bot again.", sample=SAMPLE, read=read)
        return Check("ocr", "failed", advice)
    return Check("ocr", "ok", Text("{sample!r} was read from a picture.", sample=SAMPLE))


def _check_skins_folder() -> Check:
    home = user_home()
    probe = home / f".doctor-{os.getpid()}"  # not tempfile, which on Windows tries a locked folder for hours
    try:
        write_bytes(probe, b"")
    except BadInput:
        advice = Text(
            "Cannot write in {path}. Play works, but saves nothing. Set LLK_HOME to another folder.",
            path=home,
        )
        return Check("skins", "warning", advice)
    probe.unlink()
    return Check("skins", "ok", Text("{path} can be written.", path=home))
