"""Picture files in and out, through Pillow."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from bot.errors import BadInput, Unsupported
from bot.files import check_output, read_bytes, write_bytes
from bot.language import Text
from bot.pixels import MAX_PICTURE_PIXELS, Picture

MAX_FILE_BYTES = 4 * MAX_PICTURE_PIXELS + 2**20  # the largest picture as an uncompressed BMP
DECODING_BYTES = 16  # for each pixel, in all the copies that are made
LARGE_SCREENSHOT = 16_000_000  # pixels

# A BMP's two letters could begin a text file, so its header's length is checked too.
_WRITTEN = re.compile(rb"\A(\x89PNG\r\n\x1a\n|\xff\xd8\xff|BM.{12}.\0\0\0|RIFF.{4}WEBP)", re.DOTALL)
_AVIF = re.compile(rb".{4}ftyp(.{4}){0,8}avi[fs]", re.DOTALL)
_HEIC = re.compile(rb".{4}ftyp(hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_OTHERS = re.compile(rb"GIF8[79]a|II\*\0|MM\0\*")
_WRITTEN_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".bmp": "BMP", ".webp": "WEBP"}


def is_picture(data: bytes) -> bool:
    """Whether the bytes begin as a picture file does."""
    return any(start.match(data) for start in (_WRITTEN, _AVIF, _HEIC, _OTHERS))


def load_picture(path: Path) -> Picture:
    return decode_picture(read_bytes(path, MAX_FILE_BYTES), str(path))


def decode_picture(data: bytes, name: str) -> Picture:
    """The picture as a viewer shows it: upright, 8-bit, and white where it is transparent."""
    if not data:
        raise BadInput(Text("{name} is empty. Save the screenshot again.", name=name))
    if not is_picture(data):
        raise BadInput(Text("{name} is not a picture. Give a PNG, JPEG, BMP, WebP or AVIF file.", name=name))
    pixels = LARGE_SCREENSHOT  # until the header has been read
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as image:
            if (pixels := image.width * image.height) > MAX_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            return cv2.cvtColor(np.asarray(_as_rgb(ImageOps.exif_transpose(image))), cv2.COLOR_RGB2BGR)
    except Image.DecompressionBombError as error:
        raise BadInput(
            Text(
                "{name} is over the limit of {limit} million pixels. Crop it to the game.",
                name=name,
                limit=MAX_PICTURE_PIXELS // 1_000_000,
            )
        ) from error
    # Pillow's decoders raise all of these, and some the same for a lack of memory as for a damaged file.
    except (OSError, ValueError, SyntaxError, TypeError, RuntimeError, MemoryError, cv2.error) as error:
        if _HEIC.match(data) and not _AVIF.match(data):
            raise BadInput(
                Text(
                    "{name} is a HEIC picture, which cannot be read. Export it as JPEG or PNG, "
                    "or open it in a viewer and take a screenshot.",
                    name=name,
                )
            ) from error
        if isinstance(error, MemoryError) or not _has_memory(DECODING_BYTES * pixels):
            raise Unsupported(
                Text(
                    "There is too little memory to open {name}. Close other programs, or crop it.", name=name
                )
            ) from error
        raise BadInput(Text("{name} is damaged or cut off. Save the screenshot again.", name=name)) from error


def _has_memory(size: int) -> bool:
    try:
        np.empty(size, np.uint8)
    except MemoryError:
        return False
    return True


def check_picture_output(path: Path, source: Path | None = None) -> None:
    """Raise BadInput if `save_picture` would replace the source, or anything but a picture."""
    check_output(path, _WRITTEN, [source] if source else [])


def save_picture(path: Path, picture: Picture) -> None:
    """Write the format that the name asks for, or else PNG."""
    check_picture_output(path)
    try:
        data = encode_picture(picture, _WRITTEN_FORMATS.get(path.suffix.lower(), "PNG"))
    except (OSError, ValueError) as error:
        raise BadInput(
            Text("{path} cannot hold a picture this large. Name a .png file.", path=path)
        ) from error
    write_bytes(path, data)


def _as_rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # Pillow would clip 16-bit grey instead of scaling it
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    # Screen grabbers leave alpha at 0 throughout, and mean nothing by it.
    if image.has_transparency_data and (image := image.convert("RGBA")).getchannel("A").getbbox():
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image)
    return image.convert("RGB")


def encode_picture(picture: Picture, format: str = "PNG") -> bytes:
    file, image = io.BytesIO(), Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB))
    image.save(file, format, quality=95, lossless=True, compress_level=3)  # each format takes its own
    return file.getvalue()
