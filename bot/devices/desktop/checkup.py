"""The checks of `llk doctor` that need the desktop. Each does for real what play would do."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Callable, Iterator
from typing import TypeVar

import cv2
import numpy as np

from bot.devices.checks import Check
from bot.devices.desktop.desktop import Desktop
from bot.devices.desktop.device import DesktopDevice
from bot.devices.desktop.system import NoPermission
from bot.devices.desktop.target import MARK, Target, open_target
from bot.devices.protocol import Stopped, Withheld
from bot.errors import NoBoard, Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point

T = TypeVar("T")

NAMES = ("display", "permissions", "scaling", "grab", "click", "stop-key")
PATIENCE_SECONDS = 5.0  # for a window to open on a busy machine, or a hand to leave the mouse
KEY_SECONDS = 1.0
MARK_LIKENESS = 0.9  # a correlation: colour profiles and night light change the colours but not the shape
MARK_SURROUND = 10


def check_desktop() -> list[Check]:
    """One check for each of NAMES. Those that a failure leaves no way to make are skipped."""
    made: dict[str, Check] = {}
    try:
        with Desktop() as desktop:
            for check in _checks(desktop):
                made[check.name] = check
    except NoPermission as error:
        made["display"] = Check("display", "ok", Text("There is a screen."))
        made["permissions"] = Check("permissions", "failed", error.message)
    except Unsupported as error:
        name = next((name for name in NAMES if name not in made), "display")
        made[name] = Check(name, "failed", error.message)
    return [made.get(name, Check(name, "skipped", Text("Not tried."))) for name in NAMES]


def _checks(desktop: Desktop) -> Iterator[Check]:
    system, monitors = desktop.machine.system, desktop.machine.capture.monitors
    places = "; ".join(f"{box.width}x{box.height} ({box.left}, {box.top})" for box in monitors)
    yield Check("display", "ok", Text("{system}, monitors: {places}.", system=system.name, places=places))
    yield Check("permissions", "ok", system.permissions())
    yield _check_scaling(desktop)
    title = f"llk doctor {os.getpid()}"
    try:
        target = open_target(title)
    except ImportError:
        yield Check("grab", "warning", Text("The test window needs tkinter. Install Python with Tk."))
        return
    with contextlib.closing(target):
        device, mark = _find_mark(desktop, target, title)
        yield Check("grab", "ok", Text("A test window was captured as it was drawn."))
        yield _check_click(desktop, target, device, mark)
        yield _check_stop_key(device)  # last, as nothing works after a stop


def _check_scaling(desktop: Desktop) -> Check:
    system, capture = desktop.machine.system, desktop.machine.capture
    if not system.knows_scaling:
        advice = Text(
            "Windows hides each monitor's scale from us, so clicks may miss. Play on the main monitor, "
            "or clear the high-DPI override in python.exe's Properties > Compatibility."
        )
        return Check("scaling", "warning", advice)
    scales = ", ".join(f"{capture.scale(monitor):g}" for monitor in capture.monitors)
    return Check(
        "scaling", "ok", Text("Captured pixels for each unit of the mouse: {scales}.", scales=scales)
    )


def _find_mark(desktop: Desktop, target: Target, title: str) -> tuple[DesktopDevice, Point]:
    """The test window, and the centre of its mark as the screen shows it."""
    drawn = np.zeros((MARK.height + 2 * MARK_SURROUND, MARK.width + 2 * MARK_SURROUND), np.uint8)
    inside = Box(MARK_SURROUND, MARK_SURROUND, MARK.width, MARK.height)
    inside.cut(drawn)[:] = 255

    def look() -> tuple[DesktopDevice, Point] | None:
        device = desktop.view(title)
        grey = cv2.cvtColor(device.grab().picture, cv2.COLOR_BGR2GRAY)
        if min(grey.shape) < max(drawn.shape):
            return None
        _, likeness, _, corner = cv2.minMaxLoc(cv2.matchTemplate(grey, drawn, cv2.TM_CCOEFF_NORMED))
        return (device, inside.moved(*corner).center) if likeness > MARK_LIKENESS else None

    if found := _keep_trying(desktop, target, look):
        return found
    raise Unsupported(
        Text(
            "A test window does not show in a capture of the screen. Unlock the screen, "
            "close what stays on top of other windows, and allow screen capture."
        )
    )


def _check_click(desktop: Desktop, target: Target, device: DesktopDevice, mark: Point) -> Check:
    def click() -> bool:
        device.grab()
        device.click(mark)
        return True

    x, y = desktop.machine.user.pointer()
    if not _keep_trying(desktop, target, click):
        advice = Text("The mouse was in use, or the test window covered. Let go of it and try again.")
        return Check("click", "warning", advice)
    clicks = _keep_trying(desktop, target, target.clicks)
    desktop.machine.mouse.rest_at((x, y))
    if not clicks:
        advice = Text("A click did not reach the test window. Let llk through any security software.")
    elif clicks[0].button != 1:
        advice = Text("A click came as the wrong button. Set LLK_BUTTON to left or right, whichever works.")
    elif clicks[0].point != MARK.center:
        advice = Text(
            "A click meant for {meant} landed on {landed}. Set the display's scaling to 100%.",
            meant=MARK.center,
            landed=clicks[0].point,
        )
    else:
        return Check("click", "ok", Text("A click landed on the intended pixel."))
    return Check("click", "failed", advice)


def _check_stop_key(device: DesktopDevice) -> Check:
    import pyautogui  # not before the desktop is open

    keyboard = pyautogui.platformModule  # past the fail-safe, which could leave the key down
    try:
        keyboard._keyDown("esc")
        device.wait(KEY_SECONDS)
    except Stopped:
        return Check("stop-key", "ok", Text("Esc was heard. It stops play, and F8 pauses."))
    finally:
        keyboard._keyUp("esc")
    advice = Problem(
        "stopped",
        Text("Esc was not heard."),
        Text("Stop play with Ctrl-C, or throw the pointer into a corner."),
        in_app=Text("Stop play with the Stop button, or throw the pointer into a corner."),
    )
    return Check("stop-key", "warning", advice)


def _keep_trying(desktop: Desktop, target: Target, attempt: Callable[[], T]) -> T | None:
    user = desktop.machine.user
    until = user.time() + PATIENCE_SECONDS
    while user.time() < until:
        target.clicks()
        with contextlib.suppress(NoBoard, Withheld):
            if result := attempt():
                return result
        user.wait(0.05)
    return None
