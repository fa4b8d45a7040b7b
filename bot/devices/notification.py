"""A notification on the desktop. Where there is no program to show one, there is none."""

from __future__ import annotations

import html
import os
import subprocess
import sys
import threading
from contextlib import suppress

# The words travel as arguments or in the environment, so that a game's title can never be run as a script.
_APPLESCRIPT = "on run a\ndisplay notification (item 2 of a) with title (item 1 of a)\nend run"
_POWERSHELL = (
    "Add-Type -AssemblyName System.Windows.Forms, System.Drawing;"
    "$icon = New-Object System.Windows.Forms.NotifyIcon;"
    "$icon.Icon = [System.Drawing.SystemIcons]::Information; $icon.Visible = $true;"
    "$icon.ShowBalloonTip(8000, $env:LLK_TITLE, $env:LLK_WORDS, 'Info'); Start-Sleep 9; $icon.Dispose()"
)


def notify_desktop(title: str, words: str) -> None:
    """It does not wait."""
    title, words = ("".join(each if each.isprintable() else " " for each in text) for text in (title, words))
    command = {
        "win32": ["powershell", "-NoProfile", "-NonInteractive", "-Command", _POWERSHELL],
        "darwin": ["osascript", "-e", _APPLESCRIPT, "--", title, words],
    }.get(sys.platform, ["notify-send", "--app-name=llk-bot", "--", title, html.escape(words, quote=False)])
    with suppress(OSError, UnicodeError):
        process = subprocess.Popen(
            command, env={**os.environ, "LLK_TITLE": title, "LLK_WORDS": words},
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )  # fmt: skip
        threading.Thread(target=process.wait, daemon=True).start()
