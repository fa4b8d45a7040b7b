"""A skin's folder of pictures.

7.png               the template of kind 7
looks/7-1.png       more templates of kind 7: selected, or on another colour of face
empty/1.png         cells that are no tile
buttons/next.png    the button that the profile calls next
field/surround.png  a thumbnail that tells where the field lies when few tiles are left
steps/3.png         the screen of step 3
steps/tiles.png     some tiles of the game that the steps were shown in
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from pathlib import Path

from bot.errors import BadInput
from bot.files import read_bytes
from bot.language import Text
from bot.language.problem import Problem
from bot.pixels import Picture
from bot.skins.skin import MAX_KIND, Art
from bot.vision.image_io import decode_picture, encode_picture

MAX_TEMPLATES = 2000  # real skins have 10 to 100
MAX_PIXELS = 100_000_000  # of all the pictures together
MAX_FILE_BYTES = 20_000_000

_KIND = re.compile(r"([1-9][0-9]{0,2})\.png", re.IGNORECASE)
_VARIANT = re.compile(r"looks/([1-9][0-9]{0,2})-[^/]+\.png", re.IGNORECASE)
_EMPTY = re.compile(r"empty/[^/]+\.png", re.IGNORECASE)
_SURROUND = "field/surround.png"
_SAMPLES = "steps/tiles.png"
_STEP = re.compile(r"steps/(?:[0-9]+|tiles)\.png", re.IGNORECASE)
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def is_art(file: str) -> bool:
    """Whether saving a skin replaces or removes this file. Any other is its owner's business."""
    return _is_of_tiles(file) or bool(_STEP.fullmatch(file))


def _is_of_tiles(file: str) -> bool:
    return file == _SURROUND or any(pattern.fullmatch(file) for pattern in (_KIND, _VARIANT, _EMPTY))


def files_in(folder: Path) -> list[str]:
    """The files in the folder and one level down, by their paths from it. Shorter names come first."""
    files: list[str] = []
    for entry in folder.iterdir() if folder.is_dir() else ():
        inside = [f"{entry.name}/{file.name}" for file in entry.iterdir()] if entry.is_dir() else [entry.name]
        files.extend(file for file in inside if not file.rpartition("/")[2].startswith("."))
    return sorted(files, key=lambda file: (len(file), file))


def template_files(folder: Path) -> list[str]:
    """The usual template of each kind. None if the folder cannot be listed."""
    return sorted(file.name for file in folder.glob("*.*") if _KIND.fullmatch(file.name))


def read_art(folder: Path, buttons: Iterable[str], steps: Iterable[int] = (), *, tiles: bool = True) -> Art:
    listed = files_in(folder)
    files = [file for file in listed if tiles and _is_of_tiles(file)]
    _check_count(len(files))
    button_files = {name: _button_file(name) for name in buttons}
    step_files = {number: _step_file(number) for number in steps}
    samples = [_SAMPLES] if step_files and _SAMPLES in listed else []
    pictures = read_pictures(folder, [*files, *button_files.values(), *step_files.values(), *samples])
    kinds: dict[int, tuple[Picture, ...]] = {}
    for file in files:
        if named := _KIND.fullmatch(file) or _VARIANT.fullmatch(file):
            kinds[int(named[1])] = (*kinds.get(int(named[1]), ()), pictures[file])
    return Art(
        kinds=kinds,
        empties=tuple(pictures[file] for file in files if _EMPTY.fullmatch(file)),
        buttons={name: pictures[file] for name, file in button_files.items()},
        surround=pictures.get(_SURROUND),
        screens={number: pictures[file] for number, file in step_files.items()},
        samples=pictures.get(_SAMPLES),
    )


def art_files(art: Art) -> dict[str, bytes]:
    """The content of each file, by its path from the skin's folder of pictures."""
    pictures = {f"empty/{number}.png": template for number, template in enumerate(art.empties, 1)}
    for kind, (usual, *others) in art.kinds.items():
        pictures[f"{kind}.png"] = usual
        pictures |= {f"looks/{kind}-{number}.png": template for number, template in enumerate(others, 1)}
    if art.surround is not None:
        pictures[_SURROUND] = art.surround
    _check_count(len(pictures), max(art.kinds, default=0))
    pictures |= {_button_file(name): picture for name, picture in art.buttons.items()}
    pictures |= {_step_file(number): picture for number, picture in art.screens.items()}
    if art.samples is not None:
        pictures[_SAMPLES] = art.samples
    return {file: encode_picture(picture) for file, picture in pictures.items()}


def _button_file(name: str) -> str:
    return f"buttons/{name}.png"


def _step_file(number: int) -> str:
    return f"steps/{number}.png"


def _check_count(looks: int, highest_kind: int = 0) -> None:
    if looks > MAX_TEMPLATES or highest_kind > MAX_KIND:
        raise BadInput(
            Text(
                "A skin holds at most {kinds} kinds and {looks} pictures. Make one skin for each game.",
                kinds=MAX_KIND,
                looks=MAX_TEMPLATES,
            )
        )


def read_pictures(folder: Path, files: Iterable[str]) -> dict[str, Picture]:
    pictures, pixels = {}, 0
    for file in files:
        path = folder / file
        if path.is_symlink() or ("/" in file and path.parent.is_symlink()):
            raise BadInput(Text("{path} is a link. Put the picture itself in the skin's folder.", path=path))
        data = read_bytes(path, MAX_FILE_BYTES)
        if not data.startswith(_PNG_START):
            raise BadInput(Text("{path} is not a PNG picture. {cure}", path=path, cure=_cure(file)))
        pixels += int.from_bytes(data[16:20]) * int.from_bytes(data[20:24])  # from the header
        if pixels > MAX_PIXELS:
            raise BadInput(Text("{path} is too large for a skin. Cut it down to one tile.", path=path))
        try:
            pictures[file] = decode_picture(data, str(path))
        except BadInput as error:
            raise BadInput(
                Text("{path} is damaged or cut off. {cure}", path=path, cure=_cure(file))
            ) from error
    return pictures


def _cure(file: str) -> Text:
    if _is_of_tiles(file):
        return Problem(
            "bad-skin",
            Text("Delete it."),
            Text("Or learn the tiles anew with llk calibrate --fresh."),
            in_app=Text("Or make the skin anew under Skins."),
        )
    if is_art(file):
        return Text("Take its step out of the skin's profile, and show the bot that screen again.")
    return Text("Replace it, or take the button out of the skin's profile.")
