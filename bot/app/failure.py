"""What can be made of a run that went wrong: a report to look at, and one file to pass on."""

from __future__ import annotations

import json
import platform
import sys
from dataclasses import asdict
from pathlib import Path

from bot import __version__
from bot.app.checkup import checks_apart
from bot.app.run import Ending
from bot.errors import BotError
from bot.files import cannot_read, user_home, write_bytes, zip_bytes
from bot.replay.format.reader import open_recording
from bot.replay.report.page import report_page
from bot.replay.rerun import replay_recording


def write_report(recording: Path, headline: str) -> Path:
    """Only the latest is kept. It is not put beside the recording, which would then never be cleared away."""
    page = user_home() / "failures" / "report.html"
    story = replay_recording(open_recording(recording), None, None)
    write_bytes(page, report_page(story, headline).encode(errors="replace"))
    return page


def write_bug_report(path: Path, ending: Ending, serial: str | None) -> Path:
    """A zip with the recording, if there is one, and about.json. `serial` is the phone's, if it was one."""
    try:
        doctor: object = [check._asdict() for check in checks_apart(serial)]
    except BotError as error:
        doctor = error.message
    about = {
        "version": __version__,
        "system": platform.platform(),
        "python": platform.python_version(),
        "packaged": getattr(sys, "frozen", False),
        "result": asdict(ending.result) if ending.result else None,
        "reason": ending.reason,
        "traceback": ending.details,
        "doctor": doctor,
    }
    files: dict[str, Path | str] = {"about.json": json.dumps(about, indent=2)}
    try:
        if folder := ending.recording:
            found = (file for file in folder.rglob("*") if file.is_file())
            files |= {f"recording/{file.relative_to(folder).as_posix()}": file for file in found}
        packed = zip_bytes(files)
    except OSError as error:
        raise cannot_read(ending.recording or path, error) from error
    write_bytes(path, packed)
    return path
