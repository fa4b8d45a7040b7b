"""Reading the text in a picture, with the `ocr` extra. Its models are loaded on first use."""

from __future__ import annotations

import os
import threading
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from bot.errors import Unsupported
from bot.language import Text
from bot.pixels import Box, Floats, Picture, whole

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
    corners = _found(small.tobytes(), small.shape)
    boxes = (
        Box(*cv2.boundingRect((each / scale).astype(np.int32))).within(whole(picture)) for each in corners
    )
    return [box for box in boxes if min(box.width, box.height) > 3]


def read_line(picture: Picture) -> str:
    """The text of a picture that holds one line. It is empty if that is not legible."""
    return _read(picture.tobytes(), picture.shape) if min(picture.shape[:2]) >= 4 else ""


# A game shows the same labels level after level, so the latest answers are kept.


@lru_cache(maxsize=8)
def _found(pixels: bytes, shape: tuple[int, ...]) -> list[Floats]:
    with _TURN:
        corners = _engine().text_det(np.frombuffer(pixels, np.uint8).reshape(shape)).boxes
    return [] if corners is None else list(corners)


@lru_cache(maxsize=256)
def _read(pixels: bytes, shape: tuple[int, ...]) -> str:
    with _TURN:
        found = _engine()(np.frombuffer(pixels, np.uint8).reshape(shape), use_det=False)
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
