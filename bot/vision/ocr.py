"""Reading the text in a picture, with the `ocr` extra. Its models are loaded on first use."""

from __future__ import annotations

import os
import threading
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Picture, whole

FINDER, READER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"  # in rapidocr's wheel
MOST_PIXELS = 600_000  # in which lines are sought; the time grows with them
LEGIBLE = 0.5  # the model's confidence
THREADS = 1  # more of them spin while they wait, which starves the game and each other

_TURN = threading.Lock()  # the engine keeps each call's settings, so it serves one thread at a time


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))


def find_text(picture: Picture) -> list[Box]:
    """Where the lines of text are. Like `read_line`, it raises Unsupported if the extra does not load."""
    if min(picture.shape[:2]) < 32:
        return []
    scale = min(1.0, (MOST_PIXELS / picture[..., 0].size) ** 0.5)
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    with _TURN:
        found = _engine().text_det(small).boxes
    boxes = (
        cv2.boundingRect((corners / scale).astype(np.int32)) for corners in (() if found is None else found)
    )
    return [box for each in boxes if min((box := Box(*each).within(whole(picture)))[2:]) > 3]


def read_line(picture: Picture) -> str:
    """The text of a picture that holds one line. It is empty if that is not legible."""
    if min(picture.shape[:2]) < 4:
        return ""
    with _TURN:
        found = _engine()(np.ascontiguousarray(picture), use_det=False)
    return str(found.txts[0]).strip() if getattr(found, "txts", None) and found.scores[0] >= LEGIBLE else ""


@cache
def _engine() -> Any:
    # onnxruntime reports to its maker unless told not to: by this variable, or on Windows by the call below.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
        import rapidocr

        onnxruntime.disable_telemetry_events()
        models = Path(rapidocr.__file__).with_name("models")
        engine = rapidocr.RapidOCR(
            params={
                "Global.log_level": "critical",
                "Global.use_cls": False,  # no text is upside down
                "Global.use_preprocess_img": False,
                # Without their paths, rapidocr would download models that are missing or damaged.
                "Det.model_path": str(models / FINDER),
                "Rec.model_path": str(models / READER),
                "Det.limit_type": "max",  # or it would enlarge every small picture
                "Det.limit_side_len": 2000,
                "Rec.rec_img_shape": [3, 48, 64],  # or it would pad every short label to 320 pixels
                "EngineConfig.onnxruntime.intra_op_num_threads": THREADS,
            }
        )
        # Each model is loaded at its first use, which must be here for its failure to be caught.
        blank = np.zeros((48, 64, 3), np.uint8)
        engine(blank, use_det=True)
        engine(blank, use_det=False)
    except Exception as error:  # onnxruntime's errors have no common base
        raise Unsupported(
            Text(
                "The ocr extra does not load, so no text is read. Install it again; on Windows it also needs "
                "the Microsoft Visual C++ Redistributable. The cause: {cause}",
                cause=error,
            )
        ) from error
    return engine
