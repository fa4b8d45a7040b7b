"""Putting the computer to sleep, or shutting it down. No program is forced to close, so none loses work."""

from __future__ import annotations

import subprocess
import sys

from bot.errors import Unsupported
from bot.language import Text
from bot.language.problem import Problem

_WINDOWS_SLEEP = (
    "Add-Type -AssemblyName System.Windows.Forms;"
    "exit ![System.Windows.Forms.Application]::SetSuspendState('Suspend', $false, $false)"
)
COMMANDS = {
    "win32": {
        "sleep": ["powershell", "-NoProfile", "-NonInteractive", "-Command", _WINDOWS_SLEEP],
        "shutdown": ["shutdown", "/s", "/t", "0"],  # any other delay would force programs to close
    },
    "darwin": {
        "sleep": ["pmset", "sleepnow"],
        "shutdown": ["osascript", "-e", 'tell application "System Events" to shut down'],
    },
    "linux": {"sleep": ["systemctl", "suspend"], "shutdown": ["systemctl", "poweroff"]},
}


def power_off(how: str) -> None:
    """`how` is "sleep" or "shutdown". Raises Unsupported."""
    try:
        subprocess.run(
            COMMANDS.get(sys.platform, COMMANDS["linux"])[how], stdin=subprocess.DEVNULL,
            capture_output=True, check=True, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )  # fmt: skip
    except (OSError, subprocess.CalledProcessError) as error:
        cause = Text("The computer would not sleep or shut down: {cause}", cause=str(error))
        raise Unsupported(Problem("still-on", cause, Text("Do it by hand."))) from error
