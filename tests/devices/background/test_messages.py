"""A posted click, on a bare window of Windows' own. Tk there asks where the real pointer is."""

import ctypes
import sys

import pytest

from bot.devices.background.messages import Messenger
from bot.devices.desktop.system import Window

pytestmark = pytest.mark.skipif(sys.platform != "win32", reason="it posts Windows' messages")
POP_UP, CHILD = 0x90000000, 0x50000000  # both visible
FIRST_MOUSE_MESSAGE, LAST_MOUSE_MESSAGE, REMOVE = 0x200, 0x202, 1


def test_a_click_goes_to_the_innermost_window_in_its_own_pixels():
    from ctypes import wintypes

    user32, message, heard = ctypes.WinDLL("user32"), wintypes.MSG(), []

    def create(style, *box, parent=0):
        style = wintypes.DWORD(style)
        return user32.CreateWindowExW(0, "STATIC", "", style, *box, wintypes.HWND(parent), None, None, None)

    top = create(POP_UP, 100, 100, 300, 300)
    canvas = create(CHILD, 20, 40, 200, 200, parent=top)
    for action in ("move", "press", "release"):
        Messenger().send(Window(top, ""), action, (150, 200))
    while user32.PeekMessageW(ctypes.byref(message), None, FIRST_MOUSE_MESSAGE, LAST_MOUSE_MESSAGE, REMOVE):
        heard.append((message.hWnd, message.message, message.wParam, divmod(message.lParam, 0x10000)))
    user32.DestroyWindow(wintypes.HWND(top))
    assert heard == [(canvas, 0x200, 0, (60, 30)), (canvas, 0x201, 1, (60, 30)), (canvas, 0x202, 0, (60, 30))]
