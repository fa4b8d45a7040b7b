"""Picture files in and out, through Pillow."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps

from bot.errors import BadInput
from bot.files import read_bytes, write_bytes
from bot.language import Text
from bot.pixels import MAX_PICTURE_PIXELS, Picture

MAX_FILE_BYTES = 4 * MAX_PICTURE_PIXELS + 2**20  # the largest picture as an uncompressed BMP

# A BMP's two letters could begin a text file, so its header's length is checked too.
_SIGNATURES = re.compile(
    rb"\x89PNG\r\n\x1a\n|\xff\xd8\xff|BM.{12}.\0\0\0|RIFF.{4}WEBP|GIF8[79]a|II\*\0|MM\0\*", re.DOTALL
)
_WRITTEN_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".bmp": "BMP", ".webp": "WEBP"}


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
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as image:
            if image.width * image.height > MAX_PICTURE_PIXELS:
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
    except (OSError, ValueError, SyntaxError, TypeError) as error:  # Pillow's decoders raise all of these
        raise BadInput(Text("{name} is damaged or cut off. Save the screenshot again.", name=name)) from error


def save_picture(path: Path, picture: Picture) -> None:
    """Write the format that the name asks for, or else PNG."""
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
