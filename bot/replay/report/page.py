"""The report: one page that needs no other file and no network. Names and titles stay text."""

from __future__ import annotations

import base64
import hashlib
import html
import json
from collections.abc import Iterator
from importlib.resources import files
from itertools import islice
from string import Template

import cv2

from bot.language import Text, say
from bot.language.choice import wants_chinese
from bot.pixels import Picture, whole
from bot.replay.canvas import changed_boxes
from bot.replay.report.wording import LABELS, PHASES, caption, facts, verdict
from bot.replay.story import ReplayReport, Scene
from bot.vision.image_io import encode_picture
from bot.vision.reading import Reading

MAX_FRAMES = 2000  # the last so many; a browser labours over more
KEY_FRAME_INTERVAL = 50  # each frame between is drawn as patches over the last whole picture
JPEG_QUALITY = 88
MAX_JPEG_SIDE = 65_000


def report_page(story: ReplayReport, headline: str, reason: str | None = None) -> str:
    """`reason` stands in for the recorded one, whose advice is the terminal's."""
    skipped = max(0, len(story.scenes) - MAX_FRAMES)
    caveats = [*story.caveats]
    if skipped:
        caveats.append(Text("Only the last {count} frames are shown.", count=MAX_FRAMES))
    pictures = islice(story.pictures(), skipped, None)
    frames = [
        _frame(number, scene, story) | layers
        for (number, scene), layers in zip(
            enumerate(story.scenes[skipped:], skipped + 1), _layers(pictures), strict=True
        )
    ]
    failed = story.result.outcome.exit_status != 0 if story.result else bool(story.differences)
    texts = {
        "language": "zh-Hans" if wants_chinese() else "en",
        "title": f"{say(headline)} {story.name}",
        "name": story.name,
        "headline": say(headline),
        "reason": say(reason or (story.result.reason if story.result else "")),
        "verdict": say(verdict(story)),
        "mood": "bad" if failed else "good" if story.result else "plain",
    }
    data = {
        "facts": [[say(label), say(value)] for label, value in facts(story)],
        "differences": [{"frame": each.frame, "message": say(each.message)} for each in story.differences],
        "caveats": [say(caveat) for caveat in caveats],
        "labels": {key: say(label) for key, label in LABELS.items()},
        "phases": {phase.value: say(label) for phase, label in PHASES.items()},
        "frames": frames,
        "start": _most_telling_frame(story, failed),
    }
    return _filled(texts, json.dumps(data, separators=(",", ":")))


def _filled(texts: dict[str, str], data: str) -> str:
    page, style, script = (
        (files(__package__) / name).read_text(encoding="utf-8")
        for name in ("page.html", "page.css", "page.js")
    )
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    # With no "<" in it, no title or name can end the element that holds the data.
    escaped = {key: html.escape(text) for key, text in texts.items()}
    return Template(page).substitute(
        escaped, style=style, script=script, digest=digest, data=data.replace("<", r"\u003c")
    )


def _most_telling_frame(story: ReplayReport, failed: bool) -> int:
    if story.differences:
        return story.differences[0].frame
    return len(story.scenes) if failed else 1


def _frame(number: int, scene: Scene, story: ReplayReport) -> dict[str, object]:
    differences = [each for each in story.differences if each.frame == number]
    doubts = scene.reading.doubts if scene.reading else ()
    notes = [("note", note) for note in scene.notes] + [("doubt", doubt.message) for doubt in doubts]
    if scene.retries:
        notes.append(("retry", Text("The pair was clicked again. Retries: {count}.", count=scene.retries)))
    notes += [("difference", each.message) for each in differences]
    return {
        "number": number,
        "heading": scene.name
        or say(Text("Frame {number} of {count}", number=number, count=len(story.scenes))),
        "time": scene.time,
        "view": scene.view,
        "caption": say(caption(scene)),
        "notes": [[kind, say(note)] for kind, note in notes],
        "grid": _grid(scene.reading) if scene.reading else None,
        "paths": [move.path for move in scene.moves],
        "retried": scene.retries > 0,
        "doubted": [cell for doubt in doubts for cell in doubt.cells],
        "different": [cell for each in differences for cell in each.cells],
        "spent": {phase.value: round(seconds, 4) for phase, seconds in scene.spent.items()},
    }


def _grid(reading: Reading) -> dict[str, object]:
    return {"center": reading.grid.first_center, "pitch": reading.grid.pitch, "board": reading.board.cells}


def _layers(pictures: Iterator[Picture]) -> Iterator[dict[str, object]]:
    last: Picture | None = None
    for number, picture in enumerate(pictures):
        if last is None or last.shape != picture.shape or number % KEY_FRAME_INTERVAL == 0:
            key, boxes = True, [whole(picture)]
        else:
            key, boxes = False, changed_boxes(last, picture)
        patches = [[*box, _address(box.cut(picture))] for box in boxes if picture.size]
        yield {"size": whole(picture)[2:], "key": key, "patches": patches}
        last = picture


def _address(picture: Picture) -> str:
    if max(picture.shape) > MAX_JPEG_SIDE:
        return "data:image/png;base64," + base64.b64encode(encode_picture(picture)).decode()
    data = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY])[1]
    return "data:image/jpeg;base64," + base64.b64encode(data.tobytes()).decode()
