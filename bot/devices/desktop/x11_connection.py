"""Getting a connection to the X server, or the reason why there is none."""

from __future__ import annotations

import contextlib
import io
import os
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem

_CONNECTING = threading.RLock()  # standard output and the environment belong to all threads


def check_session() -> None:
    if os.environ.get("XDG_SESSION_TYPE") == "wayland" or os.environ.get("WAYLAND_DISPLAY"):
        raise Unsupported(
            Problem(
                "no-screen",
                Text("This is a Wayland session, where programs may not read the screen or move the mouse."),
                Text(
                    "Play a web game with llk play --url, a phone with --adb, or give a screenshot to llk"
                    " solve. If your login screen offers an X11 (Xorg) session, everything works there."
                ),
                in_app=Text(
                    "Use Web game, Phone or Screenshot. If your login screen offers an X11 (Xorg) "
                    "session, everything works there."
                ),
            )
        )
    if not os.environ.get("DISPLAY"):
        raise Unsupported(
            Problem(
                "no-screen",
                Text("There is no screen: DISPLAY is not set."),
                Text("Run this on the desktop that shows the game, or try llk demo --headless."),
                in_app=Text("Run this on the desktop that shows the game."),
            )
        )
    try:
        import Xlib.display  # noqa: F401
    except (ImportError, AttributeError) as error:  # two packages share the folder, and may be mixed
        raise Unsupported(
            Problem(
                "no-screen",
                Text("Xlib does not load: {cause}.", cause=error),
                Text("Repair it with: pip install --force-reinstall --no-deps python-xlib"),
                in_app=Text("Install llk-bot again."),
            )
        ) from error


def connect() -> Any:
    from Xlib import display, error

    try:
        with quiet_authority():
            connection = display.Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError) as cause:
        raise Unsupported(
            Problem(
                "no-screen",
                Text("Cannot open the screen {display}.", display=os.environ["DISPLAY"]),
                Text("Check DISPLAY; if it is right, let this user in with: xhost +si:localuser:$USER"),
            )
        ) from cause
    # A request with no reply fails when its window has just closed, which the next look will show.
    connection.set_error_handler(lambda *_: None)
    return connection


@contextlib.contextmanager
def quiet_authority() -> Iterator[None]:
    """While Xlib connects: it fails without an authority file, and warns of an empty one on stdout."""
    with _CONNECTING:
        chosen = os.environ.get("XAUTHORITY")
        if not os.access(chosen or Path(os.environ.get("HOME", "/"), ".Xauthority"), os.R_OK):
            os.environ["XAUTHORITY"] = os.devnull
        try:
            with contextlib.redirect_stdout(io.StringIO()):
                yield
        finally:
            if chosen is None:
                os.environ.pop("XAUTHORITY", None)
            else:
                os.environ["XAUTHORITY"] = chosen
