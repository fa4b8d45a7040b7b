"""Reading and writing users' files: clear errors, and no half-written file."""

from __future__ import annotations

import contextlib
import io
import math
import os
from collections.abc import Mapping
from pathlib import Path

from platformdirs import user_data_dir

from bot.errors import BadInput
from bot.language import Text

ENCODINGS = ("utf_8", "utf_16", "utf_32", "gb18030", "cp1252")
UNMARKED_UTF_16 = ("utf_16_le", "utf_16_be")  # nearly any bytes pass for these, but real text has NULs


def user_home() -> Path:
    """The folder for the user's skins and failed games."""
    return Path(os.environ.get("LLK_HOME") or user_data_dir("llk-bot", appauthor=False, roaming=True))


def decode_text(data: bytes) -> str | None:
    """The text in a file as Notepad, Excel or a shell may have saved it. None if it is not text."""
    from charset_normalizer import from_bytes  # slow to import, and `llk --help` does without

    # A board is mostly punctuation and is in no language, so the library's checks for both are turned off.
    encodings = [*ENCODINGS, *(UNMARKED_UTF_16 if 0 in data else ())]
    best = from_bytes(data, cp_isolation=encodings, threshold=math.inf, language_threshold=math.inf).best()
    return None if best is None else str(best)


def read_bytes(path: Path, limit: int) -> bytes:
    """The file's content, if it is at most `limit` bytes long."""
    try:
        if path.is_dir():
            raise BadInput(Text("{path} is a folder. Name a file.", path=path))
        with path.open("rb") as file:
            # A pipe or a device reports no size, so the read has a bound too.
            too_large = os.fstat(file.fileno()).st_size > limit or len(data := file.read(limit + 1)) > limit
    except OSError as error:
        raise cannot_read(path, error) from error
    if too_large:
        raise BadInput(
            Text(
                "{path} is over the limit of {size} KB. Is it the right file?", path=path, size=limit // 1024
            )
        )
    return data


def write_bytes(path: Path, data: bytes) -> None:
    """Write the whole file, or leave what was there."""
    draft = path.parent / f".llk-{os.urandom(6).hex()}.part"
    try:
        if path.exists() and not (path.is_file() or path.is_dir()):  # the draft would take its place
            raise BadInput(Text("{path} is a device or a pipe. Name a file.", path=path))
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        draft.replace(path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def zip_bytes(files: Mapping[str, Path | str]) -> bytes:
    """A zip file that holds each file or text under its name."""
    import zipfile

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in files.items():
            archive.writestr(name, source.read_bytes() if isinstance(source, Path) else source)
    return packed.getvalue()


def cannot_read(path: Path, error: OSError) -> BadInput:
    return BadInput(Text("Cannot read {path}: {cause}. Check the name.", path=path, cause=error.strerror))


def cannot_write(path: Path, error: OSError) -> BadInput:
    return BadInput(
        Text(
            "Cannot write {path}: {cause}. Choose another place, or make room.",
            path=path,
            cause=error.strerror,
        )
    )
