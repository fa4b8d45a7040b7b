"""Reading and writing users' files: clear errors, and no half-written file."""

from __future__ import annotations

import contextlib
import errno
import io
import math
import os
import re
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from platformdirs import user_data_dir

from bot.errors import BadInput
from bot.language import Text

ENCODINGS = ("utf_8", "utf_16", "utf_32", "gb18030", "cp1252")
UNMARKED_UTF_16 = ("utf_16_le", "utf_16_be")  # nearly any bytes pass for these, but real text has NULs
HELD_OPEN = (5, 32)  # Windows' errors for a file that another program has open
RENAME_SECONDS = 2.0
# The system's own wording is English whatever the user reads.
CAUSES = {
    errno.ENOENT: Text("No such file or directory"),
    errno.EACCES: Text("Permission denied"),
    errno.EPERM: Text("Operation not permitted"),
    errno.EEXIST: Text("File exists"),
    errno.ENOTDIR: Text("Not a directory"),
    errno.EISDIR: Text("Is a directory"),
    errno.ENOSPC: Text("No space left on device"),
    errno.EDQUOT: Text("Disk quota exceeded"),
    errno.EROFS: Text("Read-only file system"),
    errno.ENAMETOOLONG: Text("File name too long"),
    errno.EFBIG: Text("File too large"),
    errno.ELOOP: Text("Too many levels of symbolic links"),
    errno.EINVAL: Text("Invalid argument"),
    errno.EIO: Text("Input/output error"),
}


def user_home() -> Path:
    """The folder for the user's skins and failed games."""
    if chosen := os.environ.get("LLK_HOME"):
        return Path(chosen)
    # On Windows it may be given in short 8.3 names, or be redirected for the Microsoft Store's Python alone.
    return Path(os.path.realpath(user_data_dir("llk-bot", appauthor=False, roaming=True)))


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
            data, too_large = b"", (size := os.fstat(file.fileno()).st_size) > limit
            # Asking for the whole limit at once would take that much memory.
            while not too_large and (part := file.read(max(size, len(data), 2**16))):
                too_large = len(data := data + part) > limit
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
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())  # or a power cut may leave the new name on a file of zeros
        rename(draft, path)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def rename(old: Path, new: Path) -> None:
    """As `Path.replace`. On Windows a virus scanner holds new files open for a moment, so it tries again."""
    deadline = time.monotonic() + RENAME_SECONDS
    while True:
        try:
            old.replace(new)
        except OSError as error:
            if getattr(error, "winerror", None) not in HELD_OPEN or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
        else:
            return


def check_output(path: Path, ours: re.Pattern[bytes], inputs: Iterable[Path] = ()) -> None:
    """Raise BadInput if writing would replace an input, or a file that does not begin as `ours` do."""
    with contextlib.suppress(OSError):  # whatever else is wrong, the writing will say
        if not path.is_file():
            return
        if any(each.exists() and each.samefile(path) for each in inputs):
            raise BadInput(Text("That would replace the input {path}. Give another name.", path=path))
        with path.open("rb") as file:
            if not (head := file.read(1024)) or ours.search(head):
                return
    if os.path.lexists(path):
        raise BadInput(
            Text("{path} is there already, and is another kind of file. Give another name.", path=path)
        )


def zip_bytes(files: Mapping[str, Path | str]) -> bytes:
    """A zip file that holds each file or text under its name."""
    import zipfile

    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, source in files.items():
            archive.writestr(name, source.read_bytes() if isinstance(source, Path) else source)
    return packed.getvalue()


def cause_of(error: OSError) -> str:
    return CAUSES.get(error.errno or 0) or error.strerror or str(error)


def cannot_read(path: Path, error: OSError) -> BadInput:
    return BadInput(Text("Cannot read {path}: {cause}. Check the name.", path=path, cause=cause_of(error)))


def cannot_write(path: Path, error: OSError) -> BadInput:
    return BadInput(
        Text(
            "Cannot write {path}: {cause}. Choose another place, or make room.",
            path=path,
            cause=cause_of(error),
        )
    )
