"""Passing a skin between people, as a folder or as one zip file with the same layout."""

from __future__ import annotations

import io
import os
import re
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from bot.errors import BadInput
from bot.files import cannot_write, read_bytes, user_home, write_bytes, zip_bytes
from bot.language import Text
from bot.skins.art import MAX_TEMPLATES
from bot.skins.manage import check_free
from bot.skins.skin import is_name
from bot.skins.store import StoredSkin, find_skin, skins_in

MAX_ZIP_BYTES = 64 * 2**20  # packed, and unpacked too; real skins have under 2 MB
MAX_ENTRIES = 2 * MAX_TEMPLATES
UTF_8_NAMES = 0x800  # a flag of a zip's entry
# Other methods can fill the memory with a single read.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)

# Whoever zips a skin's folder by hand gets that folder's name in front.
_SKIN_FILE = re.compile(r"(?:[^/]+/)??(calibration/[^/]+\.toml|templates/[^/]+/(?:[^/]+/)?[^/]+\.(?i:png))")


def export_skin(stored: StoredSkin, path: Path) -> StoredSkin:
    """Into a zip file if the path ends in .zip, and else a folder. Returns a skin that can be loaded."""
    if path.suffix.lower() != ".zip" or path.is_dir():
        return stored.copy_to(path)
    if os.path.lexists(path):
        try:
            _skin_files(path)
        except BadInput:
            raise BadInput(
                Text("{path} is there already, and is no skin. Give another name.", path=path)
            ) from None
    with _scratch_folder(path) as root:
        stored.copy_to(root)
        files = {
            file.relative_to(root).as_posix(): file for file in sorted(root.rglob("*")) if file.is_file()
        }
        write_bytes(path, zip_bytes(files))
    return stored


def add_skin(source: str) -> StoredSkin:
    """Make the skin in a zip file or a folder one of the user's own. It replaces none."""
    path = Path(source)
    if path.suffix.lower() != ".zip" or path.is_dir():
        return _adopt(find_skin(source))
    files = _skin_files(path)
    with _scratch_folder(path) as root:
        for name, data in files.items():
            write_bytes(root / name, data)
        try:
            [stored] = skins_in(root)
            stored.load()
        except BadInput as error:
            raise BadInput(
                Text("The skin in {path} is damaged. {cause}", path=path, cause=error.message)
            ) from error
        return _adopt(stored)


def _adopt(stored: StoredSkin) -> StoredSkin:
    check_free(stored.name)
    return stored.copy_to(user_home())


@contextmanager
def _scratch_folder(for_path: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix="llk-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        raise cannot_write(for_path, error) from error


def _skin_files(path: Path) -> dict[str, bytes]:
    """The content of the zip's one skin, by paths that are safe under any folder."""
    data = read_bytes(path, MAX_ZIP_BYTES)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            entries = _skin_entries(archive.infolist(), path)
            files = {}
            for name, entry in entries.items():
                with archive.open(entry) as file:
                    files[name] = file.read(entry.file_size)  # its stated size may be a lie
            return files
    except BadInput:
        raise
    except Exception as error:  # zipfile raises nine kinds of error on a damaged file
        raise BadInput(
            Text("{path} is damaged, has a password, or is no zip file. Ask for it again.", path=path)
        ) from error


def _skin_entries(entries: list[zipfile.ZipInfo], path: Path) -> dict[str, zipfile.ZipInfo]:
    if len(entries) > MAX_ENTRIES or sum(entry.file_size for entry in entries) > MAX_ZIP_BYTES:
        raise BadInput(
            Text(
                "{path} is over the limit for a skin: {count} files, {size} MB in all. Is it the right file?",
                path=path, count=MAX_ENTRIES, size=MAX_ZIP_BYTES // 2**20,
            )
        )  # fmt: skip
    wanted = {}
    for entry in entries:
        name = _name_of(entry)
        if name.startswith("/") or ":" in name or ".." in name.split("/"):
            raise BadInput(Text("{path} has a file that leads outside it. Do not use it.", path=path))
        found = _SKIN_FILE.fullmatch(name)
        if found and all(map(is_name, found[1].rpartition(".")[0].split("/"))):
            wanted[found[1]] = entry
    if sum(name.endswith(".toml") for name in wanted) != 1:
        raise BadInput(Text("{path} must hold exactly one skin, with calibration/NAME.toml.", path=path))
    if any(entry.compress_type not in METHODS for entry in wanted.values()):
        raise BadInput(Text("{path} is packed in an unusual way. Unpack it, and add the folder.", path=path))
    return wanted


def _name_of(entry: zipfile.ZipInfo) -> str:
    """Chinese Windows writes names in GBK, and macOS in UTF-8, and neither says so."""
    name = entry.orig_filename
    for encoding in () if entry.flag_bits & UTF_8_NAMES else ("utf-8", "gb18030"):
        with suppress(UnicodeError):
            name = entry.orig_filename.encode("cp437").decode(encoding)
            break
    return name.replace("\\", "/")
