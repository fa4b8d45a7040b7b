"""Windows' classic console, in which a click starts a selection that blocks all output, and so the game."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

# The mouse's flag goes too, or the wheel would be sent to us and no longer scroll.
MOUSE_INPUT, QUICK_EDIT, EXTENDED_FLAGS = 0x10, 0x40, 0x80


@contextmanager
def without_quick_edit() -> Iterator[None]:
    with ExitStack() as undo:
        if sys.platform == "win32":
            import ctypes
            import msvcrt
            import os

            with suppress(OSError):  # there is no console
                console = os.open("CONIN$", os.O_RDWR)  # standard input may be a pipe
                undo.callback(os.close, console)
                kernel32, mode = ctypes.windll.kernel32, ctypes.c_uint()
                handle = ctypes.c_void_p(msvcrt.get_osfhandle(console))
                if kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
                    kernel32.SetConsoleMode(handle, mode.value & ~(QUICK_EDIT | MOUSE_INPUT) | EXTENDED_FLAGS)
                    undo.callback(kernel32.SetConsoleMode, handle, mode.value | EXTENDED_FLAGS)
        yield
