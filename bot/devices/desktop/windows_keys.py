"""Hot keys on Windows: the game does not get them, and they are heard under an elevated window too."""

from __future__ import annotations

import ctypes
import sys
import threading
from collections.abc import Sequence
from ctypes import byref, wintypes

assert sys.platform == "win32"

MOD_NOREPEAT = 0x4000
WM_QUIT, WM_HOTKEY = 0x0012, 0x0312

user32 = ctypes.WinDLL("user32")


class HotKeys:
    """A hot key goes to the thread that registered it, so they have a thread of their own."""

    def __init__(self, keys: Sequence[int]) -> None:
        self.registered: set[int] = set()  # less those that another program has
        self._tapped = {key: threading.Event() for key in keys}
        self._ready = threading.Event()
        self._thread = threading.Thread(target=self._listen, name="llk-hot-keys", daemon=True)
        self._thread.start()
        self._ready.wait()

    def take_tap(self, key: int) -> bool:
        """Whether the key went down since the last call."""
        if tapped := self._tapped[key].is_set():
            self._tapped[key].clear()
        return tapped

    def close(self) -> None:
        user32.PostThreadMessageW(self._thread.native_id, WM_QUIT, 0, 0)
        self._thread.join()

    def _listen(self) -> None:
        message = wintypes.MSG()
        user32.PeekMessageW(byref(message), None, 0, 0, 0)  # this gives the thread its queue
        self.registered = {key for key in self._tapped if user32.RegisterHotKey(None, key, MOD_NOREPEAT, key)}
        self._ready.set()
        while user32.GetMessageW(byref(message), None, 0, 0) > 0:
            if message.message == WM_HOTKEY and message.wParam in self._tapped:
                self._tapped[message.wParam].set()
        for key in self.registered:
            user32.UnregisterHotKey(None, key)
