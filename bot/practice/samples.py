"""Remakes the labelled screenshots: `python -m bot.practice.samples fixtures/screens`."""

from __future__ import annotations

import json
import sys
from pathlib import Path

import cv2

from bot.files import write_bytes
from bot.practice.screenshot import screenshot
from bot.practice.settings import SKINS, Settings

SAMPLES = {
    f"{skin}-{name}": settings
    for seed, skin in enumerate(SKINS)
    for name, settings in {
        "full": Settings(6, 10, 15, seed, skin, (40, 40)),
        "part-cleared": Settings(6, 10, 10, seed, skin, (37.5, 42.3), cleared=0.4),
        "walls": Settings(6, 10, 12, seed, skin, (36, 36), background="plain", walls=5),
    }.items()
}


def write_samples(folder: Path) -> None:
    for name, settings in SAMPLES.items():
        picture, label = screenshot(settings, f"{name}.png")
        png = cv2.imencode(".png", picture, (cv2.IMWRITE_PNG_COMPRESSION, 9))[1]
        write_bytes(folder / f"{name}.png", png.tobytes())
        write_bytes(folder / f"{name}.json", f"{json.dumps(label)}\n".encode())


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]))
