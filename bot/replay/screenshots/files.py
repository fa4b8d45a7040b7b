"""Screenshots as a person saves them, and the labels beside them."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from pathlib import Path

from bot.errors import BadInput
from bot.files import cannot_read, read_bytes
from bot.language import Text
from bot.replay.format import values
from bot.vision.reading import Reading

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp", ".tif", ".tiff", ".avif", ".heic", ".heif")
MAX_SCREENSHOTS = 5000
MAX_LABEL_BYTES = 2**20


def list_screenshots(paths: Iterable[Path]) -> list[Path]:
    """The pictures among these files and in these folders, with 2 before 10."""
    given = list(paths)
    try:
        files = [file for path in given for file in _files_at(path)]
    except OSError as error:
        raise cannot_read(error.filename, error) from error
    # A file that is named alone is meant, whatever it is called.
    pictures = files if files == given[:1] else [file for file in files if file.suffix.lower() in SUFFIXES]
    if not pictures:
        raise BadInput(
            Text("{path} holds no recording and no screenshots. Name a folder that does.", path=given[0])
        )
    if len(pictures) > MAX_SCREENSHOTS:
        raise BadInput(
            Text("That is over the limit of {count} screenshots. Give fewer.", count=MAX_SCREENSHOTS)
        )
    return sorted(pictures, key=lambda path: (_natural(str(path.parent)), _natural(path.stem), path.name))


def read_label(screenshot: Path) -> Reading | None:
    """What NAME.json says is in the picture. A JSON file with no board is some other program's."""
    path = screenshot.with_suffix(".json")
    if not path.is_file():
        return None
    try:
        label = json.loads(read_bytes(path, MAX_LABEL_BYTES))
        if not isinstance(label, dict) or "board" not in label:
            return None
        return values.reading({key: label[key] for key in ("board", "first_center", "pitch")})
    except values.MALFORMED as error:
        raise BadInput(
            Text(
                "{path} is not a label. It needs board, first_center and pitch, as from llk read --json.",
                path=path,
            )
        ) from error


def _files_at(path: Path) -> list[Path]:
    if not path.is_dir():
        path.stat()
        return [path]
    # macOS leaves a hidden twin of each picture on shared drives.
    return [file for file in path.iterdir() if file.is_file() and not file.name.startswith(".")]


def _natural(name: str) -> list[str | int]:
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]
