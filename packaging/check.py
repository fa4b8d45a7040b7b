"""Unpack a built zip, and try it as a player would. It takes the mouse for the demo.

python packaging/check.py dist/llk-bot-VERSION-windows.zip
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from notices import FILE_NAME

SECONDS = 300  # for each command


def faults(folder: Path) -> list[str]:
    """What is wrong with the unpacked build."""
    found = []
    if not (folder / FILE_NAME).is_file():
        found.append(f"{FILE_NAME} is missing.")
    if not (reading := llk(folder, "doctor", "--ocr")).get("ok"):
        found.append(f"It reads no text: {reading}")
    # A demo that cannot use the screen plays off it, and wins all the same. It then names a picture.
    demo = llk(folder, "demo", "--seed", "1")
    if demo.get("outcome") != "cleared" or demo["picture"] is not None:
        found.append(f"It did not win the demo on the screen: {demo}")
    return found


def llk(folder: Path, *arguments: str) -> dict[str, Any]:
    """The command's JSON. The path is the bare system's, so that no DLL of this machine's can stand in."""
    path = str(Path(os.environ["SYSTEMROOT"], "System32")) if sys.platform == "win32" else os.defpath
    env = os.environ | {"PATH": path, "LLK_HOME": str(folder / "home")}
    command = [str(folder / "llk"), *arguments, "--json"]
    done = subprocess.run(command, cwd=folder, env=env, stdout=subprocess.PIPE, timeout=SECONDS, check=False)
    return dict(json.loads(done.stdout or "{}"))


def main(arguments: list[str]) -> int:
    if len(arguments) != 1 or not Path(arguments[0]).is_file():
        print(__doc__, file=sys.stderr)
        return 2
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shutil.unpack_archive(arguments[0], scratch)
        found = faults(Path(scratch, "llk-bot"))
    print("\n".join(found) or "The zip has its notices, reads text, and wins the demo on the screen.")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
