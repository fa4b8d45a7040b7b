"""The screenshot on the clipboard."""

from __future__ import annotations

import io
from pathlib import Path

from PIL import Image, ImageGrab

from bot.errors import BadInput, Unsupported
from bot.language import Text
from bot.pixels import MAX_PICTURE_PIXELS, Picture
from bot.vision.image_io import decode_picture, load_picture


def clipboard_picture() -> Picture:
    """The picture that was copied, or the one in a file that was copied in Explorer."""
    file = io.BytesIO()
    try:
        content = ImageGrab.grabclipboard()
        if isinstance(content, Image.Image):
            if content.width * content.height > MAX_PICTURE_PIXELS:
                raise Image.DecompressionBombError
            content.save(file, "TIFF")  # quick, and it holds every mode
    except NotImplementedError as error:
        raise Unsupported(
            Text("Reading the clipboard needs xclip or wl-clipboard. Install one, or name a file.")
        ) from error
    except Image.DecompressionBombError as error:
        raise BadInput(Text("The picture on the clipboard is too large. Copy only the game.")) from error
    except (OSError, ValueError, SyntaxError):  # xclip answers with text where there is no picture
        content = None
    if not content:
        raise BadInput(Text("The clipboard holds no picture. Copy a screenshot of the game first."))
    if isinstance(content, list):
        return load_picture(Path(content[0]))
    return decode_picture(file.getvalue(), Text("the clipboard"))
