"""A replay as an animated GIF: each frame that was acted on, with its pair and path."""

from __future__ import annotations

import io
from collections.abc import Iterator
from itertools import islice

import cv2
import numpy as np
from PIL import Image, ImageOps

from bot.errors import BadInput
from bot.language import Text
from bot.pixels import Picture, whole
from bot.replay.story import ReplayReport, Scene

MAX_FRAMES = 300  # the last so many: Pillow holds them all in memory
LONGEST_SIDE = 800
FRAME_MS, LAST_FRAME_MS = 400, 2000
PALETTE_SAMPLES = 4
COLOURS = 254  # one of the 256 must stay free, to mean "as before"
INK, OUTLINE = (60, 220, 255), (40, 20, 20)  # blue, green, red


def animation(story: ReplayReport) -> bytes:
    frames = list(_frames(story))
    if not frames:
        raise BadInput(Text("There is no frame to make a GIF of. Leave out --gif."))
    size = frames[0].size
    frames = [frame if frame.size == size else ImageOps.pad(frame, size) for frame in frames]
    # With one palette and no dithering, what stands still is the same in each frame, and is stored once.
    palette = _palette(frames)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file = io.BytesIO()
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    return file.getvalue()


def _frames(story: ReplayReport) -> Iterator[Image.Image]:
    skipped = max(0, len(story.scenes) - MAX_FRAMES)
    for scene, picture in islice(zip(story.scenes, story.pictures(), strict=True), skipped, None):
        if picture.size:
            frame = Image.fromarray(cv2.cvtColor(_with_move(picture, scene), cv2.COLOR_BGR2RGB))
            frame.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
            yield frame


def _with_move(picture: Picture, scene: Scene) -> Picture:
    if scene.reading is None or scene.move is None:
        return picture
    canvas, grid = picture.copy(), scene.reading.grid
    stroke = max(2, round(min(grid.pitch) / 14))
    lines = [
        np.array([grid.center(cell) for cell in move.path or (move.a,)], np.int32) for move in scene.moves
    ]
    tiles = [grid.part(*cell, 1, 1).box for move in scene.moves for cell in (move.a, move.b)]
    for colour, width in ((OUTLINE, stroke + 3), (INK, stroke)):
        cv2.polylines(canvas, lines, False, colour, width, cv2.LINE_AA)
    for tile in (box.within(whole(picture)) for box in tiles):  # the path stops at the tile's edge
        tile.cut(canvas)[:] = tile.cut(picture)
    for colour, width in ((OUTLINE, stroke + 3), (INK, stroke)):
        for tile in tiles:
            cv2.rectangle(canvas, tile[:2], (tile.right, tile.bottom), colour, width, cv2.LINE_AA)
    return canvas


def _palette(frames: list[Image.Image]) -> Image.Image:
    chosen = np.linspace(0, len(frames) - 1, PALETTE_SAMPLES).round().astype(int)
    strip = Image.fromarray(np.vstack([np.asarray(frames[index]) for index in chosen]))
    # The first method keeps a sky smooth, and the second keeps the colour of a rare tile.
    colours = [
        level
        for method in (Image.Quantize.MEDIANCUT, Image.Quantize.MAXCOVERAGE)
        for level in strip.quantize(COLOURS // 2, method).getpalette() or ()
    ]
    palette = Image.new("P", (1, 1))
    palette.putpalette(colours)
    return palette
