"""Play by the marks of `llk hint`, found in screenshots, and time how soon each shows. Needs X11 and xdotool.

python -m benchmarks.hints [--wayward N] [-- llk hint]

It knows nothing of the game. It prints the delays, from the last change on the board to the new marks.
"""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import time
from typing import NamedTuple

import cv2
import mss
import numpy as np

from bot.pixels import Box, Picture, Point
from bot.vision.marks import EDGE, UNPROVEN, WINNING

FIRST_WAIT, WAIT = 40.0, 9.0  # seconds without marks, after which the game is taken to be over
STILL = 0.25  # a person waits for the game's animation before the next click
RETRY = 2.0
CHANGED = 40  # pixels


class Hint(NamedTuple):
    frames: tuple[Box, ...]  # the insides
    winning: bool


def marks_in(picture: Picture) -> Hint | None:
    """Two rectangles that the marks' colour encloses."""
    for colour in (WINNING, UNPROVEN):
        mask = cv2.inRange(picture, colour, colour)
        left, top, _, _ = box = cv2.boundingRect(mask)
        if not box[2]:
            continue
        contours, tree = cv2.findContours(Box(*box).cut(mask), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        holes = [Box(*cv2.boundingRect(c)) for c, link in zip(contours, tree[0], strict=True) if link[3] >= 0]
        holes = sorted(hole.moved(left, top) for hole in holes if min(hole[2:]) > 12)
        if len(holes) == 2:
            return Hint(tuple(holes), colour == WINNING)
    return None


class Player:
    def __init__(self, on_frames: bool) -> None:
        self._screen, self._on_frames = mss.MSS(), on_frames
        self.board: Box | None = None  # around every tile that has been marked
        self._picture, self.hint, self.changed_at = self._grab(), None, time.monotonic()

    def look(self) -> None:
        time.sleep(0.01)
        picture, before = self._grab(), self._picture
        self._picture, self.hint = picture, marks_in(picture)
        if self.board:
            now, then = self.board.cut(picture), self.board.cut(before)
            differs = cv2.cvtColor(cv2.absdiff(now, then), cv2.COLOR_BGR2GRAY) > 12
            for colour in (WINNING, UNPROVEN, EDGE):
                for each in (now, then):
                    differs &= cv2.inRange(each, colour, colour) == 0
            if np.count_nonzero(differs) > CHANGED:
                self.changed_at = time.monotonic()

    def take(self, frames: tuple[Box, ...]) -> None:
        boxes = [*frames, *([self.board] if self.board else [])]
        left, top = min(box.left for box in boxes), min(box.top for box in boxes)
        self.board = Box(left, top, max(b.right for b in boxes) - left, max(b.bottom for b in boxes) - top)
        for frame in frames:
            _click((frame.center[0], frame.top - 1) if self._on_frames else frame.center)
        self.changed_at = time.monotonic()

    def other_pair(self, hint: Hint) -> tuple[Box, ...] | None:
        """Two tiles side by side that look the same, and are not the marked ones."""
        from bot import NoBoard, read

        try:
            reading = read(self._picture)
        except NoBoard:
            return None
        for (row, col), kind in reading.board.items():
            for other in ((row, col + 1), (row + 1, col)):
                if kind > 0 and other in reading.board and reading.board[other] == kind:
                    boxes = tuple(reading.grid.part(*cell, 1, 1).box for cell in ((row, col), other))
                    if not any(box.contains(frame.center) for box in boxes for frame in hint.frames):
                        return boxes
        return None

    def _grab(self) -> Picture:
        return cv2.cvtColor(np.asarray(self._screen.grab(self._screen.monitors[0])), cv2.COLOR_BGRA2BGR)


def _click(point: Point) -> None:
    words = "mousemove", *point, "sleep", 0.03, "mousedown", 1, "sleep", 0.05, "mouseup", 1
    subprocess.run(["xdotool", *map(str, words)], check=True)


def follow(pairs: int, wayward: int, on_frames: bool, patience: float) -> dict[str, list[float]]:
    """The delays after the hinted pair was taken, and after another was."""
    player, delays = Player(on_frames), {"hinted": [], "other": []}
    last, kind, taken = None, "hinted", 0
    while taken < pairs:
        start = time.monotonic()
        # The same marks are new if they have been down, or have stood so long that the clicks were lost.
        while not player.hint or (player.hint.frames == last and time.monotonic() < start + RETRY):
            player.look()
            last = last if player.hint else None
            if time.monotonic() > start + (WAIT if taken else FIRST_WAIT):
                return delays
        if taken and player.hint.frames != last:
            delays[kind].append(round(time.monotonic() - player.changed_at, 3))
        taken -= player.hint.frames == last
        hint, since = player.hint, time.monotonic()
        while player.hint == hint and time.monotonic() < since + (STILL if hint.winning else patience):
            player.look()
        while player.hint and time.monotonic() < min(player.changed_at + STILL, since + RETRY):
            player.look()
        if (hint := player.hint) is None:
            continue
        other = player.other_pair(hint) if wayward and taken % wayward == wayward - 1 else None
        player.take(other or hint.frames)
        last, kind, taken = hint.frames, "other" if other else "hinted", taken + 1
    return delays


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--pairs", type=int, default=1000, help="stop after so many")
    parser.add_argument(
        "--wayward", type=int, default=0, metavar="N", help="take another pair every Nth move"
    )
    parser.add_argument("--on-frames", action="store_true", help="click on the marks, not inside them")
    parser.add_argument(
        "--patience", type=float, default=7.0, help="seconds to wait for a pair that is known to win"
    )
    parser.add_argument("command", nargs="*", help="to start first, and end afterwards")
    options = parser.parse_args()
    hints = subprocess.Popen(options.command) if options.command else None
    try:
        delays = follow(options.pairs, options.wayward, options.on_frames, options.patience)
    finally:
        if hints:
            hints.terminate()
            hints.wait()
    for kind, seconds in delays.items():
        if seconds:
            figures = {"median": statistics.median(seconds), "most": max(seconds)}
            print(
                json.dumps(
                    {"after": kind, "hints": len(seconds), **figures, "late": sum(s > 0.3 for s in seconds)}
                )
            )
    return 0 if delays["hinted"] else 1


if __name__ == "__main__":
    raise SystemExit(main())
