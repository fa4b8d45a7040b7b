"""How well a skin reads, and what recognising one costs: python -m benchmarks.skins [FOLDER]

FOLDER holds screenshots with labels, and is fixtures/screens unless given. Each skin is taught from a label,
as after correction in the editor, and then reads that screenshot in several altered forms.
"""

from __future__ import annotations

import contextlib
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import cv2

from bot.errors import NoBoard
from bot.matcher.board import Board
from bot.pixels import Picture
from bot.skins.calibration import calibrated, read_back
from bot.skins.index import read_picture
from bot.skins.skin import Skin
from bot.vision.grid import Grid
from bot.vision.image_io import load_picture
from bot.vision.reader import read_board
from bot.vision.reading import Detection, Reading

# Scale, JPEG quality and gain.
FORMS = {
    "as it is": (1.0, 0, 1.0),
    "67%": (0.67, 0, 1.0),
    "200%": (2.0, 0, 1.0),
    "80%, JPEG 70, dimmed to 0.7": (0.8, 70, 0.7),
    "125%, JPEG 80, brightened to 1.2": (1.25, 80, 1.2),
}


def labelled(folder: Path) -> Iterator[Detection]:
    for path in sorted(folder.glob("*.json")):
        label = json.loads(path.read_text(encoding="utf-8"))
        board = Board.of(label["board"])
        grid = Grid(tuple(label["first_center"]), tuple(label["pitch"]), board.rows, board.cols)
        yield Detection(load_picture(folder / label["image"]), Reading(grid, board))


def altered(shot: Detection, scale: float, quality: int, gain: float) -> Detection:
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    picture = cv2.resize(shot.picture, None, fx=scale, fy=scale, interpolation=how)
    picture = cv2.convertScaleAbs(picture, alpha=gain)
    if quality:
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
        picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    grid = shot.reading.grid
    (x, y), (dx, dy) = grid.first_center, grid.pitch
    grid = replace(grid, first_center=(x * scale, y * scale), pitch=(dx * scale, dy * scale))
    return Detection(picture, replace(shot.reading, grid=grid))


def seconds(read: Callable[[Picture], object], picture: Picture) -> float:
    start = time.process_time()
    with contextlib.suppress(NoBoard):
        read(picture)
    return time.process_time() - start


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "fixtures" / "screens"
    shots = list(labelled(folder))
    skins = [calibrated(Skin("game"), [shot]) for shot in shots]
    for name, form in FORMS.items():
        exact, times = 0, []
        for skin, original in zip(skins, shots, strict=True):
            shot = altered(original, *form)
            start = time.process_time()
            exact += read_back(skin, shot.picture, shot.reading)[1]
            times.append(time.process_time() - start)
        print(f"{name:34} {exact} of {len(shots)} exact, median {statistics.median(times):.2f} s")
    with tempfile.TemporaryDirectory() as home:
        os.environ["LLK_HOME"] = home
        extra = [
            seconds(lambda p: read_picture(p, None), shot.picture) - seconds(read_board, shot.picture)
            for shot in shots
        ]
    print(f"Recognition with the shipped skins adds a median {statistics.median(extra) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
