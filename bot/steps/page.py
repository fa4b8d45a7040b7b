"""The steps as one page that needs no other file and no network."""

from __future__ import annotations

import base64
import html
import json
import re
from importlib.resources import files
from pathlib import Path
from string import Template

from bot.files import check_output, write_bytes
from bot.language import Text, say
from bot.language.choice import wants_chinese
from bot.steps.solution import Solution
from bot.vision.image_io import encode_picture

SIGNATURE = re.compile(b'<meta name="generator" content="llk-bot steps">')


def save_page(path: Path, solution: Solution) -> None:
    check_output(path, SIGNATURE)
    write_bytes(path, _page(solution).encode())


def _page(solution: Solution) -> str:
    texts = {
        "language": "zh-Hans" if wants_chinese() else "en",
        "verdict": say(solution.verdict),
        "doubts": " ".join(say(doubt.reason) for doubt in solution.reading.doubts),
        "back": say(Text("Back")),
        "next": say(Text("Next")),
        "keys": say(Text("Click the board or press the arrow keys. Rows and columns count from 1.")),
    }
    data = {
        "sheet": "data:image/png;base64," + base64.b64encode(encode_picture(solution.sheet)).decode(),
        "tile": solution.tile_size,
        "stage": solution.stage,
        "backdrop": solution.backdrop,
        "steps": [
            {
                "caption": say(solution.caption(number)),
                "tiles": [[*source, *cell] for cell, source in step.tiles.items()],
                "marks": solution.marks(step.move).layers if step.move else [],
            }
            for number, step in enumerate(solution.steps)
        ],
    }
    page = Template((files(__package__) / "page.html").read_text(encoding="utf-8"))
    # With no "<" in it, no caption can end the element that holds the data.
    packed = json.dumps(data, separators=(",", ":")).replace("<", r"\u003c")
    return page.substitute({key: html.escape(text) for key, text in texts.items()}, data=packed)
