"""`llk replay`: go through a recording or some screenshots, with no screen and no clicks."""

from __future__ import annotations

import re
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.cli.options import Json, Skin
from bot.cli.output import show, show_json, warn
from bot.errors import BadInput, NoBoard
from bot.files import check_output, write_bytes
from bot.language import Text, say

if TYPE_CHECKING:
    from bot.replay.screenshots.series import Screenshot
    from bot.replay.story import ReplayReport

# Reports of every release begin with this policy.
REPORT_START = re.compile(
    rb"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-"
)
GIF_START = re.compile(rb"\AGIF8")

Sources = Annotated[
    list[Path],
    typer.Argument(
        metavar="RECORDING | FOLDER | IMAGE...", help=say(Text("A recording, or screenshots of one game."))
    ),
]
Report = Annotated[
    Path | None, typer.Option(metavar="OUT.html", help=say(Text("Write a page that shows every frame.")))
]
Gif = Annotated[
    Path | None, typer.Option(metavar="OUT.gif", help=say(Text("Write an animation of the moves.")))
]
Decisions = Annotated[
    bool | None,
    typer.Option(
        "--decisions/--no-decisions",
        help=say(Text("Compare the choices too. This is the default for a recording by this version.")),
    ),
]


def replay(
    sources: Sources,
    skin: Skin = None,
    report: Report = None,
    gif: Gif = None,
    decisions: Decisions = None,
    as_json: Json = False,
) -> None:
    from bot.replay.format.reader import recording_at

    if report and report.suffix.lower() == ".gif" and gif is None:
        report, gif = None, report
    if report:
        check_output(report, REPORT_START, sources)
    if gif:
        check_output(gif, GIF_START, sources)
    folders = {recording_at(source) for source in sources} - {None}
    if len(folders) > 1:
        raise BadInput(Text("These are several recordings. Replay one at a time."))
    if folder := next(iter(folders), None):
        story, headline, details = _of_recording(folder, skin, decisions, as_json)
    else:
        story, headline, details = _of_screenshots(sources, skin, as_json)
    _write(story, headline, report, gif)
    _conclude(story, details, as_json)
    raise typer.Exit(1 if story.differences else 0)


def _of_recording(
    folder: Path, skin: str | None, decisions: bool | None, quiet: bool
) -> tuple[ReplayReport, str, dict[str, object]]:
    from bot.cli.progress import HEADLINES
    from bot.replay.format.reader import open_recording
    from bot.replay.rerun import replay_recording
    from bot.skins.store import load_skin

    story = replay_recording(open_recording(folder), None if skin is None else load_skin(skin), decisions)
    if story.result is None:
        return story, Text("Cut short."), {"recorded": None}
    headline = HEADLINES[story.result.outcome]
    if not quiet:
        show(Text("Recorded: {headline} {reason}", headline=headline, reason=story.result.reason))
    return story, headline, {"recorded": asdict(story.result)}


def _of_screenshots(
    sources: list[Path], skin: str | None, quiet: bool
) -> tuple[ReplayReport, str, dict[str, object]]:
    from bot.replay.report.wording import caption
    from bot.replay.screenshots.files import list_screenshots
    from bot.replay.screenshots.series import read_series, tell_series
    from bot.skins.store import load_skin

    paths, chosen = list_screenshots(sources), None if skin is None else load_skin(skin)
    shots = list(read_series(paths, chosen))
    if not any(shot.reading or shot.label for shot in shots):
        raise NoBoard(Text("No screenshot shows a board. To see why, try llk read on one."))
    story = tell_series(paths[0].resolve().parent.name, shots, chosen)
    for scene in () if quiet else story.scenes:
        doubts = [doubt.message for doubt in scene.reading.doubts] if scene.reading else []
        show(scene.name or "")
        for line in filter(None, (*scene.notes, *doubts, caption(scene))):
            show("  " + say(line))
    return story, Text("Screenshots."), {"screenshots": [_shot_json(shot) for shot in shots]}


def _shot_json(shot: Screenshot) -> dict[str, object]:
    from bot.cli.read import describe

    return {
        "file": str(shot.path),
        "reading": describe(shot.reading) if shot.reading else None,
        "move": asdict(shot.move) if shot.move else None,
        "change": asdict(shot.change) if shot.change else None,
        "labelled": shot.label is not None,
    }


def _write(story: ReplayReport, headline: str, report: Path | None, gif: Path | None) -> None:
    if report:
        from bot.replay.report.page import report_page

        write_bytes(report, report_page(story, headline).encode(errors="replace"))
        warn(Text("Wrote {path}.", path=report))
    if gif:
        from bot.replay.report.gif import animation

        write_bytes(gif, animation(story))
        warn(Text("Wrote {path}.", path=gif))


def _conclude(story: ReplayReport, details: dict[str, object], as_json: bool) -> None:
    from bot.replay.report.wording import verdict

    for caveat in story.caveats:
        warn(caveat)
    if as_json:
        differences = [asdict(difference) for difference in story.differences]
        show_json({"frames": len(story.scenes), "moves": story.moves, "differences": differences, **details})
        return
    for difference in story.differences:
        show(difference.message)
    show(verdict(story))
