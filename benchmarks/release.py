"""Speed beside an earlier release, in one run: python -m benchmarks.release [COMMIT]

The release is unpacked from git, and runs its own copy of each benchmark. The two take turns.
"""

from __future__ import annotations

import os
import statistics
import subprocess
import sys
import tarfile
from dataclasses import replace
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.reading import desktop
from benchmarks.skins import labelled
from bot.skins.calibration import calibrated
from bot.skins.skin import Skin
from bot.skins.store import save_skin
from bot.vision.image_io import save_picture

ROOT = Path(__file__).resolve().parents[1]
PREVIOUS = "af7d6c2"
SKINS, RUNS = 50, 3
MEASURES = (
    "from benchmarks.loop import *; later_frames(); cost_of_a_move()",
    "from benchmarks.reading import *; report_speed('1080p', desktop(1))",
)


def unpack(commit: str, folder: Path) -> None:
    with (
        subprocess.Popen(["git", "archive", commit], cwd=ROOT, stdout=subprocess.PIPE) as git,
        tarfile.open(fileobj=git.stdout, mode="r|") as files,
    ):
        files.extractall(folder, filter="data")


def no_board_seconds(tree: Path, picture: Path, home: Path) -> float:
    """The processor time of llk read, start-up included."""
    before = sum(os.times()[2:4])
    command = [sys.executable, "-m", "bot", "read", str(picture)]
    ended = subprocess.run(command, cwd=tree, env=os.environ | {"LLK_HOME": str(home)}, capture_output=True)
    assert ended.returncode == 3, ended.stderr
    return sum(os.times()[2:4]) - before


def many_skins(trees: dict[str, Path], scratch: Path) -> None:
    skins = [calibrated(Skin("game"), [shot]) for shot in labelled(ROOT / "fixtures" / "screens")]
    for number, skin in zip(range(SKINS), cycle(skins)):
        save_skin(replace(skin, name=f"game-{number}"), scratch / "many")
    screen = desktop(1)[:800, :1400].copy()
    screen[200:, 400:] = 200  # the board
    save_picture(picture := scratch / "no-board.png", screen)
    for name, tree in trees.items():
        runs = [[no_board_seconds(tree, picture, scratch / h) for h in ("none", "many")] for _ in range(RUNS)]
        none, many = map(statistics.median, zip(*runs, strict=True))
        print(
            f"{name}: no board takes {none:.2f} s with no skin, and {many / none:.2f} times that with {SKINS}"
        )


def main(commit: str = PREVIOUS) -> None:
    with TemporaryDirectory() as folder:
        trees = {commit: Path(folder, "release"), "now": ROOT}
        unpack(commit, trees[commit])
        for measure in MEASURES:
            for name, tree in trees.items():
                print(f"{name}:", flush=True)
                subprocess.run([sys.executable, "-c", measure], cwd=tree, check=True)
        many_skins(trees, Path(folder))


if __name__ == "__main__":
    main(*sys.argv[1:])
