"""Set the project up in .venv, then run it. Needs nothing but Python 3.11 or later.

python start.py demo      any `llk` command
python start.py test      the tests; further arguments go to pytest
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST = (3, 11)
OCR_RETRY_SECONDS = 3600

# These run in .venv. The second imports no library, as it runs at every start.
IS_SOUND = f"import sys; sys.exit(sys.version_info < {OLDEST} or sys.prefix == sys.base_prefix)"
IS_COMPLETE = """
import importlib.metadata, importlib.util, os, sys
for name in sys.argv[2:]:
    importlib.metadata.distribution(name)
sys.exit(not os.path.samefile(importlib.util.find_spec("bot").origin, sys.argv[1]))
"""


def set_up(testing: bool) -> None:
    import tomllib  # not at the top, so that an older Python gets as far as saying that it is too old

    wanted = (ROOT / "pyproject.toml").read_bytes()
    project = tomllib.loads(wanted.decode())["project"]
    extras = project["optional-dependencies"]
    required = project["dependencies"] + (extras["test"] if testing else [])
    names = [re.split(r"[^\w.-]", requirement)[0] for requirement in required]
    stamps = [VENV / "installed.toml"] + ([VENV / "installed-test.toml"] if testing else [])
    is_current = all(stamp.exists() and stamp.read_bytes() == wanted for stamp in stamps)
    ocr_stamp = VENV / "ocr.txt"
    if not (is_current and succeeds("-c", IS_COMPLETE, str(ROOT / "bot" / "__init__.py"), *names)):
        print("Installing into .venv, once. This takes a few minutes.", file=sys.stderr)
        make_environment()
        ocr_stamp.unlink(missing_ok=True)
        # Where the newest OpenCV has no wheel, as on an older Mac, pip would compile for an hour in silence.
        pip("install", "--prefer-binary", "--editable", ".[test]" if testing else ".").check_returncode()
        for stamp in stamps:
            stamp.write_bytes(wanted)
    set_up_ocr(extras["ocr"], ocr_stamp)


def set_up_ocr(requirements: list[str], stamp: Path) -> None:
    """A failure may be the network's, so it is tried again. But not at every start, as it may be for good."""
    if stamp.exists():
        is_recent = time.time() - stamp.stat().st_mtime < OCR_RETRY_SECONDS
        if stamp.read_text() == "installed" or is_recent:
            return
    print("Installing the ocr extra, which reads buttons.", file=sys.stderr)
    failed = pip("install", "--only-binary", ":all:", "--retries", "1", *requirements).returncode
    stamp.write_text("failed" if failed else "installed")
    if failed:
        print(
            "Going on without the ocr extra: the bot will ask to be shown each button. A start after an hour "
            "tries again. It needs the network, and may not exist for a Python later than 3.14.",
            file=sys.stderr,
        )


def make_environment() -> None:
    """One whose Python no longer runs, as after an upgrade, is made anew."""
    import venv

    if not succeeds("-c", IS_SOUND):
        # A copy of one of uv's Pythons cannot find its own library.
        venv.create(VENV, clear=True, symlinks=os.name != "nt")
    if not succeeds("-m", "pip", "--version"):
        subprocess.run([PYTHON, "-m", "ensurepip"], stdout=subprocess.DEVNULL, check=True)


def succeeds(*arguments: str) -> bool:
    try:
        return subprocess.run([PYTHON, "-I", *arguments], capture_output=True, check=False).returncode == 0
    except OSError:
        return False


def pip(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    """At a terminal it shows its progress."""
    quiet = [] if sys.stderr.isatty() else ["--quiet"]
    command = [PYTHON, "-m", "pip", *quiet, "--disable-pip-version-check", *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False)


def main(arguments: list[str]) -> int:
    if sys.version_info < OLDEST:
        found, needed = (".".join(map(str, version[:2])) for version in (sys.version_info, OLDEST))
        print(f"This is Python {found}. Install {needed} or later, and run this with it.", file=sys.stderr)
        return 4
    testing = arguments[:1] == ["test"]
    try:
        set_up(testing)
    except (ImportError, OSError, ValueError, subprocess.CalledProcessError) as error:
        print(
            f"Set-up failed: {error}\nIt needs the network, and on Debian or Ubuntu python3-venv.",
            file=sys.stderr,
        )
        return 4
    if testing:
        process = subprocess.Popen([PYTHON, "-m", "pytest", "--numprocesses=auto", *arguments[1:]], cwd=ROOT)
    else:
        process = subprocess.Popen([PYTHON, "-m", "bot", *arguments])
    try:
        return process.wait()
    except KeyboardInterrupt:  # the child has had it too, and is saying why it stopped
        return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
