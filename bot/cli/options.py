"""The flags that several commands share."""

from __future__ import annotations

from typing import Annotated

import typer

from bot.errors import BadInput
from bot.language import Text, say
from bot.pixels import Box

Json = Annotated[bool, typer.Option("--json", help=say(Text("Print one JSON object and nothing else.")))]
Clipboard = Annotated[
    bool, typer.Option("--clipboard", help=say(Text("Take the screenshot from the clipboard, not a file.")))
]
Region = Annotated[
    str | None, typer.Option(metavar="X,Y,W,H", help=say(Text("Look only inside this rectangle, in pixels.")))
]
Window = Annotated[
    str | None, typer.Option(metavar="TITLE", help=say(Text("Part of the title of the game's window.")))
]
Adb = Annotated[bool, typer.Option("--adb", help=say(Text("Use an Android phone or emulator.")))]
Serial = Annotated[
    str | None,
    typer.Option(
        "--serial", metavar="SERIAL", help=say(Text("Which phone: see llk devices, or give HOST:PORT."))
    ),
]
Background = Annotated[
    bool, typer.Option("--background", help=say(Text("Use a window without the mouse, even under others.")))
]
Url = Annotated[
    str | None,
    typer.Option("--url", metavar="URL", help=say(Text("Open a web game in a browser of its own."))),
]
Skin = Annotated[
    str | None,
    typer.Option(metavar="NAME", help=say(Text("A skin's name, or its folder. See llk skins."))),
]
Borders = Annotated[
    bool | None, typer.Option("--border/--no-border", help=say(Text("Whether paths may leave the board.")))
]
Shift = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help=say(Text("How tiles slide after a pair: none, down, left, split-x..."))
    ),
]


def check_source(file: object, clipboard: bool) -> None:
    if clipboard == (file is not None):
        raise BadInput(Text("Name one file, or give --clipboard."))


def parse_region(text: str | None) -> Box | None:
    if text is None:
        return None
    try:
        left, top, width, height = (int(part) for part in text.replace("，", ",").split(","))
    except ValueError:
        width = height = 0
    if width <= 0 or height <= 0:
        raise BadInput(
            Text("{text!r} is no region. Give X,Y,W,H in pixels, such as 100,80,900,600.", text=text)
        )
    return Box(left, top, width, height)
