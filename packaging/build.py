"""Build dist/llk-bot-VERSION-windows.zip: the app and llk.exe, with OCR, for those who have no Python.

python packaging/build.py                 on Windows; it installs what it needs under build/
python packaging/build.py --installed     with a Python that has llk-bot[ocr,build] already
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WORK = ROOT / "build"


def install() -> Path:
    """A fresh environment, so that nothing else gets into the zip."""
    venv.create(WORK / "venv", clear=True, with_pip=True)
    python = WORK / "venv" / "Scripts" / "python.exe"
    subprocess.run(
        [python, "-m", "pip", "install", "--quiet", "--prefer-binary", f"{ROOT}[ocr,build]"], check=True
    )
    return python


def system_first() -> dict[str, str]:
    """PyInstaller takes the first C++ runtime on PATH. An old one, such as Java's, stops OCR from loading."""
    system = Path(os.environ["SYSTEMROOT"], "System32")
    return os.environ | {"PATH": f"{system}{os.pathsep}{os.environ['PATH']}"}


def build(python: Path) -> Path:
    folders = [f"--workpath={WORK / 'pyinstaller'}", f"--distpath={WORK / 'dist'}"]
    spec = ROOT / "packaging" / "llk.spec"
    # Away from the checkout, whose package lacks the shipped skins.
    command = [str(python), "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders, str(spec)]
    subprocess.run(command, cwd=WORK, env=system_first(), check=True)
    # PyInstaller only warns of a DLL that it cannot find.
    subprocess.run([WORK / "dist" / "llk-bot" / "llk.exe", "--version"], check=True)
    shutil.copy(ROOT / "packaging" / "README.txt", WORK / "dist" / "llk-bot")
    [version] = re.findall(
        r'__version__ = "(.+)"', (ROOT / "bot" / "__init__.py").read_text(encoding="utf-8")
    )
    name = ROOT / "dist" / f"llk-bot-{version}-windows"
    return Path(shutil.make_archive(str(name), "zip", WORK / "dist", "llk-bot"))


def main(arguments: list[str]) -> int:
    if arguments not in ([], ["--installed"]):
        print(__doc__, file=sys.stderr)
        return 2
    if sys.platform != "win32":
        print(
            "PyInstaller builds for the system that it runs on. Use Windows, or tests/wine/run package.",
            file=sys.stderr,
        )
        return 4
    WORK.mkdir(exist_ok=True)
    try:
        archive = build(Path(sys.executable) if arguments else install())
    except subprocess.CalledProcessError:
        print("The build failed. The cause is above.", file=sys.stderr)
        return 1
    print(f"Built {archive.name} in dist, {archive.stat().st_size / 1e6:.0f} MB.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
