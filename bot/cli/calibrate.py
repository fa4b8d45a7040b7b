"""`llk calibrate`: make a skin from screenshots or a window, or teach one more."""

from __future__ import annotations

import contextlib
import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from bot.cli.options import Adb, Background, Borders, Json, Region, Serial, Shift, Url, Window, parse_region
from bot.cli.output import show, show_json, warn
from bot.cli.skins import describe
from bot.errors import BadInput, NoBoard, Unsupported
from bot.files import user_home
from bot.language import Text, say
from bot.matcher.board import Cell
from bot.matcher.rules import Rules
from bot.pixels import Box, Picture, whole
from bot.skins.skin import MOMENTS, LevelRules, Skin, check_name

if TYPE_CHECKING:
    from bot.skins.draft import Draft
    from bot.skins.store import StoredSkin
    from bot.vision.reading import Reading

MAX_PICTURES = 100

Name = Annotated[str, typer.Argument(metavar="NAME", help=say(Text("A name for the skin, new or not.")))]
Images = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[IMAGE]...", help=say(Text("Screenshots. With none, the screen is captured."))),
]
Edit = Annotated[bool, typer.Option("--edit", help=say(Text("Check and correct the reading in a window.")))]
Corners = Annotated[
    str | None,
    typer.Option(metavar="X1,Y1,X2,Y2", help=say(Text("The grid's outer corners: top left, bottom right."))),
]
Rows = Annotated[int | None, typer.Option(metavar="N", help=say(Text("The rows between --corners.")))]
Cols = Annotated[int | None, typer.Option(metavar="N", help=say(Text("The columns between --corners.")))]
Buttons = Annotated[
    list[str] | None,
    typer.Option(
        "--button",
        metavar="NAME:WHEN:X,Y,W,H",
        help=say(Text("Learn a button, and no tiles. WHEN is start, dead-end, level-end or dialog.")),
    ),
]
Walls = Annotated[
    list[str] | None,
    typer.Option("--wall", metavar="ROW,COL", help=say(Text("This cell, counted from 0, shows a wall."))),
]
Fresh = Annotated[
    bool, typer.Option("--fresh", help=say(Text("Forget the skin's tiles and learn them anew.")))
]
Force = Annotated[bool, typer.Option("--force", help=say(Text("Learn even from a doubtful reading.")))]


class _Source(NamedTuple):
    name: str
    picture: Picture


class _Outline(NamedTuple):
    box: Box
    rows: int
    cols: int


class _Hints(NamedTuple):
    """What the flags tell of the board in each picture."""

    region: Box | None
    outline: _Outline | None
    walls: list[Cell]


class _Lesson(NamedTuple):
    """A picture, and the board that the skin should see in it."""

    source: _Source
    reading: Reading


class _Check(NamedTuple):
    reading: Reading
    exact: bool


def calibrate(
    name: Name,
    images: Images = None,
    window: Window = None,
    region: Region = None,
    adb: Adb = False,
    serial: Serial = None,
    background: Background = False,
    url: Url = None,
    edit: Edit = False,
    corners: Corners = None,
    rows: Rows = None,
    cols: Cols = None,
    walls: Walls = None,
    buttons: Buttons = None,
    shift: Shift = None,
    border: Borders = None,
    fresh: Fresh = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    from bot.run.capture import capture
    from bot.run.source import Source
    from bot.skins.store import save_skin, skin_lock, skin_to_change

    check_name(name)
    Rules(shift or "none")
    box = parse_region(region)
    # A capture is of the region alone.
    hints = _Hints(box if images else None, _parse_outline(corners, rows, cols), _parse_cells(walls or []))
    game = Source(window, None if images else box, adb, serial, background, url)
    if images and not game.takes_mouse:
        raise BadInput(Text("Give screenshots, or one of --adb, --background and --url, not both."))
    _check_kept(images or [], name)
    with skin_lock(name):
        skin = skin_to_change(name, tiles=not fresh)
        rules = LevelRules(shift or skin.rules.shift, skin.rules.border if border is None else border)
        skin = replace(skin, rules=rules, window=skin.window or window)
        sources = _load(images, window) if images else [_Source(*capture(game, skin, warn))]
        for button in buttons or []:
            skin = _with_button(skin, button, sources)

        lessons = []
        for source in sources if edit or not buttons else []:
            skin, reading = (_edit if edit else _learn)(skin, source, hints)
            if reading and not (reading.sure or edit or force):
                raise _too_doubtful(source, reading)
            if reading:
                lessons.append(_Lesson(source, reading))
        _report(save_skin(skin), lessons, hints.region, as_json)


def _check_kept(images: list[Path], name: str) -> None:
    """Saving replaces the skin's preview and its templates, and a screenshot must not be among them."""
    from bot.skins.store import StoredSkin, skin_named

    earlier = skin_named(name)
    own = StoredSkin(user_home().resolve(), earlier.name if earlier else name)
    for image in images:
        path = Path(os.path.realpath(image))
        if path == own.preview or own.templates in path.parents:
            raise BadInput(
                Text("Saving the skin could replace {path}. Move it to another folder.", path=image)
            )


def _too_doubtful(source: _Source, reading: Reading) -> BadInput:
    return BadInput(
        Text(
            "{name} is read with doubts, so nothing was saved. {doubt}\n"
            "Give a picture with nothing over the board, correct it with --edit, or learn it as it is with "
            "--force.",
            name=source.name,
            doubt=reading.doubts[0].message,
        )
    )


def _parse_outline(corners: str | None, rows: int | None, cols: int | None) -> _Outline | None:
    if corners is None and rows is None and cols is None:
        return None
    if corners is None or rows is None or cols is None:
        raise BadInput(Text("Give --corners, --rows and --cols together."))
    try:
        x1, y1, x2, y2 = (int(part) for part in corners.replace("，", ",").split(","))
    except ValueError as error:
        raise BadInput(Text("--corners takes X1,Y1,X2,Y2 in pixels, such as 100,80,900,600.")) from error
    return _Outline(Box(min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)), rows, cols)


def _parse_cells(texts: list[str]) -> list[Cell]:
    try:
        return [(int(row), int(col)) for row, col in (text.replace("，", ",").split(",") for text in texts)]
    except ValueError as error:
        raise BadInput(Text("--wall takes a row and a column, such as 0,3.")) from error


def _load(images: list[Path], window: str | None) -> list[_Source]:
    from bot.vision.image_io import load_picture

    if window is not None:
        raise BadInput(Text("Give screenshots or --window, not both."))
    if len(images) > MAX_PICTURES:
        raise BadInput(Text("Give at most {limit} screenshots at a time.", limit=MAX_PICTURES))
    return [_Source(str(path), load_picture(path)) for path in images]


def _with_button(skin: Skin, button: str, sources: list[_Source]) -> Skin:
    from bot.skins.calibration import scale_of, with_button
    from bot.skins.reader import search

    name, _, rest = button.partition(":")
    when, _, place = rest.partition(":")
    if when not in MOMENTS or len(sources) != 1:
        raise BadInput(
            Text(
                "--button takes one screenshot and NAME:WHEN:X,Y,W,H, where WHEN is one of {moments}.",
                moments=", ".join(MOMENTS),
            )
        )
    picture, box = sources[0].picture, parse_region(place)
    if box is None or box.within(whole(picture)) != box:
        raise BadInput(Text("The button's box reaches outside the picture. Check X,Y,W,H."))
    found = search(picture, skin)
    return with_button(skin, name, [when], picture, box, scale_of(skin, found.reading.grid) if found else 1.0)


def _draft(skin: Skin, picture: Picture, hints: _Hints) -> Draft:
    from bot.skins.draft import Draft

    if hints.outline:
        draft = Draft(picture, skin).regridded(*hints.outline)
    else:
        draft = Draft.open(picture, skin, hints.region)
    if not hints.walls or draft.grid is None:
        return draft
    if not all(cell in draft.board for cell in hints.walls):
        last = f"{draft.board.rows - 1},{draft.board.cols - 1}"
        raise BadInput(Text("--wall names a cell outside the board, whose last is {last}.", last=last))
    return draft.walled(hints.walls)


def _learn(skin: Skin, source: _Source, hints: _Hints) -> tuple[Skin, Reading | None]:
    from bot.skins.calibration import corrected, learnt_from
    from bot.skins.check import merged_cells

    if hints.outline or hints.walls:
        draft = _draft(skin, source.picture, hints)
        if reading := draft.reading():
            return draft.finished(), reading
    else:
        with contextlib.suppress(NoBoard):
            skin, reading = learnt_from(skin, source.picture, hints.region)
            if parted := merged_cells(source.picture, reading, skin):
                reading = replace(reading, board=reading.board.changed(parted))
                skin = corrected(skin, source.picture, reading)
                warn(Text("The skin took different tiles for one kind. They are parted."))
            return skin, reading
    raise NoBoard(
        Text(
            "No board was found in {name}, so nothing was saved. "
            "Draw the grid with --edit, or give --corners, --rows and --cols.",
            name=source.name,
        )
    )


def _edit(skin: Skin, source: _Source, hints: _Hints) -> tuple[Skin, Reading | None]:
    from bot.devices.protocol import Stopped
    from bot.skins.store import save_skin

    try:
        from bot.app.editor.window import Editor
        from bot.app.theme import open_root
    except ImportError as error:
        raise Unsupported(
            Text("The editor needs tkinter. Install it (python3-tk), or use --corners, --rows and --cols.")
        ) from error

    def save(draft: Draft) -> None:
        nonlocal skin
        save_skin(skin := draft.finished())

    title = Text("Skin {skin}: {picture}", skin=skin.name, picture=source.name)
    try:
        root = open_root()
    except Unsupported as error:
        raise Unsupported(
            Text("The editor needs a screen. Without one, give the grid with --corners, --rows and --cols.")
        ) from error
    editor = Editor(root, _draft(skin, source.picture, hints), title, save)
    saved = editor.run()
    root.destroy()
    if not saved:
        raise Stopped(Text("The editor was closed without saving {name}.", name=source.name))
    return skin, editor.draft.reading()


def _report(stored: StoredSkin, lessons: list[_Lesson], region: Box | None, as_json: bool) -> None:
    """Read each picture back with the skin as it is on disk, and tell what came of it."""
    from bot.skins.calibration import read_back

    skin = stored.load()
    checks = [_Check(*read_back(skin, lesson.source.picture, lesson.reading, region)) for lesson in lessons]
    if checks:
        _save_preview(stored.preview, lessons[-1].source.picture, checks[-1].reading)
    exact, sure = all(check.exact for check in checks), all(check.reading.sure for check in checks)
    if as_json:
        pictures = [
            {
                "name": lesson.source.name,
                "tiles": check.reading.board.tile_count,
                "exact": check.exact,
                "doubts": [doubt.message for doubt in check.reading.doubts],
            }
            for lesson, check in zip(lessons, checks, strict=True)
        ]
        files = {"templates": str(stored.templates), "preview": str(stored.preview) if checks else None}
        show_json({**describe(stored, skin), **files, "pictures": pictures, "exact": exact, "sure": sure})
    else:
        show(
            Text(
                "Saved the skin {name}, with {count} kinds: {path}",
                name=skin.name,
                count=len(skin.tile_kinds),
                path=stored.profile,
            )
        )
        for lesson, check in zip(lessons, checks, strict=True):
            if check.exact:
                show(
                    Text(
                        "It reads {name} back exactly: {count} tiles.",
                        name=lesson.source.name,
                        count=check.reading.board.tile_count,
                    )
                )
        if checks:
            show(Text("See what it sees in {path}", path=stored.preview))
    for lesson, check in zip(lessons, checks, strict=True):
        for doubt in check.reading.doubts:
            warn(Text("{name}: {doubt}", name=lesson.source.name, doubt=doubt.message))
    if not sure:
        warn(Text("To correct it, run the same command with --edit."))
    if not exact:
        raise typer.Exit(1)


def _save_preview(path: Path, picture: Picture, reading: Reading) -> None:
    """Only the board is shown, as the rest of the screen may be private."""
    from bot.vision.image_io import save_picture
    from bot.vision.overlay import draw_reading

    box = reading.grid.box.grown(*(round(size / 4) for size in reading.grid.pitch)).within(whole(picture))
    save_picture(path, box.cut(draw_reading(picture, reading)))
