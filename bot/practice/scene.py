"""What a game shows at this moment, as sprites from back to front."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bot.matcher.board import WALL, Cell
from bot.pixels import Box, Point
from bot.practice.art import furniture, pages
from bot.practice.art.pen import Sprite
from bot.practice.art.tiles import BACK, OVERHANG, STONE, badge, tile
from bot.practice.deal import CRATE
from bot.practice.game import Effect, Game
from bot.practice.layout import Layout
from bot.practice.screens.forms import BAR_HEIGHT
from bot.practice.screens.parts import Page
from bot.practice.settings import HARD_SKINS, SKINS

FRAME_RATE = 30  # of animations
SCREEN_RATE = 8  # of adverts, spinners and sparkles
LIFT = 0.05  # of a cell
_PULSE = (0.05, 0.12, 0.2, 0.28, 0.35, 0.28, 0.2, 0.12)  # tints, a tenth of a second each
_STEPS = 8  # pictures in a fade or a burst
_SHADE = 0x120C28


class Stamp(NamedTuple):
    """A sprite's top left corner, and how to get the sprite. Equal stamps give equal pixels."""

    x: int
    y: int
    draw: Callable[..., Sprite]
    arguments: tuple[object, ...]


def moment(game: Game) -> tuple[int, int]:
    """While this stays the same, so does the scene."""
    moving = game.table.pulsing or any(effect.name in ("fade", "sparks", "slide") for effect in game.effects)
    rate = FRAME_RATE if moving else 2 if game.settings.faults.figures or game.table.badged else 0
    if game.side_advert or ((page := game.page) and (page.twinkles or page.kind == "spinner")):
        rate = max(rate, SCREEN_RATE)
    return game.changes, int(game.time * rate)


def scene(game: Game, pointer: Point) -> list[Stamp]:
    stamps = [] if game.dialog == "start" else list(_tiles(game, pointer))
    for effect in game.effects:
        stamps += _effect(game, effect)
    return [*stamps, *_status_bar(game), *_dialog(game), *_side_advert(game), *_covers(game)]


def _tiles(game: Game, pointer: Point) -> Iterator[Stamp]:
    table, looks = game.table, _looks(game, pointer)
    slides = {effect.tile: effect for effect in game.effects if effect.name == "slide"}
    wall = STONE if game.settings.wall_look == "stone" else WALL
    for cell, kind in table.board.items():
        if cell[0] >= game.rows_dealt:
            break
        if kind == WALL:
            yield _tile(game, wall, cell)
        elif kind == CRATE:
            yield _tile(game, CRATE, cell)
        elif kind > 0:
            place: tuple[float, float] = cell
            if slides and (slide := slides.get(table.tiles[cell])):
                (row, col), done = slide.cells[0], _progress(game, slide)
                place = row + (cell[0] - row) * done, col + (cell[1] - col) * done
            there = table.tiles[cell]
            yield _tile(game, BACK if there in table.face_down else kind, place, *looks.get(cell, ()))
            if there in table.badged:
                (x, y), size = game.layout.center(place[0] + 0.04, place[1] + 0.04), min(game.layout.pitch)
                yield Stamp(round(x), round(y), badge, (round(0.42 * size), 9 - int(game.time) % 10))


def _looks(game: Game, pointer: Point) -> dict[Cell, tuple[object, ...]]:
    """The tiles that are not plain, each with its look and perhaps the look's strength."""
    table, clicks = game.table, game.behaviour.clicks
    pulse = _PULSE[int(game.time * 10) % len(_PULSE)]
    by_tile: dict[object, tuple[object, ...]] = dict.fromkeys(table.pulsing, ("pulse", pulse))
    by_tile |= dict.fromkeys(table.iced, ("ice", 0.55)) | dict.fromkeys(table.locked, ("bars",))
    cell = game.layout.cell_at(pointer) if clicks.hovered != "plain" else None
    if cell in table.tiles and not table.is_held(hovered := table.tiles[cell]):
        by_tile[hovered] = ("raised",) if clicks.hovered == "lift" else (clicks.hovered,)
    for chosen in (game.selected, *(each for pair in game.leaving for each in pair)):
        by_tile[chosen] = (clicks.selected,)
    if game.behaviour.matches.masks:
        by_tile |= {each: ("mask",) for pair in game.leaving for each in pair}
    looks = {cell: by_tile[each] for cell, each in table.tiles.items() if each in by_tile}
    return looks | {cell: ("wrong",) for e in game.effects if e.name == "wrong" for cell in e.cells}


def _tile(game: Game, kind: int, place: tuple[float, float], *look: object) -> Stamp:
    lift = LIFT if look in (("lift",), ("raised",), ("swell",)) else 0
    x, y = game.layout.center(place[0] - 0.5 - OVERHANG - lift, place[1] - 0.5 - OVERHANG)
    look = () if look == ("raised",) else look
    return Stamp(round(x), round(y), tile, (game.settings.skin, kind, game.layout.pitch, *look))


def _progress(game: Game, effect: Effect) -> float:
    return (game.time - effect.start) / (effect.end - effect.start)


def _effect(game: Game, effect: Effect) -> Iterator[Stamp]:
    layout, age = game.layout, int(_progress(game, effect) * _STEPS) / _STEPS
    if effect.name == "line":
        yield from _line(layout, effect.cells)
    elif effect.name == "fade" and effect.tile:
        yield _tile(game, effect.tile.kind, effect.cells[0], "ghost", 0.9 * (1 - age))
    elif effect.name == "sparks":
        (x, y), reach = layout.point(effect.cells[0]), round(0.8 * min(layout.pitch))
        yield Stamp(x - reach, y - reach, furniture.sparks, (2 * reach, age))
    elif effect.name == "toast":
        yield _boxed(layout.toast, furniture.toast)


def _line(layout: Layout, path: tuple[Cell, ...]) -> Iterator[Stamp]:
    half = max(1, round(min(layout.pitch) / 30))
    for grow, colour in ((2 * half, 0xFF4F8B), (half, 0xFFF6C9)):
        for (x, y), (x2, y2) in pairwise(map(layout.point, path)):
            box = Box(min(x, x2), min(y, y2), abs(x - x2), abs(y - y2)).grown(grow, grow)
            yield Stamp(box.left, box.top, furniture.block, (box.width, box.height, colour, 1))


def _status_bar(game: Game) -> Iterator[Stamp]:
    if game.settings.status_bar:
        yield Stamp(0, 0, furniture.block, (game.layout.stage.width, BAR_HEIGHT, _SHADE, 0.55))
        if not (game.settings.screens and game.settings.screens.level_counter):
            yield Stamp(16, 10, furniture.counter, ("level", game.table.level + 1))
        yield Stamp(132, 10, furniture.counter, ("tiles", len(game.table.tiles)))
    if bar := game.bar:
        yield _page(bar)
    if game.behaviour.dead_end == "button":
        yield _boxed(game.layout.shuffle_button, furniture.button, "shuffle")


def _dialog(game: Game) -> Iterator[Stamp]:
    if dialog := game.dialog:
        layout, page = game.layout, game.page
        if not page or page.dims:
            yield Stamp(0, 0, furniture.block, (layout.stage.width, layout.stage.height, _SHADE, 0.45))
        if page:
            yield _page(page)
            yield from _over_page(game, page)
            return
        yield _boxed(layout.dialog, furniture.panel, dialog in ("start", "next", "won"))
        sign = dialog if dialog in ("start", "next", "shuffle") else "ok"
        yield _boxed(layout.dialog_button, furniture.button, sign)


def _page(page: Page) -> Stamp:
    return Stamp(page.box.left, page.box.top, pages.page, (page,))


def _over_page(game: Game, page: Page) -> Iterator[Stamp]:
    tick = int(game.time * SCREEN_RATE)
    for place, (x, y) in enumerate(page.sparkles):
        yield Stamp(x - 14, y - 14, furniture.sparkle, (28, (place + tick * page.twinkles) % 4))
    if page.kind == "spinner":
        yield _boxed(Box(*page.box.center, 0, 0).grown(36, 36), furniture.spinner, tick % 8)
    elif page.kind == "bonus-shop":
        cells = [cell for cell, _ in game.table.board.items()]
        game.settings.dice("goods").shuffle(cells)
        for place, cell in enumerate(cells):  # in pairs, so that they pass for a board
            stamp = _tile(game, 0, cell)
            yield stamp._replace(arguments=(_other_skin(game), 1 + place // 2 % 10, game.layout.pitch))


def _side_advert(game: Game) -> Iterator[Stamp]:
    if advert := game.side_advert:
        yield _page(advert)
        time = int(game.time * SCREEN_RATE) / SCREEN_RATE
        for place in range(3):
            x, y = advert.box.left + 50 + round(44 * math.sin(2 * time + 2 * place)), 175 + 78 * place
            yield Stamp(x, y, tile, (_other_skin(game), 1 + (int(time / 2) + place) % 10, (66, 66)))


def _other_skin(game: Game) -> str:
    return SKINS[(SKINS + HARD_SKINS).index(game.settings.skin) % len(SKINS) - 1]


def _covers(game: Game) -> Iterator[Stamp]:
    """What lies over the whole game, and is no part of it."""
    layout = game.layout
    size = layout.area.width, layout.area.height
    if game.timed_out:
        yield Stamp(0, 0, furniture.block, (*size, _SHADE, 1))
        yield _boxed(layout.dialog, furniture.panel, False)
    if game.settings.faults.figures:
        yield _boxed(layout.figures, furniture.figures, int(game.time * 2) * 37 % 100)
    if game.tint:
        yield Stamp(0, 0, furniture.block, (*size, 0xFF9A30 if game.tint == "tint" else 0, 0.3))
    if game.showing("wash"):
        yield Stamp(0, 0, furniture.block, (*size, 0xFFFFFF, 0.35))
    if game.showing("window"):
        yield Stamp(0, 0, furniture.block, (*layout.other_window[2:], 0x1C1C1C, 1))


def _boxed(box: Box, draw: Callable[..., Sprite], *arguments: object) -> Stamp:
    return Stamp(box.left, box.top, draw, (*arguments, box.width, box.height))
