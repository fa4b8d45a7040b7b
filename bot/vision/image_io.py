"""Picture files in and out, through Pillow."""

from __future__ import annotations

import io
import re
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from bot.errors import BadInput, Unsupported
from bot.files import check_output, read_bytes, write_bytes
from bot.language import Text
from bot.pixels import MAX_PICTURE_PIXELS, Picture

MAX_FILE_BYTES = 4 * MAX_PICTURE_PIXELS + 2**20  # the largest picture as an uncompressed BMP
FORMATS = ("PNG", "JPEG", "BMP", "WEBP", "AVIF", "GIF", "TIFF")

# What may be replaced by a picture. A BMP's two letters could begin a text file, so more is checked.
_WRITTEN = re.compile(rb"\A(\x89PNG\r\n\x1a\n|\xff\xd8\xff|BM.{12}.\0\0\0|RIFF.{4}WEBP)", re.DOTALL)
_WRITTEN_FORMATS = {".jpg": "JPEG", ".jpeg": "JPEG", ".bmp": "BMP", ".webp": "WEBP"}


class NoPicture(BadInput):
    """Pillow does not know the format. It may be text."""


def load_picture(path: Path) -> Picture:
    return decode_picture(read_bytes(path, MAX_FILE_BYTES), str(path))


def decode_picture(data: bytes, name: str) -> Picture:
    """The picture as a viewer shows it: upright, 8-bit, and white where it is transparent."""
    if not data:
        raise BadInput(Text("{name} is empty. Save the screenshot again.", name=name))
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=FORMATS) as image:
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
    except UnidentifiedImageError as error:
        raise NoPicture(
            Text(
                "{name} is not a picture that can be read, or is damaged. Give a PNG, JPEG, BMP, WebP or "
                "AVIF file. An iPhone's HEIC must be exported as one of those.",
                name=name,
            )
        ) from error
    except MemoryError as error:
        raise Unsupported(
            Text("There is too little memory to open {name}. Close other programs, or crop it.", name=name)
        ) from error
    # Some of Pillow's decoders raise the same for a lack of memory as for a damaged file.
    except (OSError, ValueError, SyntaxError, TypeError, RuntimeError, cv2.error) as error:
        raise BadInput(
            Text(
                "{name} is damaged or cut off, or there is too little memory. Save the screenshot again.",
                name=name,
            )
        ) from error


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
