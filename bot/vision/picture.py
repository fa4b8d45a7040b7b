"""Picture files in and out. OpenCV never sees a path, since on Windows it garbles Chinese names."""

from __future__ import annotations

import contextlib
import os
import re
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from bot import MAX_PICTURE_PIXELS
from bot.errors import BadInput
from bot.files import read_bytes, write_bytes
from bot.language import Text
from bot.pixels import Picture

MAX_FILE_BYTES = 4 * MAX_PICTURE_PIXELS + 2**20  # the largest picture as an uncompressed BMP

_JPEG = b"\xff\xd8\xff"
# A BMP's two letters could begin a text file, so its header's length is checked too.
_SIGNATURES = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|BM.{12}.\0\0\0|RIFF.{4}WEBP|GIF8[79]a|II\*\0|MM\0\*", re.DOTALL
)
_WRITTEN_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".webp")


def is_picture(data: bytes) -> bool:
    """Whether the bytes begin as a picture file does."""
    return _SIGNATURES.match(data) is not None


def load_picture(path: Path) -> Picture:
    return decode_picture(read_bytes(path, MAX_FILE_BYTES), str(path))


def decode_picture(data: bytes, name: str) -> Picture:
    """The picture as a viewer shows it: upright, 8-bit, and white where it is transparent."""
    if not data:
        raise BadInput(Text("{name} is empty. Save the screenshot again.", name=name))
    if not is_picture(data):
        raise BadInput(Text("{name} is not a picture. Give a PNG, JPEG, BMP or WebP file.", name=name))
    if data.startswith(_JPEG):
        # The decoder would fill a missing end with grey. The last scan must have its end mark.
        if data.find(b"\xff\xd9", data.find(b"\xff\xda", _end_of_jpeg_headers(data))) < 0:
            raise _damaged(name)
        return _decode(data, cv2.IMREAD_COLOR, name)
    stored = _decode(data, cv2.IMREAD_UNCHANGED, name)
    upright = _decode(data, cv2.IMREAD_COLOR, name)
    return _on_white(upright, stored) if stored.shape[2:] == (4,) else upright


def encode_png(picture: Picture) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()


def save_picture(path: Path, picture: Picture) -> None:
    """Write the format that the name asks for, or else PNG."""
    suffix = path.suffix.lower()
    with _quiet_codecs():
        done, data = cv2.imencode(suffix if suffix in _WRITTEN_SUFFIXES else ".png", picture)
    if not done:
        raise BadInput(Text("{path} cannot hold a picture this large. Name a .png file.", path=path))
    write_bytes(path, data.tobytes())


def _end_of_jpeg_headers(data: bytes) -> int:
    """Where the segments before the first scan end. They may hold a whole thumbnail, end mark and all."""
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] not in (b"\xda", b"\xff"):
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
    return at


def _decode(data: bytes, flags: int, name: str) -> Picture:
    try:
        with _quiet_codecs():
            picture = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    except cv2.error as error:
        raise (_too_large(name) if "CV_IO_MAX_IMAGE" in str(error) else _damaged(name)) from error
    if picture is None:
        raise _damaged(name)
    if picture.shape[0] * picture.shape[1] > MAX_PICTURE_PIXELS:  # OpenCV was imported before our limit
        raise _too_large(name)
    return picture


def _on_white(upright: Picture, stored: Picture) -> Picture:
    """Blend by the alpha of `stored`, which OpenCV gives only for the picture as it was before rotation."""
    if stored.dtype == np.uint16:
        stored = (stored >> 8).astype(np.uint8)
    # Screen grabbers leave alpha at 0 throughout, and mean nothing by it.
    if stored.dtype != np.uint8 or stored[..., 3].min() == 255 or not stored[..., 3].any():
        return upright
    views = (np.rot90(side, turns) for side in (stored, stored[:, ::-1]) for turns in range(4))
    for view in views:
        if view.shape[:2] == upright.shape[:2] and np.array_equal(view[..., :3], upright):
            return cv2.bitwise_not(cv2.multiply(~upright, np.repeat(view[..., 3:], 3, axis=2), scale=1 / 255))
    return upright


@contextlib.contextmanager
def _quiet_codecs() -> Iterator[None]:
    """libpng and libjpeg write their complaints straight to file descriptor 2."""
    try:
        saved = os.dup(2)
    except OSError:  # a program with no console has no such descriptor
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


def _damaged(name: str) -> BadInput:
    return BadInput(Text("{name} is damaged or cut off. Save the screenshot again.", name=name))


def _too_large(name: str) -> BadInput:
    return BadInput(
        Text(
            "{name} is over the limit of {limit} million pixels. Crop it to the game.",
            name=name,
            limit=MAX_PICTURE_PIXELS // 1_000_000,
        )
    )
