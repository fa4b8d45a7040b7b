"""The few commands that are run on a phone, and what their answers mean. Only numbers are put into them."""

from __future__ import annotations

import re
from typing import NamedTuple

from bot.devices.android.phones import Phone, list_phones
from bot.devices.android.server import AdbServer, HungUp, NoAnswer, NoServer, Refused
from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Point

LOCK_SIGNS = r"\b(mAwake=false|mShowingLockscreen=true|isStatusBarKeyguard=true|mIsShowing=true)"


class Disconnected(Unsupported):
    """The phone, or the server that leads to it, has gone."""


class Front(NamedTuple):
    """What the phone shows. One that does not say counts as unlocked."""

    locked: bool  # or asleep
    app: str | None  # the package, or the system's own window, that has the focus


class Shell:
    def __init__(self, server: AdbServer, phone: Phone) -> None:
        self.phone, self._server = phone, server

    def run(self, command: str) -> bytes:
        try:
            return self._server.run(self.phone.serial, command)
        except Refused as error:
            self.check_connected()
            raise Unsupported(Text("{cause} Android 5 or later is needed.", cause=error.message)) from error
        except (NoServer, HungUp) as error:
            self.check_connected()
            raise Disconnected(error.message) from error
        except NoAnswer as error:
            raise Disconnected(error.message) from error

    def check_connected(self) -> None:
        try:
            phones = list_phones(self._server, start=False)
        except (NoServer, NoAnswer) as error:
            raise Disconnected(
                Text("The adb server has ended. Another program may have closed it. Start again.")
            ) from error
        state = next((phone for phone in phones if phone.serial == self.phone.serial), None)
        if state is None or state.state in ("offline", "connecting"):
            raise Disconnected(
                Text(
                    "{name} was unplugged or has gone offline. Check the cable or the emulator, and start "
                    "again.",
                    name=self.phone.name,
                )
            )
        if state.trouble:
            raise Disconnected(state.trouble)

    def tap(self, point: Point, hold: float = 0.0) -> None:
        """`point` is in the pixels that apps see. It returns once the phone has passed the tap on."""
        place = f"{point[0]:d} {point[1]:d}"
        said = self._text(f"input swipe {place} {place} {hold * 1000:.0f}" if hold else f"input tap {place}")
        if "INJECT_EVENTS" in said or "SecurityException" in said:
            raise Unsupported(
                Text(
                    "The phone refuses taps (INJECT_EVENTS). On Xiaomi, Redmi and POCO, turn on 'USB "
                    "debugging (Security settings)' in the developer options, and restart the phone. "
                    "Elsewhere, look there for an option that allows simulated input."
                )
            )
        # Old phones print harmless warnings from the linker, so not all output is a failure.
        if failure := re.search(r".*(Exception|Error:|not found|Killed).*", said):
            raise Unsupported(
                Text(
                    "A tap failed: {said!r}. Restart the phone and try again.", said=failure[0][:200].strip()
                )
            )

    def stay_awake(self) -> None:
        """A key that means nothing starts the idle time afresh, and changes none of the phone's settings."""
        self.run("input keyevent 0")

    def size_override(self) -> tuple[Point, Point] | None:
        """The panel's size and the size that apps see, if the user has set the two apart."""
        said = self._text("wm size")
        physical, override = (
            re.search(rf"{k} size: ([1-9]\d*)x([1-9]\d*)", said) for k in ("Physical", "Override")
        )
        if physical is None or override is None:
            return None
        return (int(physical[1]), int(physical[2])), (int(override[1]), int(override[2]))

    def front(self) -> Front:
        said = self._text("dumpsys window")
        # A report on the last frozen app comes first, with the focus as it was then.
        said = said[max(0, said.rfind("WINDOW MANAGER POLICY STATE")) :]
        focus = re.search(r"mCurrentFocus=Window\{\S+ (?:u\d+ )?([^/}]+)", said)
        return Front(re.search(LOCK_SIGNS, said) is not None, focus[1] if focus else None)

    def _text(self, command: str) -> str:
        return self.run(command).decode(errors="replace")
