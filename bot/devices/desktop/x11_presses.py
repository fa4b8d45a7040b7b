"""Presses of the mouse button and of keys on X11. A tap is too short to be seen by polling."""

from __future__ import annotations

import contextlib
import struct
import threading
from collections import deque
from typing import Any

from Xlib import X, error
from Xlib.ext import record

from bot.devices.desktop.x11_connection import connect
from bot.pixels import Point

EVENT = struct.Struct("=BB18xhh8x")  # its type, the button or key, and the place on the screen
LAST_BUTTON = 3  # the wheel follows
NOTHING = dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0))
PRESSES = NOTHING | {
    "ext_requests": (0, 0, 0, 0),
    "ext_replies": (0, 0, 0, 0),
    "device_events": (X.KeyPress, X.ButtonPress),
    "client_started": False,
    "client_died": False,
}


class PressLog:
    """Listens through the RECORD extension. On a server without it, no press is ever reported."""

    def __init__(self, display: Any) -> None:
        """The listening ends when `display` is closed."""
        self._last: deque[Point] = deque(maxlen=1)
        self._keys: set[int] = set()
        if display.has_extension("RECORD"):
            context = display.record_create_context(0, [record.AllClients], [PRESSES])
            display.sync()
            threading.Thread(
                target=self._listen, args=(connect(), context), name="llk-presses", daemon=True
            ).start()

    def take(self) -> Point | None:
        return self._last.pop() if self._last else None

    def take_keys(self) -> set[int]:
        """The codes of those pressed since the last call, in no order."""
        keys, self._keys = self._keys, set()
        return keys

    def _listen(self, connection: Any, context: int) -> None:
        # python3-xlib raises TypeError while it reports a broken socket.
        with contextlib.suppress(error.XError, error.ConnectionClosedError, TypeError):
            connection.record_enable_context(context, self._note)
            connection.close()

    def _note(self, reply: Any) -> None:
        if reply.category == record.FromServer:
            for kind, detail, x, y in EVENT.iter_unpack(reply.data):
                if kind == X.KeyPress:
                    self._keys.add(detail)
                elif kind == X.ButtonPress and detail <= LAST_BUTTON:
                    self._last.append((x, y))
