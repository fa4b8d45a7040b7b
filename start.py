"""Set the project up in .venv, then run it. Needs nothing but Python 3.11 or later.

python start.py demo      any `llk` command
python start.py test      the tests; further arguments go to pytest
"""

from __future__ import annotations

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def set_up() -> None:
    import tomllib  # not at the top, so that an older Python gets as far as saying that it is too old

    wanted = (ROOT / "pyproject.toml").read_bytes()
    installed = VENV / "installed.toml"
    if installed.exists() and installed.read_bytes() == wanted:
        return
    print("Installing into .venv; this takes a minute, once.", file=sys.stderr)
    venv.create(VENV, with_pip=True)
    if any(VENV.glob("**/site-packages/opencv_python-*")):  # an older set-up; both wheels own the folder cv2
        pip("uninstall", "--yes", "--quiet", "opencv-python", "opencv-python-headless").check_returncode()
    pip("install", "--editable", ".[test]").check_returncode()
    extra = tomllib.loads(wanted.decode())["project"]["optional-dependencies"]["ocr"]
    if pip("install", "--only-binary", ":all:", *extra).returncode:
        print("Going on without the ocr extra: the bot will ask to be shown each button.", file=sys.stderr)
    installed.write_bytes(wanted)


def pip(*arguments: str) -> subprocess.CompletedProcess[bytes]:
    command = [PYTHON, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]
    return subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=False)


def main(arguments: list[str]) -> int:
    try:
        set_up()
    except (ImportError, OSError, subprocess.CalledProcessError) as error:
        print(f"Set-up failed: {error}\nIt needs Python 3.11+ with venv, and the network.", file=sys.stderr)
        return 4
    if arguments[:1] == ["test"]:
        process = subprocess.Popen([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    else:
        process = subprocess.Popen([PYTHON, "-m", "bot", *arguments])
    try:
        return process.wait()
    except KeyboardInterrupt:  # the child has had it too, and is saying why it stopped
        return process.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
