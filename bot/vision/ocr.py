"""Reading the text in a picture, with the `ocr` extra. Its models are loaded on first use."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple, TypeAlias

import cv2
import numpy as np

from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Picture, whole

LONGEST_SIDE = 1280  # of the picture in which lines are sought; at half its size, small labels are missed
CLOSE_LOOK = 40  # a label's height in pixels
THREADS = 1  # more of them spin while they wait, which starves the game and each other


class Line(NamedTuple):
    text: str
    box: Box


TextReader: TypeAlias = Callable[[Picture], list[Line]]


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def read_text(picture: Picture) -> list[Line]:
    """Raises Unsupported if the extra does not load."""
    if min(picture.shape[:2]) < 8:
        return []
    found = _engine()(np.ascontiguousarray(picture))
    if not getattr(found, "txts", None):
        return []
    boxes = (Box(*cv2.boundingRect(corners.astype(np.int32))) for corners in found.boxes)
    lines = (Line(text, box.within(whole(picture))) for text, box in zip(found.txts, boxes, strict=True))
    return [line for line in lines if line.box.width and line.box.height]


def read_closely(picture: Picture, box: Box, read: TextReader, line_height: int | None = None) -> list[Line]:
    """The lines in and around a button, read at a size that suits its small print too."""
    height = line_height or max(1, box.height * 2 // 3)
    around, scale = box.grown(height, height).within(whole(picture)), CLOSE_LOOK / height
    view = cv2.resize(around.cut(picture), None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    lines = (
        Line(text, Box(*(max(1, round(side / scale)) for side in place)).moved(around.left, around.top))
        for text, place in read(view)
    )
    return [line for line in lines if box.grown(height // 3, height // 3).contains(line.box.center)]


@cache
def _engine() -> Any:
    try:
        import_module("onnxruntime")  # rapidocr would, but only in the middle of a reading
        from rapidocr import RapidOCR
    except (ImportError, OSError) as error:
        raise Unsupported(
            Text("The ocr extra does not load, so no text is read: {cause}", cause=error)
        ) from error
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,  # no text is upside down
            "Det.limit_type": "max",  # or it would enlarge every small picture
            "Det.limit_side_len": LONGEST_SIDE,
            "EngineConfig.onnxruntime.intra_op_num_threads": THREADS,
        }
    )
