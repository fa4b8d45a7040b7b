"""What can be made of a run that went wrong: a report to look at, and one file to pass on."""

from __future__ import annotations

import json
import platform
import sys
import webbrowser
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from bot import __version__
from bot.app.checkup import checks_apart
from bot.app.run import Ending
from bot.errors import BotError
from bot.files import cannot_read, user_home, write_bytes, zip_bytes
from bot.language import Text
from bot.pixels import Picture
from bot.privacy import scrubbed
from bot.replay.canvas import Canvas
from bot.replay.format.reader import open_recording
from bot.replay.report.page import report_page
from bot.replay.rerun import replay_recording
from bot.replay.steps import Grab
from bot.run.source import Source
from bot.vision.cells import shrunk
from bot.vision.controls import changed_share

SHOWN_SIDE = 640  # pixels
WORTH_SHOWING = 0.02  # the share of a frame that has changed: more than a pair of tiles


def open_report(recording: Path, headline: str, reason: str) -> Text:
    """Only the latest is kept. It is not put beside the recording, which would then never be cleared away."""
    page = user_home() / "failures" / "report.html"
    story = replay_recording(open_recording(recording), None, None)
    write_bytes(page, report_page(story, headline, reason).encode(errors="replace"))
    page = page.resolve()  # the Microsoft Store's Python writes elsewhere than it is told to
    webbrowser.open(page.as_uri())
    return Text("The report opens in your browser. It is in {path}.", path=page)


@dataclass(frozen=True)
class BugReport:
    about: str  # JSON
    files: dict[str, Path]  # of the recording, by their names in the zip
    pictures: list[Picture]  # its frames that differ, made small

    @classmethod
    def of(cls, ending: Ending, source: Source) -> BugReport:
        try:
            doctor: object = [check._asdict() for check in checks_apart(source)]
        except BotError as error:
            doctor = error.message
        reason = ending.reason.partition("\n")[0]  # the rest may list the titles of other windows
        about = {
            "version": __version__,
            "system": platform.platform(),
            "python": platform.python_version(),
            "packaged": getattr(sys, "frozen", False),
            "result": asdict(replace(ending.result, reason=reason)) if ending.result else None,
            "reason": reason,
            "traceback": ending.details,
            "doctor": doctor,
        }
        text = json.dumps(_scrubbed(about), indent=2)
        if (folder := ending.recording) is None:
            return cls(text, {}, [])
        found = (file for file in sorted(folder.rglob("*")) if file.is_file())
        files = {f"recording/{file.relative_to(folder).as_posix()}": file for file in found}
        return cls(text, files, _pictures(folder))

    def write(self, path: Path) -> Path:
        try:
            packed = zip_bytes({"about.json": self.about, **self.files})
        except OSError as error:
            raise cannot_read(Path(error.filename or path), error) from error
        write_bytes(path, packed)
        return path


def _scrubbed(value: object) -> object:
    if isinstance(value, dict):
        return {key: _scrubbed(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_scrubbed, value))
    return scrubbed(value) if isinstance(value, str) else value


def _pictures(recording: Path) -> list[Picture]:
    canvas, pictures = Canvas(), list[Picture]()
    for step in open_recording(recording).steps:
        if isinstance(step, Grab) and step.patches:
            canvas.paint(step)
            small = shrunk(canvas.picture, 1 + max(canvas.picture.shape) // SHOWN_SIDE).copy()
            if not pictures or changed_share(small, pictures[-1]) > WORTH_SHOWING:
                pictures.append(small)
    return pictures
