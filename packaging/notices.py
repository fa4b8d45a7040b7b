"""The licences and notices of all that a build bundles, as one text."""

from __future__ import annotations

import os
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

FILE_NAME = "THIRD-PARTY-NOTICES.txt"
# By name, as many lie among the code and not in the metadata: onnxruntime's, OpenCV's, Tk's.
NOTICE = re.compile(
    r"(licen[cs]e|copying|notice|third.?party.?notices)(?!.*\.(py[cdi]?|so|dll)$)", re.IGNORECASE
)
HEAD = "llk-bot comes with the software below, which belongs to its authors and is under their terms.\n"


def notices(bundled: Iterable[str], libraries: Iterable[metadata.Distribution]) -> str:
    """`bundled` are the paths of the files that go into the build. A library with none there is left out."""
    unclaimed, sections = set(map(_real, bundled)), {}
    for library in libraries:
        files = {_real(str(library.locate_file(file))): str(file) for file in library.files or ()}
        name = library.name.lower().replace("_", "-")
        # Each program begins with PyInstaller's loader, which is not among the files that it lists.
        if name != "llk-bot" and (name == "pyinstaller" or not unclaimed.isdisjoint(files)):
            texts = {label: path for path, label in files.items() if NOTICE.match(path.name)}
            sections[name] = _section(f"{library.name} {library.version}", _facts(library), texts)
        unclaimed -= files.keys()
    # The rest came with Python, as Tcl and Tk do.
    own = [_python_licence(), *(path for path in unclaimed if NOTICE.match(path.name))]
    texts = {f"{path.parent.name}/{path.name}": path for path in own[1:]} | {own[0].name: own[0]}
    python = _section(f"Python {platform.python_version()}", ["Source: https://www.python.org/"], texts)
    return "\n".join([HEAD, python, *(sections[name] for name in sorted(sections))])


def _facts(library: metadata.Distribution) -> Iterator[str]:
    """For a library that ships no licence file, these are all that there is."""
    for field in ("Author", "Author-email", "License-Expression", "License", "Home-page", "Project-URL"):
        yield from (f"{field}: {value}" for value in library.metadata.get_all(field, []))
    yield from (each for each in library.metadata.get_all("Classifier", []) if each.startswith("License"))


def _section(title: str, facts: Iterable[str], texts: dict[str, Path]) -> str:
    lines = ["=" * 78, title, "=" * 78, *facts, ""]
    for label, path in sorted(texts.items()):
        lines += [f"--- {label} ---", path.read_text(encoding="utf-8", errors="replace")]
    return "\n".join(lines)


def _python_licence() -> Path:
    """Windows' installer and conda put it at the top, and other builds with the standard library."""
    for folder in (sys.base_prefix, sysconfig.get_path("stdlib")):
        for path in Path(folder).glob("LICENSE*.txt"):
            return path
    raise SystemExit("This Python has no LICENSE.txt for the notices. Build with one from python.org.")


def _real(path: str) -> Path:
    return Path(os.path.realpath(path))
