"""The few commands that are run on a phone, and what their answers mean. Only numbers are put into them."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from bot.devices.android.choice import find_again, identity_of
from bot.devices.android.phones import Phone, listed
from bot.devices.android.server import AdbServer, HungUp, NoAnswer, NoServer, Refused
from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Point

LOCK_SIGNS = r"\b(mAwake=false|mShowingLockscreen=true|isStatusBarKeyguard=true|mIsShowing=true)"
ANDROID_6 = 23  # its API level. An older screencap may ignore rotation, which would misplace every tap

TOO_OLD = Problem(
    "taps-refused",
    Text("Android 6 or later is needed."),
    Text("In an emulator, make an instance with a newer Android."),
)


class Disconnected(Unsupported):
    """The phone, or the server that leads to it, has gone."""


class Front(NamedTuple):
    """What the phone shows. One that does not say counts as unlocked."""

    locked: bool  # or asleep
    app: str | None  # the package, or the system's own window, that has the focus


class Shell:
    def __init__(self, server: AdbServer, phone: Phone) -> None:
        self.phone, self._server = phone, server
        self._identity = identity_of(server, phone)

    def run(self, command: str) -> bytes:
        try:
            return self._server.run(self.phone.serial, command)
        except (Refused, NoServer, HungUp) as error:
            self.check_connected()  # which names the cause better, unless the link is back already
            raise Disconnected(error.message) from error
        except NoAnswer as error:
            raise Disconnected(error.message) from error

    def check_connected(self) -> None:
        try:
            phone = listed(self._server, self.phone.serial)
        except (NoServer, NoAnswer) as error:
            raise Disconnected(
                Text("The adb server has ended. Another program may have closed it. Start again.")
            ) from error
        if phone is None or phone.is_offline:
            raise Disconnected(
                Text(
                    "{name} was unplugged or has gone offline. Check the cable or the emulator, and start "
                    "again.",
                    name=self.phone.name,
                )
            )
        if phone.trouble:
            raise Disconnected(phone.trouble)

    def reconnect(self) -> None:
        """One try. The next command tells whether it has worked."""
        with suppress(Unsupported):
            self.phone = find_again(self._server, self.phone, self._identity)

    def check_playable(self) -> None:
        """Raises Unsupported where frames would not show what taps reach."""
        try:
            level = self._server.run(self.phone.serial, "getprop ro.build.version.sdk").strip()
        except Refused as error:  # as Android 4 refuses every command that is sent this way
            self.check_connected()
            raise Unsupported(TOO_OLD) from error
        if level.isdigit() and int(level) < ANDROID_6:
            raise Unsupported(TOO_OLD)
        if self._text("getprop nemud.app_keep_alive").strip() == "true":
            raise Unsupported(
                Problem(
                    "no-picture",
                    Text("MuMu gives each app a display of its own, so adb shows only the launcher."),
                    Text(
                        "In MuMu's settings, turn off keeping apps alive in the background "
                        "(后台挂机时保活运行), and restart it."
                    ),
                )
            )

    def tap(self, point: Point, hold: float = 0.0) -> None:
        """`point` is in the pixels that apps see. It returns once the phone has passed the tap on."""
        place = f"{point[0]:d} {point[1]:d}"
        said = self._text(f"input swipe {place} {place} {hold * 1000:.0f}" if hold else f"input tap {place}")
        if "INJECT_EVENTS" in said or "SecurityException" in said:
            raise Unsupported(
                Problem(
                    "taps-refused",
                    Text("The phone refuses taps (INJECT_EVENTS)."),
                    Text(
                        "On Xiaomi, Redmi and POCO, turn on 'USB debugging (Security settings)' in the "
                        "developer options, and restart the phone. Elsewhere, look there for an option that "
                        "allows simulated input."
                    ),
                )
            )
        # Old phones print harmless warnings from the linker, so not all output is a failure.
        if failure := re.search(r".*(Exception|Error:|not found|Killed).*", said):
            raise Unsupported(
                Problem(
                    "taps-refused",
                    Text("A tap failed: {said!r}.", said=failure[0][:200].strip()),
                    Text("Restart the phone and try again."),
                )
            )

    def stay_awake(self) -> None:
        """A key that means nothing starts the idle time afresh, and changes none of the phone's settings."""
        self.run("input keyevent KEYCODE_UNKNOWN")  # by name: an older Android takes its number for the key 0

    def sizes(self) -> tuple[Point | None, Point | None]:
        """The panel's size, and the size that apps see if the user has set another."""
        if not (said := self._text("wm size")):
            self.check_connected()
        physical, override = (
            re.search(rf"{k} size: ([1-9]\d*)x([1-9]\d*)", said) for k in ("Physical", "Override")
        )
        return _size(physical), _size(override)

    def displays(self) -> list[int]:
        """The IDs of its panels. Before Android 10 there are none."""
        said = self._text("dumpsys SurfaceFlinger --display-id")
        return [int(number) for number in re.findall(r"^Display (\d{1,20}) \(", said, re.MULTILINE)]

    def front(self) -> Front:
        said = self._text("dumpsys window")
        # A report on the last frozen app comes first, with the focus as it was then.
        said = said[max(0, said.rfind("WINDOW MANAGER POLICY STATE")) :]
        focus = re.search(r"mCurrentFocus=Window\{\S+ (?:u\d+ )?([^/}]+)", said)
        return Front(re.search(LOCK_SIGNS, said) is not None, focus[1] if focus else None)

    def _text(self, command: str) -> str:
        return self.run(command).decode(errors="replace")


def _size(found: re.Match[str] | None) -> Point | None:
    return (int(found[1]), int(found[2])) if found else None
