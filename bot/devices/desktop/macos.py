"""macOS 11 and later, through Quartz. Untested on a Mac: only its logic is, against a stand-in."""

from __future__ import annotations

import ctypes
import itertools
import subprocess
from collections.abc import Mapping
from typing import Any, TypeAlias

import Quartz

from bot.devices.desktop.system import Button, Keys, NoPermission, Place, Pointer, Window
from bot.devices.desktop.terminal import terminal_processes
from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point

Info: TypeAlias = Mapping[str, Any]

APPLICATION_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
CORE_FOUNDATION = "/System/Library/Frameworks/CoreFoundation.framework/CoreFoundation"
ESCAPE, F8 = 53, 100
BUTTONS = (0, 1, 2)
AWAKE_SECONDS = 40  # longer than between two calls of `stay_awake`
UTF_8 = 0x08000100
# The Dock and the layers over it have clear windows as large as the screen, which let clicks through.
DOCK_LAYER, MENU_LAYER = 20, 101


class MacOS:
    name = "macOS"
    knows_scaling = True
    double_click_step = 0  # the sender of a click says whether it is a double one

    def __init__(self) -> None:
        if Quartz.CGSessionCopyCurrentDictionary() is None or self.is_locked():
            raise Unsupported(
                Problem(
                    "no-screen",
                    Text("There is no screen."),
                    Text("Run this in a terminal on the Mac's own desktop."),
                )
            )
        _check_permissions()
        self._press: Point | None = None
        self._was_pressed = False
        self._key_count = 0

    def permissions(self) -> Text:
        return Text("Screen Recording and Accessibility are granted.")

    def windows(self) -> list[Window]:
        return [_named(info) for info in _on_screen() if info["kCGWindowLayer"] == 0]

    def place(self, window: Window) -> Place | None:
        """Quartz knows only the outer frame, so the title bar is part of the area."""
        info = _about(window)
        return Place(_bounds(info), bool(info.get("kCGWindowIsOnscreen"))) if info else None

    def window_at(self, point: Point) -> Window | None:
        for info in _on_screen():
            solid = info["kCGWindowLayer"] < DOCK_LAYER or info["kCGWindowLayer"] == MENU_LAYER
            if solid and info["kCGWindowAlpha"] > 0 and _bounds(info).contains(point):
                return _named(info)
        return None

    def is_on_top(self, window: Window, point: Point) -> bool:
        top = self.window_at(point)
        return top is not None and top.id == window.id

    def is_dialog_of(self, window: Window, owner: Window) -> bool:
        return False  # Quartz tells no more than the program

    def is_same_program(self, window: Window, other: Window) -> bool:
        return _owner(window) == _owner(other)

    def windows_over(self, window: Window) -> list[tuple[Window, Box]]:
        front = itertools.takewhile(lambda info: info["kCGWindowNumber"] != window.id, _on_screen())
        return [(_named(info), _bounds(info)) for info in front if info["kCGWindowAlpha"] > 0]

    def retitled(self, window: Window) -> Window:
        return _named(info) if (info := _about(window)) else window

    def is_left_out_of_captures(self, window: Window) -> bool:
        return (_about(window) or {}).get("kCGWindowSharingState") == 0

    def program(self, window: Window) -> str:
        return str((_about(window) or {}).get("kCGWindowOwnerName", ""))

    def has_focus(self, window: Window) -> bool:
        return [each.id for each in self.windows()[:1]] == [window.id]

    def bring_to_front(self, window: Window) -> None:
        """Through Accessibility: since macOS 14 a program in the background may not activate another."""
        services, core = ctypes.CDLL(APPLICATION_SERVICES), ctypes.CDLL(CORE_FOUNDATION)
        reference = ctypes.c_void_p
        services.AXUIElementCreateApplication.restype = core.CFStringCreateWithCString.restype = reference
        if not (program := reference(services.AXUIElementCreateApplication(_owner(window)))):
            return
        attribute = reference(core.CFStringCreateWithCString(None, b"AXFrontmost", UTF_8))
        services.AXUIElementSetAttributeValue(program, attribute, reference.in_dll(core, "kCFBooleanTrue"))
        core.CFRelease(attribute)
        core.CFRelease(program)

    def is_our_terminal(self, window: Window) -> bool:
        return _owner(window) in terminal_processes(_parent_process)

    def outranks_us(self, window: Window) -> bool:
        return False

    def primary_button(self) -> Button:
        return "left"  # macOS swaps the buttons before they become events

    def keys(self) -> Keys:
        source = Quartz.kCGEventSourceStateCombinedSessionState
        stop, pause = (bool(Quartz.CGEventSourceKeyState(source, key)) for key in (ESCAPE, F8))
        before, self._key_count = (
            self._key_count,
            Quartz.CGEventSourceCounterForEventType(source, Quartz.kCGEventKeyDown),
        )
        return Keys(stop, pause, self._key_count != before and not (stop or pause))

    def pointer(self) -> Pointer:
        source = Quartz.kCGEventSourceStateCombinedSessionState
        x, y = Quartz.CGEventGetLocation(Quartz.CGEventCreate(None))
        pressed = any(Quartz.CGEventSourceButtonState(source, button) for button in BUTTONS)
        if pressed and not self._was_pressed:
            self._press = int(x), int(y)
        self._was_pressed = pressed
        return Pointer((int(x), int(y)), pressed)

    def take_press(self) -> Point | None:
        press, self._press = self._press, None
        return press

    def is_locked(self) -> bool:
        return bool((Quartz.CGSessionCopyCurrentDictionary() or {}).get("CGSSessionScreenIsLocked"))

    def stay_awake(self) -> None:
        subprocess.Popen(["/usr/bin/caffeinate", "-diu", "-t", str(AWAKE_SECONDS)])

    def is_disconnection(self, failure: BaseException) -> bool:
        return False

    def close(self) -> None:
        pass


def _check_permissions() -> None:
    """Without them there is no error: grabs show only wallpaper, and clicks do nothing."""
    may_record, may_click = Quartz.CGPreflightScreenCaptureAccess(), _is_trusted()
    if may_record and may_click:
        return
    if may_record:
        missing = Text("Accessibility")
    else:
        Quartz.CGRequestScreenCaptureAccess()  # this puts the terminal on the list in the settings
        missing = Text("Screen Recording") if may_click else Text("Screen Recording and Accessibility")
    raise NoPermission(
        Text(
            "macOS has not granted {missing}. Open System Settings > Privacy & Security, "
            "switch your terminal on under {missing}, then quit the terminal and open it again.",
            missing=missing,
        )
    )


def _is_trusted() -> bool:
    ask = ctypes.CDLL(APPLICATION_SERVICES).AXIsProcessTrusted  # the Quartz package leaves this one out
    ask.restype = ctypes.c_bool
    return bool(ask())


def _listed(option: int, id_: int = 0) -> list[Info]:
    return list(Quartz.CGWindowListCopyWindowInfo(option, id_) or ())


def _on_screen() -> list[Info]:
    """From front to back."""
    return _listed(Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements)


def _about(window: Window) -> Info | None:
    quick = _listed(Quartz.kCGWindowListOptionIncludingWindow, window.id)  # may leave out a minimised one
    infos = quick or _listed(Quartz.kCGWindowListOptionAll)
    return next((info for info in infos if info["kCGWindowNumber"] == window.id), None)


def _owner(window: Window) -> int:
    return int((_about(window) or {}).get("kCGWindowOwnerPID", 0))


def _named(info: Info) -> Window:
    title = info.get("kCGWindowName") or info.get("kCGWindowOwnerName") or ""
    return Window(int(info["kCGWindowNumber"]), str(title))


def _bounds(info: Info) -> Box:
    return Box(*(int(info["kCGWindowBounds"][side]) for side in ("X", "Y", "Width", "Height")))


def _parent_process(process: int) -> int:
    answer = subprocess.run(["/bin/ps", "-o", "ppid=", "-p", str(process)], capture_output=True, check=False)
    return int(answer.stdout.strip() or 0)
