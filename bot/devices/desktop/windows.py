"""Windows 10 and later, through ctypes."""

from __future__ import annotations

import ctypes
import os
import sys
from ctypes import byref, wintypes
from ctypes.wintypes import HANDLE, HWND
from pathlib import Path

from bot.devices.desktop.system import Button, Keys, Place, Pointer, Window
from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Box, Point

assert sys.platform == "win32"

from bot.devices.desktop.windows_keys import HotKeys  # noqa: E402 - mypy finds it only on Windows

PER_MONITOR_DPI_AWARE = 2
GA_ROOT, GA_ROOTOWNER = 2, 3
GW_HWNDPREV, GW_OWNER = 3, 4
MOST_WINDOWS = 2000
GWL_STYLE, WS_CAPTION = -16, 0xC00000
GWL_EXSTYLE, WS_EX_TOPMOST, WS_EX_LAYERED = -20, 0x8, 0x80000
HWND_TOPMOST, HWND_NOTOPMOST = -1, -2
SWP_ONLY_ORDER = 0x0001 | 0x0002 | 0x0010 | 0x4000  # no size, no move, no activation, no waiting
SW_RESTORE = 9
SM_SWAPBUTTON, SM_CXDOUBLECLK = 23, 36
LONGEST_STEP = 4  # pixels: a longer one could leave a small tile
DWMWA_CLOAKED = 14
PROCESS_QUERY_LIMITED_INFORMATION, TOKEN_QUERY, TOKEN_ELEVATION = 0x1000, 0x8, 20
VK_ESCAPE, VK_F8, VK_BUTTONS = 0x1B, 0x77, (0x01, 0x02, 0x04)
OTHER_KEYS = [key for key in range(0x08, 0xE0) if key not in (VK_ESCAPE, VK_F8)]
KEY_DOWN, KEY_TAPPED = 0x8000, 0x0001
ES_SYSTEM_REQUIRED, ES_DISPLAY_REQUIRED = 0x1, 0x2
TITLE_LENGTH, PATH_LENGTH = 1024, 32768

# Copies of our own, as the types set here would change ctypes.windll for every other library.
user32, kernel32, advapi32, dwmapi, shcore = map(
    ctypes.WinDLL, ("user32", "kernel32", "advapi32", "dwmapi", "shcore")
)
for function in (
    user32.WindowFromPoint,
    user32.GetAncestor,
    user32.GetWindow,
    user32.GetShellWindow,
    user32.GetForegroundWindow,
    kernel32.GetConsoleWindow,
):
    function.restype = HWND
kernel32.OpenProcess.restype = HANDLE
EachWindow = ctypes.WINFUNCTYPE(wintypes.BOOL, HWND, wintypes.LPARAM)


class Windows:
    name = "Windows"

    def __init__(self) -> None:
        shcore.SetProcessDpiAwareness(PER_MONITOR_DPI_AWARE)  # fails quietly unless we are the first to ask
        awareness = ctypes.c_int()
        shcore.GetProcessDpiAwareness(None, byref(awareness))
        self.knows_scaling = awareness.value == PER_MONITOR_DPI_AWARE
        self.double_click_step = min(user32.GetSystemMetrics(SM_CXDOUBLECLK) // 2 + 1, LONGEST_STEP)
        self._hot_keys: HotKeys | None = None
        self._cursor = wintypes.POINT()
        self._press: Point | None = None
        self._was_pressed = False
        self._keys_down: set[int] = set()
        if self.is_locked():
            raise Unsupported(
                Problem(
                    "no-screen",
                    Text("There is no screen: the desktop is locked or out of reach."),
                    Text("Run this beside the game."),
                )
            )

    def permissions(self) -> Text:
        if _is_elevated(os.getpid()):
            return Text("Running as administrator, so any game takes our clicks.")
        return Text("Enough for most games. For one that runs as administrator, run llk so too.")

    def windows(self) -> list[Window]:
        ids: list[int] = []

        def collect(id_: int, _: int) -> bool:
            ids.append(id_)
            return True

        user32.EnumWindows(EachWindow(collect), 0)
        shell = user32.GetShellWindow()
        return [_named(id_) for id_ in ids if _is_visible(id_) and id_ != shell and not _overlaid_by(id_)]

    def place(self, window: Window) -> Place | None:
        handle, rect = HWND(window.id), wintypes.RECT()
        user32.GetClientRect(handle, byref(rect))
        user32.MapWindowPoints(handle, None, byref(rect), 2)
        box = Box(rect.left, rect.top, max(1, rect.right - rect.left), max(1, rect.bottom - rect.top))
        shown = _is_visible(window.id) and not user32.IsIconic(handle)
        return Place(box, shown) if user32.IsWindow(handle) else None

    def window_at(self, point: Point) -> Window | None:
        id_ = _top_window_at(point)
        return _named(id_) if id_ else None

    def is_on_top(self, window: Window, point: Point) -> bool:
        return _top_window_at(point) == window.id

    def is_dialog_of(self, window: Window, owner: Window) -> bool:
        return bool(user32.GetAncestor(HWND(window.id), GA_ROOTOWNER) == owner.id)

    def is_same_program(self, window: Window, other: Window) -> bool:
        return _process(window) == _process(other)

    def windows_over(self, window: Window) -> list[tuple[Window, Box]]:
        over, id_ = [], window.id
        for _ in range(MOST_WINDOWS):  # the order may change under us, and lead in a circle
            if not (id_ := user32.GetWindow(HWND(id_), GW_HWNDPREV)):
                break
            if _is_visible(id_) and not user32.IsIconic(HWND(id_)):
                over.append((Window(id_, ""), _frame(id_)))
        return over

    def retitled(self, window: Window) -> Window:
        return _named(window.id)

    def is_left_out_of_captures(self, window: Window) -> bool:
        affinity = wintypes.DWORD()
        return bool(user32.GetWindowDisplayAffinity(HWND(window.id), byref(affinity)) and affinity.value)

    def program(self, window: Window) -> str:
        process = HANDLE(kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, _process(window)))
        path = ctypes.create_unicode_buffer(PATH_LENGTH)
        kernel32.QueryFullProcessImageNameW(process, 0, path, byref(wintypes.DWORD(PATH_LENGTH)))
        kernel32.CloseHandle(process)
        return Path(path.value).name

    def has_focus(self, window: Window) -> bool:
        return bool(user32.GetForegroundWindow() == window.id)

    def bring_to_front(self, window: Window) -> None:
        handle = HWND(window.id)
        if user32.IsIconic(handle):
            user32.ShowWindowAsync(handle, SW_RESTORE)
        user32.SetForegroundWindow(handle)  # often refused to a background program, which may still do this:
        stays_on_top = user32.GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_TOPMOST
        for layer in (HWND_TOPMOST,) if stays_on_top else (HWND_TOPMOST, HWND_NOTOPMOST):
            user32.SetWindowPos(handle, HWND(layer), 0, 0, 0, 0, SWP_ONLY_ORDER)

    def is_our_terminal(self, window: Window) -> bool:
        console = kernel32.GetConsoleWindow()  # in Windows Terminal, a hidden window that the real one owns
        return window.id in (console, user32.GetAncestor(HWND(console), GA_ROOTOWNER))

    def outranks_us(self, window: Window) -> bool:
        return _is_elevated(_process(window)) and not _is_elevated(os.getpid())

    def primary_button(self) -> Button:
        return "right" if user32.GetSystemMetrics(SM_SWAPBUTTON) else "left"

    def keys(self) -> Keys:
        hot = self._hot_keys = self._hot_keys or HotKeys((VK_ESCAPE, VK_F8))
        # Esc is polled in any case, as a game can turn hot keys off. F8 heard both ways might count twice.
        stop = hot.take_tap(VK_ESCAPE) | _polled(VK_ESCAPE)
        pause = hot.take_tap(VK_F8) if VK_F8 in hot.registered else _polled(VK_F8)
        before, self._keys_down = self._keys_down, set(filter(_polled, OTHER_KEYS))
        return Keys(stop, pause, bool(self._keys_down - before))  # one that is stuck down is no typing

    def pointer(self) -> Pointer:
        cursor = wintypes.POINT()
        if user32.GetCursorPos(byref(cursor)):
            self._cursor = cursor
        states = [user32.GetAsyncKeyState(button) for button in VK_BUTTONS]
        point, pressed = (self._cursor.x, self._cursor.y), any(state & KEY_DOWN for state in states)
        if any(states) and not self._was_pressed:
            self._press = point
        self._was_pressed = pressed
        return Pointer(point, pressed)

    def take_press(self) -> Point | None:
        press, self._press = self._press, None
        return press

    def is_locked(self) -> bool:
        """A UAC prompt and the password screen have a desktop of their own, whose pointer we may not see."""
        return not user32.GetCursorPos(byref(wintypes.POINT()))

    def stay_awake(self) -> None:
        kernel32.SetThreadExecutionState(ES_SYSTEM_REQUIRED | ES_DISPLAY_REQUIRED)

    def is_disconnection(self, failure: BaseException) -> bool:
        return False

    def close(self) -> None:
        if self._hot_keys:
            self._hot_keys.close()


def _polled(key: int) -> bool:
    return bool(user32.GetAsyncKeyState(key) & (KEY_DOWN | KEY_TAPPED))


def _named(id_: int) -> Window:
    title = ctypes.create_unicode_buffer(TITLE_LENGTH)
    user32.GetWindowTextW(HWND(id_), title, TITLE_LENGTH)
    return Window(id_, title.value)


def _top_window_at(point: Point) -> int | None:
    part = user32.WindowFromPoint(wintypes.POINT(*point))
    id_: int | None = user32.GetAncestor(HWND(part), GA_ROOT)
    return id_ and (_overlaid_by(id_) or id_)


def _overlaid_by(id_: int) -> int | None:
    """The window of which this one is only an overlay, as an emulator has for the labels of its keys.

    An overlay is see-through, has no title bar, and lies inside its owner, over most of it.
    """
    handle = HWND(id_)
    if not user32.GetWindowLongW(handle, GWL_EXSTYLE) & WS_EX_LAYERED:
        return None
    owner: int | None = user32.GetWindow(handle, GW_OWNER)
    has_title_bar = user32.GetWindowLongW(handle, GWL_STYLE) & WS_CAPTION == WS_CAPTION
    if not owner or has_title_bar or not _is_visible(owner):
        return None
    inner, outer = _frame(id_), _frame(owner)
    is_large = 2 * inner.width * inner.height > outer.width * outer.height
    return owner if is_large and inner.within(outer) == inner else None


def _frame(id_: int) -> Box:
    rect = wintypes.RECT()
    user32.GetWindowRect(HWND(id_), byref(rect))
    return Box(rect.left, rect.top, rect.right - rect.left, rect.bottom - rect.top)


def _is_visible(id_: int) -> bool:
    """Suspended apps and windows on other virtual desktops claim to be visible, but are cloaked."""
    if not user32.IsWindowVisible(HWND(id_)):
        return False
    cloaked = wintypes.DWORD()
    dwmapi.DwmGetWindowAttribute(HWND(id_), DWMWA_CLOAKED, byref(cloaked), ctypes.sizeof(cloaked))
    return not cloaked.value


def _process(window: Window) -> int:
    process = wintypes.DWORD()
    user32.GetWindowThreadProcessId(HWND(window.id), byref(process))
    return process.value


def _is_elevated(process_id: int) -> bool:
    """False also where Windows will not tell; a pointer that does not move then shows it."""
    process = HANDLE(kernel32.OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, False, process_id))
    token, elevated, size = HANDLE(), wintypes.DWORD(), wintypes.DWORD()
    if process and advapi32.OpenProcessToken(process, TOKEN_QUERY, byref(token)):
        advapi32.GetTokenInformation(token, TOKEN_ELEVATION, byref(elevated), 4, byref(size))
    for handle in filter(None, (token, process)):
        kernel32.CloseHandle(handle)
    return bool(elevated.value)
