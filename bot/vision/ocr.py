"""Reading the text in a picture, with the `ocr` extra. Its models are loaded on first use."""

from __future__ import annotations

from importlib.util import find_spec


def is_installed() -> bool:
    return all(find_spec(name) for name in ("rapidocr", "onnxruntime"))
